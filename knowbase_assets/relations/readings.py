"""Parsing a sentence as written, or with its mentions masked.

A parser stumbles over names that it has not seen, but reads a well-known name with ease. The masked and
the plain sentence also lead it into different errors, so that what both readings show is seldom wrong.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from knowbase_assets.relations.cues import Cue, find_cues
from knowbase_assets.relations.languages import Lexicon
from knowbase_assets.relations.model import Anchor
from knowbase_assets.relations.quotations import quotations
from knowbase_assets.relations.schemes import SCHEMES
from knowbase_assets.relations.tree import Word

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

BATCH_SIZE = 64
_UNUSED_COMPONENTS = ("ner", "senter", "sentencizer", "entity_ruler", "entity_linker", "textcat")


class Masking(Enum):
    NAMES = "names"  # names are masked; other mentions are cut down to their head word
    NONE = "none"
    ALL = "all"  # every mention that has no determiner is masked, with another name


@dataclass(eq=False)
class Sentence:
    """A sentence of a section, with its mentions. Offsets are the section's."""

    context_id: str
    section_text: str
    start: int
    end: int
    mentions: list[Anchor]
    lexicon: Lexicon
    lead_in: str = ""  # the line, ending in a colon, that it stands under
    sequel: str = ""  # the text that follows it

    @property
    def text(self) -> str:
        return self.section_text[self.start : self.end]

    def text_of(self, mention: Anchor) -> str:
        return self.section_text[mention.char_start : mention.char_end]

    @cached_property
    def cues(self) -> list[Cue]:
        """The "No" of "No Starch Press" is no cue."""
        names = [mention for mention in self.mentions if not self.text_of(mention).islower()]
        return [
            cue
            for cue in find_cues(self.text, self.lexicon, offset=self.start)
            if not any(name.char_start <= cue.start and cue.end <= name.char_end for name in names)
        ]

    @cached_property
    def quotations(self) -> list[range]:
        return [range(self.start + start, self.start + end) for start, end in quotations(self.text)]

    def case_of(self, mention: Anchor) -> str:
        """By its ending, where the language inflects names."""
        text = self.text_of(mention)
        endings = [
            (len(ending), ending, case)
            for case, endings in self.lexicon.case_endings.items()
            for ending in endings
            if text.endswith(ending)
        ]
        _, ending, case = max(endings, default=(0, "", "Nom"))
        may_be_bare = ending in self.lexicon.doubtful_endings and text == mention.label
        return "Nom" if may_be_bare and mention is self.mentions[0] else case


class _Token(NamedTuple):
    shown: str  # what the parser sees
    start: int
    end: int
    within: Anchor | None = None


def read(sentences: Sequence[Sentence], parser: Language, masking: Masking) -> Iterator[list[Word]]:
    """The words of each sentence, joined in a tree."""
    from spacy.tokens import Doc

    def unparsed(sentence: Sentence) -> tuple[Doc, tuple[Sentence, list[_Token]]]:
        tokens = _tokens(sentence, parser, masking)
        doc = Doc(
            parser.vocab,
            words=[token.shown for token in tokens],
            spaces=[sentence.section_text[token.end : token.end + 1].isspace() for token in tokens],
            sent_starts=[index == 0 for index in range(len(tokens))],
        )
        return doc, (sentence, tokens)

    docs = (unparsed(sentence) for sentence in sentences)
    for doc, (sentence, tokens) in parser.pipe(
        docs, as_tuples=True, batch_size=BATCH_SIZE, disable=_UNUSED_COMPONENTS
    ):
        yield _tree(doc, tokens, sentence)


def _tokens(sentence: Sentence, parser: Language, masking: Masking) -> list[_Token]:
    def split(start: int, end: int, within: Anchor | None = None) -> list[_Token]:
        text = sentence.section_text[start:end].replace("’", "'")
        return [
            _Token(token.text, start + token.idx, start + token.idx + len(token), within)
            for token in parser.tokenizer(text)
            if not token.is_space
        ]

    tokens: list[_Token] = []
    position = sentence.start
    for mention in sentence.mentions:
        tokens += split(position, mention.char_start)
        if masking is Masking.NONE:
            tokens += split(mention.char_start, mention.char_end, mention)
        else:
            mask = _mask(sentence, mention, tokens, masking)
            tokens.append(_Token(mask, mention.char_start, mention.char_end, mention))
        position = mention.char_end
    return tokens + split(position, sentence.end)


def _mask(sentence: Sentence, mention: Anchor, before: list[_Token], masking: Masking) -> str:
    lexicon = sentence.lexicon
    head = sentence.text_of(mention).split()[0 if lexicon.head_comes_first else -1]
    is_word = re.fullmatch(r"[^\W\d_]{2,}(-[^\W\d_]+)*", head) is not None
    if is_word and (
        _follows_determiner(before, lexicon, masking) or (masking is Masking.NAMES and head.islower())
    ):
        return head
    return lexicon.masks[masking is Masking.ALL][sentence.case_of(mention)]


def _follows_determiner(before: list[_Token], lexicon: Lexicon, masking: Masking) -> bool:
    """Directly, or with one word between: "the new broker"."""
    words = ["", "", "", *(token.shown for token in before[-3:])]
    if words[-1].lower() in lexicon.determiners:
        may_be_relative = words[-2] == "," and words[-1] in lexicon.relatives
        return not (may_be_relative and masking is Masking.ALL)
    return words[-2].lower() in lexicon.determiners and words[-1].islower() and not before[-1].within


def _tree(doc: Doc, tokens: list[_Token], sentence: Sentence) -> list[Word]:
    words = [
        Word(
            index=parsed.i,
            start=token.start,
            end=token.end,
            text=sentence.section_text[token.start : token.end].lower().replace("’", "'"),
            lemma=parsed.lemma_.lower(),
            pos=parsed.pos_,
            features=parsed.morph.to_dict(),
            label=parsed.dep_.lower(),
            within=token.within,
        )
        for parsed, token in zip(doc, tokens, strict=True)
    ]
    for parsed, word in zip(doc, words, strict=True):
        if parsed.head.i != parsed.i:
            word.head = words[parsed.head.i]
            word.head.children.append(word)
    SCHEMES[sentence.lexicon.scheme](words)
    _join_mentions(words)
    return words


def _join_mentions(words: list[Word]) -> None:
    """Makes each mention one phrase under its highest word, whatever the parser made of its insides."""
    parts: dict[int, list[Word]] = {}
    for word in words:
        if word.within:
            parts.setdefault(word.within.char_start, []).append(word)
    for inside in parts.values():
        head = min(inside, key=lambda word: sum(1 for _ in word.ancestors()))
        head.mention = head.within
        for word in inside:
            if word is not head:
                for child in list(word.children):
                    child.attach(head, child.label)
                word.attach(head, "part")
