"""Tells code from prose where both may be set in a typewriter's font."""

import re

from knowbase_assets.documents.formats.blocks import SENTENCE_END, runs_on

CODE_FONT = re.compile(r"courier|consolas|menlo|mon[ol](?!type)|cmtt", re.IGNORECASE)
CODE_LINE = re.compile(r"^(?:\$ |>>> |//|#include|#!)|[{}]$|\w\(.*\);$|^\W*\);$|^[\w.]+ ?= ?\S")
CODE_OPENING = re.compile(r"[#<$%{]|/\*|--|[\w.]+\(")


def is_code(text: str, text_before: str, *, is_plain: bool = True) -> bool:
    """A paragraph `is_plain` unless it is a heading or a list item, which need not be a sentence."""
    text = text.lstrip()
    if CODE_OPENING.match(text) or any(CODE_LINE.search(line.strip()[-200:]) for line in text.split("\n")):
        return True
    is_fragment = text[:1].islower() and not SENTENCE_END.search(text)
    return is_plain and is_fragment and not runs_on(text_before, "X")
