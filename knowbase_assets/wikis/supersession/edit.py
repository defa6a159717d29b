"""What a method is given: an edit's three texts."""

from dataclasses import dataclass

from pydantic import BaseModel

from knowbase_assets.project.wiki_settings import MOST_REVISION_BYTES, TOO_LARGE


class Additions(BaseModel):
    """What a character diff says that an edit inserted. With an `error` the other fields are empty."""

    texts: list[str] = []
    significant_count: int = 0
    error: str | None = None
    seconds: float = 0.0


@dataclass(frozen=True)
class AddedWords:
    """What a diff from the parent marks as added. Pieces of any length will do: they are split into words."""

    in_pending: tuple[str, ...]
    in_latest: tuple[str, ...]


@dataclass(frozen=True)
class Edit:
    """A page before an edit, after it, and now. None is a hidden text; a new page's parent is "".

    To judge consecutive edits as one change, give the first one's parent and the last one's text.
    """

    parent: str | None
    pending: str | None
    latest: str | None
    file_namespaces: tuple[str, ...] = ()  # the wiki's own names and aliases; the English ones always count
    category_namespaces: tuple[str, ...] = ()
    wiki_words: AddedWords | None = None  # from the wiki's REST compare; a local diff stands in for None
    additions: Additions | None = None  # if given, the similarity method makes no character diff
    lists_changes: bool = True  # False saves the time of describing them, for a caller that shows none

    @property
    def texts(self) -> tuple[str, str, str]:
        """Parent, pending and latest. Raises Undecidable if one is hidden or too large."""
        if self.parent is None or self.pending is None or self.latest is None:
            hidden = "parent" if self.parent is None else "pending" if self.pending is None else "latest"
            raise Undecidable(f"the text of the {hidden} revision is hidden")
        if max(len(self.parent), len(self.pending), len(self.latest)) > MOST_REVISION_BYTES:
            raise Undecidable(f"a text is {TOO_LARGE}")
        return self.parent, self.pending, self.latest


class Undecidable(Exception):  # noqa: N818
    """The edit cannot be judged. The message becomes its verdict's error."""
