"""The one status of a bundle, corrections, the index and exports."""
