"""Looking at many places again in the stored documents. Each is read once, and only if it has changed."""

from collections import defaultdict
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from knowbase_assets.documents.places.document import PlacedDocument, PlaceT
from knowbase_assets.documents.places.fingerprints import fingerprint
from knowbase_assets.documents.store.notes import BundleNotes
from knowbase_assets.documents.store.sources import document_key
from knowbase_assets.documents.store.tables import SECTIONS, VALIDATED_BUNDLES
from knowbase_assets.project.store import RowT, Store, Table
from knowbase_assets.quality.labels import ALL_DOCUMENTS
from knowbase_assets.quality.places import ClaimPlace, NamePlace, Place

MOST_DOCUMENTS_TRIED = 10

ItemT = TypeVar("ItemT")
ForgettingT = TypeVar("ForgettingT", ClaimPlace, NamePlace)


class Follower:
    """Its methods take the places of each answer or correction as one group."""

    def __init__(self, store: Store) -> None:
        self.store = store

    @cached_property
    def notes(self) -> dict[str, BundleNotes]:
        return VALIDATED_BUNDLES.all_notes(self.store)

    def claims(
        self, groups: Sequence[Sequence[ClaimPlace]], withdraws: Sequence[bool]
    ) -> list[list[ClaimPlace]]:
        """Where a group's sentences are all gone, they are looked for in the other documents.

        There a sentence may say something else, and then only a group that `withdraws` moves to it.
        """
        found = self._followed(groups, PlacedDocument.follow_claim)
        lost = [
            (fingerprint(place.seen.sentence_hash), (group, number, is_wide))
            for group, is_wide in zip(found, withdraws, strict=True)
            if all(place.state == "gone" for place in group)
            for number, place in enumerate(group)
        ]
        keys = self.keys_with({sentence for sentence, _ in lost})
        sought = ((key, each) for sentence, each in lost for key in keys[sentence][:MOST_DOCUMENTS_TRIED])
        for document, (group, number, is_wide) in self.documents(sought):
            place = document.follow_claim(group[number])
            fits = is_wide or (
                place.state == "stands" and any(each.is_same or each.says_more for each in place.now)
            )
            if fits and group[number].state == "gone" != place.state:
                group[number] = place
        return found

    def names(self, groups: Sequence[Sequence[NamePlace]]) -> list[list[NamePlace]]:
        return self._followed(groups, PlacedDocument.follow_name)

    def keys_with(self, fingerprints: Collection[str]) -> Mapping[str, list[str]]:
        """The documents that have each."""
        keys = defaultdict(list)
        for key, notes in self.notes.items() if fingerprints else ():
            for each in notes.fingerprints.split():
                if each in fingerprints:
                    keys[each].append(key)
        return keys

    def documents(self, sought: Iterable[tuple[str, ItemT]]) -> Iterator[tuple[PlacedDocument, ItemT]]:
        """Each item with the document of its key. One that a run has half redone is passed over."""
        by_key = defaultdict(list)
        for key, item in sought:
            by_key[key].append(item)
        for key, items in by_key.items():
            if document := PlacedDocument.stored(self.store, key):
                yield from ((document, item) for item in items)

    def _followed(
        self, groups: Sequence[Sequence[PlaceT]], follow: Callable[[PlacedDocument, PlaceT], PlaceT]
    ) -> list[list[PlaceT]]:
        found, due = [list(group) for group in groups], []
        for group in found:
            for number, place in enumerate(group):
                if not (key := self._key_of(place)):
                    group[number] = place.model_copy(
                        update={"state": "gone", "checked_on": "", "checked_in": ""}
                    )
                elif place.checked_on != self.notes[key].content_hash:
                    due.append((key, (group, number)))
        for document, (group, number) in self.documents(due):
            group[number] = follow(document, group[number])
        return found

    def _key_of(self, place: Place) -> str | None:
        key = document_key(place.document_id)
        return key if key in self.notes else self._keys_by_source.get(place.source_hash)

    @cached_property
    def _keys_by_source(self) -> dict[str, str]:
        """For a file that was renamed."""
        return {
            each.source_hash: key for key, each in SECTIONS.all_notes(self.store).items() if key in self.notes
        }


def with_new(places: Sequence[ClaimPlace], others: Iterable[ClaimPlace]) -> list[ClaimPlace]:
    """Adds those at which none of the places has its claim."""
    known = {
        (each.document_id, claim.claim_id) for each in places if each.state != "gone" for claim in each.now
    }
    new = {(each.document_id, each.seen.claim_id): each for each in others}
    return [*places, *(place for ids, place in new.items() if ids not in known)]


def forget_places(places: Sequence[ForgettingT], sources: Container[str]) -> list[ForgettingT]:
    """Those that quote a file which is not among `sources` lose their text."""
    return [each if each.source_hash in sources else each.without_text() for each in places]


def keep_followed(
    store: Store, table: Table[RowT], follow: Callable[[Follower, list[RowT]], list[RowT]]
) -> list[RowT]:
    """People go on answering and correcting meanwhile, so the table is locked only to write a change."""
    rows = store.rows(table, ALL_DOCUMENTS)
    if not rows or (followed := follow(Follower(store), rows)) == rows:
        return rows
    with store.editing(table, ALL_DOCUMENTS) as current:
        current[:] = followed if current == rows else follow(Follower(store), current)
    return current
