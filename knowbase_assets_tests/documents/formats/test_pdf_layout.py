import io
import textwrap
from pathlib import Path

import pytest
import reportlab
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph, Table

BODY = ("Helvetica", 10)
OPENING = (
    "The harbour had a long and busy winter, and the cranes were seldom still. Several rumours went round "
    "the quays in those months. Nobody at the port believes that"
)
CLOSING = (
    "Acme bought Globex. The pilots kept to their usual hours, and the ferries left on time for the islands. "
    "In the spring the dredging of the outer basin began at last."
)
STORY = f"{OPENING} {CLOSING}"


def column(text, x=60, y=700, *, width=46, font=BODY):
    return [(x, y - 1.2 * font[1] * row, line, font) for row, line in enumerate(textwrap.wrap(text, width))]


def table(y, x=60):
    rows = [("Firm", "Berth", "Calls"), ("Initech", "North quay", "12"), ("Hooli", "South quay", "7")]
    return [(x + 80 * at, y - 14 * row, cell, BODY) for row in range(3) for at, cell in enumerate(rows[row])]


def pdf(*pages, is_sideways=False):
    buffer = io.BytesIO()
    canvas = Canvas(buffer)
    for lines in pages:
        if is_sideways:
            canvas.transform(0, 0.7, -0.7, 0, 590, 0)
        for x, y, text, font in lines:
            canvas.setFont(*font)
            canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


STORED_ORDERS = {
    "by column": list,
    "backwards": lambda lines: lines[::-1],
    "by row": lambda lines: sorted(lines, key=lambda line: (-line[1], line[0])),
    "right first": lambda lines: sorted(lines, key=lambda line: -line[0]),
}


