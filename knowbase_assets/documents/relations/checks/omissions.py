"""Doubts of a sentence that is not all there. What is missing may be a "not"."""

from knowbase_assets.documents.formats.blocks import GAP
from knowbase_assets.documents.relations.statements.statement import Statement


def missing_words(statement: Statement) -> bool:
    """A gap in brackets is mostly a pronunciation, so it holds only what those brackets state."""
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
