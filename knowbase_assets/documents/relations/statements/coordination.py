"""Whether "A and B" gives an argument for each member, or is one argument. In doubt it is one, which is as true."""

from itertools import pairwise
from operator import attrgetter

from knowbase_assets.documents.relations.model import VALUE_METHODS
from knowbase_assets.documents.relations.parsing.surface import Sentence
from knowbase_assets.documents.relations.statements.constituents import is_owner, is_set_off
from knowbase_assets.documents.tree import Word


def partners(word: Word, sentence: Sentence) -> list[Word]:
    """The later members of its series that make one argument with it."""
    return next((group[1:] for group in _groups(word, sentence) if group[0] is word), [])


def is_partner(word: Word, sentence: Sentence) -> bool:
    """Whether it is part of an argument that an earlier member heads."""
    return any(word in group[1:] for group in _groups(word, sentence))


def _groups(word: Word, sentence: Sentence) -> list[list[Word]]:
    first = word
    while first.role == "conj" and first.head and (first.head.is_noun or first.head.pos == "NUM"):
        first = first.head
    members = sorted((first, *first.conjuncts()), key=attrgetter("index"))
    if len(members) == 1 or _holds_only_together(first, sentence) or _is_one_name(members, sentence):
        return [members]
    groups = [members[:1]]
    for earlier, later in pairwise(members):
        pairs = {(earlier, later), (earlier, members[-1]), (first, later)}
        if not any(_share_words(*pair, sentence) for pair in pairs):
            groups.append([])
        groups[-1].append(later)
    return [part for group in groups for part in _parted_without_conjunction(group, sentence)]


def _parted_without_conjunction(group: list[Word], sentence: Sentence) -> list[list[Word]]:
    """In "GPUs, Norvik adapters and disks" the first two share no word."""
    between = sentence.section_text[group[0].end : group[-1].start].split()
    return [[word] for word in group] if sentence.lexicon.conjunctions.isdisjoint(between) else [group]


def _holds_only_together(first: Word, sentence: Sentence) -> bool:
    """As in "between A and B", "combines A and B", "a mix of A and B" and "A and B met"."""
    lexicon, host = sentence.lexicon, first.head
    marks = [mark for word in (first, *first.conjuncts()) for mark in word.preposition]
    if any(mark.text in lexicon.joining_words for mark in marks):
        return True
    if host is None:
        return False
    if first.label == "nsubj":
        return host.lemma in lexicon.mutual_verbs and not host.dependents("obj")
    return host.lemma in lexicon.joining_words and (not marks or is_owner(first, sentence))


def _is_one_name(members: list[Word], sentence: Sentence) -> bool:
    """Two subjects with a verb in the singular, or two names under one article: "the Lund and Malmö Regions"."""
    lexicon, first, last = sentence.lexicon, members[0], members[-1]
    tensed = first.head.tensed if first.head and first.role == "nsubj" else None
    if tensed and tensed.is_singular and last.dependents("cc") and not lexicon.case_endings:
        return True
    if not (first.mention and last.mention and sentence.is_name(last.mention)) or last.dependents("det"):
        return False
    has_owner = not lexicon.owner_prepositions.isdisjoint(first.mention.label.split())
    may_end_name = last.mention.label.endswith("s") if last.is_compound else has_owner
    return may_end_name and first.article in lexicon.definite_articles


def _share_words(earlier: Word, later: Word, sentence: Sentence) -> bool:
    """As in "X and Y employees", "import- och exportavtal", "types and sizes of yards" and "X's staff and guests"."""
    text = sentence.section_text
    if _narrows_both_subjects(earlier, later, sentence) or _changes_both(earlier, later, sentence):
        return True
    if "-" in (text[earlier.extent.stop - 1], text[earlier.extent.stop : earlier.extent.stop + 1]):
        return True
    clauses = [word for word in later.dependents("acl") if not is_set_off(word, sentence)]
    is_unmodified = earlier.pos == "NOUN" and not earlier.dependents("acl", "nmod", "amod")
    if clauses and is_unmodified and earlier.is_plural and later.is_plural:
        return True  # "the women and the girls who sailed"
    if later.dependents("det", "case") or later.method in VALUE_METHODS:
        return False
    written = text[later.opening.start : later.extent.stop].split()
    words = [word for word in written if word not in sentence.lexicon.conjunctions]
    if earlier.mention and sentence.is_name(earlier.mention):
        is_owned = any(word.endswith(("'s", "’s")) for word in words)
        return len(words) > 1 and words[0][0].isupper() and (words[-1].islower() or is_owned)
    if later.mention and sentence.is_name(later.mention):
        return later.category == "person" and bool(later.dependents("compound"))  # "the singer and actress X"
    is_predicate = earlier.role == "attr" or bool(earlier.dependents("cop"))
    if is_predicate and earlier.article in sentence.lexicon.definite_articles and later.dependents("nmod"):
        return not earlier.dependents("nmod")  # "is the basis and model for Y"
    if earlier.text.endswith(sentence.lexicon.person_endings) and earlier.is_singular:
        return len(words) > 3  # "a singer and record producer" is two things
    if _owners(earlier, sentence) != _owners(later, sentence):
        is_plain = not (_owners(earlier, sentence) or earlier.dependents("amod") or later.dependents("amod"))
        return _owners(earlier, sentence) == {"before"} or is_plain
    may_modify = not earlier.text.endswith("s") and not sentence.lexicon.adjectives_agree
    return may_modify and (later.is_compound or earlier.text.endswith("ing"))


def _narrows_both_subjects(earlier: Word, later: Word, sentence: Sentence) -> bool:
    """ "Some yards and docks" and "research and teaching in Lund" say nothing of all docks, or of all research."""
    if earlier.role != "nsubj" or earlier.pos != "NOUN" or later.pos != "NOUN" or later.dependents("det"):
        return False
    is_general = earlier.article in (earlier.text, *sentence.lexicon.general_determiners)
    is_narrowed_before = bool(earlier.dependents("amod")) or not is_general
    is_narrowed_after = any(word.index > later.index for word in later.dependents("nmod", "acl"))
    return (is_narrowed_before and not later.dependents("amod")) or (
        is_narrowed_after and not earlier.dependents("nmod", "acl")
    )


def _changes_both(earlier: Word, later: Word, sentence: Sentence) -> bool:
    """As in "a former actor and singer"."""
    adjectives = {form for word in earlier.dependents("amod") for form in (word.text, word.lemma)}
    return bool(adjectives & sentence.lexicon.changing_words) and not later.dependents("det", "case", "amod")


def _owners(noun: Word, sentence: Sentence) -> set[str]:
    """On which sides it has one."""
    owners = [word for word in noun.children if is_owner(word, sentence)]
    return {"before" if word.index < noun.index else "after" for word in owners}
