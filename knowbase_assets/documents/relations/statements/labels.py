"""The label of a phrase: its words as written, in the base form where that is sure."""

import re

from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.model import COMMON_METHODS
from knowbase_assets.documents.relations.parsing.surface import Sentence
from knowbase_assets.documents.tree import Word

_WORD = re.compile(r"[\w-]+")
_ADJECTIVE_ENDING = re.compile(r"e[mnrs]?$")
_CLOSING_QUOTE = re.compile(r"['’](?= )")
_DOUBLE_QUOTE = re.compile('["“”„«»]')


def label_of(head: Word, added: list[Word], skipped: list[Word], sentence: Sentence) -> str:
    """Only a noun with nothing but invariable adjectives keeps its base form."""
    text, anchor = sentence.section_text, head.mention
    assert anchor is not None
    start, end = min(added[0].start, anchor.char_start), max(added[-1].extent.stop, anchor.char_end)
    asides = (bracket for bracket in sentence.brackets if anchor.char_start not in bracket)
    left_out = {at for word in skipped for at in word.extent}.union(*asides)

    def written(first: int, last: int) -> str:
        return "".join(text[at] for at in range(first, last) if at not in left_out)

    is_counted = any(word.role in ("nummod", "conj") or word.pos == "NUM" for word in added)
    keeps_base = end == anchor.char_end and not (is_counted or sentence.lexicon.adjectives_agree)
    is_found = keeps_base and anchor.method in COMMON_METHODS
    label = written(start, anchor.char_start) + (
        anchor.label if is_found else written(anchor.char_start, end)
    )
    first = added[0].within if added[0].start == start else anchor
    if start == sentence.start and (first is None or first.label[0].islower()) and label.split()[0].istitle():
        label = label[0].lower() + label[1:]
    if start and text[start - 1] in "'‘":
        label = _CLOSING_QUOTE.sub("", label, count=1)
    return in_nominative(" ".join(_DOUBLE_QUOTE.sub("", label).split()), head, sentence)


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
