"""A wiki named on the command line, with options laid over its settings."""

from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter, ValidationError

from knowbase_assets.project.errors import KnowbaseError, describe_invalid
from knowbase_assets.project.folder import Project
from knowbase_assets.project.settings import WikiName
from knowbase_assets.project.wiki_settings import WikiSettings
from knowbase_assets.wikis.wiki import Wiki


def wiki_from_options(
    project: Project, name: str, options: Mapping[str, Any], *, contact: str | None
) -> Wiki:
    """An option that is None was not given."""
    try:
        name = TypeAdapter(WikiName).validate_python(name.strip().lower())
    except ValidationError as error:
        raise KnowbaseError(f"--wiki={name}: {describe_invalid(error)}") from error
    given = {option: value for option, value in options.items() if value is not None}
    configured = project.settings.wikis.get(name, WikiSettings())
    fields = configured.model_dump(exclude_unset=True, exclude={"documents"})
    if "dumps" in given:
        fields |= {"source": "dump", "history_size": 0}  # the sample is history already
        given["dumps"] = [path.expanduser().absolute() for path in given["dumps"]]
    elif configured.dumps and ("url" in given or given.get("source", "dump") != "dump"):
        fields |= {"source": "pending", "dumps": []}
    if "labels" in given:
        given["labels"] = given["labels"].expanduser().absolute()
    try:
        return Wiki(project, name, WikiSettings.model_validate(fields | given), contact)
    except ValidationError as error:
        fault = error.errors()[0]
        if not fault["loc"]:
            raise KnowbaseError(describe_invalid(error)) from error
        option = str(fault["loc"][0]).replace("_", "-")
        raise KnowbaseError(f"--{option}: {describe_invalid(error).partition(': ')[2]}") from error
