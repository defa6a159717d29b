"""Which languages a document and its sections are written in."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby

from knowbase_assets.documents.formats.blocks import BULLET, SENTENCE_END
from knowbase_assets.documents.languages.table_words import usual_headers, words_of
from knowbase_assets.documents.model import OTHER_LANGUAGE, Document, Section
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.language_codes import without_variant
from knowbase_assets.project.settings import LANGUAGES

SAMPLES = 10
SAMPLE_LENGTH = 400
SURE = 0.4
COMMON_LANGUAGES = {"cs", "da", "es", "et", "hu", "id", "it", "nl", "no", "pl", "pt", "ro", "ru", "tr", "zh"}
# A few words spread their probability over many languages, so the lead counts, not the probability.
LEAST_LEAD = 2.0
HOW_TO_SET = "give it with --language, or as language in knowbase.toml"
SECTION_LEAD = 4.0  # over the document's language
FEWEST_WORDS = 3  # of a statement
ENOUGH_WORDS = 8  # other than names, to tell a language by
LONGEST_NAME = 7  # words
FEWEST_NAMES = 3  # of a list inside a sentence
LATIN = re.compile("[A-Za-zÀ-ɏ]+")
_SEPARATOR = re.compile(r"[,;:•·|]\s")


def document_in_languages(
    document_id: str, sections: list[Section], *, given: str | None, source: str
) -> Document:
    """Each section gets a language, unless it has one. Those in one without a pipeline are left out."""
    texts = ["" if section.table else section.text for section in sections]
    main = language_of("", given=given, source=source) if given else _likeliest("\n".join(texts))
    if not given and main not in LANGUAGES and len(" ".join(texts).split()) < 2 * ENOUGH_WORDS:
        main = _language_of_tables([section for section in sections if section.table]) or main
    own = [
        without_variant(section.language) or (main if given or not text else _language_beside(main, text))
        for section, text in zip(sections, texts, strict=True)
    ]
    sizes = Counter[str]()
    for text, language in zip(texts, own, strict=True):
        sizes[language] += len(text) if language in LANGUAGES else 0
    readable = main if main in LANGUAGES and sizes[main] else max(+sizes, key=sizes.__getitem__, default=main)
    document = Document(document_id=document_id, language=_with_pipeline(readable, source), sections=[])
    for section, language in zip(sections, own, strict=True):
        if language in (*LANGUAGES, ""):
            section.language = "" if language == readable else language
            document.sections.append(section)
        else:
            document.left_out[OTHER_LANGUAGE] = document.left_out.get(OTHER_LANGUAGE, 0) + section.size
    return document


def language_of(text: str, *, given: str | None, source: str) -> str:
    """The code of a language that has a pipeline. `source` names the document in errors."""
    if given and without_variant(given) not in LANGUAGES:
        raise KnowbaseError(f"{source}: no pipeline for language {given!r}; known: {', '.join(LANGUAGES)}")
    return without_variant(given) if given else _with_pipeline(_likeliest(text), source)


def _with_pipeline(language: str, source: str) -> str:
    if not language:
        raise KnowbaseError(f"{source}: its language cannot be told from its text; {HOW_TO_SET}")
    if language not in LANGUAGES:
        raise KnowbaseError(
            f"{source}: no pipeline for its language, which seems to be {language!r} "
            f"(known: {', '.join(LANGUAGES)}); if that is wrong, {HOW_TO_SET}"
        )
    return language


def _likeliest(text: str) -> str:
    """By its sentences, or else by all of it. Empty if it cannot be told."""
    return _leader(_ranking(" ".join(_sentences(text)))) or _leader(_ranking(text))


def _language_of_tables(tables: list[Section]) -> str:
    """By the usual headers in their first rows, since the rest is mostly names and numbers. Else English."""
    words = words_of(" ".join(table.text[:SAMPLE_LENGTH] for table in tables[:SAMPLES]))
    if not tables or 2 * sum(not LATIN.fullmatch(word) for word in words) > len(words):
        return _likeliest(" ".join(words))
    known = {code: len(usual_headers(code).intersection(words)) for code in LANGUAGES}
    guess = _leader(_ranking(" ".join(words))) if not any(known.values()) else ""
    return max(known, key=lambda code: (known[code], code == guess, code == "en"))


def _language_beside(main: str, text: str) -> str:
    """The document's, unless the section's sentences are clearly in another, also without their names."""
    sample = _sample(" ".join(_sentences(text)))
    ranking = _ranking(sample)
    language = _leader(ranking)
    is_known = language in LANGUAGES or (language in COMMON_LANGUAGES and ranking[language] >= SURE)
    if language == main or not is_known:
        return main
    common = dict(_ranker()(f" {' '.join(_common_words(sample))} "))
    is_clear = ranking[language] >= SECTION_LEAD * ranking.get(main, 0)
    return language if is_clear and common[language] >= LEAST_LEAD * common.get(main, 0) else main


def _sentences(text: str) -> Iterator[str]:
    """Without lists of names, on lines of their own or between commas."""
    for line in text.splitlines():
        line = BULLET.sub("", line.strip())
        is_closed = line.endswith(":") or SENTENCE_END.search(line[-SAMPLE_LENGTH:])
        if len(line.split()) >= (FEWEST_WORDS if is_closed else LONGEST_NAME + 1):
            parts = _SEPARATOR.split(line)
            if is_closed and len(parts[0].split()) >= FEWEST_WORDS:
                yield parts.pop(0)  # it leads in to the names
            for are_names, group in groupby(parts, key=_may_be_name):
                run = list(group)
                yield from () if are_names and len(run) >= FEWEST_NAMES else run


def _may_be_name(part: str) -> bool:
    return part[:1].isupper() and len(part.split()) <= LONGEST_NAME


def _ranking(text: str) -> dict[str, float]:
    """Each language's probability, the likeliest first. Names count only where other words are few."""
    if not (sample := _sample(text)):
        return {}
    common = _common_words(sample)
    ranking = _ranker()(" ".join(common) if len(common) >= ENOUGH_WORDS else sample)
    if ranking[0][1] < SURE:
        # Few words, and mostly names: let the common words count double, and only common languages compete.
        ranking = _ranker()(f"{sample} {' '.join(common)} ")
        ranking = [rank for rank in ranking if rank[0] in LANGUAGES or rank[0] in COMMON_LANGUAGES]
    return dict(ranking)


def _common_words(text: str) -> list[str]:
    """Those without a capital, as all are in a script that has none."""
    return [word for word in text.split() if word == word.lower() and any(map(str.isalpha, word))]


def _leader(ranking: dict[str, float]) -> str:
    first, second, *_ = *ranking, "", ""
    return first if first and ranking[first] >= LEAST_LEAD * ranking[second] else ""


def _sample(text: str) -> str:
    """From all over the text, since a translation often keeps its first or last pages in English."""
    step = max(SAMPLE_LENGTH, len(text) // SAMPLES)
    return "".join(text[start : start + SAMPLE_LENGTH] for start in range(0, len(text), step))


@cache
def _ranker() -> Callable[[str], list[tuple[str, float]]]:
    """Gives each language with its probability, the likeliest first."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True).rank
