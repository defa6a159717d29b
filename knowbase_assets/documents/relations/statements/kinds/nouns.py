"""Statements whose trigger is a noun: "X is a Y", "X is the Y of Z", "Z's Y is X", and apposition."""

import re
from collections.abc import Iterator, Sequence
from itertools import product, takewhile

from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.model import Qualifier
from knowbase_assets.documents.relations.parsing.anchors import anchor_at
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.constituents import (
    is_compound_part,
    is_owner,
    is_ranked,
)
from knowbase_assets.documents.relations.statements.coordination import is_partner
from knowbase_assets.documents.relations.statements.kinds import asides
from knowbase_assets.documents.relations.statements.kinds.verbs import argument, type_name
from knowbase_assets.documents.relations.statements.labels import in_nominative
from knowbase_assets.documents.relations.statements.participants import Participant, appositions
from knowbase_assets.documents.relations.statements.phrases import phrase_and_span, phrase_words, whole_phrase
from knowbase_assets.documents.relations.statements.qualifiers import (
    TIME,
    as_qualifier,
    regions_of,
    with_qualifiers,
    year_after,
)
from knowbase_assets.documents.relations.statements.statement import Reading, Statement
from knowbase_assets.documents.tree import Word

IS_A = "IS_A"
ADJECTIVE = "ADJECTIVE"  # the role of "German" in "is a German racer"


def find(reading: Reading) -> Iterator[Statement]:
    for clause in reading.clauses:
        if clause.predicate_nouns:
            yield from _by_copula(clause)
    for name, noun in appositions(reading):
        assert name.mention is not None
        clause = reading.aside(noun, min(name.opening.start, noun.opening.start), max(name.end, noun.end))
        thing = Participant(name, name.mention, name)
        for each in (noun, *_further_nouns(noun, clause)):
            yield from _Description(clause, thing, each, "apposition").statements()
    yield from asides.find(reading)


def _by_copula(clause: Clause) -> Iterator[Statement]:
    for noun in clause.predicate_nouns:
        name = clause.name_for(noun)
        if name and (name is noun or name.role == "nmod" or noun.pos != "NOUN"):
            yield from _reversed(clause, name)
            continue
        for subject, each in product(clause.subjects, (noun, *_further_nouns(noun, clause))):
            yield from _Description(clause, subject, each, "copula").statements()


def _reversed(clause: Clause, name: Word) -> Iterator[Statement]:
    """As in "Norvik's founder is Anna Berg" and "the default editor is Vim". "The problem is Norvik" says nothing."""
    for noun in clause.verb.dependents("nsubj"):
        if noun.pos == "NOUN" and not clause.is_name(noun) and not noun.dependents("conj", "acl"):
            for thing in clause.participants(name):
                for each in _Description(clause, thing, noun, "reversed_copula").statements():
                    if each.preposition or each.form == "owner" or _is_narrow_kind(noun, clause):
                        yield each


def _is_narrow_kind(noun: Word, clause: Clause) -> bool:
    """A found noun of several words, without an owner."""
    if not clause.is_open_ended(noun) or clause.lexicon.adjectives_agree:
        return False
    is_owned = any(is_owner(word, clause.sentence) or word.pos == "PRON" for word in noun.children)
    is_pointed_at = noun.article in clause.lexicon.pointing_determiners
    is_vague = clause.lexicon.is_vague(noun.lemma)
    return " " in whole_phrase(noun, clause.sentence).label and not (is_owned or is_pointed_at or is_vague)


def _further_nouns(noun: Word, clause: Clause) -> Iterator[Word]:
    """Those of "is a parish and town"."""
    for word in noun.dependents("conj"):
        # In "a mix of A, B and C" the last nouns may be joined with A.
        between = clause.words[noun.index : word.index]
        has_phrase = any(phrase in between for phrase in noun.dependents("nmod"))
        is_far = has_phrase and any(each.text == "," for each in between)
        if is_far or (has_phrase and word.article not in clause.lexicon.indefinite_articles):
            return
        if any(each.is_tensed for each in between):
            return
        if word.pos == "NOUN" and not clause.is_name(word) and not word.dependents("cop", "nsubj", "case"):
            yield from () if is_partner(word, clause.sentence) else [word]
            yield from _further_nouns(word, clause)


