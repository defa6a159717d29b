"""Concepts whose edges the author marked: wiki links, abbreviations that are spelt out, and titles."""

import re
from collections.abc import Iterator, Sequence

from knowbase_assets.documents.concepts.names import NAME_CONFIDENCE
from knowbase_assets.documents.languages.dictionary import is_common_word
from knowbase_assets.documents.languages.lexicon import LEGAL_FORMS, Lexicon, base_forms
from knowbase_assets.documents.model import Match, Section

POSSESSIVE = re.compile(r"['’]s?$")
QUALIFIER = re.compile(r" \([^()]*\)$|, .*")
WORD = re.compile(r"\w+(?::\w+)?[+#]*")
JOINED = re.compile(r"\w|-\w")
SHORTENED_CONFIDENCE = 0.8
_SHORT = r"[A-ZÄÖÅÉ][A-Za-z&]{0,6}[A-Z]"
SHORT_IN_BRACKETS = re.compile(rf" \(({_SHORT})s?\)")
LONG_IN_BRACKETS = re.compile(rf"\b({_SHORT}) \(([\w '’-]{{6,100}})\)")
PLACE_CODE = re.compile("AU[ST]|CH|EU|FIN|FRA|GB|GER|NOR|NZ|SUI|SWE|UAE|UK|USA?")
BARE_WORD = re.compile(r"\w+")
PHRASE_AT_END = re.compile(r"[\w '’&-]*$")
LONGEST_FORM = 120
LONGEST_SMALL_WORD = 3
QUOTED = re.compile(r"""(?<![\w"])["“„]([A-ZÀ-Þ][^"“”„\n.;:]{1,60}?)[,.]?["”“](?!\w| [A-ZÀ-Þ])""")
LONGEST_SMALL_TITLE_WORD = 4
LONGEST_TITLE = 8


def find_links(section: Section, lexicon: Lexicon) -> Iterator[Match]:
    """A wiki link names its target only where its text is a name of it."""
    for link in section.links:
        written = section.text[link.char_start : link.char_end]
        start = link.char_start + len(written) - len(written.lstrip())
        text = POSSESSIVE.sub("", written.strip())
        if not text or JOINED.match(section.text, start + len(text)) or lexicon.is_date_or_number(text):
            continue
        if confidence := _confidence(text, link.target, lexicon):
            yield Match(start, start + len(text), link.target, "link", confidence)


def _confidence(text: str, target: str, lexicon: Lexicon) -> float:
    """0 for [[History of Oracle|Oracle]] or [[France|French]], which would put a claim on the wrong thing."""
    title = QUALIFIER.sub("", target)
    words, title_words = WORD.findall(text), WORD.findall(title)
    if "#" in target.rstrip("#") or not words:
        return 0.0
    if _are_forms_of(words, title_words, lexicon) or _are_forms_of(words, WORD.findall(target), lexicon):
        return 1.0
    if _is_abbreviation(text, title):
        return 1.0
    # [[Anna Berg|Berg]] and [[Norvik Group|Norvik]], but not [[Norvik Tower|Norvik]]
    rest = title_words[len(words) :]
    is_company = all(word in LEGAL_FORMS or word.lower() in lexicon.company_words for word in rest)
    kept = title_words[: len(words)] if is_company else title_words[-len(words) :]
    is_plain_name = not text.islower() and not any(word.islower() for word in title_words)
    return SHORTENED_CONFIDENCE if is_plain_name and _are_forms_of(words, kept, lexicon) else 0.0


def _are_forms_of(words: Sequence[str], bases: Sequence[str], lexicon: Lexicon) -> bool:
    return len(words) == len(bases) and all(
        base.lower() in (word.lower(), *base_forms(word.lower(), lexicon))
        for word, base in zip(words, bases, strict=True)
    )


def find_definitions(text: str, lexicon: Lexicon) -> Iterator[tuple[str, Match]]:
    """Each abbreviation, with where its two forms stand together: "Free Software Foundation (FSF)" or the reverse."""
    for match in SHORT_IN_BRACKETS.finditer(text):
        before = PHRASE_AT_END.search(text, max(match.start() - LONGEST_FORM, 0), match.start())
        long_form = _spelt_out(match[1], before[0]) if before else None
        if long_form and not _may_be_a_place(match[1], long_form, lexicon):
            start, name = match.start() - len(long_form), POSSESSIVE.sub("", long_form)
            end = match.end() if name == long_form else start + len(name)
            yield match[1], Match(start, end, name, "abbreviation", NAME_CONFIDENCE)
    for match in LONG_IN_BRACKETS.finditer(text):
        if _spelt_out(match[1], match[2]) == match[2]:
            yield match[1], Match(*match.span(), match[2], "abbreviation", NAME_CONFIDENCE)


def _may_be_a_place(short: str, long_form: str, lexicon: Lexicon) -> bool:
    """Two initials fit by chance: "Ulmer Kessock (UK)" and "Nora Young (NY)", but not "European Union (EU)"."""
    words = long_form.split()
    if any(map(lexicon.is_name_head, words[:1] if lexicon.head_comes_first else words[1:])):
        return False
    are_ordinary = all(is_common_word(word.lower(), lexicon.code) for word in words)
    may_be_initials = len(short) == 2 and long_form.istitle() and not are_ordinary
    return may_be_initials or bool(PLACE_CODE.fullmatch(short))


def _is_abbreviation(short: str, long_form: str) -> bool:
    return short.isupper() and len(short) > 1 and _spelt_out(short.replace(".", ""), long_form) == long_form


def _spelt_out(short: str, phrase: str) -> str | None:
    """The end of the phrase whose words begin with the abbreviation's capitals; small words may be passed."""
    letters = [letter.lower() for letter in short if letter.isupper()]
    words = list(BARE_WORD.finditer(phrase))
    for count in range(2, min(len(words), 2 * len(letters)) + 1):
        chosen = words[-count:]
        is_small = [len(word[0]) <= LONGEST_SMALL_WORD and word[0].islower() for word in chosen]
        pattern = "".join(
            _initials(word[0]) + "?" * small for word, small in zip(chosen, is_small, strict=True)
        )
        if not is_small[0] and re.fullmatch(pattern, "".join(letters)):
            return phrase[chosen[0].start() :]
    return None


def _initials(word: str) -> str:
    """A pattern: the word's first letter, and perhaps its other capitals, as in HyperText."""
    inner = "".join(f"{letter.lower()}?" for letter in word[1:] if letter.isupper())
    return f"(?:{re.escape(word[0].lower())}{inner})"


def find_titles(text: str, document_title: str) -> Iterator[Match]:
    """Those in quotation marks, and the document's own."""
    for match in QUOTED.finditer(text):
        if _is_title(match[1]):
            yield Match(*match.span(1), match[1], "name", NAME_CONFIDENCE)
    title = QUALIFIER.sub("", document_title)
    if " " in title and _is_title(title):
        for match in re.finditer(rf"(?<![\w-]){re.escape(title)}(?![\w-])", text):
            yield Match(*match.span(), re.sub(r"^The ", "", title), "name", NAME_CONFIDENCE)


def _is_title(text: str) -> bool:
    words = text.split()
    has_capitals = all(not word.islower() or len(word) <= LONGEST_SMALL_TITLE_WORD for word in words)
    return has_capitals and len(words) <= LONGEST_TITLE and not words[-1].islower()
