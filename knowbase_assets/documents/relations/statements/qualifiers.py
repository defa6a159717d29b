"""What else a clause says of a relation: its dates, places, amounts and further arguments."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import takewhile

from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.model import LINK_METHODS, PROMOTION_THRESHOLD, Qualifier
from knowbase_assets.documents.relations.parsing.series import follows_example_marker
from knowbase_assets.documents.relations.statements import stray_phrases
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.parsed_sentence import ParsedSentence
from knowbase_assets.documents.relations.statements.participants import Participant
from knowbase_assets.documents.relations.statements.phrases import is_owner, phrase_words, whole_phrase
from knowbase_assets.documents.tree import Word

TIME = "time"
ADVERB = "ADVERB"


def clause_qualifiers(clause: Clause, subject: Participant, complement: Participant) -> list[Qualifier]:
    """From the verb's other phrases, and from those that hang on a complement that is a found noun or a place."""
    ends = (subject.phrase, complement.phrase)
    phrases = [word for word in clause.verb.dependents("obl", "iobj", "nummod") if word not in ends]
    phrases += [word for word in clause.verb.dependents("advmod", "nmod") if clause.date_of(word)]
    # In "bordered to the east by A, to the west by B" each phrase goes with only one of them.
    own = clause.role_of(complement.phrase)
    is_repeated = any(clause.role_of(word) == own for word in phrases if not clause.is_time(word))
    if own in clause.lexicon.agent_markers and is_repeated:
        return []
    has_series = any(phrase.dependents("conj") for phrase in ends)
    phrases = [each for each in phrases if not stray_phrases.goes_with_another(each, complement, clause)]
    if "relative_clause" not in complement.links:
        phrases += noun_phrases(complement.word, clause)
        if "naming" in complement.links:
            phrases += noun_phrases(complement.phrase, clause)
    found = [*qualifiers_of(phrases, clause, in_series=not has_series), *regions_of(complement.word, clause)]
    return sorted(dict.fromkeys(found), key=lambda each: each.char_start)


def noun_phrases(noun: Word, clause: Clause) -> list[Word]:
    """The phrases after a noun that are no part of its label."""
    sentence, anchor = clause.sentence, noun.mention
    if anchor is None or anchor.method == "given":
        return []
    later = [word for word in noun.dependents("nmod") if word.index > noun.index]
    if sentence.is_open_ended(anchor):
        return [word for word in later if not is_owner(word, sentence)]
    is_dated = anchor.method == "date"
    return [word for word in later if is_dated or clause.date_of(word) or clause.is_in_place(word)]


def qualifiers_of(phrases: Iterable[Word], clause: Clause, *, in_series: bool = True) -> Iterator[Qualifier]:
    """`in_series` is false where "in 2001 and 2003" may be paired with another series."""
    for phrase in phrases:
        series = [phrase, *phrase.conjuncts()]
        is_paired = len(series) > 1 and (not in_series or _has_choice(phrase, clause))
        if is_paired or stray_phrases.is_misplaced(phrase, clause):
            continue
        for word in takewhile(partial(clause.are_alike, phrase), series):
            if qualifier := _qualifier(word, word.preposition or phrase.preposition, clause):
                name = clause.name_for(word) or word
                yield qualifier
                yield from regions_of(name, clause)
                yield from qualifiers_of(_nested_phrases(word, name, clause), clause)


def _nested_phrases(word: Word, name: Word, clause: Clause) -> list[Word]:
    """Of the phrases in a qualifier, those that read true of the clause too: a wider place, the end of a period."""
    later = {*noun_phrases(word, clause), *noun_phrases(name, clause)} - {name}
    is_fronted = word.index < clause.verb.index and not clause.lexicon.verb_final
    kept = [each for each in later if clause.date_of(each) or (clause.is_in_place(each) and not is_fronted)]
    kept = [each for each in kept if not stray_phrases.is_under_with(each, clause)]
    return sorted(kept, key=lambda each: each.index)


def year_after(name: Anchor, clause: Clause) -> Iterator[Qualifier]:
    """As in "the film X (1999)", which says what "the 1999 film X" does."""
    text = clause.sentence.section_text
    for date in clause.sentence.dates if not name.category else ():
        opens_bracket = text[name.char_end : date.char_start].strip('"”') == " ("
        if opens_bracket and text.startswith(")", date.char_end) and date.label.isdecimal():
            yield as_qualifier(TIME, date, clause)