class _Description:
    """A noun that says what a thing is."""

    def __init__(self, clause: Clause, thing: Participant, noun: Word, form: str) -> None:
        self._clause, self._thing, self._noun, self._form = clause, thing, noun, form
        self._sentence, self._lexicon = clause.sentence, clause.lexicon
        own = set(thing.word.subtree()) if noun in thing.word.ancestors() else set()
        self._hanging = [
            word
            for word in noun.dependents("nmod")
            if word.index > noun.index or is_owner(word, self._sentence) or word.mention
            if word not in own and word is not thing.word
            if not (is_compound_part(word, self._sentence) or self._is_kind_of_owner(word))
        ] + [word for word in noun.dependents("det") if word.mention]
        clauses = [word for word in noun.dependents("acl") if word.index > noun.index]
        self._own = own
        self._outside = own | {word for phrase in (*self._hanging, *clauses) for word in phrase.subtree()}
        modifiers = [word for word in phrase_words(noun, self._sentence) if word not in self._outside]
        self._set_apart = self._origins_and_years(modifiers)
        self._modifiers = [word for word in modifiers if word not in self._set_apart]

    def statements(self) -> Iterator[Statement]:
        owners = [word for word in self._hanging if is_owner(word, self._sentence) or not word.is_noun]
        # "A subsidiary" alone says little, so "a subsidiary of Y" gives only the relation to Y.
        is_described = all(word.is_noun for word in owners) and (self._modifiers or self._noun.is_compound)
        is_introduced = self._noun.dependents("det") or self._noun.role == "conj"
        is_bare = self._hanging and not (is_described or is_introduced or self._lexicon.adjectives_agree)
        has_category = bool(self._noun.mention and not is_bare and (not owners or is_described))
        if has_category:
            yield self._is_a()
        elif self._is_definition(owners):
            yield self._is_a(with_owners=owners)
        for phrase in owners or self._hanging[:1]:
            for other in () if self._clause.is_time(phrase) else self._clause.participants(phrase):
                # A common noun after another preposition than "of" is only a qualifier of the category.
                if owners or not (has_category and self._sentence.is_open_ended(other.mention)):
                    yield self._relation(other, phrase)

    def _is_kind_of_owner(self, word: Word) -> bool:
        """As in "is a children's book"."""
        is_one = not self._lexicon.indefinite_articles.isdisjoint([self._noun.article, word.article])
        return is_one and word.label == "nmod:poss" and word.is_plural and self._clause.is_open_ended(word)

    def _is_definition(self, owners: list[Word]) -> bool:
        """As in "an alert is the outcome of a rule", where the whole phrase says what it is."""
        noun = self._noun
        return (
            self._form == "copula"
            and not self._lexicon.head_comes_first  # the French tagger takes participles for nouns
            and not self._lexicon.is_vague(noun.text)
            and len(owners) == 1
            and all(map(self._clause.is_open_ended, (noun, *owners)))
            and owners[0].index > noun.index
            and not owners[0].dependents("conj", "appos", "flat")
            and self._thing.word.article not in self._lexicon.definite_articles
        )

    def _is_a(self, with_owners: Sequence[Word] = ()) -> Statement:
        noun, anchor = self._noun, self._noun.mention
        assert anchor is not None
        # "A yard in Oslo that builds ferries" is a yard, but "the largest yard in Oslo" is not the largest yard.
        is_picked_out = is_ranked(noun, self._sentence) or (
            noun.article in self._lexicon.definite_articles and not self._hanging
        )
        first = min(word.index for word in (noun, *self._modifiers))
        inner = [word for word in self._hanging if first < word.index < noun.index]
        in_label = {word for owner in (*with_owners, *inner) for word in owner.subtree()}
        left_out = self._own if is_picked_out else self._outside - in_label
        without = {*left_out, *self._set_apart}
        trigger = [self._clause.main_verb] if self._form == "copula" else [noun]
        end = phrase_and_span(noun, self._sentence, without=without)
        return self._statement(self._form, Participant(noun, anchor, noun), end, trigger, IS_A)

    def _relation(self, other: Participant, phrase: Word) -> Statement:
        clause, lexicon = self._clause, self._lexicon
        preposition = [word for word in phrase.preposition if word.pos != "PART"]
        role = clause.role_of(phrase, preposition)
        traits = (self._thing.mention.category, *lexicon.pronouns.get(self._thing.word.text, ()))
        is_placed = other.mention.category == "place" and role in lexicon.place_roles[:1]
        is_owned = is_owner(phrase, self._sentence) or not phrase.is_noun
        if is_placed and "person" not in traits and self._noun.article in lexicon.indefinite_articles:
            words = lexicon.place_type
        elif is_owned and (lexicon.verb_final or not preposition):
            words = lexicon.owner_type.format(noun=self._words())
        else:
            words = f"{self._words()} {role}"
        form = self._form if preposition or self._form != "reversed_copula" else "owner"
        end, trigger = argument(other, clause), [self._noun, *preposition]
        statement = self._statement(form, other, end, trigger, type_name(words))
        statement.preposition = preposition
        return statement

    def _statement(
        self,
        form: str,
        complement: Participant,
        end: tuple[Anchor, range],
        trigger: list[Word],
        relation_type: str,
    ) -> Statement:
        thing, span = argument(self._thing, self._clause, narrowed=True)
        statement = Statement(
            form=form,
            clause=self._clause,
            subject=self._thing,
            complement=complement,
            ends=(thing, end[0]),
            trigger=trigger,
            relation_type=relation_type,
            qualifiers=[*self._qualifiers(), *regions_of(complement.word, self._clause)],
            noun=self._noun,
        )
        described = [word.extent for word in (self._noun, *self._modifiers, *self._set_apart)]
        return with_qualifiers(statement, [span, end[1], *described])

    def _words(self) -> str:
        """The noun with its modifiers, which stay in the type since one may be "former"."""
        noun = self._noun
        outside = [word for word in self._modifiers if not noun.within or word.within is not noun.within]
        spans = {(word.start, word.end) for word in outside} | {(noun.extent.start, noun.extent.stop)}
        written = " ".join(self._sentence.section_text[start:end] for start, end in sorted(spans))
        return in_nominative(written, noun, self._sentence)

    def _origins_and_years(self, modifiers: list[Word]) -> list[Word]:
        """ "A 1978 French film" is a film; the other two words become its qualifiers."""
        if self._lexicon.adjectives_agree or self._noun.mention is None:
            return []
        text = self._sentence.section_text
        compounds = re.findall(
            r"(\w)\w*-(\w)", text[modifiers[0].start : modifiers[-1].end] if modifiers else ""
        )
        if any(first.isupper() != second.isupper() for first, second in compounds):
            return []  # "a New York-based firm", "a 3-CD set"

        def stands_apart(word: Word) -> bool:
            is_origin = text[word.start].isupper() and not word.within and word.start > self._sentence.start
            return (
                is_origin
                or bool(self._clause.date_of(word))
                or (word.text == "-" and text[word.end].isupper())
            )

        # Further in, it may belong to the next word: "a former American football player".
        return list(takewhile(stands_apart, modifiers))

    def _qualifiers(self) -> Iterator[Qualifier]:
        clause = self._clause
        yield from year_after(self._thing.mention, clause)
        for date in filter(None, map(clause.date_of, self._set_apart)):
            yield as_qualifier(TIME, date, clause)
        if adjectives := [word for word in self._set_apart if not clause.date_of(word)]:
            span = range(adjectives[0].start, adjectives[-1].end)
            written = self._sentence.section_text[span.start : span.stop]
            yield as_qualifier(ADJECTIVE, anchor_at(span, written, "noun"), clause)
