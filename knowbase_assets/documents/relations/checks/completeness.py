"""Doubts about what a statement lacks: a part of its sentence, or words that hold a common noun's meaning."""

from collections.abc import Iterator

from knowbase_assets.documents.formats.blocks import GAP
from knowbase_assets.documents.relations.checks.shapes import structure_of
from knowbase_assets.documents.relations.statements.constituents import is_owner
from knowbase_assets.documents.relations.statements.participants import Participant
from knowbase_assets.documents.relations.statements.statement import Statement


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


def noun_in_lower_clause(statement: Statement) -> bool:
    """What a relative or subordinate clause says of common nouns often holds only in the case that it picks out."""
    clause, ends = statement.clause, statement.participants
    if clause.aside or any("description" in end.links for end in ends):
        return False
    is_lower = any(word.role in ("acl", "advcl") and word.heads_finite_clause for word in clause.chain)
    has_named_antecedent = any(end.antecedent and clause.sentence.is_name(end.mention) for end in ends)
    return is_lower and not has_named_antecedent and any(_common_ends(statement))


def tangled_nouns(statement: Statement) -> bool:
    """Between two common nouns the French and German parsers are reliable only in the plainest clause."""
    clause, subject = statement.clause, statement.subject
    if not clause.lexicon.adjectives_agree or statement.form == "example":
        return False
    if not clause.is_open_ended(subject.word):
        return False
    phrases = [word for word in subject.word.subtree() if word.role == "nmod"]
    # Before a final verb, a phrase after the subject is as often the verb's.
    is_first = all(subject.word.index < word.index for word in clause.group)
    opens_clause = is_first and clause.verb.role == "root"
    are_owners = all(is_owner(word, clause.sentence) for word in phrases)
    if clause.lexicon.verb_final and not (opens_clause or are_owners):
        return True
    shapes = set(structure_of(statement)[1:]) - {"coordination", "shared_subject"}
    return bool(shapes) and clause.is_open_ended(statement.complement.word)


def _common_ends(statement: Statement) -> Iterator[Participant]:
    return (end for end in statement.participants if statement.clause.is_open_ended(end.word))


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
