"""The things that all documents name, and the names that the documents show to be one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from knowbase_assets.documents.concept_ids import concept_id, sense_id
from knowbase_assets.documents.concepts.aliases import without_legal_form
from knowbase_assets.documents.graph.identity.namings import read_namings
from knowbase_assets.documents.graph.identity.senses import FIRM, Use, senses_of
from knowbase_assets.documents.store.notes import BundleNotes

EDITIONS = ("SE", "LP", "NV")  # legal forms that also end the names of products


@dataclass(frozen=True, eq=False)
class Thing:
    """One sense of one label."""

    node_id: str
    uses: list[Use]

    @property
    def label(self) -> str:
        return self.uses[0].naming.label

    @cached_property
    def context(self) -> set[str]:
        return {key for each in self.uses for key in each.context}

    @cached_property
    def kinds(self) -> set[str]:
        return {kind for each in self.uses for kind in each.kinds}

    @cached_property
    def is_name(self) -> bool:
        return not all(each.is_noun for each in self.uses)

    def has_form(self, form: str) -> bool:
        return any(each.naming.form == form for each in self.uses)


class Join(NamedTuple):
    into: Thing
    reason: str


class Things:
    """The result depends on the documents alone, and not on the order in which they came."""

    def __init__(self, documents: Mapping[str, BundleNotes]) -> None:
        uses: defaultdict[str, list[Use]] = defaultdict(list)
        self._redirects: defaultdict[str, dict[str, tuple[str, str]]] = defaultdict(dict)
        for notes in sorted(documents.values(), key=lambda notes: notes.document_id):
            namings = read_namings(notes.namings)
            for each in namings.concepts:
                uses[each.concept_id].append(Use(notes.document_id, notes.language, namings.topics, each))
            for title, target in namings.redirects.items():
                self._redirects[concept_id(title)].setdefault(concept_id(target), (target, notes.document_id))
        self.firms: defaultdict[str, list[str]] = defaultdict(list)  # ids, by that of the bare name
        for concept, found in uses.items():
            if bare := without_legal_form(found[0].naming.label):
                self.firms[concept_id(bare)].append(concept)
        self.senses = {concept: self._senses(concept, found) for concept, found in uses.items()}

    def __iter__(self) -> Iterator[Thing]:
        return chain.from_iterable(self.senses.values())

    def _senses(self, concept: str, uses: list[Use]) -> list[Thing]:
        groups = senses_of(uses, is_firm=concept in self.firms)
        if len(groups) == 1:
            return [Thing(concept, uses)]
        return [Thing(sense_id(concept, each[0].document_id), each) for each in groups]

    @cached_property
    def joins(self) -> dict[str, Join]:
        """By node id. Each leads to the end of its chain, as from an abbreviation over a firm to its legal form."""
        steps = {
            thing.node_id: found[0]
            for concept, things in self.senses.items()
            if concept in self._redirects or concept in self.firms or concept in self.long_forms
            for thing in things
            if not thing.has_form("supplied") and (found := list(self._joins_of(concept, thing)))
        }
        joins = {}
        for node, join in steps.items():
            passed, end = {node}, join.into
            while end.node_id in steps and end.node_id not in passed:
                passed.add(end.node_id)
                end = steps[end.node_id].into
            if end.node_id not in passed:  # a circle joins nothing
                joins[node] = Join(end, join.reason)
        return joins

    @cached_property
    def long_forms(self) -> dict[str, dict[str, tuple[Thing, Use, str]]]:
        """By the id of an abbreviation, then by that of each long form: where it is spelt out, and how."""
        found: defaultdict[str, dict[str, tuple[Thing, Use, str]]] = defaultdict(dict)
        for thing in self:
            for use in thing.uses:
                for short in use.naming.abbreviations:
                    found[concept_id(short)].setdefault(thing.node_id, (thing, use, short))
        return dict(found)

    def _joins_of(self, concept: str, thing: Thing) -> Iterator[Join]:
        """The surest first."""
        is_alone = len(self.senses[concept]) == 1
        if len(targets := self._redirects.get(concept, {})) == 1 and (is_alone or thing.has_form("link")):
            [(target, (title, document_id))] = targets.items()
            if into := self._page(target, title, thing):
                yield Join(into, f"{document_id} redirects “{thing.label}” to “{title}”.")
        if len(forms := self.long_forms.get(concept, {})) == 1 and is_alone:
            [(into, use, short)] = forms.values()
            is_alike = all(each.naming.label == short for each in thing.uses)
            # Two letters stand for many things: a "CD" is seldom continuous delivery.
            is_telling = len(short) > 2 or not thing.context.isdisjoint(into.context)
            if is_alike and is_telling and any(each.language == use.language for each in thing.uses):
                yield Join(
                    into, f"{use.document_id} spells out “{short}” so, and no document does otherwise."
                )
        firms = [each for firm in self.firms.get(concept, []) for each in self.senses[firm]]
        if len(firms) == 1 and _may_be(thing, firms[0]) and (is_alone or FIRM in thing.kinds):
            where = firms[0].uses[0].document_id
            yield Join(firms[0], f"{where} gives “{thing.label}” this legal form, and no document another.")

    def _page(self, concept: str, title: str, source: Thing) -> Thing | None:
        """What a wiki's page is about. No document need name it, since two redirects may lead to it."""
        if not (things := self.senses.get(concept)):
            use = source.uses[0]
            return Thing(concept, [use._replace(naming=use.naming._replace(concept_id=concept, label=title))])
        meant = [
            each for each in things if any(e.naming.form == "link" or e.naming.is_subject for e in each.uses)
        ]
        return (meant or things)[0] if len(meant or things) == 1 else None


def _may_be(thing: Thing, firm: Thing) -> bool:
    """Not a noun, a person or a known place, and not said to be only something else."""
    if thing.kinds:
        return FIRM in thing.kinds
    is_person = " " in thing.label and any(each.naming.category == "person" for each in thing.uses)
    if is_person or (firm.label.split()[-1] in EDITIONS and FIRM not in firm.kinds):
        return False
    return not any(
        each.naming.form == "noun" or each.is_noun or each.is_surname or each.is_known_place
        for each in thing.uses
    )