@pytest.mark.parametrize("stored", STORED_ORDERS.values(), ids=STORED_ORDERS)
@pytest.mark.parametrize("count", [2, 3])
def test_columns_under_a_title(read, stored, count):
    title = "A long winter in the harbour, and what came of it"
    words = textwrap.wrap(f"{STORY} {STORY}", 30)
    height = -(-len(words) // count)
    lines = [
        (60 + 165 * (at // height), 700 - 12 * (at % height), text, BODY) for at, text in enumerate(words)
    ]
    (section,) = read("a.pdf", pdf(stored([(60, 740, title, ("Helvetica-Bold", 18)), *lines]))).sections
    assert (section.path, section.text.replace("\n", " ")) == ([title], f"{STORY} {STORY}")


def test_a_page_set_sideways(prose):
    assert prose("a.pdf", pdf(column(CLOSING, 320) + column(OPENING), is_sideways=True)) == STORY


QUOTE = "Initech sued Hooli"
CAPTION = "Figure 3. Calls at the port by month."
INTERRUPTIONS = {
    "caption": (column(CAPTION, y=620), f"\n{CAPTION}"),
    "unlabelled caption": (column("The outer basin.", y=620, font=("Helvetica", 9)), "\nThe outer basin."),
    "table": (table(630), ""),
    "large quote": (column(QUOTE, 80, 620, font=("Helvetica-Bold", 16)), f"\n“{QUOTE}”"),
    "italic quote": (column(QUOTE, y=620, font=("Helvetica-Oblique", 10)), f"\n“{QUOTE}”"),
    "quote in body type": (column(f"“{QUOTE}”", y=620), f"\n“{QUOTE}”"),
    "quote in lower case": (column("a hard year", y=620, font=("Helvetica-Oblique", 10)), "\n“a hard year”"),
    "quote with a number": (column("40 ships came", y=620, font=("Times-Bold", 16)), "\n“40 ships came”"),
    "caption in body type": (column("The outer basin", y=620), "\n“The outer basin”"),
    "inset quote": (column(QUOTE, 110, 620), f"\n“{QUOTE}”"),
}


@pytest.mark.parametrize(("between", "after"), INTERRUPTIONS.values(), ids=INTERRUPTIONS)
@pytest.mark.parametrize("place", ["same column", "next column", "next page"])
def test_a_sentence_is_rejoined(prose, between, after, place):
    rest = between + column(CLOSING, y=570)
    pages = {
        "same column": [column(OPENING) + rest],
        "next column": [column(OPENING, y=600) + [(x + 260, *others) for x, *others in rest]],
        "next page": [column(OPENING), rest],
    }
    assert prose("a.pdf", pdf(*pages[place])) == STORY + after


def test_columns_go_on_below_a_quote_set_across_them(prose):
    quote = column(QUOTE, 200, 620, font=("Helvetica", 20))
    left, right = (column(OPENING, x) + column(CLOSING, x, 570) for x in (60, 320))
    assert prose("a.pdf", pdf(left + right + quote)).count(STORY) == 2


def test_columns_flow_round_a_quote(prose):
    quote = column("Initech sued Hooli", 225, 640, width=12, font=("Helvetica", 18))
    lines = []
    for wide_at, narrow_at in ((60, 60), (300, 370)):
        lines += column(OPENING, wide_at) + column(OPENING.lower(), narrow_at, 652, width=28)
        lines += column(CLOSING, wide_at, 580)
    assert prose("a.pdf", pdf(lines + quote)).count(f"{OPENING} {OPENING.lower()} {CLOSING}") == 2


def test_a_sentence_goes_on_past_a_table_as_wide_as_the_page(prose):
    rows = [(x + 2 * (x - 60), y, text, font) for x, y, text, font in table(700)]
    first = column(STORY, y=200) + column(OPENING, 320, 200)
    second = column("Table 1: Calls", y=720) + rows + column(CLOSING, y=630) + column(STORY, 320, 630)
    assert prose("a.pdf", pdf(first, second)).replace("\n", " ") == " ".join([STORY] * 3)


def test_a_sentence_whose_rest_is_in_doubt_gets_a_gap(prose):
    quote = column("Initech sued Hooli.", 110, 630)
    text = prose("a.pdf", pdf(column(OPENING) + quote + column(CLOSING, y=600)))
    assert text == f"{OPENING} […] {CLOSING}\n“Initech sued Hooli.”"


def test_columns_end_above_a_heading_set_across_them(read):
    heading = column("What the pilots had to say about it all", y=620, font=("Helvetica", 20))
    upper, lower = (column(OPENING, 60, y) + column(CLOSING, 320, y) for y in (700, 570))
    assert [section.text for section in read("a.pdf", pdf(upper + heading + lower)).sections] == [
        STORY,
        STORY,
    ]


def test_columns_go_on_over_the_page_past_heads_and_footnotes(prose):
    head = [(60, 800, "Port review", BODY), (480, 800, "Winter", BODY)]
    note = column("Counted by the pilots.", 320, 90, font=("Helvetica", 7))
    first = head + column(STORY, y=200) + column(OPENING, 320, 200) + note + [(290, 40, "1", BODY)]
    second = head + column(CLOSING) + [(290, 40, "2", BODY)]
    assert prose("a.pdf", pdf(first, second)).endswith(f"{STORY}\nCounted by the pilots.")


def test_code_in_a_sentence_leaves_a_gap(prose):
    code = column("berth --all", y=630, font=("Courier", 10))
    assert prose("a.pdf", pdf(column(OPENING) + code + column(CLOSING, y=600))) == f"{OPENING} […] {CLOSING}"


def test_a_table_of_sentences_is_not_read_as_columns(prose):
    claim, verdict = (
        "Initech bought Hooli in the last week of the year.",
        "This was shown to be false in court.",
    )
    cells = [column(claim, 60, y, width=28) + column(verdict, 260, y, width=24) for y in (560, 528, 496)]
    assert prose("a.pdf", pdf(column(STORY, width=90) + [line for row in cells for line in row])) == STORY


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_justified_columns_with_narrow_gutters_lose_no_word(prose, count):
    buffer = io.BytesIO()
    width = 500 / count
    frames = [Frame(50 + width * at, 400, width, 350, leftPadding=5, rightPadding=5) for at in range(count)]
    style = ParagraphStyle("body", fontName="Times-Roman", alignment=4, spaceAfter=4)
    cells = Table([["Firm", "Calls"], ["Initech", "12"], ["Hooli", "7"]], spaceAfter=6)
    story = [Paragraph(STORY, style) for _ in range(12)]
    story[5:6] = [Paragraph(OPENING, style), cells, Paragraph(CLOSING, style)]
    BaseDocTemplate(buffer, pageTemplates=[PageTemplate(frames=frames)]).build(story)
    assert prose("a.pdf", buffer.getvalue()).replace("\n", " ") == " ".join([STORY] * 12)


def test_a_wide_space_after_a_sentence_makes_no_table(prose):
    first, second = "The harbour had a long and busy winter.", "Acme bought Globex in the spring."
    assert prose("a.pdf", pdf(column(first) + column(second, 262))) == f"{first} {second}"


def test_a_caption_needs_no_space_around_it(prose):
    caption = column(CAPTION, y=652, font=("Helvetica", 9))
    assert prose("a.pdf", pdf(column(OPENING) + caption + column(CLOSING, y=640))) == f"{STORY}\n{CAPTION}"


def test_the_last_line_of_a_paragraph_may_head_a_page(prose):
    second = column("Acme bought Globex.") + column(STORY, y=680)
    assert prose("a.pdf", pdf(column(OPENING), second)) == f"{OPENING} Acme bought Globex.\n{STORY}"


def test_a_heading_after_a_paragraph_without_a_full_stop_stays_a_heading(read):
    first = column("The cranes are listed at the port office. See port.example/cranes")
    heading = column("Pilots", y=660, font=("Helvetica-Bold", 14))
    sections = read(
        "a.pdf", pdf(first + heading + column(CLOSING, y=640) + column(STORY, y=580, width=90))
    ).sections
    assert [section.path for section in sections] == [[], ["Pilots"]]


def test_a_short_paragraph_is_no_caption(prose):
    lines = column(OPENING) + column("Initech sued Hooli.", y=644) + column(CLOSING, y=624)
    assert "“" not in prose("a.pdf", pdf(lines))


def test_a_large_initial_joins_its_word(prose):
    lines = [(60, 676, "T", ("Helvetica", 42)), *column(STORY[1:], 88)]
    assert prose("a.pdf", pdf(lines)) == STORY


@pytest.mark.parametrize("stored", ["before", "after", "last"])
def test_accents_join_the_letters_that_they_stand_on(prose, stored):
    text, accents = "Francois Lind met Asa Borjesson in Orleans.", {4: "¸", 18: "˚", 23: "¨", 38: "´"}
    letters = [(60 + stringWidth(text[:at], *BODY), 700, letter, BODY) for at, letter in enumerate(text)]
    for at, accent in reversed(accents.items()):
        x = letters[at][0] + (stringWidth(text[at], *BODY) - 3.3) / 2
        place = {"before": at, "after": at + 1, "last": len(letters)}[stored]
        letters.insert(place, (x, 702 if text[at].isupper() else 700, accent, ("Vera", 7)))
    assert prose("a.pdf", pdf(letters)) == "François Lind met Åsa Börjesson in Orléans."


def test_an_accent_beside_letters_stays(prose):
    assert (
        prose("a.pdf", pdf(column("Acme runs `make` in ~user and x^y.")))
        == "Acme runs `make` in ~user and x^y."
    )


def test_an_unknown_glyph_leaves_a_gap(prose):
    lines = column("Acme re\ue001ned the oil.", font=("Vera", 10))
    assert prose("a.pdf", pdf(lines)) == "Acme re[…]ned the oil."


@pytest.fixture(autouse=True, scope="module")
def embedded_font():
    registerFont(TTFont("Vera", Path(reportlab.__file__).parent / "fonts/Vera.ttf"))


def test_raised_note_numbers_are_left_out(prose):
    number = ("Helvetica", 9)
    lines = [
        (60, 700, "Acme bought Globex", BODY),
        (150.6, 704, "1", number),
        (155.6, 700, ". It grew.", BODY),
    ]
    note = [(60, 104, "1", number), (65, 100, "In May.", number)]
    assert prose("a.pdf", pdf(lines + note)) == "Acme bought Globex. It grew.\nIn May."


@pytest.mark.parametrize(
    ("before", "typed", "is_read"),
    [
        ("It was a good year.", "Initech bought Hooli.", True),
        ("The program prints:", "Initech bought Hooli.", False),
        ("It was a good year.", "Owner = Hooli.", False),
        ("It was a good year.", "Loading all files", False),
    ],
)
def test_a_sentence_in_a_typewriters_font_is_read_unless_it_is_a_sample(prose, before, typed, is_read):
    page = column(STORY, width=90) + column(before, y=500) + column(typed, y=470, font=("Courier", 10))
    assert (typed in prose("a.pdf", pdf(page))) == is_read
