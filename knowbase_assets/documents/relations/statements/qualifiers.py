"""What else a clause says of a relation: its dates, places, further arguments, and any other words as written."""

import re
from collections.abc import Iterator
from itertools import takewhile

from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.model import LINK_METHODS, PROMOTION_THRESHOLD, Qualifier
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.constituents import is_owner
from knowbase_assets.documents.relations.statements.coordination import is_partner
from knowbase_assets.documents.relations.statements.parsed_sentence import ParsedSentence
from knowbase_assets.documents.relations.statements.phrases import phrase_and_span
from knowbase_assets.documents.relations.statements.pieces import (
    belongs_in_triple,
    head_of,
    is_dispensable,
    pieces_of,
    sure_part,
)
from knowbase_assets.documents.relations.statements.remainder import remaining_runs
from knowbase_assets.documents.relations.statements.statement import Statement
from knowbase_assets.documents.tree import Word

TIME = "time"
ADVERB = "ADVERB"
AMOUNT = "AMOUNT"
CLAUSE = "CLAUSE"
_SPEECH = re.compile(' ?[,:] ["“„«]')
_OPENING_QUOTE = re.compile('["“„«]')
_CLOSING_QUOTE = re.compile(r'\s?["”“»]')


def with_qualifiers(statement: Statement, said: list[range]) -> Statement:
    """Puts the rest of the clause into qualifiers, and what fits none into `leftover`.

    `said` are the stretches of text in its labels and its type.
    """
    clause = statement.clause
    limits = [each for each in _limits(clause) if not any(each.char_start in span for span in said)]
    found = [*statement.qualifiers, *limits]
    spans = [*said, *(word.extent for word in statement.trigger), *(each.span for each in found)]
    for piece in (piece for run in remaining_runs(statement, spans) for piece in pieces_of(run, clause)):
        if not is_dispensable(piece, statement):
            is_qualifier = not belongs_in_triple(piece, statement)
            qualifiers = _qualifiers(sure_part(piece, statement), clause) if is_qualifier else []
            found += qualifiers
            statement.leftover += [] if qualifiers else piece
    last = statement.complement.word.closing
    if _SPEECH.match(clause.sentence.section_text, last.end):
        statement.leftover += clause.words[last.index + 1 :]
    statement.qualifiers = sorted(dict.fromkeys(found), key=lambda each: each.char_start)
    return statement


def _qualifiers(piece: list[Word], clause: Clause) -> list[Qualifier]:
    """One for each member of a series of plain phrases; else one for all the words. None if they have no role."""
    if not piece:
        return []
    head = head_of(piece)
    is_measured = head.pos == "ADV" and any(map(clause.is_time, head.children))  # "a year later"
    if is_measured or all(
        (word.pos == "ADV" or word.role in ("advmod", "fixed")) and not word.is_noun for word in piece
    ):
        return [_as_written(ADVERB, piece, clause)]
    opener = list(takewhile(lambda word: _is_opener(word, piece, clause), piece))
    marks = opener or [word for word in head.preposition if word in piece]
    body = [word for word in piece if word not in marks]
    if not (body and (role := _role_of(piece, head, marks, clause))):
        return []
    members = [
        word for word in (head, *head.conjuncts()) if word in body and not is_partner(word, clause.sentence)
    ]
    if not (clause.is_name(head) or clause.date_of(head)) or all(
        clause.are_alike(head, each) for each in members
    ):
        plain = _plain(role, members, body, clause)
    else:  # the later ones are joined with something else
        later = next(each for each in members if not clause.are_alike(head, each))
        body = [word for word in body if word.index < later.opening.index]
        plain = _plain(role, members[: members.index(later)], body, clause)
    return plain or ([_as_written(role, body, clause)] if body else [])


def _role_of(piece: list[Word], head: Word, marks: list[Word], clause: Clause) -> str:
    """Empty for words that may as well belong to a label, or complete the verb."""
    lexicon, role = clause.lexicon, clause.role_of(head, marks)
    role = role if role[:1].isalpha() else ""
    is_dating = role in lexicon.dating_prepositions and bool(clause.date_of(head) or not marks)
    if clause.is_time(head) and (is_dating or not role):
        ends_period = lexicon.head_comes_first and clause.date_of(clause.words[piece[0].index - 1])
        return role if ends_period and role else TIME
    if role:
        return role
    if is_owner(head, clause.sentence):
        return lexicon.owner_type.format(noun="")
    if head.role == "iobj" and head.is_noun:
        return lexicon.recipient_role
    if head.role == "obl" and (head.method == "amount" or head.text[0].isdecimal()):
        return AMOUNT
    roles = ("acl", "xcomp", "ccomp", *(["advcl"] if lexicon.case_endings else []))
    is_clause = head.role in roles and (head.pos == "VERB" or head.heads_finite_clause)
    return CLAUSE if is_clause and len(piece) > 2 else ""


def _is_opener(word: Word, piece: list[Word], clause: Clause) -> bool:
    """A preposition with its adverb, what opens a clause, or a participle after its noun."""
    if word.within:
        return False
    following = clause.words[word.index + 1 :][:1]
    if word.pos in ("ADV", "ADJ"):
        return any(each.pos == "ADP" for each in following) and word is piece[0]
    if len(piece) > 2 and piece[1].pos == "CCONJ" and piece[2].is_participle and word in piece[1:3]:
        return True  # "made and sold by"
    if word.pos == "VERB":
        is_participle = word.role in ("acl", "advcl") and not (word.is_tensed or clause.lexicon.case_endings)
        return word is piece[0] and is_participle
    is_relative = word is piece[0] and word.text in clause.lexicon.relatives and word.role != "det"
    return is_relative or word.pos in ("ADP", "SCONJ") or word.role in ("mark", "case", "fixed")


