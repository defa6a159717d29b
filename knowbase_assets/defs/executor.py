"""Where the steps of a run execute."""

import os
from importlib.util import find_spec

import dagster as dg

from knowbase_assets.project.errors import KnowbaseError

BROKER = "KNOWBASE_CELERY_BROKER"


def choose_executor() -> dg.ExecutorDefinition:
    """Celery's workers where a broker is named. Else the run's own process, which loads spaCy only once."""
    if not os.environ.get(BROKER):
        return dg.in_process_executor
    if not find_spec("dagster_celery"):
        raise KnowbaseError(f'{BROKER} is set, but Celery is missing; install it with pip install ".[scale]"')
    from dagster_celery import celery_executor

    # Named rather than copied, as the UI shows the configuration and the address may hold a password.
    address = {"env": BROKER}
    return celery_executor.configured({"broker": address, "backend": address})
