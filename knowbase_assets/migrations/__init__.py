"""Brings the store of an earlier release to today's format. No other code knows an earlier one."""

import logging

from filelock import FileLock

from knowbase_assets.migrations import format_2
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.settings import GateSettings
from knowbase_assets.project.store import Store

logger = logging.getLogger(__name__)

# By the version that each leads to. One that was killed is run again, so it must pass over what it has done.
MIGRATIONS = {2: format_2.migrate}


def upgrade(store: Store, gate: GateSettings) -> None:
    try:
        with FileLock(f"{store.version_file}.lock"):
            for version, migrate in MIGRATIONS.items():
                if store.format_version() < version:
                    logger.warning(
                        "%s: is being upgraded to format %d, which is done once", store.folder, version
                    )
                    store.set_format_version(version - 1)  # where it is missing, a write would claim today's
                    migrate(store, gate)
                    store.set_format_version(version)
    except OSError as error:
        raise KnowbaseError(
            f"{store.folder}: cannot be upgraded to today's format: {error.strerror}"
        ) from error
