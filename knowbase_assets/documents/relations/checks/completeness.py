"""Words that a sentence or its claim lacks. The scorer sees those least well."""

from knowbase_assets.documents.formats.blocks import GAP
from knowbase_assets.documents.relations.statements.statement import Statement


def missing_words(statement: Statement) -> bool:
    """What is missing may be a "not". In brackets it is mostly a pronunciation, and holds only what they state."""
    sentence = statement.clause.sentence
    text = sentence.section_text
    places: list[range] = []
    for end in statement.ends:
        places += [span for span in sentence.brackets if end.char_start in span]
        if end.char_start >= sentence.end:  # a list item
            line_end = f"{text}\n".index("\n", end.char_start)
            places.append(range(text.rfind("\n", 0, end.char_start) + 1, line_end))
    return sentence.has_gap or any(GAP in text[place.start : place.stop] for place in places)


def cut_sentence(statement: Statement) -> bool:
    return statement.clause.sentence.is_cut


def leftover_words(statement: Statement) -> bool:
    """Words of the clause that are in neither the claim nor a qualifier may hold its point: "makes Y useless"."""
    return bool(statement.leftover) or _is_cut_number(statement)


def _is_cut_number(statement: Statement) -> bool:
    """The parser sees a second object in "20 shops or more", and a pause in "reported – 4 million"."""
    sentence, end = statement.clause.sentence, statement.ends[1]
    if statement.clause.aside or not end.label[0].isdigit():
        return False
    bounds = tuple(f" {bound}{mark}" for bound in sentence.lexicon.later_bounds for mark in " .,;")
    is_signed = any(f" {dash} {end.label}" in sentence.text for dash in "-–—")
    return is_signed or sentence.section_text.startswith(bounds, end.char_end)
