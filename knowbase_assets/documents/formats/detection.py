"""Which language a document is written in."""

from collections.abc import Callable
from functools import cache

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


def language_of(text: str, *, given: str | None, source: str) -> str:
    """The code of a language that has a pipeline. `source` names the document in errors."""
    known = ", ".join(LANGUAGES)
    if given:
        language = without_variant(given)
        if language not in LANGUAGES:
            raise KnowbaseError(f"{source}: no pipeline for language {given!r}; known: {known}")
        return language
    ranking = _ranker()(_sample(text))
    if ranking[0][1] < SURE:
        # Few words, and mostly names: let the common words count double, and only common languages compete.
        common_words = " ".join(word for word in _sample(text).split() if word.islower())
        ranking = _ranker()(f"{_sample(text)} {common_words} ")
        ranking = [rank for rank in ranking if rank[0] in LANGUAGES or rank[0] in COMMON_LANGUAGES]
    (language, probability), (_, runner_up) = ranking[:2]
    if probability < LEAST_LEAD * runner_up:
        raise KnowbaseError(f"{source}: its language cannot be told from its text; {HOW_TO_SET}")
    if language not in LANGUAGES:
        raise KnowbaseError(
            f"{source}: no pipeline for its language, which seems to be {language!r} (known: {known}); "
            f"if that is wrong, {HOW_TO_SET}"
        )
    return language


def _sample(text: str) -> str:
    """From all over the text, since a translation often keeps its first or last pages in English."""
    step = max(SAMPLE_LENGTH, len(text) // SAMPLES)
    return "".join(text[start : start + SAMPLE_LENGTH] for start in range(0, len(text), step))


@cache
def _ranker() -> Callable[[str], list[tuple[str, float]]]:
    """Gives each language with its probability, the likeliest first."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True).rank
