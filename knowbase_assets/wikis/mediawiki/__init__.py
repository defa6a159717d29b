"""The API client and the dump reader, which give the same revision model."""
