"""Parts of speech without a parse: about a third of a pipeline's work."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

UNUSED_COMPONENTS = {"parser", "senter", "ner", "entity_ruler"}
BATCH_SIZE = 32
# A paragraph, or as many whole sentences of a very long one as keep memory small.
PASSAGE = re.compile(r"[^\r\n]{1,5000}(?:(?![^\r\n])|(?<=[.!?]) )|[^\r\n]{1,5000} |[^\r\n]{1,5000}")
SENTENCE_OPENERS = frozenset('.!?:…"“„«(–—•')
NOUNS = ("NOUN", "PROPN", "X")
INNER_SIGNS = frozenset("-‐‑/&+#_:@.")


@dataclass(slots=True)
class TaggedWord:
    """What is written without a space, as "i-Connect" or "S/4HANA", however the pipeline cuts it."""

    text: str
    start: int
    end: int
    pos: str
    lemma: str
    case: str
    is_stop: bool
    is_unknown: bool  # the pipeline has word vectors, but none for this word in lower case
    opens_sentence: bool
    is_finite: bool = False

    @property
    def plain(self) -> str:
        """As the lexicon lists it."""
        return self.text.casefold().rstrip(".")


BOUNDARY = TaggedWord("\n", 0, 0, "SPACE", "", "", is_stop=False, is_unknown=False, opens_sentence=False)


def tag(texts: Sequence[str], pipeline: Language) -> list[list[TaggedWord]]:
    """The words of each text. BOUNDARY stands around each paragraph, so every word has neighbours."""
    passages = [(index, match) for index, text in enumerate(texts) for match in PASSAGE.finditer(text)]
    docs = pipeline.pipe(
        (match[0] for _, match in passages), disable=UNUSED_COMPONENTS, batch_size=BATCH_SIZE
    )
    words: list[list[TaggedWord]] = [[BOUNDARY] for _ in texts]
    for (index, match), doc in zip(passages, docs, strict=True):
        words[index] += [*_words(doc, match[0], match.start()), BOUNDARY]
    return words


def _words(doc: Doc, text: str, offset: int) -> Iterator[TaggedWord]:
    known_words = doc.vocab.vectors.key2row
    opens_sentence = True
    for tokens in _unspaced_runs(doc):
        last = tokens[-1]
        start, end = tokens[0].idx, last.idx + len(last)
        written = text[start:end]
        yield TaggedWord(
            text=written,
            start=offset + start,
            end=offset + end,
            pos=last.pos_,
            lemma=text[start : last.idx] + (last.lemma_ or last.text),
            case="".join(last.morph.get("Case", [])),
            is_stop=len(tokens) == 1 and last.is_stop,
            is_unknown=bool(known_words) and doc.vocab.strings[written.lower()] not in known_words,
            opens_sentence=opens_sentence,
            is_finite=last.pos_ in ("VERB", "AUX") and "VerbForm=Fin" in last.morph,
        )
        is_wordless = not any(map(str.isalnum, written))
        opens_sentence = written[-1] in SENTENCE_OPENERS or (is_wordless and opens_sentence)


def _unspaced_runs(doc: Doc) -> list[list[Token]]:
    tokens = [token for token in doc if not token.is_space]
    runs: list[list[Token]] = []
    for index, token in enumerate(tokens):
        if not (runs and _is_joined(runs[-1][-1], token, tokens[index + 1 : index + 2])):
            runs.append([])
        runs[-1].append(token)
    return runs


def _is_joined(before: Token, token: Token, following: Sequence[Token]) -> bool:
    if before.idx + len(before) != token.idx:
        return False
    left, right = before.text, token.text
    if right in ("#", "+"):
        return left[-1].isalpha() or left == "+"
    if right in INNER_SIGNS:
        return left[-1].isalnum() and not token.whitespace_ and any(t.text[0].isalnum() for t in following)
    is_inside_word = left in INNER_SIGNS and before.i > 0 and not before.nbor(-1).whitespace_
    return right[0].isalnum() and (is_inside_word or (left[-1].isdigit() and right.isalpha()))
