"""From a table to predicates. A table states its facts by its shape, without grammar."""
