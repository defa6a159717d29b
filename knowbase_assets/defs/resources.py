"""The project folder, as a resource."""

from pathlib import Path

import dagster as dg

from knowbase_assets.project.folder import Project


class ProjectResource(dg.ConfigurableResource):
    """The project folder whose settings, documents and tables the assets use."""

    home: str

    def open(self) -> Project:
        """Reads the settings anew, so that a change needs no restart."""
        return Project.open(Path(self.home))
