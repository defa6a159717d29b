"""A revision's slots as one text, so that a change to any of them is judged like a change to the page."""

from collections.abc import Mapping

MAIN = "main"
SEPARATOR = "\n\x1e"  # MediaWiki lets no text hold this control character


def joined_slots(slots: Mapping[str, str | None]) -> str | None:
    """The main text, then each other slot under its role. None if any of them is hidden."""
    if (main := slots.get(MAIN)) is None or None in slots.values():
        return None
    return main + "".join(f"{SEPARATOR}{role}:\n{slots[role]}" for role in sorted(slots) if role != MAIN)


def main_slot(text: str) -> str:
    return text.partition(SEPARATOR)[0]


def lines_added_to_other_slots(old: str, new: str) -> list[str]:
    before = set(old.partition(SEPARATOR)[2].splitlines())
    return [line for line in new.partition(SEPARATOR)[2].splitlines() if line not in before]
