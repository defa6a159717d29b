"""Questions, commands, suppositions, conditions, futures and aims, which state no fact."""

from itertools import pairwise

from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.participles import is_free_participle, tells_a_deed
from knowbase_assets.documents.relations.statements.statement import Statement
from knowbase_assets.documents.tree import VERBAL, Word


def question(clause: Clause) -> bool:
    has_mark = any("?" in word.text and not word.within for word in clause.words)
    has_clitic = any("Ko" in word.features.get("Clitic", "") for word in clause.group)
    has_word = clause.first_word.text in clause.lexicon.question_words or clause.has_cue("question")
    return has_mark or has_clitic or has_word


def supposition(clause: Clause) -> bool:
    has_earlier = any(cue.start < clause.verb.start for cue in clause.sentence.cues_of("supposition"))
    return has_earlier or clause.has_cue("supposition")


def condition(clause: Clause) -> bool:
    """Neither the if-clause nor its consequence is stated as a fact."""
    heads = clause.other_clauses if clause.aside else [clause.verb, *clause.other_clauses]
    return bool(clause.sentence.cues_of("condition")) or any(_is_condition(head, clause) for head in heads)


def inverted_condition(clause: Clause) -> bool:
    """As in "Had X bought Y, …", "…should Y fail" and "Fällt X aus, nutzt Y Z"."""
    if _opens_with_verb(clause):
        return clause.first_word.is_tensed and sum(word.is_tensed for word in clause.words) > 1
    lower = [head for head in clause.other_clauses if head.role == "advcl" and head.dependents("nsubj")]
    return any(head.opening.is_tensed and head.opening.pos == "AUX" for head in lower) or any(
        word.text in clause.lexicon.inverting_verbs
        and (following.is_noun or following.pos in ("DET", "PRON"))
        for word, following in pairwise(clause.words)
    )


def command(clause: Clause) -> bool:
    return (
        _opens_with_verb(clause)
        or _addresses_subject(clause)
        or any(word.features.get("Mood") == "Imp" and not word.dependents("nsubj") for word in clause.chain)
    )


def modal(clause: Clause) -> bool:
    lexicon = clause.lexicon
    governor = None if clause.tensed or clause.aside else clause.verb.head
    return (
        clause.has_cue("modal")
        or any(word.lemma in lexicon.modal_verbs for word in (*clause.group[:-1], governor) if word)
        or any(word.features.get("Mood") in lexicon.unreal_moods for word in clause.group)
        or _ends_in(clause, lexicon.modal_endings)
    )


def future(clause: Clause) -> bool:
    if clause.has_cue("future") or _ends_in(clause, clause.lexicon.future_endings):
        return True
    auxiliaries = {word.lemma for word in clause.group[:-1] if word.is_tensed}
    has_infinitive = any(word.is_infinitive for word in clause.group)
    return has_infinitive and bool(auxiliaries & clause.lexicon.future_auxiliaries)


def intention(statement: Statement) -> bool:
    """An infinitive or a gerund states an aim, a wish or an attempt, and not its outcome."""
    clause = statement.clause
    verb, lexicon = clause.main_verb, clause.lexicon
    if clause.aside:
        return False
    if not clause.tensed:
        describes = "description" in statement.subject.links and verb.is_participle
        is_on_noun = clause.first_of_series.role == "acl" and not verb.dependents("mark")
        return not (is_free_participle(clause) or (is_on_noun and (clause.is_passive or describes)))
    return verb.is_infinitive and not clause.has_auxiliary(lexicon.emphatic_auxiliaries)


def _addresses_subject(clause: Clause) -> bool:
    """As in "Norvik, buy Quill!"."""
    commas = [word.index for word in clause.words[: clause.verb.index] if word.text == ","]
    return clause.sentence.text.endswith("!") and commas == [clause.verb.index - 1]


def _ends_in(clause: Clause, endings: tuple[str, ...]) -> bool:
    """Not where the ending is part of the stem, as in the past "julkaisi" of "julkaista"."""
    verb = clause.main_verb
    if clause.aside or not verb.text.endswith(endings):
        return False
    stem = base_form(verb.text, clause.lexicon.code)[:-2] if clause.lexicon.case_endings else ""
    return not (stem.endswith("is") and verb.text.removeprefix(stem) in ("i", "ivat", "ivät", "ee", "evat"))


def _is_condition(head: Word, clause: Clause) -> bool:
    openers = clause.openers(head)
    if openers & clause.lexicon.condition_subordinators:
        return True
    if head.opening.role == "case" and head.opening.head is not head:  # "After the sale, …"
        openers.discard(head.opening.text)
    is_past = any(word.tense in ("Past", "Imp") for word in head.group if word.is_tensed)
    is_past = is_past or (head is clause.verb and tells_a_deed(clause))
    is_near = head in clause.chain or head.head in clause.chain or head.opening.index == 0
    return bool(openers & clause.lexicon.past_subordinators) and is_near and not is_past


def _opens_with_verb(clause: Clause) -> bool:
    first = clause.first_word
    return first.pos in VERBAL and first.features.get("VerbForm") in ("Fin", "Inf") and not first.within
