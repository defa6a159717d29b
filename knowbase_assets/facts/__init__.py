"""Where the chains meet: the relations that a wiki edit adds and removes."""
