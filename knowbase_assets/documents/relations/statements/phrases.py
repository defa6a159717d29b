"""A concept is its whole phrase: a common noun with the words that say which of its kind is meant."""

import re
from collections.abc import Collection, Iterator
from operator import attrgetter

from knowbase_assets.documents.concept_ids import DOUBTFUL
from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.model import COMMON_METHODS, Anchor
from knowbase_assets.documents.relations.parsing.anchors import anchor_at
from knowbase_assets.documents.relations.parsing.surface import Sentence
from knowbase_assets.documents.tree import Word

LONGEST_PHRASE = 9  # words
_WORD = re.compile(r"[\w-]+")
_ADJECTIVE_ENDING = re.compile(r"e[mnrs]?$")
_CLOSING_QUOTE = re.compile(r"['’](?= )")
_DOUBLE_QUOTE = re.compile('["“”„]')
_MODIFIERS = ("amod", "compound", "nummod", "quantmod")
_SET_OFF = ("acl", "appos", "advcl", "parataxis")


def whole_phrase(
    word: Word, sentence: Sentence, *, narrowed: bool = False, without: Collection[Word] = ()
) -> Anchor:
    """The word's anchor under the label of its phrase. With `narrowed`, every preposition after it counts.

    A name, and a concept that the user gave, is whole already.
    """
    anchor = word.mention
    assert anchor is not None
    if not sentence.is_open_ended(anchor):
        return anchor
    added = [part for part in phrase_words(word, sentence, narrowed=narrowed) if part not in without]
    if not added:
        return anchor
    label = in_nominative(_label(anchor, added, without, sentence), word, sentence)
    skipped = [each for each in without if added[0].index < each.index < word.index]
    is_whole = not _is_cut(word, added, sentence) and _is_unbroken(word, [*added, *skipped])
    is_sure = is_whole and len(label.split()) <= LONGEST_PHRASE
    confidence = min(anchor.confidence, *(part.within.confidence for part in added if part.within), 1)
    method = "term" if anchor.method == "noun" else anchor.method
    return anchor_at(anchor.span, label, method, confidence if is_sure else DOUBTFUL)


def _is_cut(head: Word, added: list[Word], sentence: Sentence) -> bool:
    first, last = added[0], added[-1]
    edges = [part for part in (first, last) if (part is first) == (part.index < head.index)]
    if any(part.pos == "CCONJ" and not part.within for part in edges):
        return True
    is_open = last.index > head.index and last.pos == "ADJ" and last.closing is not last
    if is_open and not sentence.lexicon.adjectives_agree:
        return True  # "people interested in reading"
    return any(  # "as a screenwriter, film editor and producer"
        part.role == "compound" and part.pos == "NOUN" and sentence.section_text.startswith(",", part.end)
        for part in added
        if part.index < head.index and part.head is head and not part.dependents("conj")
    )


def in_nominative(phrase: str, noun: Word, sentence: Sentence) -> str:
    """One form for "des elektrischen Antriebs" and "ein elektrischer Antrieb", so that both are one concept."""
    lexicon, anchor, text = sentence.lexicon, noun.mention, sentence.section_text
    ending = lexicon.adjective_endings.get("Plur" if noun.is_plural else noun.features.get("Gender", ""))
    if ending is None or anchor is None or anchor.method not in COMMON_METHODS:
        return phrase
    adjectives = [word for word in noun.dependents("amod") if word.pos == "ADJ" and not word.within]
    adjectives += [word for first in adjectives for word in first.dependents("conj")]
    forms = {
        word.text
        for word in adjectives
        if text[word.start].islower() or not word.text.endswith("er") or word.start == sentence.start
    }
    written = sentence.text_of(anchor)
    before, found, after = phrase.partition(written)
    before = _WORD.sub(
        lambda word: _ADJECTIVE_ENDING.sub(ending, word[0]) if word[0].lower() in forms else word[0], before
    )
    base = _plural(written, anchor.label, noun, sentence) if noun.is_plural else anchor.label
    return before + base + after if found else phrase


def _plural(written: str, singular: str, noun: Word, sentence: Sentence) -> str:
    """Without the -n of the dative, which "Werften" and "Regeln" have in every case."""
    shorter, code = written.removesuffix("n"), sentence.lexicon.code
    if shorter == singular:
        return shorter if shorter.endswith(("er", "el")) and noun.features.get("Gender") != "Fem" else written
    is_form = base_form(shorter, code) == singular.lower() and noun.case == "Dat"
    return shorter if is_form else written


