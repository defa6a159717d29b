"""One module a format, each with a `read_blocks(path)`. They are registered in reading.py."""
