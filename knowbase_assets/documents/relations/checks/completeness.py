"""Doubts about what a statement lacks: a part of its sentence, or words that hold a common noun's meaning."""

from collections.abc import Iterator
from itertools import takewhile

from knowbase_assets.documents.formats.blocks import GAP
from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.checks.shapes import structure_of
from knowbase_assets.documents.relations.model import SUPPLIED_METHODS, Qualifier
from knowbase_assets.documents.relations.statements.participants import Participant
from knowbase_assets.documents.relations.statements.phrases import is_owner, phrase_words
from knowbase_assets.documents.relations.statements.statement import Statement
from knowbase_assets.documents.tree import Word

_QUOTES = '"“„«'


def noun_in_lower_clause(statement: Statement) -> bool:
    """What a relative or subordinate clause says of common nouns often holds only in the case that it picks out."""
    clause, ends = statement.clause, statement.participants
    if clause.aside or any("description" in end.links for end in ends):
        return False
    is_lower = any(word.role in ("acl", "advcl") and word.heads_finite_clause for word in clause.chain)
    has_named_antecedent = any(end.antecedent and clause.sentence.is_name(end.mention) for end in ends)
    return is_lower and not has_named_antecedent and any(_common_ends(statement))


def dropped_restriction(statement: Statement) -> bool:
    """As "that is not commercial" after "the largest vendor", or "than before" after "more software"."""
    nouns = {end.word for end in _common_ends(statement)} | ({statement.noun} if statement.noun else set())
    return (
        any(statement.clause.is_compared(noun) for noun in nouns)
        or any(_is_ranked(noun, statement) and _has_more_than_is_kept(noun, statement) for noun in nouns)
        or _has_narrowed_subject(statement)
        or _is_one_of_several_parts(statement)
    )


def cut_phrase(statement: Statement) -> bool:
    """The label stops before its phrase does: "is penetration testable", "JWT- und API-Schlüssel"."""
    clause = statement.clause
    if any(end.method not in SUPPLIED_METHODS and _is_left_open(end.label) for end in statement.ends):
        return True
    found = [end for end in statement.participants if end.mention.method != "given"]
    if statement.form in ("example", "apposition"):
        return False
    return any(clause.goes_on(end.word) for end in found) or any(
        (following := clause.word_after(end.word)) is not None
        and following.pos == "ADJ"
        and ((after := clause.word_after(following)) is None or after.pos == "PUNCT")
        and following.text not in clause.lexicon.plain_adverbs
        and not clause.lexicon.adjectives_agree
        for end in _common_ends(statement)
    )


def _is_left_open(label: str) -> bool:
    return label.endswith("-") or any(label.count(left) != label.count(right) for left, right in ("()", "[]"))


def bare_noun(statement: Statement) -> bool:
    """One word that means little without the next or the last: "takes care of", "in his memory", a quoted term."""
    clause, end = statement.clause, statement.complement
    if not (statement.is_verbal and clause.is_open_ended(end.word)):
        return False
    text = clause.sentence.section_text
    if any(mark in text[max(0, end.mention.char_start - 2) : end.mention.char_start] for mark in _QUOTES):
        return True
    if any(" " in each.label for each in statement.ends if each.char_start == end.mention.char_start):
        return False
    is_owned = any(word.pos == "PRON" for word in end.word.dependents("nmod") if word.index < end.word.index)
    following = clause.after(end.mention)
    is_open = following is not None and following.text in clause.lexicon.owner_prepositions
    return (
        (is_owned and bool(statement.preposition))
        or (is_open and not statement.qualifiers)
        or (end.word.article in clause.lexicon.pointing_determiners and statement.kind != "list")
        or _is_narrowed_later(end, statement)
    )


def _is_narrowed_later(end: Participant, statement: Statement) -> bool:
    """By a clause or a phrase that is no qualifier: "suits applications that handle money"."""
    clause = statement.clause
    following = clause.word_after(end.word)
    if following is None or following in clause.group or end.antecedent:
        return False
    noun = following.head if following.role == "case" else None
    if noun and noun.head is end.word:
        return not any(each.char_start <= noun.start < each.char_end for each in statement.qualifiers)
    if following.is_participle and following.tense == "Pres":
        return True
    # "Has a motor that burns oil" still says "has a motor".
    is_set_off = following.text == "," and clause.lexicon.verb_final
    opens_clause = is_set_off or following.text in clause.lexicon.relatives
    return bool(statement.preposition) and opens_clause and bool(end.word.dependents("acl"))


