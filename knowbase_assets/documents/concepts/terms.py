"""Technical terms: compounds of nouns that a document uses again and again."""

from collections import Counter
from collections.abc import Iterator, Sequence

from knowbase_assets.documents.concept_ids import DOUBTFUL
from knowbase_assets.documents.concepts.matches import Match
from knowbase_assets.documents.concepts.tagging import NOUNS, TaggedWord
from knowbase_assets.documents.concepts.usage import Usage
from knowbase_assets.documents.languages.lexicon import Lexicon, base_forms

TERM_CONFIDENCE = 0.75
LEAST_OCCURRENCES = 2
SHORTEST_PART = 4


def find_terms(sections: Sequence[Sequence[TaggedWord]], usage: Usage) -> list[list[Match]]:
    """The terms of each section."""
    candidates = [list(_candidates(words, usage)) for words in sections]
    counts = Counter(term.label for terms in candidates for term in terms)
    return [[term for term in terms if counts[term.label] >= LEAST_OCCURRENCES] for terms in candidates]


def _candidates(words: Sequence[TaggedWord], usage: Usage) -> Iterator[Match]:
    start = 0
    while start < len(words):
        if not _is_common_noun(words[start], usage):
            start += 1
            continue
        end = _end_of_compound(words, start, usage)
        run = words[start:end]
        if _is_technical(run, usage):
            confidence = (
                DOUBTFUL if _is_narrowed(words[start - 1], words[end], usage.lexicon) else TERM_CONFIDENCE
            )
            yield Match(run[0].start, run[-1].end, _label(run, usage), "term", confidence)
        start = end


def _is_common_noun(word: TaggedWord, usage: Usage) -> bool:
    return (
        word.pos in NOUNS
        and not word.is_stop
        and len(word.text) > 2
        and all(map(str.isalpha, word.text.split("-")))
        and not usage.is_name_word(word)
    )


def _end_of_compound(words: Sequence[TaggedWord], start: int, usage: Usage) -> int:
    lexicon = usage.lexicon
    end = start + 1
    while not lexicon.writes_compounds_solid:
        if _is_common_noun(words[end], usage):
            end += 1
        elif words[end].text.replace("’", "'") in lexicon.term_links and _is_common_noun(
            words[end + 1], usage
        ):
            end += 2
        else:
            break
    return end


def _is_technical(run: Sequence[TaggedWord], usage: Usage) -> bool:
    lexicon = usage.lexicon
    if any(lexicon.is_vague(word.text) or lexicon.is_date_or_number(word.text) for word in run):
        return False
    if len(run) > 1:
        return True
    text = run[0].text
    if lexicon.writes_compounds_solid:
        return "-" in text or _ends_in_another_word(text, usage)
    # A program's name, as dpkg.
    return text.islower() and run[0].is_unknown and usage.is_proper_noun(text)


def _ends_in_another_word(text: str, usage: Usage) -> bool:
    endings = (text[cut:] for cut in range(SHORTEST_PART, len(text) - SHORTEST_PART))
    capitalises = usage.lexicon.capitalizes_nouns
    return any((ending.capitalize() if capitalises else ending) in usage.written for ending in endings)


def _is_narrowed(before: TaggedWord, after: TaggedWord, lexicon: Lexicon) -> bool:
    """What holds for "old package managers" or "package managers that hang" need not hold for all."""
    is_modified = before.pos in ("ADJ", "NUM", *NOUNS) or after.pos == "ADJ"
    return is_modified or after.text.lower() in lexicon.narrowing_words


def _label(run: Sequence[TaggedWord], usage: Usage) -> str:
    lexicon = usage.lexicon
    texts = [word.text if lexicon.capitalizes_nouns else word.text.lower() for word in run]
    head = 0 if lexicon.head_comes_first else -1
    lemma = run[head].lemma.lower()
    bases = [
        form for form in base_forms(texts[head], lexicon) if form in usage.written or form.lower() == lemma
    ]
    texts[head] = min(bases, key=lambda form: (form.lower() != lemma, len(form), form), default=texts[head])
    return " ".join(texts).replace("’", "'").replace("' ", "'")
