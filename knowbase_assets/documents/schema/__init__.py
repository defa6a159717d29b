"""The user's own types and classes, applied to the bundles that the rules made."""
