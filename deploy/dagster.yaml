# The Dagster instance of a project that runs on Celery workers. See docs/scale-out.md.
# Copy it to PROJECT/.knowbase/dagster/dagster.yaml.
telemetry:
  enabled: false
# Dagster's welcome dialog covers the page to ask for an email address.
nux:
  enabled: false

storage:
  postgres:
    postgres_url:
      env: KNOWBASE_POSTGRES_URL

# A run is one batch of documents, and its steps follow each other, so it keeps one worker process busy.
# Set this to the number of worker processes on all machines.
concurrency:
  runs:
    max_concurrent_runs: 4

# A run whose worker's machine is lost would wait for ever.
run_monitoring:
  enabled: true
  max_runtime_seconds: 7200

python_logs:
  python_log_level: INFO
  managed_python_loggers: [knowbase_assets]
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager

retention:
  sensor:
    purge_after_days:
      skipped: 2
