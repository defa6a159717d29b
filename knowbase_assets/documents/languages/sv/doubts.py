"""Doubts about a Swedish statement. The pipeline misplaces phrases, and only the order of the words shows it."""

from itertools import pairwise

from knowbase_assets.documents.relations.statements.statement import Statement
from knowbase_assets.documents.tree import Word


def misplaced_phrase(statement: Statement) -> bool:
    return any(rule(statement) for rule in _RULES)


def _antecedent_is_in_a_phrase(statement: Statement) -> bool:
    """In "klaffen från Boeing som spolades upp" the clause may speak of either noun, whatever their number."""
    return any(
        noun.opening.pos == "ADP" and statement.clause.follows_noun(noun) for noun in statement.antecedents
    )


def _subject_follows_preposition(statement: Statement) -> bool:
    """As the last noun does in "kvinnorna i undersökningen var gravida"."""
    clause, subject = statement.clause, statement.subject
    earlier = [word for word in clause.words[: subject.phrase.opening.index] if not _is_modifier(word)]
    return bool(earlier) and earlier[-1].pos == "ADP" and not (subject.antecedent or clause.aside)


def _preposition_is_scattered(statement: Statement) -> bool:
    """Its words stand apart, it follows a colon or "som", or the phrase has two."""
    clause, words = statement.clause, statement.preposition
    if not (words and statement.is_verbal):
        return False
    if any(second.index != first.index + 1 for first, second in pairwise(words)):
        return True
    is_doubled = len(words) > 1 and all(word.role == "case" for word in words)
    is_doubled = is_doubled or any(word.text == words[0].text for word in clause.particles)
    before = clause.words[words[0].index - 1].text
    return is_doubled or before == ":" or before in clause.lexicon.comparisons


def _verb_may_be_adjective(statement: Statement) -> bool:
    """In "till ökad rörlighet och kombinerade vapen" a participle looks like a past tense."""
    clause, noun = statement.clause, statement.complement.word
    is_next = noun.index == clause.verb.index + 1 and noun.pos == "NOUN" and not clause.is_name(noun)
    is_shared = "shared_subject" in statement.subject.links and len(clause.group) == 1
    if not (is_shared and is_next and clause.is_past and statement.form == "direct_object"):
        return False
    return any(word.pos == "ADP" for word in clause.words[statement.subject.word.index : clause.verb.index])


def _preposition_has_another_noun(statement: Statement) -> bool:
    """In "bodde i Schweiz större delen av året" it belongs to the first."""
    clause, phrase, words = statement.clause, statement.complement.phrase, statement.preposition
    between = clause.between(words[-1], phrase) if words else []
    return any(
        word.mention is not None and word.role != "appos" and not word.text.endswith("s") for word in between
    )


def _owner_may_be_agent(statement: Statement) -> bool:
    """In "anklagades för mutbrott av X" the last phrase may say who accused."""
    clause, noun = statement.clause, statement.complement.word
    has_agent = any(word.opening.text in clause.lexicon.agent_markers for word in noun.dependents("nmod"))
    return statement.form == "passive_preposition" and clause.is_open_ended(noun) and has_agent


def _noun_ends_a_series(statement: Statement) -> bool:
    """In "är grunden för lagen och seden" the last noun may be joined with the one before it."""
    noun = statement.noun
    if noun is None or noun.role != "conj" or noun.head is None or noun.head.index > noun.index:
        return False
    return any(word.pos == "ADP" for word in statement.clause.words[noun.head.index : noun.opening.index])


def _subject_has_two_determiners(statement: Statement) -> bool:
    """In "bombade någon det gamla huset" the first is the real subject."""
    subject, clause = statement.subject.phrase, statement.clause
    first, *rest = clause.words[subject.opening.index : subject.index + 1]
    is_doubled = len(rest) > 1 and first.pos in ("DET", "PRON") and rest[0].pos == "DET"
    return is_doubled and first.text not in clause.lexicon.quantifiers


def _title_may_end_a_phrase(statement: Statement) -> bool:
    """In "utredaren av kraschen Larry Vance" the name goes with the first noun."""
    name, noun = statement.subject.word, statement.noun
    if statement.form != "apposition" or noun is None or noun.head is not name or noun.index > name.index:
        return False
    is_owner = name.opening.text in statement.clause.lexicon.owner_prepositions
    # A name of several words may be a person's, whatever the recognizer says.
    is_person = name.category == "person" or " " in statement.subject.mention.label
    return is_owner and is_person and statement.clause.follows_noun(name)


def _description_is_a_time(statement: Statement) -> bool:
    """In "benådade Rich, den sista dagen" the noun says when."""
    noun = statement.noun
    return statement.form == "apposition" and noun is not None and statement.clause.is_time(noun)


def _is_modifier(word: Word) -> bool:
    return word.pos in ("ADJ", "DET") or word.case == "Gen" or word.label == "nmod:poss"


_RULES = (
    _antecedent_is_in_a_phrase,
    _subject_follows_preposition,
    _preposition_is_scattered,
    _verb_may_be_adjective,
    _preposition_has_another_noun,
    _owner_may_be_agent,
    _noun_ends_a_series,
    _subject_has_two_determiners,
    _title_may_end_a_phrase,
    _description_is_a_time,
)

DOUBTS = (misplaced_phrase,)
