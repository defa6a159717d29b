"""Participles outside a noun phrase that state a fact about the subject of their main clause."""

from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.statements.clauses import Clause


def is_free_participle(clause: Clause) -> bool:
    """As in "Having bought Y, X…", "Founded in 1921, X…" and "X is an album, released in 1990"."""
    verb, host = clause.verb, clause.verb.head
    if tells_a_deed(clause):
        return True
    if verb.role != "advcl" or clause.tensed or host is None or verb.dependents("mark", "nsubj"):
        return False
    is_passive = clause.is_passive and verb.opening.pos in ("VERB", "ADV")
    if verb.opening.index == 0:
        return is_passive or clause.group[0].text in clause.lexicon.perfect_participles
    is_copular = bool(host.dependents("cop", "attr")) or host.has_passive_auxiliary
    return is_passive and is_copular and clause.before(verb) == ","


def tells_a_deed(clause: Clause) -> bool:
    """As in "After leaving Y, she moved" and "She moved, joining Y". Of a thing the second is too often loose."""
    verb, host, lexicon = clause.verb, clause.verb.head, clause.lexicon
    is_gerund = verb.role == "advcl" and verb.text.endswith("ing") and len(clause.group) == 1
    if not (is_gerund and host and lexicon.deed_markers) or verb.dependents("nsubj", "xcomp", "ccomp"):
        return False
    main = Clause(clause.words, clause.sentence, host)
    is_told = main.tensed and main.is_past and all(word.role in ("root", "conj") for word in main.chain)
    if not is_told or len(main.subjects) != 1 or main.is_passive:
        return False
    subject = main.subjects[0].mention
    is_person = subject.category == "person" or "person" in lexicon.pronouns.get(subject.label, ())
    if marks := {word.text for word in verb.dependents("mark")}:
        return marks <= lexicon.deed_markers and (is_person or clause.sentence.is_name(subject))
    is_set_off = verb.index > host.index and clause.before(verb) == ","
    return is_person and is_set_off and not _may_speak_of_another(clause, subject)


def _may_speak_of_another(clause: Clause, subject: Anchor) -> bool:
    """Of another person, of the whole clause (", leading to Y"), or of the last noun ("a branch, meeting in Y")."""
    verb = clause.verb
    earlier = clause.words[: verb.index]
    names_other = any(word.category == "person" and word.mention is not subject for word in earlier)
    follows_noun = clause.words[verb.opening.index - 2].pos == "NOUN" and not verb.dependents("obj")
    return names_other or follows_noun or verb.text in clause.lexicon.commenting_participles
