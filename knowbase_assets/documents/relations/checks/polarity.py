"""Claims that are negated, weakened, left open or taken back."""

from itertools import pairwise, takewhile

from knowbase_assets.documents.relations.parsing.cues import find_cues
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.phrases import phrase_words
from knowbase_assets.documents.relations.statements.statement import Statement
from knowbase_assets.documents.tree import Word


def negation(clause: Clause) -> bool:
    return clause.has_cue("negation", ignoring=_before_but(clause))


def _before_but(clause: Clause) -> list[Word]:
    """In "X does not use Y but depends on Z", the words from "does" to "but". Not the subject, which both share."""
    for verb in clause.chain:
        host = verb.head
        if verb.role != "conj" or host is None or not host.heads_finite_clause:
            continue
        beside = (*verb.children, clause.words[verb.opening.index - 1])
        if not (but := next((word for word in beside if word.text in clause.lexicon.negation_enders), None)):
            continue
        subjects = Clause(clause.words, clause.sentence, host).subjects
        shared = {word for each in subjects for word in each.phrase.subtree()}
        first = min((word.index for word in shared), default=len(clause.words))
        words = [
            word
            for word in clause.words[first : min(but.index, verb.opening.index) + 1]
            if word not in shared
        ]
        # After "does not say that it uses Y" or "does not want to use Y", the "but" may go on with either verb.
        others = [word for word in words if word not in (*host.group, *verb.group)]
        if not any(word.heads_finite_clause or (word.pos == "VERB" and not verb.tensed) for word in others):
            return words
    return []


def exclusion(statement: Statement) -> bool:
    """As in "runs without Y" and "uses Z instead of Y". Before the verb, a comma ends what is excluded."""
    clause = statement.clause
    if clause.aside:
        return False
    commas = [word.start for word in clause.words if word.text == ","]
    ended = {word.start for word in _before_but(clause)}  # the Swedish "utan" is also "but"
    return any(
        cue.start > clause.verb.start or not any(cue.start < comma < word.start for comma in commas)
        for cue in clause.sentence.cues_of("exclusion")
        if cue.start not in ended
        for word in (statement.subject.word, clause.verb, statement.complement.word)
        if cue.start < word.start
    )


def hedge(clause: Clause) -> bool:
    """Not one that only weakens an adjective: "X bought the nearly bankrupt Y"."""
    on_adjectives = {
        word
        for word, following in pairwise(clause.words)
        if word.pos == "ADV"
        and following.pos == "ADJ"
        and following.role == "amod"
        and clause.words[word.index - 1].pos == "DET"
    }
    return clause.has_cue("hedge", ignoring=on_adjectives)


def alternative(statement: Statement) -> bool:
    """An "or" in or beside the subject, the complement or the clause."""
    clause = statement.clause
    if statement.offers_choice or statement.form == "example":
        return statement.offers_choice
    if not (starts := {cue.start for cue in clause.sentence.cues_of("alternative")}):
        return False
    joined = [*clause.chain, *clause.verb.dependents("conj")]
    near = {word for head in joined for word in head.dependents("cc", "advmod")}
    for participant in statement.participants:
        phrase = participant.phrase
        series = [
            word for word in phrase.subtree() if word.role == "conj" and not _is_in_later_phrase(word, phrase)
        ]
        words = (participant.word, phrase, *series, *phrase_words(participant.word, clause.sentence))
        first, last = phrase.opening.index, max(word.index for word in words)
        near.update(clause.scope.intersection(clause.words[max(0, first - 1) : last + 1]))
        near.update(clause.words[last + 1 : last + 3])
    return any(word.start <= start < word.end for word in near for start in starts)


def _is_in_later_phrase(word: Word, phrase: Word) -> bool:
    return any(each.role == "nmod" for each in takewhile(lambda each: each is not phrase, word.ancestors()))


def denial(clause: Clause) -> bool:
    """The sentence, or the next one, calls the claim false."""
    sequel = find_cues(clause.sentence.sequel, clause.lexicon)
    return any(cue.kind == "denial" for cue in (*clause.sentence.cues, *sequel))


def retraction(clause: Clause) -> bool:
    """A later clause comments on the claim: "…, but Z denies this", "…, which Z disputes", "…, ce que Z nie"."""
    lexicon, later = clause.lexicon, [word.text for word in clause.words[clause.verb.index :]]
    heads = [head for head in clause.other_clauses if head.index > clause.verb.index]
    return any(_comments(head, clause) for head in heads) or any(
        first == "," and second in lexicon.claim_relatives and third in lexicon.complementizers
        for first, second, third in zip(later, later[1:], later[2:], strict=False)
    )


def _comments(head: Word, clause: Clause) -> bool:
    lexicon = clause.lexicon
    if any(word.is_noun for word in head.dependents("obj")):
        return False
    between = {word.text for word in clause.words[clause.verb.index : head.index]}
    if between & (lexicon.contrasts | {";"}):
        is_acted_on = any(word.text in lexicon.anaphors for word in head.dependents("obj", "advmod"))
        return is_acted_on and not any(word.is_noun for word in head.dependents("obl"))
    is_relative = clause.before(head) == "," and head.opening.text in lexicon.claim_relatives
    return is_relative and any(word is not head.opening for word in head.dependents("nsubj"))
