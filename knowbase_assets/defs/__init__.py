"""All that imports Dagster: assets, checks, partitions, jobs, schedules, sensors and resources."""
