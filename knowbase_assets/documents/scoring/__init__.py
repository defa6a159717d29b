"""Bundles to probabilities: the model, its cache, its training."""
