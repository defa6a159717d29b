from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.concepts.glossary import Glossary
from knowbase_assets.documents.concepts.mentions import find_mentions
from knowbase_assets.documents.formats.reading import document_from_wikitext
from knowbase_assets.documents.model import Document, Mention, Section

# A language, a text, and the labels found in it; a question mark follows a doubtful one.
FOUND = [
    ("en", "X integrates with Y.", ["X", "Y"]),
    ("en", "SAP S/4HANA integrates with SAP BTP.", ["SAP S/4HANA", "SAP BTP"]),
    ("en", "Quillstream depends on Node.js and C++.", ["Quillstream", "Node.js", "C++"]),
    ("en", "Red Hat joined the Bank of America on Monday.", ["Red Hat", "Bank of America"]),
    ("en", "They released Windows 95 in August 1995.", ["Windows 95"]),
    ("en", "It moved to mirror.example.org; see https://example.org/Acme.", ["mirror.example.org"]),
    ("en", "She paid Oracle 5 million for it.", ["Oracle"]),
    ("en", "Microsoft sold Excel in the United States.", ["Microsoft", "Excel", "United States"]),
    ("en", "It hired President Jane Roe from Acme, Inc. today.", ["Jane Roe", "Acme, Inc."]),
    ("en", "The Company is Swedish, and its tool is Java-based.", []),
    ("en", "In Redmond Microsoft opened a shop.", ["Redmond Microsoft?"]),
    ("en", "We joined the Right to Repair Coalition.", ["Right?", "Repair Coalition?"]),
    ("en", "We funded Habitat for Humanity.", ["Habitat?", "Humanity?"]),
    ("en", "We sued the Food and Drug Administration.", ["Food?", "Drug Administration?"]),
    ("en", "We sued Apple and Red Hat.", ["Apple", "Red Hat"]),
    ("en", "We bought Oracle in March.", ["Oracle"]),
    ("en", "Later the United Nations agreed.", ["United Nations"]),
    ("fr", "Airbus soutient Médecins sans Frontières.", ["Airbus", "Médecins sans Frontières"]),
    ("de", "Siemens unterstützt Save the Children.", ["Siemens", "Save the Children"]),
    ("en", "The message broker is fast. We restarted the message brokers.", ["message broker"] * 2),
    ("en", "The system is fast. The system has a message broker.", ["system", "system", "message broker"]),
    ("en", "We met the Open Cargo Foundation (OCF). OCF agreed.", ["Open Cargo Foundation"] * 2),
    ("en", "We use TLS (Transport Layer Security). TLS is old.", ["Transport Layer Security"] * 2),
    ("en", "The Job controller uses the storage engine.", ["Job controller", "storage engine"]),
    ("en", "A Pod runs. We restart Pods.", ["Pod", "Pod"]),
    ("en", "We bought the Spanish Grupo Velmar.", ["Grupo Velmar"]),
    ("en", "We studied the Spanish Civil War.", ["Spanish Civil War"]),
    ("en", 'She sang "Rain on the Roof" there.', ["Rain on the Roof"]),
    ("en", "Bill Gates spoke. Later Gates left.", ["Bill Gates"] * 2),
    ("en", "We use Mozilla Firefox. We like Firefox.", ["Mozilla Firefox", "Firefox"]),
    ("en", "We met Anna Berg and Olof Berg. Later Berg left.", ["Anna Berg", "Olof Berg", "Berg?"]),
    ("en", "We know that Storm Linux builds on Linux.", ["Storm Linux", "Linux"]),
    ("en", "We left New Mexico. We reached Mexico.", ["New Mexico", "Mexico"]),
    ("en", "She studied at King's College.", ["King's College"]),
    ("en", "We visited the Royal Borough of Greenwich.", ["Royal Borough of Greenwich"]),
    ("en", "We reached Bruck an der Leitha.", ["Bruck an der Leitha"]),
    ("en", "We joined the Academy of Sciences and Arts.", ["Academy of Sciences?", "Arts?"]),
    ("fr", "En mars, Airbus a rejoint l'Union européenne.", ["Airbus", "Union européenne"]),
    ("fr", "La Banque de France sépare Debian d'Ubuntu.", ["Banque de France", "Debian", "Ubuntu"]),
    ("de", "Im Mai kaufte die Deutsche Bank eine Firma von Siemens.", ["Deutsche Bank", "Siemens"]),
    ("de", "Google wächst. Der Konkurrent kennt Googles Pläne.", ["Google", "Google?"]),
    ("de", "Damals wurde Linux von Intel unterstützt.", ["Linux", "Intel"]),
    ("sv", "Volvo lämnade Europeiska unionen i mars.", ["Volvo", "Europeiska unionen"]),
    (
        "fi",
        "Nokia muutti Helsinkiin ja palkkasi Helsingin yliopiston.",
        ["Nokia", "Helsinki", "Helsingin yliopisto"],
    ),
]
LINKED = [
    (
        "[[Oracle Corporation|Oracle]] makes [[database]]s. Oracle grew.",
        ["Oracle Corporation", "Database", "Oracle Corporation"],
    ),
    ("It orbits [[Mercury (planet)|Mercury]].", ["Mercury (planet)"]),
    ("It left the [[European Union|EU]] in [[1999]].", ["European Union"]),
    ("It [[Acquisition of Sun|bought]] [[History of Oracle|Oracle]].", ["Oracle"]),
    ("It launched [[Apollo]] 11.", ["Apollo 11"]),
    (
        "[[Oracle]] {{never}} bought [[Nintendo]]. [[Sony]] ({{IPA|x}}) grew.",
        ["Oracle", "Nintendo", "Sony"],
    ),
]
PIECES = [
    "Acme",
    "Globex",
    "uses",
    " ",
    " ",
    ". ",
    "\r\n",
    "\n",
    "😀",
    "👩‍🔬",
    "e\u0301",
    "İ",
    "ß",
    "(",
    ")",
    "-",
    "of",
    "7",
]
MARKUP = [
    "[[Acme]]",
    "[[Globex]]",
    "{{a}}",
    "<ref>b</ref>",
    "[1]",
    "''",
    "<blockquote>",
    "</blockquote>",
    "* ",
    "\xad",
]


