# This project's Dagster instance. Knowbase writes this file once; it is yours to edit.
telemetry:
  enabled: false
# Dagster's welcome dialog covers the page to ask for an email address.
nux:
  enabled: false

event_log_storage:
  module: knowbase_assets.defs.event_log
  class: PooledEventLogStorage
  config:
    base_dir:
      env: DAGSTER_HOME

# Knowbase's log lines go to the event log, so raw output need not be captured as well.
python_logs:
  python_log_level: INFO
  managed_python_loggers: [knowbase_assets]
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager

# Each run holds its own spaCy pipelines in memory.
concurrency:
  runs:
    max_concurrent_runs: 2

retention:
  sensor:
    purge_after_days:
      skipped: 2
