"""What one document shows about the things that it names. It is kept with the notes of its bundles."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from pydantic import TypeAdapter, ValidationError

from knowbase_assets.documents.concept_ids import concept_id, normalise
from knowbase_assets.documents.languages.dictionary import listed_as
from knowbase_assets.documents.languages.lexicon import lexicon_of
from knowbase_assets.documents.model import COMMON_METHODS, Document, Mention
from knowbase_assets.documents.places.fingerprints import concepts_in, fingerprint, written_form
from knowbase_assets.documents.relations.model import SUPPLIED_METHODS, VALUE_METHODS, EvidenceBundle
from knowbase_assets.documents.relations.statements.kinds.nouns import IS_A
from knowbase_assets.documents.relations.tables.naming import CELL

MOST_TOPICS = 8
MOST_TIES = 12
LONGEST_ABBREVIATION = 8

Form = Literal["noun", "cell", "name", "link", "supplied"]
Listed = Literal["", "word", "name"]  # how the dictionary has a label of one word
_STRENGTH = get_args(Form)  # the last one holds where a document has several
_FORMS: dict[str, Form] = {
    **dict.fromkeys(SUPPLIED_METHODS, "supplied"),
    **dict.fromkeys(COMMON_METHODS, "noun"),
    "link": "link",
    CELL: "cell",
}


class Naming(NamedTuple):
    """One concept in one document."""

    concept_id: str
    label: str
    form: Form
    category: str
    listed: Listed
    mentions: int
    is_subject: bool  # of the whole document, by its title
    is_stated: bool  # in a claim that only a gate or a person could stop
    kinds: list[str]  # the head word of each thing that it is said to be
    ties: list[str]  # fingerprints of its statements, of its columns and of the names at their other ends
    abbreviations: list[str]  # that the document spells out as this


class Namings(NamedTuple):
    concepts: list[Naming]
    topics: list[str]  # fingerprints of the names and terms that the document uses most
    redirects: dict[str, str]


_JSON = TypeAdapter(Namings)


def read_namings(text: str) -> Namings:
    """Empty for those of another version, until a run has made them again."""
    try:
        return _JSON.validate_json(text)
    except ValidationError:
        return Namings([], [], {})


def namings_of(
    document: Document,
    mentions: Sequence[Mention],
    bundles: Sequence[EvidenceBundle],
    scored: Sequence[EvidenceBundle],
) -> str:
    """As JSON, which an idle run need not parse. `bundles` have the rules' own types, so no schema changes a node."""
    forms = {concept: (label, form) for concept, label, form in _ends(bundles)}
    for each in sorted(mentions, key=lambda each: _STRENGTH.index(_FORMS.get(each.method, "name"))):
        # A common noun matters only where it is in a statement.
        if each.method not in COMMON_METHODS:
            forms[each.concept_id] = each.label, _FORMS.get(each.method, "name")
    counts = Counter(each.concept_id for each in mentions)
    categories = {each.concept_id: each.category for each in mentions if each.category}
    kinds, ties = _kinds(bundles), _ties(bundles, categories)
    abbreviations, title = _abbreviations(document, mentions), concept_id(document.subject_title)
    stated = {concept for each in scored if each.is_promotable for concept, _ in concepts_in(each)}
    concepts = [
        Naming(
            concept,
            label,
            form,
            categories.get(concept, ""),
            _listed(label, form, document.language),
            counts[concept],
            concept == title,
            concept in stated,
            sorted(kinds[concept]),
            sorted(ties[concept])[:MOST_TIES],
            sorted(abbreviations[concept]),
        )
        for concept, (label, form) in forms.items()
    ]
    return _JSON.dump_json(Namings(concepts, _topics(mentions), document.redirects)).decode()


def _ends(bundles: Sequence[EvidenceBundle]) -> Iterator[tuple[str, str, Form]]:
    """Each counts as a noun, unless a mention or its method says otherwise."""
    for bundle in bundles:
        ends = [
            (bundle.subject_concept_id, bundle.subject_label, bundle.evidence_subject.extraction_method),
            (bundle.object_concept_id, bundle.object_label, bundle.evidence_object.extraction_method),
            *(
                (e.concept_id, e.label, "")
                for e in bundle.qualifiers
                if e.concept_id and e.label and not e.value
            ),
        ]
        for concept, label, method in ends:
            if method not in VALUE_METHODS and label[:1].isalpha():
                yield concept, label, _FORMS.get(method, "noun")


def _listed(label: str, form: Form, language: str) -> Listed:
    if form in ("link", "supplied") or not label.isalpha():
        return ""
    if entry := listed_as(label, language):
        return "word" if entry.islower() else "name"
    return ""


def _kinds(bundles: Sequence[EvidenceBundle]) -> defaultdict[str, set[str]]:
    kinds = defaultdict[str, set[str]](set)
    for each in bundles:
        is_stated = each.relation_type_candidate == IS_A and each.validation_status != "REJECTED"
        if is_stated and (words := normalise(each.object_label).split()):
            lexicon = lexicon_of(each.language)
            head = next(
                (at for at, word in enumerate(words) if word in lexicon.owner_prepositions), len(words)
            )
            kinds[each.subject_concept_id].add(words[0 if lexicon.head_comes_first else head - 1])
    return kinds


def _ties(bundles: Sequence[EvidenceBundle], categories: dict[str, str]) -> defaultdict[str, set[str]]:
    """A place ties nothing, since all sorts of things are in one. Nor does a noun tie a noun."""
    ties = defaultdict[str, set[str]](set)
    for each in bundles:
        ends = [(each.subject_concept_id, each.subject_label), (each.object_concept_id, each.object_label)]
        for (concept, own), (other, label) in (ends, ends[::-1]):
            is_name = label[:1].isupper() and categories.get(other) != "place"
            if each.kind == "table":
                ties[concept].add(fingerprint(each.relation_type_candidate, each.table_head))
            if is_name:
                ties[concept].add(fingerprint(other))
            elif not (own.islower() and own.isalpha()):
                ties[concept].add(fingerprint(other, each.relation_type_candidate))
    return ties


def _abbreviations(document: Document, mentions: Sequence[Mention]) -> defaultdict[str, set[str]]:
    texts = {section.context_id: section.text for section in document.sections}
    found = defaultdict[str, set[str]](set)
    for each in mentions:
        if each.method == "abbreviation":
            before, bracket, inside = written_form(each, texts).removesuffix(")").partition(" (")
            short = min(before, inside.removesuffix("s"), key=len)
            if bracket and len(short) <= LONGEST_ABBREVIATION:
                found[each.concept_id].add(short)
    return found


def _topics(mentions: Sequence[Mention]) -> list[str]:
    counts = Counter(
        each.concept_id
        for each in mentions
        if each.category != "place" and (each.method not in COMMON_METHODS or not each.label.islower())
    )
    return [fingerprint(concept) for concept, _ in counts.most_common(MOST_TOPICS)]
