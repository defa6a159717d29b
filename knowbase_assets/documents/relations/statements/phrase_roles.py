"""What sort of phrase a word heads: a time, a place, an idiom, and under which preposition or case."""

from collections.abc import Iterator

from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.phrases import is_owner
from knowbase_assets.documents.tree import Word


def are_alike(first: Word, later: Word, clause: Clause) -> bool:
    """Whether both can stand under one preposition. Else the later one may be joined with an earlier noun."""
    if first is later or later.preposition:
        return True
    sorts = [_sort_of(word, clause) for word in (first, later)]
    if "name" in sorts:
        return not {"time", "noun"}.intersection(sorts)
    return sorts[0] == sorts[1] and not (sorts[0] == "noun" and later.dependents("nmod", "nummod"))


def _sort_of(word: Word, clause: Clause) -> str:
    name = clause.name_for(word)
    return "time" if is_time(word, clause) else (name.category or "name") if name else "noun"


def date_of(word: Word, clause: Clause) -> Anchor | None:
    if word.within and word.within.method != "given":
        return word.within if word.within.method == "date" else None
    dates = (date for date in clause.sentence.dates if date.char_start <= word.start < date.char_end)
    return next(dates, None)


def is_time(word: Word, clause: Clause) -> bool:
    """A date, or a phrase such as "on Monday" and "last year"."""
    lexicon = clause.lexicon
    is_time_word = word.text in lexicon.calendar_words or word.lemma in lexicon.time_nouns
    is_common = word.is_noun and word.method not in ("name", "link")
    return bool(date_of(word, clause)) or (is_common and is_time_word)


def is_in_place(word: Word, clause: Clause) -> bool:
    """As in "in Oslo"."""
    return word.category == "place" and role_of(word, clause) in clause.lexicon.place_roles


def role_of(word: Word, clause: Clause, preposition: list[Word] | None = None) -> str:
    """Its own preposition or the given one, or a case that does its work. In lower case; empty for neither."""
    lexicon, preposition = clause.lexicon, word.preposition if preposition is None else preposition
    words = " ".join(lexicon.contractions.get(each.text, each.text) for each in preposition)
    return words or lexicon.case_names.get(word.case, "")


def conjuncts(word: Word) -> Iterator[Word]:
    for child in word.dependents("conj"):
        if child.is_noun or child.pos == "NUM":
            yield child
            yield from conjuncts(child)


def joins_prepositions(word: Word, clause: Clause) -> bool:
    """A bare singular between two prepositions is part of one: "in collaboration with"."""
    lexicon, following = clause.lexicon, clause.words[word.index + 1 : word.index + 2]
    precedes_preposition = any(each.pos in ("ADP", "PART") for each in following)
    if not (lexicon.indefinite_articles and precedes_preposition and word.pos == "NOUN"):
        return False
    is_bare = clause.words[word.index - 1].pos == "ADP" and not word.is_plural
    is_one_word = word.mention is None or " " not in word.mention.label
    is_role = clause.words[word.index - 1].text in lexicon.completing_prepositions  # "as mayor until 1940"
    is_bare = is_bare and not (is_role or clause.is_name(word))
    return is_bare and is_one_word and not any(is_owner(child, clause.sentence) for child in word.children)


def is_idiom(word: Word, clause: Clause) -> bool:
    """As "for example", "in addition" and "with respect to"."""
    modifiers = word.dependents("amod", "nummod", "compound", "nmod")
    is_bare = all(each.text in clause.lexicon.empty_adjectives for each in modifiers)
    is_setting = is_bare and word.text in clause.lexicon.plain_settings
    return word.method != "given" and (is_setting or joins_prepositions(word, clause))
