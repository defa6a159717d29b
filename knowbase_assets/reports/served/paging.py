"""Long lists, shown a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

MOST_DIGITS = 9

Item = TypeVar("Item")


@dataclass(frozen=True)
class Paging:
    number: int
    size: int
    total: int
    parameter: str = "page"  # another for the second list of a page

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size

    @property
    def last(self) -> int:
        return max(1, ceil(self.total / self.size))


def paging_of(request: Request, *, size: int, total: int, parameter: str = "page") -> Paging:
    """A page beyond the end is the last, since a list can shrink under an address."""
    asked = request.query_params.get(parameter, "1")
    if not (asked.isdecimal() and len(asked) <= MOST_DIGITS and int(asked)):
        raise HTTPException(404, "The page in this address is not a number from 1.")
    return Paging(min(int(asked), Paging(1, size, total).last), size, total, parameter)


def page_of(request: Request, items: Sequence[Item], *, size: int) -> tuple[Sequence[Item], Paging]:
    paging = paging_of(request, size=size, total=len(items))
    return items[paging.offset : paging.offset + size], paging
