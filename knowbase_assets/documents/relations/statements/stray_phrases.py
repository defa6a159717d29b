"""Phrases that the parser hangs on a verb, but that may speak of something else."""

from itertools import dropwhile, pairwise

from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.participants import Participant
from knowbase_assets.documents.tree import Word


def is_misplaced(phrase: Word, clause: Clause) -> bool:
    return any(rule(phrase, clause) for rule in (_is_beyond_a_verb, _may_belong_to_a_noun, _is_cut_off))


def goes_with_another(phrase: Word, complement: Participant, clause: Clause) -> bool:
    rules = (_is_beyond_a_conjunction, _is_beyond_another_object)
    return is_under_with(phrase, clause) or any(rule(phrase, complement, clause) for rule in rules)


def is_under_with(phrase: Word, clause: Clause) -> bool:
    """In "met in May with a party in June" and "founded X, with Y as its head" the last phrase is not the verb's."""
    marks = clause.lexicon.accompanying_prepositions
    earlier = clause.words[min(word.index for word in clause.group) : phrase.opening.index]
    if any(first.text == "," and second.text in marks for first, second in pairwise(earlier)):
        return True
    since_date = dropwhile(lambda word: not clause.date_of(word), earlier)
    return bool(clause.date_of(phrase)) and any(word.text in marks for word in since_date)


def _is_beyond_a_verb(phrase: Word, clause: Clause) -> bool:
    """In "is home to X, founded by Y" the last phrase is the participle's, wherever the parser hung it."""
    host = phrase.head
    if host is None or clause.lexicon.verb_final:
        return False
    between = clause.between(host, phrase.opening)
    return any(word.pos == "VERB" and not word.within and word.role != "amod" for word in between)


def _is_cut_off(phrase: Word, clause: Clause) -> bool:
    """The French parser hangs on the verb what follows its subject, a comma or a colon."""
    host, start = phrase.head, phrase.opening.index
    if not (clause.lexicon.head_comes_first and host is clause.verb) or clause.is_time(phrase):
        return False
    if start < clause.verb.index:
        return any(subject.index < start for subject in clause.verb.dependents("nsubj"))
    between = [word.text for word in clause.words[clause.verb.index : start]]
    return ":" in between or between[-1:] == [","]


def _may_belong_to_a_noun(phrase: Word, clause: Clause) -> bool:
    """As in "orsakade en förändring i mönstret". After a name or a date, a phrase is the verb's."""
    host, start = phrase.head, phrase.opening.index
    if not (clause.lexicon.misplaces_phrases and host and host.pos == "VERB"):
        return False
    if start <= min(word.index for word in host.group):
        return False
    before = clause.words[start - 1]
    if {before.text, phrase.opening.text} & clause.lexicon.unsure_prepositions - clause.lexicon.comparisons:
        return True
    noun = before.head if before.label == "part" and before.head else before
    if not before.is_noun or clause.is_time(phrase) or clause.is_time(noun):
        return False
    if clause.is_open_ended(noun) and noun.head is host:
        return False  # the noun's own phrases are qualifiers too
    role = clause.role_of(phrase)
    is_recipient = role == clause.lexicon.recipient_role and clause.is_name(phrase) and noun.role == "obj"
    if is_recipient or role in clause.lexicon.verb_prepositions:
        return False
    return not (clause.is_name(noun) or noun.role == "nsubj") or noun.role == "nmod"


def follows_opening_date(word: Word, clause: Clause) -> bool:
    """In "In May X announced cuts in the next months" the second time is the object's."""
    opening = [each for each in clause.verb.dependents("obl") if each.index < clause.verb.index]
    is_dated = any(clause.date_of(each) for each in opening)
    return is_dated and any(clause.verb.index < each.index < word.index for each in clause.direct_objects)


def _is_beyond_another_object(phrase: Word, complement: Participant, clause: Clause) -> bool:
    """In "borders Y to the north, Z to the east" the last phrase is not Y's."""
    role = clause.role_of(phrase)
    if clause.lexicon.verb_final or role in clause.lexicon.place_roles:
        return False
    return any(
        any(each.text == "," for each in clause.words[word.index : phrase.opening.index - 1])
        for word in clause.verb.dependents("obl")
        if complement.word.index < word.index < phrase.index and clause.role_of(word) == role
    )


def _is_beyond_a_conjunction(phrase: Word, complement: Participant, clause: Clause) -> bool:
    """In "bought Y in 2001 and Z in 2003" the second date is not Y's, nor the first Z's."""
    low, high = sorted((phrase.opening.index, complement.word.index))
    if high < clause.verb.index or (low < clause.group[0].index and not clause.lexicon.verb_final):
        return False
    in_series = {word for head in (complement.phrase, phrase) for word in head.subtree()}
    between = [word for word in clause.words[low:high] if word.pos == "CCONJ" and not word.within]
    is_interrupted = complement.phrase.index < phrase.index < complement.word.index
    has_own = any(word.dependents("nmod") for word in (complement.phrase, *complement.phrase.conjuncts()))
    return is_interrupted or any(word not in in_series or has_own for word in between)
