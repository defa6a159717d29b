"""Characters that would change a value: symbols, raised and lowered type, and the numbers of lines."""

import re
import textwrap

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from knowbase_assets_tests.documents.formats.raw_pdf import raw_pdf, shown


@pytest.mark.parametrize(("font", "codes_from"), [("Symbol", 0), ("Codes", 0), ("Codes", 0xF000)])
@pytest.mark.parametrize(
    ("code", "symbol"), [("m", "µ"), ("b", "β"), ("\xb3", "≥"), ("\xb4", "×"), ("\xb1", "±")]
)
def test_the_symbol_font(prose, font, codes_from, code, symbol):
    content = (
        f"BT /Body 10 Tf 60 700 Td (It has 5 ) Tj /{font} 10 Tf ({code}) Tj /Body 10 Tf (g of it.) Tj ET"
    )
    assert prose("a.pdf", raw_pdf(content, codes_from=codes_from)) == f"It has 5 {symbol}g of it."


@pytest.mark.parametrize(
    ("codes_from", "code", "sign"), [(0, "m", "µ"), (0xF000, "m", "µ"), (0xF000, "n", "[…]")]
)
def test_the_font_that_libreoffice_puts_in_place_of_symbol(prose, codes_from, code, sign):
    content = f"BT /Body 10 Tf 60 700 Td (It has 5 ) Tj /Open 10 Tf ({code}) Tj /Body 10 Tf (g of it.) Tj ET"
    assert prose("a.pdf", raw_pdf(content, codes_from=codes_from)) == f"It has 5 {sign}g of it."


def test_a_letter_in_a_font_of_signs_is_a_gap(prose):
    content = "BT /Body 10 Tf 60 700 Td (It has 5 ) Tj /Pi 10 Tf (m) Tj /Body 10 Tf (g of it.) Tj ET"
    assert prose("a.pdf", raw_pdf(content)) == "It has 5 […]g of it."


def scripted(text, *, y=700, are_scripts_last=False):
    """^{…} is raised, and _{…} lowered."""
    x, body, scripts = 60, [], []
    for shift, script, plain in re.findall(r"([\^_])\{(.*?)\}|([^\^_]+)", text):
        size, rise = {"": (10, 0), "^": (6.5, 3.8), "_": (6.5, -2)}[shift]
        (scripts if shift and are_scripts_last else body).append(shown(script or plain, x, y + rise, size))
        x += stringWidth(script or plain, "Helvetica", size)
    return "".join([*body, shown("It grew.", y=y - 40), *scripts])


@pytest.mark.parametrize("are_scripts_last", [False, True])
@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("Acme keeps 10^{6} files.", "Acme keeps 10⁶ files."),
        ("Acme allows 3 × 10^{-12}.", "Acme allows 3 × 10⁻¹²."),
        ("Acme rents 40 m^{2} of land.", "Acme rents 40 m² of land."),
        ("Acme keeps 2^{n} files.", "Acme keeps 2[…] files."),
        ("Acme began in 1931^{7}. It fell.", "Acme began in 1931. It fell."),
        ("Acme began in 1931.^{7} It fell.", "Acme began in 1931. It fell."),
        ("Acme began in 1931 ^{7} with Hooli.", "Acme began in 1931 with Hooli."),
        ("Acme bought Globex^{2,5–7} in May.", "Acme bought Globex in May."),
        ("Acme bought Globex^{b} and Hooli^{†}.", "Acme bought Globex and Hooli."),
        ("Acme bought Globex^{[12]} in May.", "Acme bought Globex in May."),
        ("Acme employs 250^{4} people.", "Acme employs 250[…] people."),
        ("Acme came 21^{st} in the XIX^{e} race.", "Acme came 21st in the XIXe race."),
        ("Acme sells H_{2}O and CO_{2}.", "Acme sells H2O and CO2."),
        ("Acme counts 101_{2} ships.", "Acme counts 101₂ ships."),
        ("Acme dates it by ^{14}C alone.", "Acme dates it by ¹⁴C alone."),
    ],
)
def test_raised_and_lowered_type(prose, written, text, are_scripts_last):
    assert (
        prose("a.pdf", raw_pdf(scripted(written, are_scripts_last=are_scripts_last))) == f"{text}\nIt grew."
    )


@pytest.mark.parametrize("note", ["^{4}In May.", "4 In May."])
@pytest.mark.parametrize(("number", "text"), [("250", "250"), ("10", "10[…]")])
def test_a_note_on_the_page_shows_what_a_raised_number_may_be(prose, note, number, text):
    foot = scripted(note, y=100) if "^" in note else shown(note, y=100, size=8)
    content = scripted(f"Acme employs {number}^{{4}} people.") + foot
    assert prose("a.pdf", raw_pdf(content)).startswith(f"Acme employs {text} people.")


STORY = (
    "The harbour had a long and busy winter, and the cranes were seldom still. In the spring Acme bought "
    "14 ferries from Globex, which had no more use for them. The pilots kept to their usual hours, and the "
    "boats left on time for the islands. In the summer the dredging of the outer basin began at last, and "
    "it went on until the first frost of the autumn had come to the quays and to the town behind them."
)


@pytest.mark.parametrize("x", [25, 44, 300])
@pytest.mark.parametrize("every", [1, 5, 10])
@pytest.mark.parametrize("are_numbers_last", [False, True])
def test_line_numbers_are_left_out(read, x, every, are_numbers_last):
    lines, numbers = [], []
    for number, line in enumerate(textwrap.wrap(STORY, 44), start=13):
        lines.append(shown(line, y=900 - 12 * number))
        if number % every == 0:
            (numbers if are_numbers_last else lines).append(shown(number, x, 900 - 12 * number, 8))
    document = read("a.pdf", raw_pdf("".join(lines + numbers)))
    assert document.sections[0].text == STORY
    assert list(document.left_out) == ["line numbers"]


def test_line_numbers_under_a_wide_title_and_on_a_last_page_of_one_line(prose):
    lines = [
        shown(number, 30, 712 - 12 * number) + shown(line, y=712 - 12 * number)
        for number, line in enumerate(textwrap.wrap(STORY, 70), start=1)
    ]
    title = shown("The winter and the spring", 25, 750, 16)
    assert prose("a.pdf", raw_pdf(title + "".join(lines[:-1]), lines[-1])) == STORY


def test_the_numbered_rows_of_a_table_stay_a_table(read):
    prose = [shown(line, y=700 - 12 * at) for at, line in enumerate(textwrap.wrap(STORY, 80))]
    rows = [
        shown(at, 60, 600 - 12 * at)
        + shown("Initech sued Hooli.", 120, 600 - 12 * at)
        + shown("No", 300, 600 - 12 * at)
        for at in (1, 2, 3)
    ]
    assert read("a.pdf", raw_pdf("".join(prose + rows))).sections[0].text == STORY


@pytest.mark.parametrize(("mark", "note"), [("^{4}", "Hooli says so."), ("", "4 Hooli says so.")])
def test_the_number_of_a_footnote_is_left_out_if_a_mark_refers_to_it(prose, mark, note):
    content = scripted(f"Acme bought Globex{mark} in the spring.") + shown("4 Hooli says so.", y=100, size=8)
    assert prose("a.pdf", raw_pdf(content)) == f"Acme bought Globex in the spring.\nIt grew.\n{note}"
