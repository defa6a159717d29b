# This project's Dagster instance. Knowbase writes this file once; it is yours to edit.
telemetry:
  enabled: false
# Dagster's welcome dialog covers the page to ask for an email address.
nux:
  enabled: false

# Knowbase's log lines go to the event log, so raw output need not be captured as well.
python_logs:
  python_log_level: INFO
  managed_python_loggers: [knowbase_assets]
# Dagster's manual names this public class by this path, and it has no other.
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
