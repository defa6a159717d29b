"""Words that go on after a phrase, and so show that its label is only a part of it."""

import re

from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.phrases import phrase_words
from knowbase_assets.documents.tree import Word

_JOINED = re.compile(r"[-‑/]\w")


def word_after(word: Word, clause: Clause, *, narrowed: bool = False) -> Word | None:
    """The first word past the label of the word's phrase."""
    is_open = word.mention is None or clause.sentence.is_open_ended(word.mention)
    parts = phrase_words(word, clause.sentence, narrowed=narrowed) if is_open else []
    end = max(part.within.char_end if part.within else part.end for part in (word, *parts))
    return next((each for each in clause.words if each.start >= end), None)


def goes_on(word: Word, clause: Clause) -> bool:
    """As in "the debian-devel list", "GNU gettext" and "mit einer Woche Verspätung"."""
    following, text = word_after(word, clause), clause.sentence.section_text
    if following is None:
        return False
    if _JOINED.match(text, following.start) and not text[following.start - 1].isspace():
        return True
    is_unknown = (
        text[following.start : following.end].isalpha()
        and text[following.start].islower()
        and following.pos in ("NOUN", "PROPN", "X", "ADJ")
        and not clause.lexicon.writes_compounds_solid
        and not base_form(following.text, clause.lexicon.code)
    )
    is_own_noun = following.is_noun and following.head is word and following.role in ("appos", "flat", "nmod")
    is_found = word.mention is not None and clause.sentence.is_open_ended(word.mention)
    return is_unknown or (is_found and is_own_noun and not clause.is_name(following))


def is_compared(word: Word, clause: Clause) -> bool:
    """ "The same size" says nothing without the thing that has it too."""
    return any(child.text in clause.lexicon.relative_words for child in word.children)