def plain(text, language="en", **fields):
    return Document(
        document_id="d", language=language, sections=[Section(context_id="c", text=text, **fields)]
    )


def wiki(text):
    return document_from_wikitext(text, document_id="w:1", language="en", revision_id=1)


def mentions_in(document, pipelines=None, glossary=None):
    return find_mentions(document, glossary=glossary, load_pipeline=lambda: pipelines.load(document.language))


def labels(mentions):
    """Without the common nouns that are no terms."""
    return [
        mention.label + "?" * (mention.confidence < 0.7) for mention in mentions if mention.method != "noun"
    ]


@pytest.mark.parametrize(("language", "text", "expected"), FOUND)
def test_found_concepts(pipelines, language, text, expected):
    assert labels(mentions_in(plain(text, language), pipelines)) == expected


@pytest.mark.parametrize(("source", "expected"), LINKED)
def test_links_name_their_targets(pipelines, source, expected):
    assert labels(mentions_in(wiki(source), pipelines)) == expected


def test_given_mentions_are_the_only_ones():
    mention = Mention(
        context_id="c", char_start=None, char_end=None, label="B", concept_id="b", method="given"
    )
    assert mentions_in(plain("Acme", given_mentions=[mention]), glossary=Glossary([("Acme", [])])) == [
        mention
    ]
    assert mentions_in(plain("Acme", given_mentions=[])) == []


def test_a_glossary_needs_no_pipeline_and_takes_in_a_wikis_links():
    glossary = Glossary([("Sun", ["Sun Microsystems"]), ("Java", [])])
    page = wiki("[[Oracle]] bought [[Sun Microsystems]], Java and Nintendo.")
    assert labels(mentions_in(page, glossary=glossary)) == ["Oracle", "Sun", "Java"]


def test_one_concept_has_one_id(pipelines):
    found = [
        *mentions_in(plain("We use Service Mesh."), pipelines),
        *mentions_in(wiki("a [[service_mesh]]"), pipelines),
        *mentions_in(plain("Service-Meshes", "de"), glossary=Glossary([("service-mesh", [])])),
    ]
    assert [mention.concept_id for mention in found] == [concept_id("service mesh")] * 3
    assert len({concept_id(label) for label in ("C", "C++", "C#")}) == 3


@settings(deadline=None, max_examples=150)
@given(pieces=st.lists(st.sampled_from(PIECES)), language=st.sampled_from(["en", "de"]), listed=st.booleans())
def test_offsets_cut_out_the_name(pipelines, pieces, language, listed):
    text = "".join(pieces) + "\r\nSee 😀 ACME."
    glossary = Glossary([("Acme", []), ("Globex", [])]) if listed else None
    mentions = mentions_in(plain(text, language), pipelines, glossary)
    assert mentions
    assert all(first.char_end <= second.char_start for first, second in pairwise(mentions))
    for mention in mentions:
        written = text[mention.char_start : mention.char_end]
        assert written == written.strip()
        assert "\n" not in written
        assert mention.method == "abbreviation" or written.lower().startswith(mention.label.lower()[:3])


@settings(deadline=None, max_examples=300)
@given(pieces=st.lists(st.sampled_from(PIECES + MARKUP)))
def test_links_stay_on_their_words(pieces):
    sections = wiki("".join(pieces) + "\r\n\r\nSee [[Acme]].").sections
    assert sections[-1].links
    for section in sections:
        assert all(section.text.startswith(link.target, link.char_start) for link in section.links)


def test_a_glossary_can_add_to_the_found_concepts(pipelines):
    document, glossary = plain("We moved Orbit to the hub."), Glossary([("Control Hub", ["hub"])])
    found = find_mentions(
        document, glossary=glossary, load_pipeline=lambda: pipelines.load("en"), adds_found=True
    )
    assert labels(found) == ["Orbit", "Control Hub"]


def test_a_long_sentence_in_capitals_after_a_name_is_read(pipelines):
    document = plain(f'Norvik "SAYS" {"THE GOODS COME WITHOUT PROMISES " * 20}at all.')
    found = find_mentions(document, glossary=None, load_pipeline=lambda: pipelines.load("en"))
    assert labels(found)[0].startswith("Norvik")
