"""The one exception that users are meant to see."""

from pydantic import ValidationError

from knowbase_assets.project.terminal import escaped


class KnowbaseError(Exception):
    """A fault that the user can mend. Its message is one line that names the input and the cause."""

    def __str__(self) -> str:
        # A Dagster or Celery process of the user's own prints it too.
        return escaped(super().__str__())


def describe_invalid(error: ValidationError) -> str:
    """Pydantic's first complaint, as `field.path: cause`."""
    first = error.errors()[0]
    cause = first["msg"].removeprefix("Value error, ")
    if first["type"] == "extra_forbidden":
        cause = "unknown name"
    place = ".".join(str(part) for part in first["loc"])
    return f"{place}: {cause}" if place else cause
