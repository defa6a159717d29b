"""The one exception that users are meant to see."""

from pydantic import ValidationError


class KnowbaseError(Exception):
    """A fault that the user can mend. Its message is one line that names the input and the cause."""


def describe_invalid(error: ValidationError) -> str:
    """Pydantic's first complaint, as `field.path: cause`."""
    first = error.errors()[0]
    cause = first["msg"].removeprefix("Value error, ")
    if first["type"] == "extra_forbidden":
        cause = "unknown name"
    place = ".".join(str(part) for part in first["loc"])
    return f"{place}: {cause}" if place else cause