def phrase_words(word: Word, sentence: Sentence, *, narrowed: bool = False) -> list[Word]:
    """The words of the phrase besides its head, in text order, from the first that says something."""
    lexicon = sentence.lexicon
    parts = [
        part
        for child in word.children
        if child.role in _MODIFIERS
        or is_owner(child, sentence)
        or (child.role == "advmod" and word.method == "amount" and child.index < word.index)
        or (child.role == "nmod" and narrowed and child.pos != "PRON")
        if not _is_afterthought(child, sentence)
        for part in _plain_subtree(child, sentence)
        # A year without a preposition dates the clause: "trat dem Projekt 1994 bei".
        if not (part.index == word.index + 1 and part.within and part.within.method == "date")
    ]
    parts.sort(key=attrgetter("index"))
    while parts and parts[0].index < word.index and not parts[0].within:
        first = parts[0]
        is_measure = word.lemma in lexicon.time_nouns or sentence.section_text.startswith("-", first.end)
        is_count = first.text in lexicon.small_numbers and not is_measure
        is_empty = is_count or first.text in lexicon.empty_adjectives
        if not (first.pos == "DET" or (is_empty and not first.children)):
            break
        del parts[0]
    return [part for part in parts if part.index < word.index or part.text not in lexicon.empty_adjectives]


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
    """As the last noun of "un courtier de messages", which has no article."""
    lexicon, marks = sentence.lexicon, [mark.text for mark in word.dependents("case")]
    is_bare = not word.dependents("det", "nummod") and lexicon.determiners.isdisjoint(marks)
    return lexicon.head_comes_first and word.method in COMMON_METHODS and is_bare and is_owner(word, sentence)


def _plain_subtree(word: Word, sentence: Sentence) -> Iterator[Word]:
    """Without the clauses and appositions in it, nor the phrases that only hang on a name."""
    yield word
    for child in word.children:
        is_loose = child.role == "nmod" and child.index > word.index and word.pos == "PROPN"
        is_set_off = child.role in _SET_OFF or _is_afterthought(child, sentence)
        if not (is_set_off or is_loose or (child.pos == "PUNCT" and child.text != "-")):
            yield from _plain_subtree(child, sentence)


def _is_afterthought(word: Word, sentence: Sentence) -> bool:
    """As in "a tool, similar to Y" and "tools, such as Y"."""
    follows = word.role in ("amod", "nmod") and word.head is not None and word.head.index < word.index
    before = sentence.section_text[sentence.start : word.opening.start]
    return follows and not sentence.lexicon.adjectives_agree and before.rstrip().endswith(",")


def _label(anchor: Anchor, added: list[Word], without: Collection[Word], sentence: Sentence) -> str:
    """As written. Only a noun with nothing but invariable adjectives keeps its base form."""
    text, lexicon = sentence.section_text, sentence.lexicon
    start, end = min(added[0].start, anchor.char_start), max(added[-1].end, anchor.char_end)
    before, position = "", start
    inside = [word for word in without if start < word.start < anchor.char_start]
    for skipped in sorted(inside, key=attrgetter("start")):
        before, position = before + text[position : skipped.start], skipped.end
    before += text[position : anchor.char_start]
    is_counted = any(part.role == "nummod" or part.pos == "NUM" for part in added)
    keeps_base = end == anchor.char_end and not is_counted and not lexicon.adjectives_agree
    is_found = keeps_base and anchor.method != "link"
    label = before + (anchor.label if is_found else text[anchor.char_start : end])
    is_common = not added[0].within if added[0].start == start else anchor.label[0].islower()
    if start == sentence.start and is_common and label.split()[0].istitle():
        label = label[0].lower() + label[1:]
    if start and text[start - 1] in "'‘":
        label = _CLOSING_QUOTE.sub("", label, count=1)
    return " ".join(_DOUBLE_QUOTE.sub("", label).split())


def _is_unbroken(head: Word, added: list[Word]) -> bool:
    """Only commas and quotation marks may lie between its words."""
    indexes = {part.index for part in (head, *added)}
    passed = {part.index for part in head.subtree() if part.pos == "PUNCT" or part.within is head.within}
    return (indexes | passed).issuperset(range(min(indexes), max(indexes)))
