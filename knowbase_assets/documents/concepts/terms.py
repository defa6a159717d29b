"""Common nouns and their compounds. Those that a document uses as terms are told from the rest."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from knowbase_assets.documents.concept_ids import DOUBTFUL, normalise
from knowbase_assets.documents.concepts.spelling import base_of_noun
from knowbase_assets.documents.concepts.tagging import BOUNDARY, NOUNS, TaggedWord
from knowbase_assets.documents.concepts.usage import SHORTEST_COMPOUND, Usage
from knowbase_assets.documents.concepts.values import NUMBER_METHODS
from knowbase_assets.documents.languages.dictionary import base_form, is_common_word
from knowbase_assets.documents.languages.lexicon import LEGAL_FORMS, base_forms
from knowbase_assets.documents.model import Match

TERM_CONFIDENCE = 0.75
LEAST_OCCURRENCES = 2
LONGEST_COMPOUND = 6
SENTENCE_ENDS = (".", "!", "?")
_NAME_FOLLOWS = re.compile(" of [A-Z]")
# In every language these name a kind of thing, although they are written like the name of one.
KIND_ACRONYMS = frozenset(
    ["API", "CLI", "CPU", "GPU", "GUI", "ID", "IDE", "OS", "SDK", "UI", "URI", "URL", "VM"]
)


def with_nouns(words: Sequence[TaggedWord], named: Sequence[Match], text: str, usage: Usage) -> list[Match]:
    """The names, and the nouns around them. A name that only modifies a noun is part of it: "Job controller"."""
    owners = {at: match for match in named for at in range(match.start, match.end)}
    verbs = set(_mistagged_verbs(words, usage))
    parts = [
        None if word is BOUNDARY or index in verbs else owners.get(word.start) or _noun(words, index, usage)
        for index, word in enumerate(words)
    ]
    found: list[Match] = []
    for part, group in groupby(zip(parts, words, strict=True), key=lambda pair: pair[0]):
        if part is None:
            continue
        if found and _continues(found[-1], part, text, usage):
            is_name = found[-1].method in ("name", "link") and text[found[-1].start].isupper()
            is_kind = part.label in usage.lexicon.named_kinds and text[part.start : part.end] == part.label
            # "Oak county" is a name, but the name in "the Indian state of Goa" is the last one.
            is_place = is_name and is_kind and not _NAME_FOLLOWS.match(text, part.end)
            part = _compound(found.pop(), part, text)._replace(method="name" if is_place else "noun")
        elif part.method == "name":
            part = _as_term(part, [word for _, word in group], usage)
        found.append(part)
    return [match for match in found if match.method not in NUMBER_METHODS]


def mark_terms(sections: Sequence[Sequence[Match]]) -> list[list[Match]]:
    """A noun is a term if it is a compound, or if the document repeats it."""
    counts = Counter(normalise(match.label) for matches in sections for match in matches)

    def marked(match: Match) -> Match:
        is_term = " " in normalise(match.label) or counts[normalise(match.label)] >= LEAST_OCCURRENCES
        return match._replace(method="term") if match.method == "noun" and is_term else match

    return [[marked(match) for match in matches] for matches in sections]


def _noun(words: Sequence[TaggedWord], index: int, usage: Usage) -> Match | None:
    word, before, lexicon = words[index], words[index - 1], usage.lexicon
    is_word = len(word.text) > 1 and word.text[0].isalpha() and not set(word.text) & set("/@:=[")
    if word.pos not in NOUNS or not is_word or lexicon.is_date_or_number(word.text):
        return None
    if word.text in LEGAL_FORMS or word.text.endswith("-"):
        return None
    follows_noun = before.pos in (*NOUNS, "PRON") and before.text not in lexicon.determiners
    if usage.is_title(word):
        if word.plain in lexicon.abbreviations | lexicon.courtesy_titles | {"sir"}:  # an honorific
            return None
    # The French tagger takes rare verbs for nouns, but a real noun has a word that introduces it.
    elif lexicon.head_comes_first and follows_noun:
        return None
    elif _is_bare_name(word, words[index + 1], usage):
        return Match(word.start, word.end, word.text, "name", TERM_CONFIDENCE)
    return Match(word.start, word.end, base_of_noun(word, usage), "noun", TERM_CONFIDENCE)


def _is_bare_name(word: TaggedWord, following: TaggedWord, usage: Usage) -> bool:
    """As in "Orbit is a broker": a singular without an article, which the document never writes in lower case."""
    lexicon = usage.lexicon
    if lexicon.capitalizes_nouns:
        is_unlisted = len(word.text) < SHORTEST_COMPOUND and not base_form(word.text, lexicon.code)
        is_subject = is_unlisted and following.is_finite and not following.text.endswith("n")
        return word.opens_sentence and (is_subject or following.text in lexicon.singular_copulas)
    is_first = word.opens_sentence and word.text.istitle()
    if lexicon.head_comes_first:  # a French subject that is a noun has an article
        return is_first and following.is_finite and word.text.lower() not in usage.written
    if not (is_first and lexicon.indefinite_articles) or lexicon.adjectives_agree:
        return False
    is_alone = following.is_finite or following is BOUNDARY or _ends_in_s(following)
    is_plural = word.lemma.lower() != word.text.lower() and following is not BOUNDARY
    is_plural = is_plural and (
        word.lemma in usage.written or is_common_word(word.lemma.lower(), lexicon.code)
    )
    return is_alone and not (is_plural or word.text.lower() in usage.written or word.text.endswith("ing"))


def _mistagged_verbs(words: Sequence[TaggedWord], usage: Usage) -> Iterator[int]:
    """In "Orbit stores metrics" the tagger may see three nouns. The ending -s shows which one is the verb."""
    if usage.lexicon.writes_compounds_solid or usage.lexicon.head_comes_first:
        return
    start = 0
    for end, word in enumerate(words):
        if word is not BOUNDARY and word.text not in SENTENCE_ENDS:
            continue
        lacks_verb = not any(each.is_finite for each in words[start:end])
        for index in range(start + 1, end):
            before, this, after = words[index - 1 : index + 2]
            is_noun = before.pos in NOUNS or usage.is_name_word(before)
            if is_noun and this.pos in NOUNS and this.text.islower() and after is not BOUNDARY:
                has_object = after.pos in (*NOUNS, "DET", "NUM") and _ends_in_s(this)
                if has_object or (lacks_verb and _ends_in_s(this) != _ends_in_s(before)):
                    lacks_verb = False
                    yield index
        start = end + 1


def _ends_in_s(word: TaggedWord) -> bool:
    return word.text.endswith("s") and not word.text.endswith(("ss", "us", "is"))


def _continues(first: Match, second: Match, text: str, usage: Usage) -> bool:
    lexicon = usage.lexicon
    if lexicon.writes_compounds_solid or lexicon.head_comes_first or text[first.end : second.start] != " ":
        return False
    is_value = {first.method, second.method} & set(NUMBER_METHODS)
    is_common = second.method == "noun" or text[second.start : second.end].islower()
    is_role = text[first.start : first.end].islower() and text[second.start : second.end].istitle()
    is_common = (is_common and not is_role) or second.label in KIND_ACRONYMS
    return is_common and not is_value and text.count(" ", first.start, second.end) < LONGEST_COMPOUND


def _compound(first: Match, second: Match, text: str) -> Match:
    written = text[first.start : first.end]
    modifier = written[0].lower() + written[1:] if first.label[0].islower() else written
    head = second.label if second.method in ("noun", "term") else text[second.start : second.end]
    confidence = min(TERM_CONFIDENCE, second.confidence)
    return Match(first.start, second.end, f"{modifier} {head}", "noun", confidence)


def _as_term(name: Match, words: Sequence[TaggedWord], usage: Usage) -> Match:
    """Manuals write their own terms with capitals, but count them: "a Pod", "each Pod", "Pods"."""
    last = words[-1].text
    for base in (last, *sorted(base_forms(last, usage.lexicon))):
        label = name.label.removesuffix(last) + base
        if label in KIND_ACRONYMS or (len(words) <= 2 and label in usage.counted):
            confidence = TERM_CONFIDENCE if len(words) == 1 or name.confidence > DOUBTFUL else DOUBTFUL
            return name._replace(label=label, method="term", confidence=confidence)
    return name
