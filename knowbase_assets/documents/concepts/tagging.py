"""Parts of speech and the recognizer's entities, without a parse."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from knowbase_assets.documents.languages.lexicon import GENERATIONS, LEGAL_FORMS, Lexicon

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

UNUSED_COMPONENTS = {"parser", "senter"}
BATCH_SIZE = 32
# A paragraph, or as many whole sentences of a very long one as keep memory small.
PASSAGE = re.compile(r"[^\r\n]{1,5000}(?:(?![^\r\n])|(?<=[.!?]) )|[^\r\n]{1,5000} |[^\r\n]{1,5000}")
SENTENCE_OPENERS = frozenset('.!?:…"“„«(–—•')
_SUFFIXES = LEGAL_FORMS | GENERATIONS
STOPPED_NAME_ENDS = {"I.", "V.", "X.", *(f"{each}." for each in _SUFFIXES if f"{each}." in _SUFFIXES)}
CLAUSE_REACH = 30  # tokens
NOUNS = ("NOUN", "PROPN", "X")
INNER_SIGNS = frozenset("-‐‑/&+#_:@.")
CATEGORIES = {
    **dict.fromkeys(("PERSON", "PER", "PRS"), "person"),
    **dict.fromkeys(("GPE", "LOC"), "place"),
}
VALUE_LABELS = {"CARDINAL", "DATE", "MONEY", "MSR", "ORDINAL", "PERCENT", "QUANTITY", "TIME", "TME"}


class Entity(NamedTuple):
    """What the pipeline's recognizer takes for one name."""

    start: int
    category: str
    capitals: int  # how many of its words have one

    @property
    def is_full_name(self) -> bool:
        return self.category == "person" and self.capitals > 1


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
    entity: Entity | None = None

    @property
    def plain(self) -> str:
        """As the lexicon lists it."""
        return self.text.casefold().rstrip(".")

    @property
    def category(self) -> str:
        return self.entity.category if self.entity else ""

    def goes_with(self, other: TaggedWord) -> bool:
        """Whether the recognizer takes the two for parts of one name."""
        return self.entity is not None and self.entity == other.entity


BOUNDARY = TaggedWord("\n", 0, 0, "SPACE", "", "", is_stop=False, is_unknown=False, opens_sentence=False)


def tag(texts: Sequence[str], pipeline: Language, lexicon: Lexicon) -> list[list[TaggedWord]]:
    """The words of each text. BOUNDARY stands around each paragraph, so every word has neighbours."""
    passages = [(index, match) for index, text in enumerate(texts) for match in PASSAGE.finditer(text)]
    docs = pipeline.pipe(
        (match[0] for _, match in passages), disable=UNUSED_COMPONENTS, batch_size=BATCH_SIZE
    )
    words: list[list[TaggedWord]] = [[BOUNDARY] for _ in texts]
    for (index, match), doc in zip(passages, docs, strict=True):
        words[index] += [*_words(doc, match[0], match.start(), lexicon), BOUNDARY]
    return words


def _words(doc: Doc, text: str, offset: int, lexicon: Lexicon) -> Iterator[TaggedWord]:
    known_words, entities = doc.vocab.vectors.key2row, _entities(doc, offset)
    opens_sentence = True
    for tokens in _unspaced_runs(doc):
        last = tokens[-1]
        start, end = tokens[0].idx, last.idx + len(last)
        written = text[start:end]
        stop = _has_last_stop(written, last, lexicon)
        word = TaggedWord(
            text=text[start : end - stop],
            start=offset + start,
            end=offset + end - stop,
            pos=last.pos_,
            lemma=text[start : last.idx] + (last.lemma_ or last.text),
            case="".join(last.morph.get("Case", [])),
            is_stop=len(tokens) == 1 and last.is_stop,
            is_unknown=bool(known_words) and doc.vocab.strings[written.lower()] not in known_words,
            opens_sentence=opens_sentence,
            is_finite=last.pos_ in ("VERB", "AUX") and "VerbForm=Fin" in last.morph,
            entity=entities.get(last.i),
        )
        yield word
        if stop:
            yield TaggedWord(".", word.end, word.end + 1, "PUNCT", ".", "", False, False, False)
        is_wordless = not any(map(str.isalnum, written))
        is_opener = stop or (written[-1] in SENTENCE_OPENERS and word.plain not in lexicon.abbreviations)
        opens_sentence = is_opener or (is_wordless and opens_sentence)


