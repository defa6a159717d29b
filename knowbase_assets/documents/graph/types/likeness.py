"""Which other type a type may mean: by the thesaurus, by its word, or by the pairs of concepts that both join."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations
from typing import NamedTuple

from knowbase_assets.documents.graph.types.usage import Pair, TypeUsage
from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.languages.thesaurus import thesaurus_of
from knowbase_assets.project.settings import split_type

LEAST_SHARED_PAIRS = 2
MOST_TYPES_A_PAIR = 8  # a pair that has more tells nothing, and would cost their square
SHORTEST_STEM = 3
LONGEST_ENDING = 2


class Likeness(NamedTuple):
    other: str
    is_turned: bool
    why: str
    is_sure: bool = True


def likenesses(types: Mapping[str, TypeUsage]) -> dict[str, Likeness]:
    """At most one for each type. The other type need not be stated."""
    shared = _shared_pairs(types)
    found = {name: like for name, usage in types.items() if (like := _by_words(usage, types))}
    for (rare, common, is_turned), count in shared.most_common():
        if count <= shared[rare, common, not is_turned]:
            continue
        if rare in found and common in found and found[rare].other == found[common].other:
            is_against = is_turned != (found[rare].is_turned != found[common].is_turned)
        else:
            is_against = any(
                one in found and found[one][:2] == (other, not is_turned)
                for one, other in ((rare, common), (common, rare))
            )
        if is_against:
            for name in found.keys() & {rare, common}:
                found[name] = found[name]._replace(why="but the documents have it both ways", is_sure=False)
        elif like := _by_pairs(types[rare], common, count, is_turned=is_turned):
            found.setdefault(rare, like)
    return found


def _by_words(usage: TypeUsage, types: Mapping[str, TypeUsage]) -> Likeness | None:
    """A rename holds wherever the type is found, so it is sure only if it fits each language, prose and tables."""
    found = [
        next((each for each in _readings(usage.name, *source, types) if each.other != usage.name), None)
        for source in sorted(usage.sources)
    ]
    like = next(filter(None, found), None)
    if like is None or (like.is_turned and 2 * len(usage.with_value) > len(usage.pairs)):
        return None
    if any(each is None or each[:2] != like[:2] for each in found):
        return like._replace(why="but not everywhere that it is found", is_sure=False)
    return like


def _readings(
    name: str, language: str, is_header: bool, types: Mapping[str, TypeUsage]
) -> Iterator[Likeness]:
    if not is_header:
        yield from _listed(name, language, is_header=False)
        return
    singular = base_of(name, language) if name.endswith("S") else name
    for each in dict.fromkeys((language, "en")):  # many a table is in English, whatever its document is
        for form in (name, singular):
            yield from _listed(form, each, is_header=True)
        for pattern, replacement in thesaurus_of(each).header_forms:
            if match := pattern.fullmatch(name):
                other, is_turned = split_type(match.expand(replacement))
                other = base_of(other, each)
                for like in _listed(other, each, is_header=False):
                    yield like._replace(is_turned=like.is_turned != is_turned)
                if other in types and not any(is_table for _, is_table in types[other].sources):
                    yield Likeness(other, is_turned, "the same word")
    if singular in types and all(is_table for _, is_table in types[singular].sources):
        yield Likeness(singular, False, "the same word")


def base_of(name: str, language: str) -> str:
    return base_form(name.lower(), language).upper() or name


def _listed(name: str, language: str, *, is_header: bool) -> Iterator[Likeness]:
    if like := _entries(language, is_header).get(name):
        yield like


@cache
def _entries(language: str, is_header: bool) -> dict[str, Likeness]:
    groups = thesaurus_of(language).headers if is_header else thesaurus_of(language).types
    own = {name: [name] if language == "en" and not is_header else [] for name in groups}
    return {
        member: Likeness(name, is_turned, "the same meaning")
        for name, members in groups.items()
        for member, is_turned in map(split_type, (*own[name], *members))
    }


def _shared_pairs(types: Mapping[str, TypeUsage]) -> Counter[tuple[str, str, bool]]:
    """By the rarer type, the commoner one, and whether they join the pair in opposite directions."""
    joining: defaultdict[Pair, list[tuple[str, bool]]] = defaultdict(list)
    for usage in sorted(types.values(), key=lambda each: (len(each.pairs), each.name)):
        for pair in sorted(usage.pairs - usage.with_value):
            joining[min(pair), max(pair)].append((usage.name, pair[0] > pair[1]))
    return Counter(
        (rare, common, one_way != other_way)
        for stated in joining.values()
        if len(stated) <= MOST_TYPES_A_PAIR
        for (rare, one_way), (common, other_way) in combinations(stated, 2)
        if rare != common
    )


def _by_pairs(rare: TypeUsage, common: str, count: int, *, is_turned: bool) -> Likeness | None:
    """Pairs alone are never sure: many a founder is also the owner. MOVE_TO and MOVE_FROM share them too."""
    why = f"{count} of its {len(rare.pairs)} pairs of concepts"
    (word, *rest), (other, *other_rest) = rare.name.split("_"), common.split("_")
    if word == other:
        return None
    stem = max(SHORTEST_STEM, min(len(word), len(other)) - LONGEST_ENDING)
    if not (rest or other_rest) and word[:stem] == other[:stem]:
        return Likeness(common, is_turned, f"the same stem, and {why}")
    is_most = count >= LEAST_SHARED_PAIRS and 2 * count >= len(rare.pairs)
    return Likeness(common, is_turned, f"only {why}", is_sure=False) if is_most else None
