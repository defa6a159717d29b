"""Statements that say nothing, or only a part of what the clause says."""

import re

from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.relations.model import VALUE_METHODS
from knowbase_assets.documents.relations.statements.participants import Participant
from knowbase_assets.documents.relations.statements.participles import is_free_participle
from knowbase_assets.documents.relations.statements.statement import Statement
from knowbase_assets.documents.tree import Word

_JOINED_BEFORE = re.compile(r"(\w+)([-‑/.]?)\Z")
_JOINED_AFTER = re.compile(r"[/.:]?\w|['’]s\b|[-‑]|–\w")
_LOOK_BACK = 12


def auxiliary(statement: Statement) -> bool:
    """ "X has Y" says something only where Y is a common noun, and not in Safe Mode."""
    clause, lexicon = statement.clause, statement.clause.lexicon
    if (
        not statement.is_verbal
        or _completes_copula(statement)
        or any(word.is_noun for word in clause.particles)
    ):
        return False
    owns = clause.verb.lemma in lexicon.owning_verbs and statement.form == "direct_object"
    if owns and "value" in clause.sentence.allowed and not clause.is_name(statement.complement.word):
        return False
    return clause.verb.lemma in lexicon.auxiliaries or clause.verb.pos == "AUX"


def copula(statement: Statement) -> bool:
    """ "X is Y" between two names. Statements of the kind "noun" cover the rest."""
    clause = statement.clause
    is_role = statement.complement.phrase.role == "attr" and statement.form == "direct_object"
    if not statement.is_verbal or is_role or _completes_copula(statement):
        return False
    return clause.verb.lemma in clause.lexicon.copulas or bool(clause.verb.dependents("cop", "attr"))


def open_complement(statement: Statement) -> bool:
    """The claim lies in what follows: "X allows Y to run", "X calls Y a toy". Not so "X told Y that…"."""
    if not statement.is_verbal:
        return False
    heads = {statement.clause.verb, statement.clause.adjective or statement.clause.verb}
    has_addressee = statement.form in ("direct_object", "dative_object") and not _is_far_from_verb(statement)
    return any(
        not (has_addressee and word.heads_finite_clause and word.dependents("nsubj", "expl"))
        for head in heads
        for word in head.dependents("xcomp", "ccomp")
        if word is not statement.complement.phrase and word not in statement.clause.direct_objects
    )


def dropped_object(statement: Statement) -> bool:
    """From "X sold Y to Z" comes no "X sold to Z"."""
    is_object = statement.form in ("direct_object", "passive_object", "agent")
    return statement.is_verbal and not is_object and bool(statement.clause.direct_objects)


def partial_word(statement: Statement) -> bool:
    """The mention is a piece of a word: "X-based", "anti-X", "X's". The end of "city-state" stands for it."""
    sentence = statement.clause.sentence
    for participant in statement.participants:
        start, end = participant.mention.char_start, participant.mention.char_end
        if participant.mention.method in (*VALUE_METHODS, "list") or _is_owner(participant, statement):
            continue
        if _JOINED_AFTER.match(sentence.section_text, end):
            return True
        before = _JOINED_BEFORE.search(sentence.section_text[max(0, start - _LOOK_BACK) : start])
        written = sentence.text_of(participant.mention)
        if before and not (before[2] == "-" and _is_compound(before[1], written, sentence.lexicon)):
            return True
    return False


def partial_name(statement: Statement) -> bool:
    """The phrase goes on after the mention: "Windows 95", "X engineers", "Googles Gründer"."""
    for participant in statement.participants:
        following = statement.clause.after(participant.mention)
        if following is None or _is_owner(participant, statement):
            continue
        is_beside_name = statement.form == "apposition" and following.within is statement.subject.word.within
        if not is_beside_name and _continues(participant, following, statement):
            return True
    return False


def _completes_copula(statement: Statement) -> bool:
    """As in "is compatible with Y" and "is in Oslo"."""
    clause = statement.clause
    word = statement.complement.word
    is_placed = word.method != "given" and statement.form == "preposition" and clause.is_in_place(word)
    is_alone = clause.attributes in ([], [statement.complement.phrase]) and not clause.verb.dependents("expl")
    is_copula = clause.main_verb.lemma == clause.lexicon.copula and "value" in clause.sentence.allowed
    return bool(clause.adjective) or (is_placed and is_alone and is_copula)


def _is_owner(participant: Participant, statement: Statement) -> bool:
    phrase = participant.phrase
    return statement.noun is not None and phrase.head is statement.noun and phrase.role in ("nmod", "det")


def _is_compound(first: str, rest: str, lexicon: Lexicon) -> bool:
    is_common = rest.islower() or (lexicon.capitalizes_nouns and bool(base_form(rest, lexicon.code)))
    return is_common and first.lower() not in lexicon.prefixes


def _continues(participant: Participant, following: Word, statement: Statement) -> bool:
    clause, word = statement.clause, participant.word
    written = clause.sentence.text_of(participant.mention)
    is_common = clause.lexicon.capitalizes_nouns and word.dependents("det", "case") and word.pos == "NOUN"
    is_name = not (written.islower() or is_common)
    other = statement.complement if participant is statement.subject else statement.subject
    starts_other = following in other.phrase.subtree()
    if clause.lexicon.misreads_noun_phrases and following.within and following.within.method == "date":
        return False
    if following.text[0].isdecimal() and not following.within:
        is_year = len(following.text) == 4 and clause.lexicon.verb_second
        return is_name and not (is_year or starts_other or written.lower() in clause.lexicon.months)
    is_small_word = following.role in ("case", "fixed") or following.text in clause.lexicon.plain_adverbs
    if is_small_word or not following.is_noun:
        return False
    if starts_other:
        return is_name and written.endswith("s") and clause.lexicon.verb_second
    is_ended = bool(clause.lexicon.case_endings) and word.case not in ("Nom", "Gen", "")
    if is_ended or following.case in clause.lexicon.case_names:
        return False
    # A common noun may be followed by its name or its owner: "the engineer Holt".
    return following not in word.subtree() or (is_name and word.pos != "NOUN")


def _is_far_from_verb(statement: Statement) -> bool:
    """Whether more than small words stand between the complement and the nearest word of the verb group."""
    clause, other, subject = statement.clause, statement.complement, statement.subject.phrase
    is_fronted = other.word.index < subject.index and not is_free_participle(clause)
    if is_fronted or "relative_clause" in other.links:
        return False
    phrase = other.phrase
    if statement.form == "agent" and not any(
        word.mention for word in clause.words[clause.verb.index : phrase.index]
    ):
        return False
    verb = min(clause.group, key=lambda word: abs(word.index - phrase.index))
    low, high = sorted((verb.index, phrase.index))
    clitics = [word for word in clause.verb.children if word.pos == "PRON" and word.index < clause.verb.index]
    passed = {
        *subject.subtree(),
        *phrase.subtree(),
        *clause.group,
        *clause.particles,
        *clitics,
        clause.reflexive,
    }
    return any(
        word not in passed and word.pos not in ("ADV", "PUNCT", "PART")
        for word in clause.words[low + 1 : high]
    )
