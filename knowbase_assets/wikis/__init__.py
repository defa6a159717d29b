"""The wiki chain: pending edits to verdicts, and how often each method is right."""
