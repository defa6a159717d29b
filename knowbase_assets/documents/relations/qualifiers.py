"""What else a clause says of a relation: its dates, places, amounts and further arguments."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import dropwhile, takewhile

from knowbase_assets.documents.relations.clauses import Clause
from knowbase_assets.documents.relations.leftovers import goes_on, is_compared, word_after
from knowbase_assets.documents.relations.model import LINK_METHODS, PROMOTION_THRESHOLD, Anchor, Qualifier
from knowbase_assets.documents.relations.parsing.tree import Word
from knowbase_assets.documents.relations.participants import Participant, preposition_of
from knowbase_assets.documents.relations.phrases import is_owner, phrase_words, whole_phrase
from knowbase_assets.documents.relations.series import follows_example_marker

TIME = "time"


def clause_qualifiers(clause: Clause, subject: Participant, complement: Participant) -> list[Qualifier]:
    """From the verb's other phrases, and from those that hang on a complement that is a found noun or a place."""
    ends = (subject.phrase, complement.phrase)
    phrases = [word for word in clause.verb.dependents("obl", "iobj", "nummod") if word not in ends]
    phrases += [word for word in clause.verb.dependents("advmod", "nmod") if date_of(word, clause)]
    # In "bordered to the east by A, to the west by B" each phrase goes with only one of them.
    own = role_of(complement.phrase, preposition_of(complement.phrase), clause)
    roles = Counter(
        role_of(word, preposition_of(word), clause) for word in phrases if not is_time(word, clause)
    )
    if own in clause.lexicon.agent_markers and roles[own]:
        return []
    has_series = any(phrase.dependents("conj") for phrase in ends)
    phrases = [
        phrase
        for phrase in phrases
        if not (_is_beyond_a_conjunction(phrase, complement, clause) or _is_second_date(phrase, clause))
    ]
    if "relative_clause" not in complement.links:
        phrases += noun_phrases(complement.word, clause)
        if "naming" in complement.links:
            phrases += noun_phrases(complement.phrase, clause)
    found = qualifiers_of(phrases, clause, in_series=not has_series)
    return sorted({*found, *_regions(complement.word, clause)}, key=lambda each: each.char_start)


def noun_phrases(noun: Word, clause: Clause) -> list[Word]:
    """The phrases after a noun that are no part of its label."""
    sentence, anchor = clause.sentence, noun.mention
    if anchor is None or anchor.method == "given":
        return []
    later = [word for word in noun.dependents("nmod") if word.index > noun.index]
    if sentence.is_open_ended(anchor):
        return [word for word in later if not is_owner(word, sentence)]
    is_dated = anchor.method == "date"
    return [word for word in later if is_dated or date_of(word, clause) or is_in_place(word, clause)]


def qualifiers_of(phrases: Iterable[Word], clause: Clause, *, in_series: bool = True) -> Iterator[Qualifier]:
    """`in_series` is false where "in 2001 and 2003" may be paired with another series."""
    for phrase in phrases:
        series = [phrase, *_conjuncts(phrase)]
        if (
            _is_beyond_a_verb(phrase, clause)
            or _may_belong_to_a_noun(phrase, clause)
            or _is_cut_off(phrase, clause)
        ):
            continue
        if len(series) > 1 and (not in_series or _has_choice(phrase, clause)):
            continue
        for word in takewhile(partial(are_alike, phrase, clause=clause), series):
            if qualifier := _qualifier(word, preposition_of(word) or preposition_of(phrase), clause):
                name = clause.name_for(word) or word
                yield qualifier
                yield from _regions(name, clause)
                yield from qualifiers_of(_nested_phrases(word, name, clause), clause)


def _nested_phrases(word: Word, name: Word, clause: Clause) -> list[Word]:
    """Of the phrases in a qualifier, those that read true of the clause too: a wider place, the end of a period."""
    later = {*noun_phrases(word, clause), *noun_phrases(name, clause)} - {name}
    is_fronted = word.index < clause.verb.index and not clause.lexicon.verb_final
    kept = [each for each in later if date_of(each, clause) or (is_in_place(each, clause) and not is_fronted)]
    kept = [each for each in kept if not _is_second_date(each, clause)]
    return sorted(kept, key=lambda each: each.index)


