"""Statements that say nothing, or only a part of what the clause says."""

import re

from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.relations.clauses import Clause, Participant
from knowbase_assets.documents.relations.dictionary import base_form
from knowbase_assets.documents.relations.parsing.tree import Word
from knowbase_assets.documents.relations.rules.shapes import distant_complement
from knowbase_assets.documents.relations.statements import Statement

_JOINED_BEFORE = re.compile(r"(\w+)([-‑/.]?)\Z")
_JOINED_AFTER = re.compile(r"[/.:]?\w|['’]s\b|[-‑]")
_LOOK_BACK = 12


def auxiliary(clause: Clause) -> bool:
    return clause.verb.lemma in clause.lexicon.auxiliaries or clause.verb.pos == "AUX"


def copula(clause: Clause) -> bool:
    return clause.verb.lemma in clause.lexicon.copulas or bool(clause.verb.dependents("cop", "attr"))


def open_complement(statement: Statement) -> bool:
    """The claim lies in what follows: "X allows Y to run", "X calls Y a toy". Not so "X told Y that…"."""
    has_addressee = statement.kind == "direct_object" and not distant_complement(statement)
    return any(
        not (has_addressee and word.heads_finite_clause and word.dependents("nsubj", "expl"))
        for word in statement.clause.verb.dependents("xcomp", "ccomp")
    )


def dropped_object(statement: Statement) -> bool:
    """From "X sold Y to Z" comes no "X sold to Z"."""
    return statement.kind not in ("direct_object", "agent") and bool(statement.clause.direct_objects)


def partial_word(statement: Statement) -> bool:
    """The mention is a piece of a word: "X-based", "anti-X", "X's". The end of "city-state" stands for it."""
    sentence = statement.clause.sentence
    for participant in statement.participants:
        start, end = participant.mention.char_start, participant.mention.char_end
        if _JOINED_AFTER.match(sentence.section_text, end):
            return True
        before = _JOINED_BEFORE.search(sentence.section_text[max(0, start - _LOOK_BACK) : start])
        if before and not (
            before[2] == "-"
            and _is_compound(before[1], sentence.text_of(participant.mention), sentence.lexicon)
        ):
            return True
    return False


def partial_name(statement: Statement) -> bool:
    """The phrase goes on after the mention: "Windows 95", "X engineers", "Googles Gründer"."""
    for participant in statement.participants:
        following = statement.clause.after(participant.mention)
        if following and _continues(participant, following, statement):
            return True
    return False


def _is_compound(first: str, rest: str, lexicon: Lexicon) -> bool:
    is_common = rest.islower() or (lexicon.capitalizes_nouns and bool(base_form(rest, lexicon.code)))
    return is_common and first.lower() not in lexicon.prefixes


def _continues(participant: Participant, following: Word, statement: Statement) -> bool:
    clause, word = statement.clause, participant.word
    written = clause.sentence.text_of(participant.mention)
    is_name = not written.islower() and not (
        clause.lexicon.capitalizes_nouns and word.dependents("det", "case") and word.pos == "NOUN"
    )
    other = statement.complement if participant is statement.subject else statement.subject
    starts_other = following in other.phrase.subtree()
    if following.text[0].isdecimal() and not following.within:
        is_year = len(following.text) == 4 and clause.lexicon.verb_second
        return is_name and not (is_year or starts_other or written.lower() in clause.lexicon.months)
    if (
        not following.is_noun
        or following.role in ("case", "fixed")
        or following.text in clause.lexicon.plain_adverbs
    ):
        return False
    if starts_other:
        return is_name and written.endswith("s") and clause.lexicon.verb_second
    if following.features.get("Case") in clause.lexicon.case_names:
        return False
    # A common noun may be followed by its name or its owner: "the engineer Holt".
    return following not in word.subtree() or (is_name and word.pos != "NOUN")
