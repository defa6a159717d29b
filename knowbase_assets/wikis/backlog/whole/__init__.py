"""Judging every pending edit of a wiki by its chosen method, page by page."""