def are_alike(first: Word, later: Word, clause: Clause) -> bool:
    """Whether both can stand under one preposition. Else the later one may be joined with an earlier noun."""
    if first is later or preposition_of(later):
        return True
    sorts = []
    for word in (first, later):
        name = clause.name_for(word)
        sorts.append(
            "time"
            if is_time(word, clause)
            else (name.mention.category or "name")
            if name and name.mention
            else "noun"
        )
    if "name" in sorts:
        return not {"time", "noun"}.intersection(sorts)
    return sorts[0] == sorts[1] and not (sorts[0] == "noun" and later.dependents("nmod", "nummod"))


def _is_second_date(phrase: Word, clause: Clause) -> bool:
    """In "met in May, with a party in June" the later date is the party's."""
    earlier = clause.words[min(word.index for word in clause.group) : phrase.opening.index]
    since_date = list(dropwhile(lambda word: not date_of(word, clause), earlier))
    return bool(date_of(phrase, clause)) and any(
        word.text in clause.lexicon.accompanying_prepositions for word in since_date
    )


def _is_beyond_a_verb(phrase: Word, clause: Clause) -> bool:
    """In "is home to X, founded by Y" the last phrase is the participle's, wherever the parser hung it."""
    host = phrase.head
    if host is None or clause.lexicon.verb_final:
        return False
    between = clause.words[host.index + 1 : phrase.opening.index]
    return any(word.pos == "VERB" and not word.within and word.role != "amod" for word in between)


def _is_cut_off(phrase: Word, clause: Clause) -> bool:
    """The French parser hangs on the verb what follows its subject, a comma or a colon."""
    host, start = phrase.head, phrase.opening.index
    if not (clause.lexicon.head_comes_first and host is clause.verb) or is_time(phrase, clause):
        return False
    if start < clause.verb.index:
        return any(subject.index < start for subject in clause.verb.dependents("nsubj"))
    between = [word.text for word in clause.words[clause.verb.index : start]]
    return ":" in between or between[-1:] == [","]


def _may_belong_to_a_noun(phrase: Word, clause: Clause) -> bool:
    """As in "orsakade en förändring i mönstret". After a name or a date, a phrase is the verb's."""
    host, start = phrase.head, phrase.opening.index
    if not (clause.lexicon.misplaces_phrases and host and host.pos == "VERB"):
        return False
    if start <= min(word.index for word in host.group):
        return False
    before = clause.words[start - 1]
    if {before.text, phrase.opening.text} & clause.lexicon.unsure_prepositions - clause.lexicon.comparisons:
        return True
    noun = before.head if before.label == "part" and before.head else before
    if not before.is_noun or is_time(phrase, clause) or is_time(noun, clause):
        return False
    if noun.mention and clause.sentence.is_open_ended(noun.mention) and noun.head is host:
        return False  # the noun's own phrases are qualifiers too
    role = role_of(phrase, preposition_of(phrase), clause)
    is_recipient = role == clause.lexicon.recipient_role and clause.is_name(phrase) and noun.role == "obj"
    if is_recipient or role in clause.lexicon.verb_prepositions:
        return False
    return not (clause.is_name(noun) or noun.role == "nsubj") or noun.role == "nmod"


def date_of(word: Word, clause: Clause) -> Anchor | None:
    if word.within and word.within.method != "given":
        return word.within if word.within.method == "date" else None
    return next(
        (date for date in clause.sentence.dates if date.char_start <= word.start < date.char_end), None
    )


def year_after(name: Anchor, clause: Clause) -> Iterator[Qualifier]:
    """As in "the film X (1999)", which says what "the 1999 film X" does."""
    text = clause.sentence.section_text
    for date in clause.sentence.dates if not name.category else ():
        is_bracketed = text[name.char_end : date.char_start].strip('"”') == " (" and text.startswith(
            ")", date.char_end
        )
        if is_bracketed and date.label.isdecimal():
            yield as_qualifier(TIME, date, clause)


