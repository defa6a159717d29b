"""Sentences with mentions in, evidence bundles out, no I/O."""
