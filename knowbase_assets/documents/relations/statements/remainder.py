"""The words of a clause that are in neither the subject, the type nor the object of a statement.

Each is of a kind that is safe to leave out, or goes into a qualifier. If one fits neither, the statement is held.
"""

from collections.abc import Iterator
from itertools import takewhile

from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.constituents import is_set_off, joined
from knowbase_assets.documents.relations.statements.coordination import partners
from knowbase_assets.documents.relations.statements.participants import Participant
from knowbase_assets.documents.relations.statements.statement import Statement
from knowbase_assets.documents.tree import NOMINAL, Word

# These join the clause to others, or are its subject, which is asked for by itself.
_NOT_SAID_OF_THE_VERB = ("conj", "cc", "mark", "punct", "parataxis", "nsubj", "csubj", "expl", "discourse")
_JOINTS = frozenset("-‐‑/&%")
_INSIDE_A_PHRASE = _JOINTS | set("'\"“”„«»")


def remaining_runs(statement: Statement, said: list[range]) -> list[list[Word]]:
    """In text order, each of neighbouring words. `said` are the stretches of text that the statement holds."""
    clause, sentence = statement.clause, statement.clause.sentence
    taken = {word for word in clause.words if any(word.start in span for span in said)}
    ends = [end for end in statement.participants if not (end.antecedent or "shared_subject" in end.links)]
    beside = {word for end in ends for word in _beside(end, clause)}.union(_earlier_nouns(statement))
    own = {*_of_clause(statement), *(word for end in ends for word in _of_end(end, clause))} - beside
    if not clause.aside:
        known = own | taken | beside
        starts = {*own, *clause.verb.group, *statement.trigger}
        own.update(later for word in starts for later in _until_pause(word, clause, known))
    runs: list[list[Word]] = [[]]
    for word in clause.words:
        if word in own and word not in taken and not _is_safe(word, statement, taken):
            runs[-1].append(word)
        elif word in taken or not (word.pos == "PUNCT" or sentence.is_aside(word.start)):
            runs.append([])
    return [run for run in runs if run]


def _earlier_nouns(statement: Statement) -> Iterator[Word]:
    """For the last noun of "is a chemist and poet", those before it."""
    noun = statement.noun
    if noun and noun.role == "conj":
        words = statement.clause.words[statement.clause.main_verb.index : noun.opening.index]
        yield from words


def _of_clause(statement: Statement) -> Iterator[Word]:
    clause, noun, sentence = statement.clause, statement.noun, statement.clause.sentence
    ends = {noun, *(end.phrase for end in statement.participants), *clause.predicate_nouns}
    heads = [] if clause.aside else [clause.verb, *filter(None, [clause.adjective])]
    for head in heads:
        for child in head.children:
            is_nouns = head in clause.predicate_nouns and child.role not in ("obl", "advmod", "advcl")
            if not (child in ends or is_nouns or child.role in _NOT_SAID_OF_THE_VERB):
                yield from joined(child, sentence) if _is_needed(child, clause) else ()
    if noun:
        yield from _phrase(noun, clause)


def _is_needed(word: Word, clause: Clause) -> bool:
    """Not a clause that the sentence states beside this one, nor an afterthought other than a date."""
    if word.index < clause.verb.index and word.role in ("advcl", "dep", "acl", "obl"):
        is_marked = word.role == "obl" and (clause.role_of(word) or clause.is_time(word))
        following = clause.words[word.closing.index + 1 :][:1]
        return bool(is_marked) or not any(each.pos == "PUNCT" for each in following)
    if word.role == "ccomp" and word.index > clause.verb.index:
        return True
    if word.heads_finite_clause and clause.openers(word) & clause.lexicon.factive_subordinators:
        return False
    return not is_set_off(word, clause.sentence) or (word.role == "obl" and bool(clause.date_of(word)))