def _qualifier(word: Word, preposition: list[Word], clause: Clause) -> Qualifier | None:
    sentence, lexicon = clause.sentence, clause.lexicon
    role = clause.role_of(word, preposition)
    if date := clause.date_of(word) or _date_opened_by(word, clause):
        start = preposition[0].index if preposition else 0
        ends_period = lexicon.head_comes_first and start and clause.date_of(clause.words[start - 1])
        is_plain = not role or (role in lexicon.dating_prepositions and not ends_period)
        return as_qualifier(TIME if is_plain else role, date, clause)
    if clause.is_time(word) and (not role or role in lexicon.dating_prepositions):
        return None if _is_open_time(word, clause) else _as_written(TIME, word, clause)
    role = role or (lexicon.recipient_role if word.role == "iobj" else "")
    if not (role[:1].isalpha() and word.is_noun) or clause.is_idiom(word):
        return None
    if preposition and _is_no_plain_preposition(preposition, word, clause):
        return None
    named = clause.name_for(word) or word
    if clause.goes_on(named) or _opens_modifiers(named, clause):
        return None
    if clause.is_compared(word) or _needs_next_phrase(named, role, clause):
        return None
    is_pointed_at = named.article in lexicon.pointing_determiners and not clause.is_name(named)
    if named.mention is None or named.mention.method in LINK_METHODS or is_pointed_at:
        return _as_written(role, word, clause)
    anchor = whole_phrase(named, sentence)
    if named is not word:
        anchor = anchor.model_copy(update={"char_start": word.extent.start})
    return as_qualifier(role, anchor, clause) if anchor.confidence >= PROMOTION_THRESHOLD else None


def _is_open_time(word: Word, clause: Clause) -> bool:
    """ "In the years when…" says nothing without its clause."""
    is_set_off = any(each.text == "," for each in clause.words[word.index + 1 :][:1])
    is_pointed_at = is_set_off and word.article in clause.lexicon.pointing_determiners
    later = [each for each in word.dependents("nmod") if each.index > word.index]
    has_more = clause.goes_on(word) or not all(is_owner(each, clause.sentence) for each in later)
    return is_pointed_at or has_more or stray_phrases.follows_opening_date(word, clause)


def _is_no_plain_preposition(preposition: list[Word], word: Word, clause: Clause) -> bool:
    """It opens examples or a clause, or is modified: "mostly in X" and "outside of X" are not "in X" and "of X"."""
    sentence, lexicon = clause.sentence, clause.lexicon
    openers = lexicon.contrasts | (lexicon.factive_subordinators - lexicon.comparisons)
    if any(each.text in openers and each.pos != "ADP" for each in preposition):
        return True
    return follows_example_marker(sentence.section_text, preposition[-1].end, lexicon) or any(
        (before.pos in ("ADV", "ADP") and before.head in (word, *preposition))
        or any(before.start in span for span in sentence.limits)
        for before in clause.words[: preposition[0].index][-1:]
    )


def _date_opened_by(word: Word, clause: Clause) -> Anchor | None:
    """As in "Mitte Dezember 2000"."""
    opens = word.text in clause.lexicon.calendar_words and not word.within
    date = clause.date_of(clause.words[word.index + 1]) if opens and word is not clause.words[-1] else None
    return date.model_copy(update={"char_start": word.start}) if date else None


def _opens_modifiers(word: Word, clause: Clause) -> bool:
    """As the first noun of "of business, legal and cultural leaders"."""
    following = clause.word_after(word)
    later = clause.words[following.index + 1 :][:2] if following and following.text == "," else []
    joints = (",", *clause.lexicon.conjunctions)
    is_series = len(later) == 2 and later[0].pos == "ADJ" and later[1].text in joints
    return is_series and not (clause.lexicon.adjectives_agree or clause.is_name(word))


def _needs_next_phrase(word: Word, role: str, clause: Clause) -> bool:
    """In "with X as chairman" and "with limited support for Y", the "with" is of all the rest."""
    following = clause.word_after(word)
    is_open = following is not None and following.pos in ("ADP", "SCONJ", "VERB") and not following.is_tensed
    is_with = role in clause.lexicon.accompanying_prepositions and not clause.lexicon.verb_final
    return is_open and is_with and (clause.before(word) == "," or not clause.is_name(word))


def _as_written(role: str, word: Word, clause: Clause) -> Qualifier:
    """For a phrase that names no concept."""
    parts = [word, *word.dependents("det", "part", "amod", "nummod"), *phrase_words(word, clause.sentence)]
    start, end = min(part.start for part in parts), max(part.end for part in parts)
    text = clause.sentence.section_text[start:end]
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


def _has_choice(phrase: Word, clause: Clause) -> bool:
    cues = clause.sentence.cues_of("alternative")
    return any(phrase.start < cue.start < phrase.closing.end for cue in cues)


def limits_of(clause: Clause) -> Iterator[Qualifier]:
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
        is_ours = opens_sentence or clause.scope.intersection(words)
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
