"""Doubts about the words around a statement. A rule returns True to hold it back."""

from itertools import groupby, takewhile

from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.statement import Statement
from knowbase_assets.documents.tree import NOMINAL, VERBAL, Word

_LONGEST_BARE_ASIDE = 4
_LONGEST_SHORT_BRACKET = 30  # characters


def stray_clause(statement: Statement) -> bool:
    """The clause hangs on nothing that would make it a fact."""
    clause = statement.clause
    is_fragment = clause.verb.role == "acl" and not clause.chain[-1].heads_finite_clause
    is_misplaced = clause.verb.role not in ("root", "conj", "advcl", "acl")
    return is_fragment or is_misplaced or any(_hangs_loose(head, clause) for head in clause.chain)


def unclear_aside(statement: Statement) -> bool:
    """A few bare words between commas, in which the tagger may have missed a verb: "…, Reuters reports"."""
    clause = statement.clause
    ours = {clause.verb, *(word for end in statement.participants for word in (end.word, end.phrase))}
    runs = groupby(clause.words, lambda word: word.text in (",", "."))
    asides = [list(run) for is_stop, run in runs if not is_stop][1:]
    return any(ours.isdisjoint(aside) and _is_bare(aside, clause) for aside in asides)


def unclear_setting(statement: Statement) -> bool:
    """A present tense holds only within what opens it: "With luck, …", "In the film, …", "Bei einem Ausfall …".

    A phrase that names a concept or a date is taken for a plain place or time.
    """
    clause = statement.clause
    if not clause.tensed or clause.is_past or clause.verb.role != "root":
        return False
    opening = clause.words[: min(clause.tensed.index, statement.subject.phrase.opening.index)]
    return (
        any(word.pos == "NOUN" for word in opening)
        and not any(word.within or word.text[0].isdecimal() for word in opening)
        and all(word.text not in clause.lexicon.plain_settings for word in opening)
    )


def unclear_contrast(statement: Statement) -> bool:
    """A later "but" that brings in no concept may take the claim back: "…, but the deal fell through"."""
    clause = statement.clause
    last = max(word.index for word in (clause.verb, *(end.word for end in statement.participants)))
    for index, word in enumerate(clause.words[last:], last):
        rest = clause.words[index + 1 :]
        if word.text in clause.lexicon.contrasts and word.pos in ("CCONJ", "SCONJ"):
            return any(later.pos in VERBAL for later in rest) and not any(later.within for later in rest)
    return False


def in_brackets(statement: Statement) -> bool:
    """A bracket holds a gloss as often as a part of the clause, and a "not" in one may take the claim back."""
    clause = statement.clause

    def depth(word: Word) -> int:
        return sum((other.text == "(") - (other.text == ")") for other in clause.words[: word.index])

    # A bracket in a later relative clause speaks of that clause.
    last = max(end.word.index for end in statement.participants)
    weakens = any(
        cue.start in span and (cue.kind in ("negation", "hedge") or len(span) < _LONGEST_SHORT_BRACKET)
        for span in clause.sentence.brackets
        if not any(
            last < other.index and other.start < span.start and other.role == "acl"
            for other in clause.other_clauses
        )
        for cue in clause.sentence.cues
        if cue.kind != "alternative" and not clause.aside
    )
    return weakens or any(depth(end.word) != depth(clause.verb) for end in statement.participants)


def unsure_preposition(statement: Statement) -> bool:
    """One that compares or sets apart ("like", "despite"), or several words that are hardly a preposition."""
    clause, lexicon, words = statement.clause, statement.clause.lexicon, statement.preposition
    if words and words[0].text in lexicon.plural_articles and not (clause.is_passive or clause.reflexive):
        # In "fabrique des avions" the parser sees two nouns, and takes the article for a preposition.
        return base_form(clause.verb.text, lexicon.code) == clause.verb.text
    # In "used in WHERE clauses" the capitals make a name of the word.
    is_named = len(words) > 1 and clause.sentence.section_text[words[-1].start].isupper()
    is_odd = any(word.is_noun or not word.text[0].isalpha() for word in words)
    is_unsure = any(word.text in lexicon.unsure_prepositions for word in words)
    return len(words) > 2 or is_named or is_odd or is_unsure


def needs_more_words(statement: Statement) -> bool:
    """Little is left of "X turned Y into Z" or "X kept Y from growing" without their ends."""
    clause, lexicon = statement.clause, statement.clause.lexicon
    until_pause = takewhile(lambda word: word.text != ",", clause.words[clause.verb.index + 1 :])
    if statement.infinitive in lexicon.enabling_verbs and any(word.is_infinitive for word in until_pause):
        return True
    if statement.form not in ("direct_object", "agent"):
        return _may_share_object(clause)
    roles = {each.role.lower() for each in statement.qualifiers if each.value is None}
    if any(f"{statement.infinitive}:{role}" in lexicon.completed_verbs for role in roles):
        return True
    return statement.infinitive in lexicon.naming_verbs and bool(roles & lexicon.completing_prepositions)


def unknown_adverb(statement: Statement) -> bool:
    """No list of hedges is complete, so adverbs that are derived from adjectives must be known as harmless."""
    clause, lexicon = statement.clause, statement.clause.lexicon
    return any(
        word.text.endswith(lexicon.adverb_endings) and word.text not in lexicon.plain_adverbs
        for host in (*clause.group, *clause.attributes)
        for word in host.dependents("advmod")
        if not word.within and word not in clause.particles
    )


def unknown_verb(statement: Statement) -> bool:
    return statement.infinitive is None or not statement.clause.main_verb.text.replace("-", "").isalpha()


def _hangs_loose(head: Word, clause: Clause) -> bool:
    lexicon = clause.lexicon
    if head.heads_finite_clause and head.role == "advcl":
        # "She asked when X bought Y" looks like "Prices rose when X bought Y".
        follows_verb = clause.words[head.opening.index - 1] is head.head
        may_be_asked = follows_verb and head.opening.text in lexicon.asking_subordinators
        return may_be_asked or not clause.openers(head) & lexicon.subordinators
    if head.heads_finite_clause and head.role == "conj" and head.dependents("nsubj"):
        has_semicolon = any(word.text == ";" for word in clause.words)
        return not (has_semicolon or clause.openers(head) & lexicon.conjunctions)
    return head.role in ("parataxis", "dep")


def _is_bare(aside: list[Word], clause: Clause) -> bool:
    text = clause.sentence.section_text
    return (
        1 < len(aside) <= _LONGEST_BARE_ASIDE
        and aside[0].pos in NOMINAL
        and not any(word.pos in ("ADP", "CCONJ", *VERBAL) for word in aside)
        and any(text[word.start].islower() and word.pos in NOMINAL and not word.within for word in aside)
    )


def _may_share_object(clause: Clause) -> bool:
    """As the first verb does in "X built and sold Y"."""
    return any(
        verb.dependents("obj")
        and all(word.pos in ("ADV", "CCONJ", "PUNCT") for word in clause.between(clause.verb, verb))
        for verb in clause.verb.dependents("conj")
    )
