"""The gates of relations: one for each language's prose, named by its code, and one for all tables."""

TABLES = "tables"


def gate_name(kind: str, language: str) -> str:
    return TABLES if kind == "table" else language


def gate_option(name: str) -> str:
    """The option of a command, or the parameter of an address, by which people choose this gate."""
    return "gate" if name == TABLES else "language"
