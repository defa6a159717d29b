"""The steps of the wiki chain, shared by its assets and commands."""
