# For `dagster dev` in the checkout. A project folder has its own instance, under .knowbase/.
telemetry:
  enabled: false