def _of_end(end: Participant, clause: Clause) -> Iterator[Word]:
    """Its phrase, and a word before it that may belong to it wherever the parser hung that."""
    yield from _phrase(end.word, clause)
    start = end.word.opening.index
    if start and end.word.opening.pos not in ("DET", "ADP", "CCONJ"):
        before = clause.words[start - 1]
        is_attached = before.text in _JOINTS
        if is_attached or (before.pos in (*NOMINAL, "X") and end.word.index < clause.verb.index):
            yield before


def _phrase(noun: Word, clause: Clause) -> Iterator[Word]:
    """Without the other members of its series, unless they are one argument."""
    sentence = clause.sentence
    apart = _NOT_SAID_OF_THE_VERB + ("cop", "obl", "advcl", "advmod") * bool(noun.dependents("cop"))
    for head in (noun, *partners(noun, sentence)):
        yield head
        for child in head.children:
            if child.role not in apart and not is_set_off(child, sentence):
                yield from joined(child, sentence)


def _beside(end: Participant, clause: Clause) -> Iterator[Word]:
    """Earlier members of its series, and the noun that describes it. Each has statements of its own."""
    if end.word is not end.phrase:
        yield from (word for word in end.phrase.subtree() if word.index < end.word.opening.index)
    if clause.is_name(end.word) or not clause.is_found(end.word):
        may_be_result = clause.verb.lemma in clause.lexicon.light_verbs  # "rend Y inutile"
        for child in end.word.children:
            is_ours = clause.is_found(end.word) or (may_be_result and child.pos == "ADJ")
            if child.index < end.word.index or not is_ours:
                yield from child.subtree() if child.role not in _NOT_SAID_OF_THE_VERB else ()


def _until_pause(word: Word, clause: Clause, known: set[Word]) -> Iterator[Word]:
    """What follows without a pause is the clause's too, wherever the parser hung it."""
    later = (each for each in clause.words[word.index + 1 :] if not clause.sentence.is_aside(each.start))
    yield from takewhile(lambda each: each not in known and not _is_boundary(each, clause), later)


def _is_boundary(word: Word, clause: Clause) -> bool:
    if word.within:
        return False
    if word.pos == "PUNCT":
        return word.text not in _INSIDE_A_PHRASE or clause.sentence.section_text[word.start - 1] == " "
    opens_clause = word.text in clause.lexicon.subordinators | clause.lexicon.relatives
    return word.pos == "CCONJ" or word.is_tensed or (opens_clause and word.pos not in ("ADP", "DET"))


def _is_safe(word: Word, statement: Statement, taken: set[Word]) -> bool:
    """Articles and auxiliaries, the relative pronoun, examples, and adverbs that take nothing from a claim."""
    clause, lexicon = statement.clause, statement.clause.lexicon
    if word in clause.group or clause.sentence.is_aside(word.start):
        return True
    if word.pos == "PUNCT" and not word.within:
        return word.text not in _JOINTS or taken.issuperset(clause.words[word.index - 1 : word.index + 2 : 2])
    if any(word is end.phrase and end.antecedent for end in statement.participants):
        return True
    if word.head not in taken and word.head not in clause.group:
        return (
            word.pos == "ADV"
            and word.head is not None
            and word.head.pos == "ADV"
            and _is_safe(word.head, statement, taken)
        )
    is_possessive = word.pos == "PRON" and word.role in ("nmod", "det")
    is_small = (
        word.role in ("det", "predet", "case", "cc", "mark", "expl") or word.pos == "DET" or is_possessive
    )
    is_empty = word.text in lexicon.empty_adjectives or adds_nothing(word, clause)
    return is_small or (is_empty and not word.dependents("obl", "nmod", "det", "amod"))


def adds_nothing(adverb: Word, clause: Clause) -> bool:
    """As "also", and a word that opens the sentence. One that says how, as "separately", may be the point."""
    lexicon = clause.lexicon
    says_how = adverb.text.endswith(lexicon.adverb_endings) and adverb is not clause.first_word
    return adverb.text in lexicon.plain_adverbs and not (says_how or adverb.text in lexicon.ranking_words)
