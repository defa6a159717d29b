"""Doubts about a found common noun, whose meaning may lie in words that no part of the statement keeps."""

from collections.abc import Iterator

from knowbase_assets.documents.relations.parsing.tree import Word
from knowbase_assets.documents.relations.participants import Participant, preposition_of
from knowbase_assets.documents.relations.statements import Statement

_QUOTES = '"“„«'


def noun_in_lower_clause(statement: Statement) -> bool:
    """What a relative or subordinate clause says of common nouns often holds only in the case that it picks out."""
    if statement.clause.aside or any("description" in end.links for end in statement.participants):
        return False
    is_lower = any(
        word.role in ("acl", "advcl") and word.heads_finite_clause for word in statement.clause.chain
    )
    if not is_lower:
        return False
    sentence = statement.clause.sentence
    has_named_antecedent = any(
        end.antecedent and sentence.is_name(end.mention) for end in statement.participants
    )
    return not has_named_antecedent and any(_common_ends(statement))


def dropped_restriction(statement: Statement) -> bool:
    """As "that is not commercial" after "the largest vendor", or "than before" after "more software"."""
    return any(
        _is_ranked(end.word, statement) and _has_more_than_is_kept(end.word, statement)
        for end in _common_ends(statement)
    ) or _has_narrowed_subject(statement)


def bare_noun(statement: Statement) -> bool:
    """One word that means little without the next or the last: "takes care of", "in his memory", a quoted term."""
    clause, end = statement.clause, statement.complement
    if not (statement.is_verbal and clause.sentence.is_open_ended(end.mention)):
        return False
    text = clause.sentence.section_text
    if any(mark in text[max(0, end.mention.char_start - 2) : end.mention.char_start] for mark in _QUOTES):
        return True
    if any(" " in each.label for each in statement.ends if each.char_start == end.mention.char_start):
        return False
    is_owned = any(word.pos == "PRON" for word in end.word.dependents("nmod") if word.index < end.word.index)
    following = clause.after(end.mention)
    is_open = following is not None and following.text in clause.lexicon.owner_prepositions
    return (is_owned and bool(statement.preposition)) or (is_open and not statement.qualifiers)


def _common_ends(statement: Statement) -> Iterator[Participant]:
    return (end for end in statement.participants if statement.clause.sentence.is_open_ended(end.mention))


def _is_ranked(noun: Word, statement: Statement) -> bool:
    words = [word for child in noun.children if child.index < noun.index for word in child.subtree()]
    ranking = statement.clause.lexicon.ranking_words
    return any(word.features.get("Degree") in ("Cmp", "Sup") or word.text in ranking for word in words)


def _has_more_than_is_kept(noun: Word, statement: Statement) -> bool:
    clause = statement.clause
    if any(
        word.role == "acl" and (clause.before(word) != "," or clause.lexicon.verb_final)
        for word in noun.subtree()
    ):
        return True
    later = [word for word in clause.words[noun.index :] if word.text in clause.lexicon.comparing_words]
    phrases = [word for word in noun.dependents("nmod") if word.index > noun.index]
    return bool(later) or any(clause.words[word.opening.index - 1].pos in ("ADV", "ADP") for word in phrases)


def _has_narrowed_subject(statement: Statement) -> bool:
    """A clause somewhere in the subject's phrase: "the results of not testing", "updates that fail"."""
    clause, subject = statement.clause, statement.subject
    if statement.form == "agent" or subject.antecedent or not clause.sentence.is_open_ended(subject.mention):
        return False
    inside = [word for word in subject.word.subtree() if word.index > subject.word.index]
    return not preposition_of(subject.word) and any(
        word.role in ("acl", "advcl") and clause.before(word) != "," for word in inside
    )