def _plain(role: str, members: list[Word], body: list[Word], clause: Clause) -> list[Qualifier]:
    """Empty unless the body is nothing but dates or concepts, with their articles and joints."""
    sentence, found, spans = clause.sentence, [], []
    for member in members:
        if (
            member is not members[0]
            and clause.words[member.opening.index - 1].pos != "PUNCT"
            and not member.dependents("cc")
        ):
            return []
        named = clause.name_for(member) or member
        own = clause.role_of(member) if member.preposition and member is not members[0] else role
        if date := clause.date_of(member):
            found.append(as_qualifier(TIME if role == TIME else own, date, clause))
            spans.append(date.span)
            continue
        if named.mention is None or named.method in LINK_METHODS or role == TIME:
            return []
        anchor, span = phrase_and_span(named, sentence)
        if anchor.confidence < PROMOTION_THRESHOLD or named.article in clause.lexicon.pointing_determiners:
            return []
        spans.append(
            range(min(span.start, member.opening.start if clause.is_name(named) else span.start), span.stop)
        )
        start = span.start if named is member else member.extent.start
        whole = anchor.model_copy(update={"char_start": start, "char_end": span.stop})
        found += [as_qualifier(own, whole, clause), *regions_of(named, clause)]
    rest = [word for word in body if not any(word.start in span for span in spans)]
    lexicon = clause.lexicon
    is_small = [
        word.head in members
        and (
            word.pos == "DET"
            or word.role == "case"
            or word.text in lexicon.conjunctions | lexicon.empty_adjectives
        )
        for word in rest
    ]
    return found if all(is_small) else []


def _as_written(role: str, words: list[Word], parsed: ParsedSentence) -> Qualifier:
    """For words that are more than a concept, or less."""
    section = parsed.sentence.section_text
    last = next(
        (word for word in reversed(words) if word.within or word.pos not in ("CCONJ", "PUNCT")), words[0]
    )
    start, end = words[0].extent.start, last.extent.stop
    if closing := _CLOSING_QUOTE.match(section, end):
        end = closing.end() if _OPENING_QUOTE.search(section, start, end) else end
    text = section[start:end]
    return Qualifier(role=_role(role), text=text, char_start=start, char_end=end)


def as_qualifier(role: str, anchor: Anchor, parsed: ParsedSentence) -> Qualifier:
    """A date has neither label nor concept. Its value is added when the bundle is made."""
    is_date = anchor.method == "date"
    return Qualifier(
        role=_role(role),
        text=parsed.sentence.text_of(anchor),
        char_start=anchor.char_start,
        char_end=anchor.char_end,
        label=None if is_date else anchor.label,
        concept_id=None if is_date or anchor.method == "amount" else anchor.concept_id,
        value=anchor.label if is_date else None,
    )


def _role(words: str) -> str:
    return words if words == TIME else "_".join(words.upper().split())


def regions_of(word: Word, clause: Clause) -> Iterator[Qualifier]:
    for region in clause.sentence.regions.get(word.mention.char_start, []) if word.mention else []:
        yield as_qualifier(clause.lexicon.place_roles[0], region, clause)


def year_after(name: Anchor, clause: Clause) -> Iterator[Qualifier]:
    """As in "the film X (1999)", which says what "the 1999 film X" does."""
    text = clause.sentence.section_text
    for date in clause.sentence.dates if not name.category else ():
        opens_bracket = text[name.char_end : date.char_start].strip('"”') == " ("
        if opens_bracket and text.startswith(")", date.char_end) and date.label.isdecimal():
            yield as_qualifier(TIME, date, clause)


def _limits(clause: Clause) -> Iterator[Qualifier]:
    """Adverbs that limit a claim without taking it back: "usually", "in part", "previously".

    Not those of an adjective, which stay in its noun's label: "a commonly used tool".
    """
    sentence = clause.sentence
    for span in () if clause.aside else sentence.limits:
        words = [word for word in clause.words if word.start in span]
        heads = {word.head for word in words if word.head and word.head not in words}
        is_in_name = any(word.within and sentence.is_name(word.within) for word in words)
        is_of_noun = any(head.role in ("amod", "acl") and head not in clause.chain for head in heads)
        opens_sentence = span.start == sentence.start and clause.verb.head is None
        # In "often sails to Y, and repairs nets" it is the first verb's alone.
        is_earlier_verbs = clause.verb.role == "conj" and any(
            word.is_noun
            and word.start > span.start
            and word.role != "nsubj"
            and word.head in clause.chain[1:]
            for word in clause.words[: clause.verb.index]
        )
        is_ours = opens_sentence or (clause.scope.intersection(words) and not is_earlier_verbs)
        if is_ours and not (is_in_name or is_of_noun or _limits_later_phrase(words, clause)):
            text = sentence.section_text[span.start : span.stop]
            yield Qualifier(role=ADVERB, text=text, char_start=span.start, char_end=span.stop)


def _limits_later_phrase(limit: list[Word], clause: Clause) -> bool:
    """As in "sells Y, mainly in Oslo" and "is a feature most often asked for"."""
    if not limit or clause.lexicon.verb_final:
        return False
    passed = clause.between(clause.verb, limit[0])
    following = clause.words[limit[-1].index + 1 :][:1]
    return any(word.is_noun for word in passed) and any(word.pos != "PUNCT" for word in following)
