"""Reported speech: claims that the writer attributes to someone else."""

from itertools import pairwise

from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.tree import Word

_PAUSES = frozenset([",", ";", ":", "(", ")", "—", "–", "-", "--"])


def attribution(clause: Clause) -> bool:
    """As in "according to Smith", "pour Dupont, …" and "…, so die Zeitung"."""
    lexicon, first = clause.lexicon, clause.first_word
    source = first.head if first.text in lexicon.source_prepositions else None
    return (
        bool(clause.sentence.cues_of("attribution"))
        or (source is not None and source.pos == "PROPN" and not source.dependents("det"))
        or any(
            comma.text == "," and word.text in lexicon.source_markers
            for comma, word in pairwise(clause.words[clause.verb.index :])
        )
    )


def quotation(clause: Clause) -> bool:
    return clause.verb.start in clause.sentence.quoted


def embedding(clause: Clause) -> bool:
    """The clause is, or follows, what someone says, thinks or denies."""
    return any(word.role in ("ccomp", "csubj") for word in clause.chain) or any(
        word.role == "ccomp" and word.heads_finite_clause for word in clause.words[: clause.verb.index]
    )


def introduction(clause: Clause) -> bool:
    """The clause follows "that", or a colon after words that may name a speaker or a mere example."""
    return any(
        _is_complementizer(word, clause)
        or (word.text == ":" and not word.within and not _is_harmless_colon(word, clause))
        for word in clause.words[: clause.verb.index]
    )


def reporting_clause(clause: Clause) -> bool:
    """As in "X bought Y, Smith says", "as Smith claims" and "as reported"."""
    if any(head not in clause.chain and _may_report(head, clause) for head in clause.other_clauses):
        return True
    return any(
        word.is_participle
        and word.tense != "Pres"
        and word.role == "advcl"
        and not word.heads_finite_clause
        and not _points_to_text(word, clause)
        and clause.lexicon.comparisons & {word.opening.text, clause.words[word.index - 1].text}
        for word in clause.words
    )


def lead_in(clause: Clause) -> bool:
    """A list under "Never assume that:" or "Critics say:" states nothing."""
    return clause.sentence.is_under_doubtful_lead_in


def _points_to_text(participle: Word, clause: Clause) -> bool:
    """As in "as described below", but not "as described by Smith" or "in the Times"."""
    sources = [word for word in participle.subtree() if word.is_noun]
    is_own = all(clause.lexicon.is_vague(word.text.split()[0]) for word in sources)
    return is_own and participle.text in clause.lexicon.pointing_participles


def _is_harmless_colon(colon: Word, clause: Clause) -> bool:
    """One that follows "Note", or the term that a list item describes."""
    label, sentence = clause.words[: colon.index], clause.sentence
    if len(label) == 1 and label[0].text in clause.lexicon.remark_labels:
        return True
    is_person = any(word.within and word.within.category == "person" for word in label)
    has_cue = any(cue.start < colon.start for cue in sentence.cues)
    return sentence.opens_item and not (is_person or has_cue or any(word.is_tensed for word in label))


def _is_complementizer(word: Word, clause: Clause) -> bool:
    """Not the "que" of "parce que" or "tel que", nor one that only marks an infinitive."""
    lexicon = clause.lexicon
    if word.text not in lexicon.complementizers or word.role != "mark":
        return False
    if not word.index:
        return word.text not in lexicon.determiners
    if word.head and word.head.is_infinitive and word.head.index == word.index + 1:
        return False
    return clause.words[word.index - 1].text not in lexicon.subordinators | lexicon.comparatives


def _may_report(head: Word, clause: Clause) -> bool:
    """A clause that lacks an object, or a subject, and that no word ties to the rest."""
    is_complete = head.dependents("nsubj") and any(word.is_noun for word in head.dependents("obj"))
    is_content = head.role in ("ccomp", "csubj") or head.start in clause.sentence.quoted
    is_closed = any(word.text == ";" for word in clause.words[head.index : clause.verb.index])
    is_copular = head.dependents("cop") or any(word.is_noun for word in head.dependents("attr"))
    if is_complete or is_content or is_closed or is_copular:
        return False
    start = min(word.index for word in head.group)
    pause = max((word.index for word in clause.words[:start] if word.text in _PAUSES), default=-1)
    if clause.words[pause + 1].text in clause.lexicon.comparisons and head.role != "acl":
        return True
    is_inverted = all(word.pos in ("PRON", "PUNCT") for word in clause.words[pause + 1 : start])
    follows_claim = clause.verb.index < pause and not is_inverted
    if clause.lexicon.inverts_reporting_verb and (follows_claim or _is_full_passive(head, clause)):
        return False
    return not (_is_linked(head, pause, clause) or _is_in_series(head))


def _is_full_passive(head: Word, clause: Clause) -> bool:
    """Unlike "…, est-il écrit" and "…, wird in Bonn berichtet", it has a noun for its subject, and a complement."""
    subjects = head.dependents("nsubj", "expl")
    return (
        any(word.lemma in clause.lexicon.passive_auxiliaries for word in head.group[:-1])
        and bool(subjects)
        and all(word.is_noun for word in subjects)
        and any(word.is_noun for word in head.dependents("obl"))
    )


def _is_linked(head: Word, pause: int, clause: Clause) -> bool:
    lexicon = clause.lexicon
    since_pause = [word.text for word in clause.words[pause + 1 : head.index]]
    links = lexicon.subordinators | lexicon.conjunctions | {";", ":"}
    if head.role == "acl" and (clause.before(head) not in _PAUSES or head.opening.label == "nmod:poss"):
        return True
    return bool(
        head.dependents("mark", "cc")
        or links & {*clause.openers(head), *since_pause[:1]}
        or (lexicon.relatives - lexicon.determiners).intersection(since_pause)
        or (head.role == "acl" and any(word.features.get("PronType") == "Rel" for word in head.subtree()))
        or (head.role == "acl" and head.opening.text in lexicon.relatives)
        or (pause >= 0 and clause.words[pause].text in links)
    )


def _is_in_series(head: Word) -> bool:
    """The middle verb of "buys, builds and sells"."""
    if head.role != "conj" or head.head is None or head.dependents("nsubj"):
        return False
    joined = (*head.dependents("conj"), *head.head.dependents("conj"))
    return any(word.dependents("cc") for word in joined if word.index > head.index)
