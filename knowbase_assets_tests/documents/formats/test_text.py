import pytest

CASES = [
    ("Acme acquired Globex\nSystems in the spring.", "Acme acquired Globex Systems in the spring."),
    ("Acme does not\nUse it.\n\nNext one.", "Acme does not Use it.\nNext one."),
    ("Acme sells a well-\nknown tool.", "Acme sells a well-known tool."),
    ("Acme uses Globex\nInitech uses Hooli", "Acme uses Globex\nInitech uses Hooli"),
    ("Overview\nAcme acquired Globex in the spring.", "Overview\nAcme acquired Globex in the spring."),
    ("Parts:\n* Acme uses\n  Globex.\n* Initech too.", "Parts:\nAcme uses Globex.\nInitech too."),
    ("> Acme uses\n> Globex.", "“Acme uses Globex.”"),
    ("Text.\n\n| Acme | uses | Globex |\n\nAcme    uses    Globex\n\n$ acme use globex", "Text."),
    ("Setup .......... 3\n\nText.", "Text."),
    ("Acme acquired Globex", "Acme acquired Globex"),
    ("Acme acquired Globex\n\nInitech uses Hooli", "Acme acquired Globex\nInitech uses Hooli"),
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("source", "text"), CASES)
def test_prose(prose, source, text, line_end):
    assert prose("a.txt", source.replace("\n", line_end)) == text


def test_headings_make_the_path_and_their_list_is_left_out(outline):
    contents = "1. Ports\n1.1. Cranes\n2. Ships\n\n"
    source = contents + "1. Ports\n\n1.1.\xa0Cranes\n\nOne.\n\n2. Ships\n\nTwo.\n\nEnd\n===\nThree."
    assert outline("a.txt", source) == [
        (["1. Ports", "1.1. Cranes"], "One."),
        (["2. Ships"], "Two."),
        (["End"], "Three."),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_encodings(prose, encoding):
    assert prose("a.txt", "Müller’s café.".encode(encoding)) == "Müller’s café."


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("Acme sells hard-\nand software.", "Acme sells hard- and software."),
        ("Acme moved to https://\nacme.example in May.", "Acme moved to https://acme.example in May."),
        ("Acme baut die Linux\n-Version aus, wie\nimmer.", "Acme baut die Linux-Version aus, wie immer."),
        ("Acme grew^[1].\n\n^[1] In May.", "Acme grew.\nIn May."),
        ("It has:\n\n* Acme 2 (was Globex);\n* Hooli.", "It has:\nAcme 2 (was Globex);\nHooli."),
        ("The cranes were built for us by\n\n* Acme.", "The cranes were built for us by\nAcme."),
        ("Nobody says that\nlift(crane);\nAcme uses Globex.", "Nobody says that […] Acme uses Globex."),
    ],
)
def test_wrapping_and_marks_change_no_word(prose, written, text):
    assert prose("a.txt", written) == text
