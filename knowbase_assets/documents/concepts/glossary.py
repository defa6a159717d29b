"""The user's own concepts, and where a text names them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from knowbase_assets.documents.concept_ids import DOUBTFUL, concept_id, normalise
from knowbase_assets.documents.languages.lexicon import Lexicon, base_forms
from knowbase_assets.documents.model import Match
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.spreadsheets import read_rows

_LETTERS = r"[\w\u0300-\u036f]+"
# A word keeps the signs of C++ and the ending of EU:n. A hyphen inside a word counts as a space.
TOKEN = re.compile(rf"{_LETTERS}(?:[+#]+(?!\w))?(?::[a-zäö]{{1,5}}\b)?|\n|(?<!\w)[-‐‑]|[^\w\s‐‑-]")
JOINED_BEFORE = re.compile(r"\w[-‐‑.@]")
JOINED_AFTER = re.compile(r"[-‐‑@]\w|\.[a-z\d]")
ALIAS_SEPARATOR = re.compile(r"[|;\r\n]")
WORD_BEFORE = re.compile(r"[\w,] (\w+) $")  # not the first of a sentence, which has a capital anyway
WORD_AFTER = re.compile(r" (\w\w+)")
LONGEST_WORD = 40
# In another case a shorter name is mostly another word: Go, IT, NeXT.
SHORTEST_CASELESS_NAME = 6
SHORTEST_DOUBTFUL_NAME = 4


class _Entry(NamedTuple):
    spelling: str
    label: str


class ListedConcepts(NamedTuple):
    names: list[tuple[str, list[str]]]  # each label with its aliases
    classes: dict[str, str]  # by concept id
    unread_columns: list[str]


class Glossary:
    """Matching takes the same time however many entries there are."""

    def __init__(self, concepts: Iterable[tuple[str, Sequence[str]]]) -> None:
        """Each concept is a label and its aliases."""
        self._entries: dict[str, list[_Entry]] = {}
        self._beginnings: set[str] = set()
        for label, aliases in concepts:
            for spelling in (label, *aliases):
                if words := _keys(spelling):
                    self._beginnings.update(" ".join(words[:count]) for count in range(len(words)))
                    self._entries.setdefault(" ".join(words), []).append(_Entry(spelling, label))

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(read_concepts(path).names)

    def label_of(self, name: str) -> str | None:
        """The one concept that has this label or alias."""
        entries = self._entries.get(" ".join(_keys(name)), [])
        return _only_label([entry for entry in entries if _case_confidence(entry.spelling, name) == 1], name)

    def find(self, text: str, lexicon: Lexicon) -> Iterator[Match]:
        """The longest matches, from left to right."""
        matches = list(self._matches(text, lexicon))
        edges = {edge for match in matches for edge in (match.start, match.end)}
        for match in matches:
            is_part = not lexicon.capitalizes_nouns and _is_part_of_a_name(match, text, edges, lexicon)
            yield match._replace(confidence=DOUBTFUL) if is_part else match

    def _matches(self, text: str, lexicon: Lexicon) -> Iterator[Match]:
        tokens = list(TOKEN.finditer(text))
        keys = {word: _word_keys(word, lexicon) for word in {token[0] for token in tokens}}
        end = 0
        for index, first in enumerate(tokens):
            start = first.start()
            if start < end or JOINED_BEFORE.fullmatch(text[max(start - 2, 0) : start]):
                continue
            for last, entries in reversed(self._entries_from(index, tokens, keys)):
                written = text[start:last]
                fits = {entry: fit for entry in entries if (fit := _case_confidence(entry.spelling, written))}
                if not fits or JOINED_AFTER.match(text, last):
                    continue
                end, best = last, max(fits.values())
                if label := _only_label([entry for entry in fits if fits[entry] == best], written):
                    yield Match(start, end, label, "glossary", best)
                break

    def _entries_from(
        self, index: int, tokens: Sequence[re.Match[str]], keys: dict[str, list[str]]
    ) -> list[tuple[int, list[_Entry]]]:
        """The entries that begin at this token, by where they end. The words as written come first."""
        found = []
        paths, written = [""], ""
        while paths and index < len(tokens):
            token = tokens[index]
            paths = [f"{path} {key}" if path else key for path in paths for key in keys[token[0]]]
            written = f"{written} {keys[token[0]][0]}".lstrip(" ")
            if matched := [path for path in paths if path in self._entries]:
                chosen = [written] if written in matched else matched
                found.append((token.end(), [entry for path in chosen for entry in self._entries[path]]))
            paths = [path for path in paths if path in self._beginnings]
            index += 1
        return found


def read_concepts(path: Path) -> ListedConcepts:
    """One class keeps the spelling that it has first, whatever its case in later rows."""
    rows, concepts = read_rows(path, required=["label"]), []
    classes: dict[str, str] = {}
    spellings: dict[str, str] = {}
    for row in rows:
        if not row.cells["label"]:
            raise row.error("the label is blank")
        aliases = ALIAS_SEPARATOR.split(row.cells.get("aliases", row.cells.get("alias", "")))
        concepts.append((" ".join(row.cells["label"].split()), [alias.strip() for alias in aliases]))
        if name := " ".join(row.cells.get("class", row.cells.get("type", "")).split()):
            name = spellings.setdefault(name.casefold(), name)
            if (earlier := classes.setdefault(concept_id(concepts[-1][0]), name)) != name:
                raise row.error(
                    f"{concepts[-1][0]} has the class {earlier} in an earlier row, and {name} here"
                )
    if not concepts:
        raise KnowbaseError(f"{path}: no concepts under the header")
    columns = rows[0].cells
    read = {
        "",
        "label",
        "aliases" if "aliases" in columns else "alias",
        "class" if "class" in columns else "type",
    }
    return ListedConcepts(concepts, classes, [each for each in columns if each not in read])


def _keys(name: str) -> list[str]:
    return TOKEN.findall(_folded(name))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).lower().replace("\u200b", "").replace("’", "'")


def _word_keys(word: str, lexicon: Lexicon) -> list[str]:
    """The word itself, then what it may be a form of."""
    return [_folded(word), *sorted(map(_folded, base_forms(unicodedata.normalize("NFC", word), lexicon)))]


def _is_part_of_a_name(match: Match, text: str, edges: set[int], lexicon: Lexicon) -> bool:
    """As York is of "New York": next to it stands a capitalised word that is no match, title or date."""
    if not text[match.start].isupper():
        return False
    before = WORD_BEFORE.search(text, max(match.start - LONGEST_WORD, 0), match.start)
    after = WORD_AFTER.match(text, match.end)
    neighbours = ((before, match.start - 1), (after, match.end + 1))
    words = [neighbour[1] for neighbour, edge in neighbours if neighbour and edge not in edges]
    return any(
        word[0].isupper() and word.lower() not in lexicon.titles and not lexicon.is_date_or_number(word)
        for word in words
    )


def _case_confidence(spelling: str, written: str) -> float:
    """Capitals in an entry tell Apple from apple and SAP from sap. A long or many-worded name needs none."""
    if spelling.islower() or written.startswith(spelling) or " " in spelling.strip():
        return 1.0
    is_distinctive = not spelling.isalpha() or not spelling[1:].islower()
    if is_distinctive and len(spelling) >= SHORTEST_CASELESS_NAME:
        return 1.0
    if written[0].isupper() and not is_distinctive:
        return 1.0
    return DOUBTFUL if len(spelling) >= SHORTEST_DOUBTFUL_NAME else 0.0


def _only_label(entries: Sequence[_Entry], written: str) -> str | None:
    """None where two concepts fit equally well. A concept's own label outranks another's alias."""
    same = [entry for entry in entries if entry.spelling == written]
    claims = [entry for entry in same if entry.label == written] or same or entries
    return claims[0].label if len({normalise(entry.label) for entry in claims}) == 1 else None