def is_time(word: Word, clause: Clause) -> bool:
    """A date, or a phrase such as "on Monday" and "last year"."""
    lexicon = clause.lexicon
    is_name = word.mention is not None and word.mention.method in ("name", "link")
    is_time_word = word.text in lexicon.calendar_words or word.lemma in lexicon.time_nouns
    return bool(date_of(word, clause)) or (word.is_noun and is_time_word and not is_name)


def is_in_place(word: Word, clause: Clause) -> bool:
    """As in "in Oslo"."""
    is_place = word.mention is not None and word.mention.category == "place"
    return is_place and role_of(word, preposition_of(word), clause) in clause.lexicon.place_roles


def role_of(word: Word, preposition: list[Word], clause: Clause) -> str:
    """In lower case; empty for a phrase with neither a preposition nor a case that does its work."""
    lexicon = clause.lexicon
    words = " ".join(lexicon.contractions.get(each.text, each.text) for each in preposition)
    return words or lexicon.case_names.get(word.features.get("Case", ""), "")


def _qualifier(word: Word, preposition: list[Word], clause: Clause) -> Qualifier | None:
    sentence, lexicon = clause.sentence, clause.lexicon
    role = role_of(word, preposition, clause)
    if date := date_of(word, clause):
        start = preposition[0].index if preposition else 0
        ends_period = lexicon.head_comes_first and start and date_of(clause.words[start - 1], clause)
        is_plain = not role or (role in lexicon.dating_prepositions and not ends_period)
        return as_qualifier(TIME if is_plain else role, date, clause)
    if is_time(word, clause) and (not role or role in lexicon.dating_prepositions):
        # "In the years when…" says nothing without its clause.
        is_open = word.article in lexicon.pointing_determiners and clause.words[-1] is not word
        is_open = is_open and clause.words[word.index + 1].text == ","
        is_open = (
            is_open
            or goes_on(word, clause)
            or any(
                each.index > word.index for each in word.dependents("nmod") if not is_owner(each, sentence)
            )
        )
        return None if is_open else _as_written(TIME, word, clause)
    role = role or (lexicon.recipient_role if word.role == "iobj" else "")
    is_example = bool(preposition) and follows_example_marker(
        sentence.section_text, preposition[-1].end, lexicon
    )
    is_clause = any(
        each.text in lexicon.contrasts | lexicon.factive_subordinators - lexicon.comparisons
        and each.pos != "ADP"
        for each in preposition
    )
    # "Mostly in X" and "outside of X" do not mean "in X" and "of X".
    before = clause.words[preposition[0].index - 1] if preposition and preposition[0].index else None
    is_modified = before is not None and before.pos in ("ADV", "ADP") and before.head in (word, *preposition)
    if (
        not (role and role[0].isalpha() and word.is_noun)
        or is_modified
        or is_clause
        or is_example
        or _is_idiom(word, clause)
    ):
        return None
    named = clause.name_for(word) or word
    if goes_on(named, clause) or is_compared(word, clause) or _needs_next_phrase(named, role, clause):
        return None
    is_pointed_at = named.article in lexicon.pointing_determiners and not clause.is_name(named)
    if named.mention is None or named.mention.method in LINK_METHODS or is_pointed_at:
        return _as_written(role, word, clause)
    anchor = whole_phrase(named, sentence)
    if named is not word:
        anchor = anchor.model_copy(
            update={"char_start": word.within.char_start if word.within else word.start}
        )
    return as_qualifier(role, anchor, clause) if anchor.confidence >= PROMOTION_THRESHOLD else None


def _needs_next_phrase(word: Word, role: str, clause: Clause) -> bool:
    """In "with X as chairman" and "with limited support for Y", the "with" is of all the rest."""
    following = word_after(word, clause)
    is_open = following is not None and following.pos in ("ADP", "SCONJ", "VERB") and not following.is_tensed
    return (
        is_open
        and role in clause.lexicon.accompanying_prepositions
        and not clause.lexicon.verb_final
        and (clause.before(word) == "," or not clause.is_name(word))
    )


