"""The types that the documents state, and which of them mean the same."""
