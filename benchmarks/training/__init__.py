"""Trains the scorer on readings, and chooses its levels."""