def _has_last_stop(written: str, last: Token, lexicon: Lexicon) -> bool:
    """Whether its full stop is the sentence's: always in "GmbH.", and in "Ltd." or "I." between two clauses."""
    if written not in STOPPED_NAME_ENDS:
        return written[-1] == "." and written[:-1] in LEGAL_FORMS and written not in LEGAL_FORMS
    doc = last.doc
    before = list(takewhile(_is_in_clause, reversed(doc[max(last.i - CLAUSE_REACH, 0) : last.i])))
    after = list(takewhile(_is_in_clause, doc[last.i + 1 : last.i + CLAUSE_REACH]))
    have_verbs = all(any("VerbForm=Fin" in each.morph for each in side) for side in (before, after))
    if not (have_verbs and after[0].is_title) or after[0].lower_ in lexicon.titles | lexicon.roles:
        return False
    # "She said Michael I. Berg left" is one sentence.
    is_phrase = len(written) > 2 or any(each.pos_ == "ADP" for each in before[1:3])
    opening = doc[: before[-1].i][-1:].text
    return is_phrase and opening in ("", ".", ",") and after[0].text.rstrip(".") not in LEGAL_FORMS


def _is_in_clause(token: Token) -> bool:
    return token.pos_ not in ("PUNCT", "SCONJ", "CCONJ") and "PronType=Rel" not in token.morph


def _entities(doc: Doc, offset: int) -> dict[int, Entity]:
    """By the index of each of their tokens."""
    found: dict[int, Entity] = {}
    for span in (span for span in doc.ents if span.label_ not in VALUE_LABELS):
        capitals = sum(word[0].isupper() for word in span.text.split())
        entity = Entity(offset + span.start_char, CATEGORIES.get(span.label_, ""), capitals)
        found |= dict.fromkeys(range(span.start, span.end), entity)
    return found


def _unspaced_runs(doc: Doc) -> list[list[Token]]:
    tokens = [token for token in doc if not token.is_space]
    runs: list[list[Token]] = []
    for index, token in enumerate(tokens):
        if not (runs and _is_joined(runs[-1][-1], token, tokens[index + 1 : index + 2])):
            runs.append([])
        runs[-1].append(token)
        while size := _half_compound(runs):
            runs[-size:] = [[token for run in runs[-size:] for token in run]]
    return runs


def _half_compound(runs: Sequence[Sequence[Token]]) -> int:
    """How many of the last runs are one word, as "Netz- und Stromkosten" is; or 0."""
    if len(runs) < 3 or not runs[-1][0].text[0].isalpha():
        return 0
    half, joint = runs[-3][-1], runs[-2][-1]
    is_half = half.text.endswith("-") and (len(half) > 1 or len(runs[-3]) > 1)
    return 3 if is_half and (joint.pos_ == "CCONJ" or joint.text == ",") else 0


def _is_joined(before: Token, token: Token, following: Sequence[Token]) -> bool:
    if before.idx + len(before) != token.idx:
        return False
    left, right = before.text, token.text
    if right == "." and left + right in _SUFFIXES:
        return True
    if right in ("#", "+"):
        return left[-1].isalpha() or left == "+"
    if right == "-" and token.whitespace_:
        return left[-1].isalpha() and any(each.pos_ == "CCONJ" for each in following)
    if right in INNER_SIGNS:
        return left[-1].isalnum() and not token.whitespace_ and any(t.text[0].isalnum() for t in following)
    is_inside_word = left in INNER_SIGNS and before.i > 0 and not before.nbor(-1).whitespace_
    return right[0].isalnum() and (is_inside_word or (left[-1].isdigit() and right.isalpha()))
