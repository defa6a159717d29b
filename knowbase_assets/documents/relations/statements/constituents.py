"""What hangs on a word: which of its dependents complete it, and which are set off from it."""

from collections.abc import Iterator

from knowbase_assets.documents.model import COMMON_METHODS
from knowbase_assets.documents.relations.parsing.surface import Sentence
from knowbase_assets.documents.tree import Word

_PAUSES = (",", ";", ":", "(", " –", "—", " -", " --")
_CLAUSES = ("acl", "ccomp", "xcomp")


def joined(word: Word, sentence: Sentence) -> Iterator[Word]:
    """The word with all that hangs on it, apart from punctuation and what is set off."""
    yield word
    for child in word.children:
        if (child.pos != "PUNCT" or child.within) and not is_set_off(child, sentence):
            yield from joined(child, sentence)


def is_set_off(word: Word, sentence: Sentence) -> bool:
    """It stands in brackets, gives examples, or follows its head after a pause. The rest holds without it."""
    head = word.head
    if head is None or word.label == "part":
        return False
    if sentence.is_aside(word.start) and not sentence.is_aside(head.start):
        return True
    if word.index < head.index or word.role == "conj" or not follows_pause(word.opening, sentence):
        return False
    if not (sentence.lexicon.clauses_take_commas and word.role in _CLAUSES):
        return True
    return not (word.role != "acl" or word.is_infinitive or head.pos == "PRON" or is_ranked(head, sentence))


def follows_pause(word: Word, sentence: Sentence) -> bool:
    return sentence.section_text[sentence.start : word.start].rstrip(' "“„«').endswith(_PAUSES)


def is_owner(word: Word, sentence: Sentence) -> bool:
    """As Norvik is in "Norvik's founder" and "the founder of Norvik"."""
    if word.role != "nmod" or word.pos in ("PRON", "DET"):
        return False
    if sentence.lexicon.head_comes_first and word.method == "date":
        return False  # "a dirigé Norvik d'avril 1996 à mai 1997"
    marks = word.dependents("case")
    return (
        word.label == "nmod:poss"
        or any(mark.text in sentence.lexicon.owner_prepositions for mark in marks[:1])
        or (not marks and word.case == "Gen")
    )


def is_compound_part(word: Word, sentence: Sentence) -> bool:
    """As the last noun of "un courtier de messages" and "un compte en banque", which has no article."""
    lexicon, marks = sentence.lexicon, [mark.text for mark in word.dependents("case")]
    is_bare = not word.dependents("det", "nummod") and lexicon.determiners.isdisjoint(marks)
    is_joined = (
        word.role == "nmod"
        and bool(marks)
        and not (lexicon.comparisons | lexicon.accompanying_prepositions) & {*marks}
    )
    return lexicon.head_comes_first and word.method in COMMON_METHODS and is_bare and is_joined


def is_ranked(noun: Word, sentence: Sentence) -> bool:
    """ "The largest yard", "the only member" and "the same size" mean nothing without all that follows them."""
    modifiers = [
        word
        for child in noun.dependents("amod", "det", "advmod")
        for word in (child, *child.dependents("advmod"))
    ]
    return any(is_graded(word) or word.text in sentence.lexicon.ranking_words for word in modifiers)


def is_graded(word: Word) -> bool:
    return word.features.get("Degree") in ("Cmp", "Sup")
