"""Language codes, as wikis and files write them."""


def without_variant(code: str) -> str:
    """`de` for de-formal, de-x-formal, de-CH and de_AT."""
    return code.strip().casefold().replace("_", "-").partition("-")[0]