def _as_written(role: str, word: Word, clause: Clause) -> Qualifier:
    """For a phrase that names no concept."""
    parts = [word, *word.dependents("det", "part", "amod", "nummod"), *phrase_words(word, clause.sentence)]
    start, end = min(part.start for part in parts), max(part.end for part in parts)
    text = clause.sentence.section_text[start:end]
    return Qualifier(role=_role(role), text=text, char_start=start, char_end=end)


def as_qualifier(role: str, anchor: Anchor, clause: Clause) -> Qualifier:
    """A date has neither label nor concept. Its value is added when the bundle is made."""
    is_date = anchor.method == "date"
    return Qualifier(
        role=_role(role),
        text=clause.sentence.text_of(anchor),
        char_start=anchor.char_start,
        char_end=anchor.char_end,
        label=None if is_date else anchor.label,
        concept_id=None if is_date or anchor.method == "amount" else anchor.concept_id,
        value=anchor.label if is_date else None,
    )


def _role(words: str) -> str:
    return words if words == TIME else "_".join(words.upper().split())


def _regions(word: Word, clause: Clause) -> Iterator[Qualifier]:
    for region in clause.sentence.regions.get(word.mention.char_start, []) if word.mention else []:
        yield as_qualifier(clause.lexicon.place_roles[0], region, clause)


def _conjuncts(word: Word) -> Iterator[Word]:
    for child in word.dependents("conj"):
        if child.is_noun or child.pos == "NUM":
            yield child
            yield from _conjuncts(child)


def _has_choice(phrase: Word, clause: Clause) -> bool:
    cues = clause.sentence.cues_of("alternative")
    return any(phrase.start < cue.start < phrase.closing.end for cue in cues)


def joins_prepositions(word: Word, clause: Clause) -> bool:
    """A bare singular between two prepositions is part of one: "in collaboration with"."""
    lexicon, following = clause.lexicon, clause.words[word.index + 1 : word.index + 2]
    if not (
        lexicon.indefinite_articles
        and following
        and following[0].pos in ("ADP", "PART")
        and word.pos == "NOUN"
    ):
        return False
    is_bare = clause.words[word.index - 1].pos == "ADP" and word.features.get("Number") != "Plur"
    is_one_word = word.mention is None or " " not in word.mention.label
    is_role = clause.words[word.index - 1].text in lexicon.completing_prepositions  # "as mayor until 1940"
    is_bare = is_bare and not (is_role or clause.is_name(word))
    return is_bare and is_one_word and not any(is_owner(child, clause.sentence) for child in word.children)


def _is_idiom(word: Word, clause: Clause) -> bool:
    """As "for example", "in addition" and "with respect to"."""
    modifiers = word.dependents("amod", "nummod", "compound", "nmod")
    is_bare = all(each.text in clause.lexicon.empty_adjectives for each in modifiers)
    is_given = word.mention is not None and word.mention.method == "given"
    return not is_given and (
        (is_bare and word.text in clause.lexicon.plain_settings) or joins_prepositions(word, clause)
    )


def _is_beyond_a_conjunction(phrase: Word, complement: Participant, clause: Clause) -> bool:
    """In "bought Y in 2001 and Z in 2003" the second date is not Y's, nor the first Z's."""
    low, high = sorted((phrase.opening.index, complement.word.index))
    if high < clause.verb.index or (low < clause.group[0].index and not clause.lexicon.verb_final):
        return False
    in_series = {word for head in (complement.phrase, phrase) for word in head.subtree()}
    between = [word for word in clause.words[low:high] if word.pos == "CCONJ" and not word.within]
    is_interrupted = complement.phrase.index < phrase.index < complement.word.index
    has_own = any(word.dependents("nmod") for word in (complement.phrase, *_conjuncts(complement.phrase)))
    return is_interrupted or any(word not in in_series or has_own for word in between)
