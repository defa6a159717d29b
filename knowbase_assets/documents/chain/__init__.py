"""The steps of the document chain, shared by its assets and commands."""
