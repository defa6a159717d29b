"""Which of the documents that use one label mean the same thing by it. In doubt they do not."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from knowbase_assets.documents.concept_ids import normalise
from knowbase_assets.documents.graph.identity.namings import Naming
from knowbase_assets.documents.languages.lexicon import in_any_language, lexicon_of
from knowbase_assets.documents.places.fingerprints import fingerprint

FIRM = "firm"
CODE = re.compile(r"[A-Za-z]{1,2}[- ]?\d{1,4}[A-Za-z]?")
LEAST_MENTIONS = 3  # of a word that a document uses as a term


class Use(NamedTuple):
    document_id: str
    language: str
    topics: list[str]
    naming: Naming

    @property
    def context(self) -> set[str]:
        """Fingerprints of what else its document is about, and of what the document says of it."""
        return {*self.topics, *self.naming.ties} - {fingerprint(self.naming.concept_id)}

    @property
    def kinds(self) -> set[str]:
        firms = lexicon_of(self.language).firm_kinds
        return {FIRM if each in firms else each for each in self.naming.kinds}

    @property
    def is_noun(self) -> bool:
        """Not a name, and not a term that a manual writes like one, such as "Pod"."""
        label, form = self.naming.label, self.naming.form
        is_plain = label.islower() or (
            lexicon_of(self.language).capitalizes_nouns and self.naming.listed != ""
        )
        return (form == "noun" and is_plain) or (form == "cell" and self.naming.listed == "word")

    @property
    def is_one_word(self) -> bool:
        return (
            self.naming.form in ("name", "cell")
            and self.naming.label.isalpha()
            and self.naming.label.istitle()
        )

    @property
    def is_surname(self) -> bool:
        is_listed = normalise(self.naming.label) in in_any_language("surnames")
        return self.is_one_word and is_listed and not self.naming.is_subject and FIRM not in self.kinds

    @property
    def is_known_person(self) -> bool:
        """The recognizer takes many a product and firm for a person, but seldom one that the dictionary has."""
        is_person = self.is_one_word and self.naming.category == "person" and not self.naming.is_subject
        return is_person and bool(self.naming.listed)

    @property
    def is_word_in_passing(self) -> bool:
        """An ordinary word with a capital, such as "Service", which the document seldom uses."""
        is_word = self.naming.listed == "word" and self.naming.category != "place"
        return is_word and fingerprint(self.naming.concept_id) not in self.topics

    @property
    def is_code(self) -> bool:
        """As "A100" in a table, which another maker's table has too."""
        return self.naming.form == "cell" and bool(CODE.fullmatch(self.naming.label))

    @property
    def is_known_place(self) -> bool:
        return self.naming.category == "place" and bool(self.naming.listed)


def senses_of(uses: Sequence[Use], *, is_firm: bool) -> list[list[Use]]:
    """`uses` are in the order of their documents' ids. With `is_firm`, some document gives it a legal form."""
    if len(uses) == 1 or any(each.naming.form == "supplied" for each in uses):
        return [list(uses)]
    are_people = not is_firm and all(
        each.is_one_word and each.naming.category == "person" and not (each.naming.is_subject or each.kinds)
        for each in uses
    )
    nouns, vague, names = list[Use](), list[Use](), list[Use]()
    for each in (each for each in uses if not each.is_surname):
        is_vague = are_people or each.is_known_person or each.is_word_in_passing or each.is_code
        (nouns if each.is_noun else vague if is_vague else names).append(each)
    groups = _Groups(uses)
    _join_names(groups, names)
    if vague:
        groups.join((key, each) for each in (*vague, *names) for key in each.context)
    if nouns:
        terms = [
            each for each in (*vague, *names) if each.naming.form != "name" or each.naming.label.islower()
        ]
        is_term = bool(terms) or any(each.naming.is_subject for each in nouns)
        is_defined = is_term or any(each.kinds and not each.naming.listed for each in nouns)
        groups.join(
            ((each.language, key), each) for each in (*nouns, *terms) for key in _noun_keys(each, is_defined)
        )
    return groups.listed()


class _Groups:
    def __init__(self, uses: Sequence[Use]) -> None:
        self._uses = uses
        self._leaders = {each.document_id: each.document_id for each in uses}

    def leader(self, use: Use) -> str:
        found = use.document_id
        while (above := self._leaders[found]) != found:
            self._leaders[found] = self._leaders[above]
            found = above
        return found

    def join(self, keyed: Iterator[tuple[Hashable, Use]]) -> None:
        """Those that have a key in common."""
        first: dict[Hashable, Use] = {}
        for key, use in keyed:
            self._leaders[self.leader(use)] = self.leader(first.setdefault(key, use))

    def listed(self) -> list[list[Use]]:
        groups = defaultdict(list)
        for each in self._uses:
            groups[self.leader(each)].append(each)
        return list(groups.values())


def _join_names(groups: _Groups, names: Sequence[Use]) -> None:
    """A name is one thing, unless documents of one language say that it is different kinds of thing."""
    described = [each for each in names if each.kinds and each.naming.form != "noun"]
    groups.join((kind, each) for each in described for kind in each.kinds)
    groups.join(("link", each) for each in described if each.naming.form == "link")
    # One manual may call its product a platform and a service.
    groups.join((pair, each) for each in described for pair in combinations(sorted(each.context), 2))
    senses = {(each.language, groups.leader(each)) for each in described}
    if len(senses) == len({language for language, _ in senses}):
        groups.join((None, each) for each in names)
        return
    meant: defaultdict[str, dict[str, Use]] = defaultdict(dict)
    for each in described:
        for key in each.context:
            meant[key][groups.leader(each)] = each
    undecided = []
    for each in (each for each in names if not each.kinds or each.naming.form == "noun"):
        fitting = {leader: use for key in each.context for leader, use in meant.get(key, {}).items()}
        if len(fitting) == 1:
            groups.join((None, use) for use in (each, *fitting.values()))
        else:
            undecided.append(each)
    groups.join(("link", each) for each in names if each.naming.form == "link")
    groups.join((key, each) for each in undecided for key in each.context)


def _noun_keys(use: Use, is_defined: bool) -> Iterator[Hashable]:
    """An ordinary word is one thing only where it is related to the same name, and a term in related documents."""
    naming, is_compound, lexicon = use.naming, not use.naming.label.isalpha(), lexicon_of(use.language)
    is_coined = not (is_compound or naming.listed or lexicon.writes_compounds_solid)
    first = naming.label.split()[0].lower()
    is_pointing = is_compound and (lexicon.is_vague(first) or first in lexicon.announcing_words)
    if is_pointing:
        return
    yield from naming.ties
    if not (is_compound or is_coined or is_defined):
        return
    if is_coined:
        yield "coined"
    if is_compound or is_defined:
        yield from use.context
    if naming.mentions >= LEAST_MENTIONS:
        yield from combinations(sorted(use.topics), 2)
    if is_defined and (folder := use.document_id.rpartition("/")[0]):
        yield f"{folder}/"
