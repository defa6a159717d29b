import pytest

from knowbase_assets.documents.concepts.glossary import Glossary
from knowbase_assets.documents.languages.lexicon import lexicon_of
from knowbase_assets.documents.model import Match
from knowbase_assets.project.errors import KnowbaseError

INFLECTED = {
    "en": {"service mesh": "service meshes", "API": "APIs", "policy": "Policies", "index": "indices"},
    "fr": {"base de données": "bases de données", "réseau local": "réseaux locaux"},
    "de": {
        "Google": "Googles",
        "Europäische Union": "Europäischen Union",
        "Datensatz": "Datensätzen",
        "Rechenzentrum": "Rechenzentren",
        "Server": "Servern",
    },
    "sv": {"Ericsson": "Ericssons", "EU": "EU:s", "databas": "databaserna", "server": "servrar"},
    "fi": {
        "Helsinki": "Helsingissä",
        "Turku": "Turun",
        "Suomi": "Suomeen",
        "Microsoft": "Microsoftilta",
        "EU": "EU:n",
        "Nokia": "Nokiaa",
        "Virtanen": "Virtasen",
        "tietokanta": "tietokannoissa",
        "palvelin": "palvelimella",
        "laite": "laitteen",
        "asiakas": "asiakkaalle",
        "sovellus": "sovellusta",
        "Punainen Risti": "Punaisen Ristin",
        "Yhdysvallat": "Yhdysvalloissa",
    },
}
# Labels, a text, and what is matched in it; a question mark follows a doubtful match.
MATCHES = [
    (["SAP", "SAP S/4HANA"], "SAP S/4HANA uses SAP.", ["SAP S/4HANA", "SAP"]),
    (["Java"], "JavaScript and Java's tools", ["Java"]),
    (["C", "C++", ".NET"], "C# and C++ and .NET", ["C++", ".NET"]),
    (["Node", "Kafka"], "Node.js is Kafka-based and non-Kafka", []),
    (["Go", "SAP", "IT"], "go and sap it", []),
    (["HTTP"], "HTTPS", []),
    (["Apple"], "APPLE sells no apple", ["APPLE", "apple?"]),
    (["PostgreSQL", "Service Mesh"], "postgresql in a service-mesh", ["postgresql", "service-mesh"]),
    (["service mesh"], "service\nmesh, service - mesh", []),
    (["Café"], "Cafe\u0301 😀", ["Cafe\u0301"]),
    (["York", "Kafka"], "in New York and Kafka Streams", ["York?", "Kafka?"]),
    (["Acme", "Globex"], "Yesterday Acme met President Globex", ["Acme", "Globex"]),
]


def find(glossary, text, language="en"):
    return list(glossary.find(text, lexicon_of(language)))


@pytest.mark.parametrize(
    ("language", "label", "form"),
    [(code, *pair) for code, forms in INFLECTED.items() for pair in forms.items()],
)
def test_inflected_forms(language, label, form):
    glossary = Glossary((other, []) for other in INFLECTED[language])
    assert find(glossary, f"({form})", language) == [Match(1, len(form) + 1, label, "glossary")]


@pytest.mark.parametrize(("labels", "text", "expected"), MATCHES)
def test_matches(labels, text, expected):
    found = find(Glossary((label, []) for label in labels), text)
    assert [text[match.start : match.end] + "?" * (match.confidence < 0.7) for match in found] == expected


def test_the_word_as_written_outranks_an_inflection():
    assert [match.label for match in find(Glossary([("Window", []), ("Windows", [])]), "Windows")] == [
        "Windows"
    ]


def test_an_alias_of_two_concepts_names_neither():
    glossary = Glossary([("Acme Bank", ["AB", "Acme"]), ("Acme Boats", ["AB"]), ("Acme", [])])
    assert [match.label for match in find(glossary, "AB, Acme")] == ["Acme"]
    assert glossary.label_of("AB") is None


@pytest.mark.parametrize(
    "content",
    [
        b"label,aliases\nAcme,A1|Acme Ltd\n",
        "Our terms;\r\n\r\nAliases;Label\r\n A1 | Acme Ltd |;Acme\r\n;\r\n".encode("utf-16"),
    ],
)
def test_reads_what_spreadsheets_save(tmp_path, content):
    (tmp_path / "c.csv").write_bytes(content)
    assert Glossary.read(tmp_path / "c.csv").label_of("Acme Ltd") == "Acme"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("label,aliases\n,A1", "row 2: the label is blank"),
        ("label,aliases\n", "no concepts"),
        ("name\nAcme", "no header"),
    ],
)
def test_refusals(tmp_path, content, cause):
    (tmp_path / "c.csv").write_text(content)
    with pytest.raises(KnowbaseError, match=cause):
        Glossary.read(tmp_path / "c.csv")
