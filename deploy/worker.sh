#!/bin/sh
# Starts a Celery worker for the project in KNOWBASE_HOME. Arguments go to `celery worker`.
set -eu
: "${KNOWBASE_HOME:?name the shared project folder}"
: "${KNOWBASE_POSTGRES_URL:?name the PostgreSQL database of the Dagster instance}"
: "${KNOWBASE_CELERY_BROKER:?name the Redis database}"

# In the environment rather than in arguments, which every user of the machine can list.
export CELERY_BROKER_URL="$KNOWBASE_CELERY_BROKER" CELERY_RESULT_BACKEND="$KNOWBASE_CELERY_BROKER"
export DAGSTER_HOME="$KNOWBASE_HOME/.knowbase/dagster"
# One process a core already fills the machine.
export OMP_NUM_THREADS=1

# A step waits for a free worker instead of behind a busy one. A prefetch multiplier of 1 would still
# reserve one, since Dagster's tasks are acknowledged when they start.
exec celery --app dagster_celery.app worker --disable-prefetch --concurrency auto --loglevel INFO "$@"