def _is_one_of_several_parts(statement: Statement) -> bool:
    """ "A mix of oil and water" is no mix of oil."""
    end, clause = statement.complement, statement.clause
    if statement.noun and statement.noun.lemma in clause.lexicon.mixing_nouns:
        return any(word.text in clause.lexicon.conjunctions for word in clause.words[statement.noun.index :])
    is_owner = statement.noun is not None and end.word is not statement.noun
    return is_owner and clause.is_open_ended(end.word) and bool(end.phrase.dependents("conj"))


def tangled_nouns(statement: Statement) -> bool:
    """Between two common nouns the French and German parsers are reliable only in the plainest clause."""
    clause, subject = statement.clause, statement.subject
    if not clause.lexicon.adjectives_agree or statement.form == "example":
        return False
    labelled = [word for end in _common_ends(statement) for word in phrase_words(end.word, clause.sentence)]
    if any(clause.words[word.index - 1].text == "," for word in labelled if word.pos != "ADJ" and word.index):
        return True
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


def lone_date(statement: Statement) -> bool:
    """A date is the object only where there is no other: not in "In 1990 it was located west of Y"."""
    clause = statement.clause
    if not (statement.is_fronted and statement.complement.mention.method == "date"):
        return False
    rest = takewhile(lambda word: word.pos not in ("PUNCT", "CCONJ"), clause.words[clause.verb.index + 1 :])
    return not clause.lexicon.verb_second and any(word.is_noun for word in rest)


def _common_ends(statement: Statement) -> Iterator[Participant]:
    return (end for end in statement.participants if statement.clause.is_open_ended(end.word))


def _is_ranked(noun: Word, statement: Statement) -> bool:
    words = [word for child in noun.children if child.index < noun.index for word in child.subtree()]
    ranking = statement.clause.lexicon.ranking_words
    return any(word.features.get("Degree") in ("Cmp", "Sup") or word.text in ranking for word in words)


def _has_more_than_is_kept(noun: Word, statement: Statement) -> bool:
    clause = statement.clause
    clauses = [word for word in noun.subtree() if word.role == "acl"]
    if any(clause.before(word) != "," or clause.lexicon.verb_final for word in clauses):
        return True
    later = [word for word in clause.words[noun.index :] if word.text in clause.lexicon.comparing_words]
    phrases = [word for word in noun.dependents("nmod") if word.index > noun.index]
    is_modified = any(clause.words[word.opening.index - 1].pos in ("ADV", "ADP") for word in phrases)
    return bool(later) or is_modified or (noun is statement.noun and _has_lost_phrase(noun, statement))


def _has_lost_phrase(noun: Word, statement: Statement) -> bool:
    """As the last one in "the largest firm in Norway by sales", and the first word of "its largest yard"."""
    clause, sentence = statement.clause, statement.clause.sentence
    parts: list[Qualifier | Anchor] = [*statement.qualifiers, *statement.ends]
    is_category = statement.complement.word is noun
    owners = [
        word
        for word in noun.dependents("nmod")
        if word.index < noun.index or (is_category and is_owner(word, sentence))
    ]
    rest = takewhile(lambda word: word.pos not in ("PUNCT", "CCONJ"), clause.words[noun.index :])
    in_labels = {word for end in statement.participants for word in phrase_words(end.word, sentence)}
    marks = [word for word in rest if word.role == "case" and word not in in_labels]
    later = [word.head for word in marks if word.head and word.text not in clause.lexicon.owner_prepositions]
    kept = [range(part.char_start, part.char_end) for part in parts]
    return not all(any(word.start in span for span in kept) for word in owners + later)


def _has_narrowed_subject(statement: Statement) -> bool:
    """A clause somewhere in the subject's phrase: "the results of not testing", "updates that fail"."""
    clause, subject = statement.clause, statement.subject
    if statement.form == "agent" or subject.antecedent or not clause.is_open_ended(subject.word):
        return False
    inside = [word for word in subject.word.subtree() if word.index > subject.word.index]
    has_clause = any(word.role in ("acl", "advcl") and clause.before(word) != "," for word in inside)
    return has_clause and not subject.word.preposition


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
