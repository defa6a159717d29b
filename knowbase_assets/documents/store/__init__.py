"""The tables of the document chain, and what each was made from."""
