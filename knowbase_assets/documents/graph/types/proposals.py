"""Groups of types that could have one name. Nothing is merged here."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from knowbase_assets.documents.graph.types.likeness import Likeness, base_of, likenesses
from knowbase_assets.documents.graph.types.usage import TypeUsage
from knowbase_assets.project.settings import Settings, split_type


class Member(NamedTuple):
    usage: TypeUsage
    is_turned: bool
    why: str
    is_sure: bool


class Proposal(NamedTuple):
    """A name, and the types that would get it. The type that has it already is among them."""

    name: str
    members: list[Member]

    @property
    def size(self) -> int:
        return sum(len(each.usage.pairs) for each in self.members if each.is_sure)

    @property
    def renames(self) -> dict[str, Member]:
        return {each.usage.name: each for each in self.members if each.usage.name != self.name}

    def target(self, member: Member) -> str:
        return "^" * member.is_turned + self.name

    def as_records(self) -> Iterator[dict[str, object]]:
        for each in self.members:
            yield {
                "relation_type": each.usage.name,
                "proposed": self.target(each),
                "count": len(each.usage.pairs),
                "sure": each.is_sure,
                "why": each.why,
                "example": each.usage.example,
            }


def propose(types: Mapping[str, TypeUsage], settings: Settings) -> list[Proposal]:
    """Each type is in one, perhaps alone. The largest come first, and the user's names stay."""
    links, own = likenesses(types), settings.own_types
    for name in own:
        links.pop(name, None)
    for found, name, is_turned in _own_names(settings):
        if found not in own:
            links[found] = Likeness(name, is_turned, "the same meaning")
    groups: defaultdict[str, list[Member]] = defaultdict(list)
    for name, usage in types.items():
        if name in own or name not in settings.relation_types:  # or else it has its name already
            like = _followed(name, links)
            groups[like.other].append(Member(usage, *like[1:]))
    proposals = [
        Proposal(name, members)
        if members[1:] or name in own
        else Proposal(members[0].usage.name, [Member(members[0].usage, False, "", True)])
        for name, members in groups.items()
    ]
    return sorted(proposals, key=lambda each: (-each.size, each.name))


def _own_names(settings: Settings) -> Iterator[tuple[str, str, bool]]:
    """The names that the user has given, which a whole group then gets. Their OWNS is the rules' OWN."""
    for name in sorted(settings.own_types):
        if name.upper().endswith("S"):
            yield base_of(name.upper(), "en"), name, False
    yield from ((found, *split_type(wanted)) for found, wanted in settings.relation_types.items())


def _followed(name: str, links: Mapping[str, Likeness]) -> Likeness:
    """To the end of the chain of likenesses. A type in a circle of them stays alone."""
    alone = like = Likeness(name, False, "")
    seen = {name}
    while step := links.get(like.other):
        if step.other in seen:
            return alone
        seen.add(step.other)
        why = like.why if like.why and (step.is_sure or not like.is_sure) else step.why
        like = Likeness(step.other, like.is_turned != step.is_turned, why, like.is_sure and step.is_sure)
    return like
