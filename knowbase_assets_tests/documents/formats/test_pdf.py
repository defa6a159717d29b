import io

import pytest
from reportlab.pdfgen.canvas import Canvas

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets_tests.documents.formats.raw_pdf import raw_pdf, shown

BODY, HEADING, CODE, SMALL = ("Helvetica", 10), ("Helvetica-Bold", 16), ("Courier", 10), ("Helvetica", 7)


def pdf(*pages, head=None, **options):
    """A line is its text, or its font and text. A tab starts a column."""
    buffer = io.BytesIO()
    canvas = Canvas(buffer, **options)
    for number, lines in enumerate(pages, start=1):
        if head:
            canvas.setFont(*BODY)
            canvas.drawString(70, 800, head)
            canvas.drawString(290, 40, str(number))
        for row, line in enumerate(lines):
            font, text = (BODY, line) if isinstance(line, str) else line
            canvas.setFont(*font)
            for column, cell in enumerate(text.split("\t")):
                canvas.drawString(70 + 150 * column, 750 - 12 * row, cell)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def test_a_sentence_goes_on_over_the_page_past_running_heads_and_footnotes(read):
    first = [(HEADING, "Ports"), "", "The harbour is busy. It is not true that", "", (SMALL, "A footnote.")]
    (section,) = read("a.pdf", pdf(first, ["Acme uses Globex."], [], ["The end."], head="Report")).sections
    assert section.path == ["Ports"]
    assert section.text == "The harbour is busy. It is not true that Acme uses Globex.\nA footnote.\nThe end."
    assert [section.page_at(section.text.index(word)) for word in ("harbour", "Acme", "end")] == [1, 2, 4]


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["Acme acquired Globex", "Systems last year."], "Acme acquired Globex Systems last year."),
        (["Acme devel-", "ops cranes."], "Acme develops cranes."),
        (["A well-known firm is well-", "known."], "A well-known firm is well-known."),
        (["Acme makes hard-", "and software."], "Acme makes hard- and software."),
        (["Acme makes MS-", "DOS."], "Acme makes MS-DOS."),
        (["Acme makes cranes.", "", (SMALL, "2In May.")], "Acme makes cranes.\nIn May."),
        (["One paragraph.", "", "Another one."], "One paragraph.\nAnother one."),
        (["It has these parts:", "• Acme", "• Globex"], "It has these parts:\nAcme\nGlobex"),
        (["Some text.", "", (CODE, "a uses b"), "", "More text."], "Some text.\nMore text."),
        (["Some text.", "", "Acme Ltd\tuses\tGlobex", "", "More text."], "Some text.\nMore text."),
    ],
)
def test_prose(prose, lines, text):
    assert prose("a.pdf", pdf(lines)) == text


def test_pages_that_begin_and_end_alike_keep_their_text(prose):
    pages = [[f"Acme sold Globex {number}.", f"The {word} page."] for number, word in enumerate("abcd")]
    assert prose("a.pdf", pdf(*pages)).count("Acme sold Globex") == 4


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(["Text."], encrypt="secret"), "encrypted"),
        (pdf([]), "OCR"),
        (pdf(["Text."])[:600], "cut off"),
        (pdf(*[[]] * 2001), "too large"),
    ],
    ids=["encrypted", "scanned", "cut off", "long"],
)
def test_refusals(read, content, cause):
    with pytest.raises(KnowbaseError, match=rf"a\.pdf: .*{cause}"):
        read("a.pdf", content)


def test_items_are_marked_and_code_below_a_lead_in_leaves_a_gap(read):
    lines = [
        "It has these parts:",
        "• Acme",
        "• Globex",
        "",
        "Never run:",
        "",
        (CODE, "X = 1"),
        "",
        "More text.",
    ]
    (section,) = read("a.pdf", pdf(lines)).sections
    assert section.text == "It has these parts:\nAcme\nGlobex\nNever run:\n[…]\nMore text."
    assert [(item.char_start, item.depth) for item in section.items] == [(20, 1), (25, 1)]


@pytest.mark.parametrize(
    ("pages", "lines", "cause"), [(80, 700, "characters by page 72, "), (1, 1100, "characters on page 1, ")]
)
def test_a_dense_file_is_refused_at_the_page_that_passes_a_limit(read, pages, lines, cause):
    content = "".join(shown("Acme grew. " * 9, y=800 - at, size=1) for at in range(lines))
    with pytest.raises(KnowbaseError, match=cause):
        read("a.pdf", raw_pdf(*[content] * pages))
