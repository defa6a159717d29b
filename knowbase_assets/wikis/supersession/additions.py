"""What an edit inserted, by a character diff, and the prose that is left of it without markup."""

import re

from knowbase_assets.wikis.supersession.character_diff import Block, CharacterMatcher
from knowbase_assets.wikis.supersession.edit import Additions, Edit

SIGNIFICANT_ABOVE = 20  # characters, once normalized

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_REFERENCE = re.compile(r"<ref\b[^<>]*/>|<ref\b[^<>]*>.*?</ref>", re.DOTALL | re.IGNORECASE)
_INNERMOST_TEMPLATE = re.compile(r"\{\{[^{}]*\}\}")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_EMPHASIS = re.compile(r"'{2,}")


def find_additions(edit: Edit) -> Additions:
    parent, pending, _ = edit.texts
    texts = []
    position = 0
    for block in [*CharacterMatcher(pending).blocks(parent), Block(len(parent), len(pending), 0)]:
        if (inserted := pending[position : block.b]).strip():
            texts.append(inserted)
        position = block.b + block.size
    return Additions(texts=texts, significant_count=len(significant(texts, edit)))


def significant(texts: list[str], edit: Edit) -> list[str]:
    """The texts that are long enough to count, normalized."""
    normalized = (normalize(text, edit) for text in texts if len(text) > SIGNIFICANT_ABOVE)
    return [text for text in normalized if len(text) > SIGNIFICANT_ABOVE]


def normalize(wikitext: str, edit: Edit) -> str:
    """Without references, templates, comments, categories, files, link brackets and emphasis."""
    text = _REFERENCE.sub("", _COMMENT.sub("", wikitext))
    removed = 1
    while removed:
        text, removed = _INNERMOST_TEMPLATE.subn("", text)
    text = _category_or_file(edit).sub("", text)
    text = _EMPHASIS.sub("", _LINK.sub(r"\1", text))
    return " ".join(text.split())


def _category_or_file(edit: Edit) -> re.Pattern[str]:
    names = ("Category", "File", "Image", *edit.category_namespaces, *edit.file_namespaces)
    namespace = "|".join(re.escape(name) for name in names)
    # A caption can hold links of its own.
    return re.compile(rf"\[\[ *(?:{namespace}) *:(?:[^\[\]]++|\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\])*+\]\]", re.I)
