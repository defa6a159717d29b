# For `dagster dev` in the checkout. A project folder has its own instance, under .knowbase/.
telemetry:
  enabled: false
# Dagster's welcome dialog covers the page to ask for an email address.
nux:
  enabled: false
