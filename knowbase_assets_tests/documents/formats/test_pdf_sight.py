"""Only what a reader sees on the page is read."""

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from knowbase_assets.documents.formats.coverage import Coverage
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets_tests.documents.formats.raw_pdf import picture, raw_pdf, shown

SOUND, OTHER = "Acme bought Globex.", "Initech sued Hooli."
FIRST, SECOND = shown(SOUND), shown(OTHER, y=660)
WIDTH = stringWidth(OTHER, "Helvetica", 10)
RULE = f"60 663 m {60 + WIDTH} 663 l S"
STRIKE_OUT = (
    f"/Annots [<< /Subtype /StrikeOut /C [1 0 0] /Rect [60 658 {60 + WIDTH} 669] "
    f"/QuadPoints [60 669 {60 + WIDTH} 669 60 658 {60 + WIDTH} 658] >>]"
)

HIDDEN = {
    "layer": (f"/OC /Off BDC {SECOND} EMC", {}),
    "layer within one that is on": (f"/OC /On BDC /OC /Off BDC {SECOND} EMC EMC", {}),
    "membership": (f"/OC /Both BDC {SECOND} EMC", {}),
    "visibility expression": (f"/OC /NotOn BDC {SECOND} EMC", {}),
    "form in a layer": ("/Form Do", {"form": SECOND, "form_entries": "/OC 4 0 R"}),
    "layer around a form": ("/OC /Off BDC /Form Do EMC", {"form": SECOND}),
    "layer in the place of other text": (f"/OC /Off BDC {shown(OTHER)} EMC", {}),
    "layer over a picture": (f"{picture(0, 600, 595, 80)} /OC /Off BDC {SECOND} EMC", {}),
    "crop box": (SECOND, {"page_entries": "/CropBox [0 680 595 842]"}),
    "crop box of a turned page": (SECOND, {"page_entries": "/CropBox [20 680 595 842] /Rotate 90"}),
    "off the page": (shown(OTHER, x=700), {}),
    "clip": (f"q 0 0 595 100 re W n {SECOND} Q", {}),
    "edge of a form": ("/Form Do", {"form": shown(OTHER, y=20)}),
    "unpainted": (f"q 3 Tr {SECOND} Q", {}),
    "transparent": (f"q /Clear gs {SECOND} Q", {}),
    "white": (f"q 1 g {SECOND} Q", {}),
    "black on black": (f"50 650 200 25 re f {SECOND}", {}),
    "under a box": (f"{SECOND} q 1 g 50 650 200 25 re f Q", {}),
    "under a picture": (f"{SECOND} {picture(50, 650, 200, 25)}", {}),
    "tiny": (shown(OTHER, y=660, size=0.5), {}),
}


@pytest.mark.parametrize(("content", "options"), HIDDEN.values(), ids=HIDDEN)
def test_hidden_text_is_left_out(read, content, options):
    document = read("a.pdf", raw_pdf(f"{content} {FIRST}", **options))
    assert [section.text for section in document.sections] == [SOUND]
    assert document.left_out == {"hidden text": len(OTHER.replace(" ", ""))}


STRUCK = {
    "line": (RULE, {}),
    "hairline": (f"0 w {RULE}", {}),
    "thick red line": (f"2 w 1 0 0 RG {RULE}", {}),
    "rectangle": (f"60 662.5 {WIDTH} 0.5 re f", {}),
    "two lines": ("0.5 w 60 662 m 150 662 l 60 664 m 150 664 l S", {}),
    "slanted line": ("58 662 m 150 664 l S", {}),
    "line in a form": ("/Form Do", {"form": RULE}),
    "annotation": ("", {"page_entries": STRIKE_OUT}),
    "pale annotation": ("", {"page_entries": STRIKE_OUT.replace("[1 0 0]", "[1 1 0] /CA 0.2")}),
    "annotation with only a frame": ("", {"page_entries": STRIKE_OUT.replace("QuadPoints", "Other")}),
}


@pytest.mark.parametrize(("content", "options"), STRUCK.values(), ids=STRUCK)
def test_struck_text_is_left_out(read, content, options):
    document = read("a.pdf", raw_pdf(f"{FIRST} {SECOND} {content}", **options))
    assert [section.text for section in document.sections] == [SOUND]
    assert list(document.left_out) == ["struck text"]


SEEN = {
    "layer that is on": (f"/OC /On BDC {SECOND} EMC", {}),
    "membership": (f"/OC /Either BDC {SECOND} EMC", {}),
    "form": ("/Form Do", {"form": SECOND, "form_entries": "/OC 3 0 R"}),
    "turned page": (SECOND, {"page_entries": "/CropBox [30 500 400 800] /Rotate 270"}),
    "white on black": (f"50 650 200 25 re f 1 g {SECOND}", {}),
    "pale": (f"0.8 g {SECOND}", {}),
    "outlined": (f"1 Tr {SECOND}", {}),
    "printed twice": (f"1 g {SECOND} 0 g {SECOND}", {}),
    "on a picture": (f"{picture(0, 600, 595, 80)} {SECOND}", {}),
    "underline": (f"{SECOND} 60 659 m 150 659 l S", {}),
    "box with rules": (f"{SECOND} 58 657.5 100 11 re 80 657.5 m 80 668 l S", {}),
    "highlight": (f"1 1 0 rg 58 658 100 10 re f 0 g {SECOND}", {}),
    "ruled paper": (f"0.85 G 0 663 m 595 663 l S {SECOND}", {}),
    "line in a layer that is off": (f"{SECOND} /OC /Off BDC {RULE} EMC", {}),
    "outlined watermark": (f"q 1 Tr 0.8 0.6 -0.6 0.8 90 640 cm {shown('EEE', 0, 0, 40)} Q {SECOND}", {}),
    "hidden annotation": (SECOND, {"page_entries": STRIKE_OUT.replace("/C ", "/F 2 /C ")}),
    "underline annotation": (SECOND, {"page_entries": STRIKE_OUT.replace("StrikeOut", "Underline")}),
    "highlight annotation": (SECOND, {"page_entries": STRIKE_OUT.replace("StrikeOut", "Highlight")}),
}


@pytest.mark.parametrize(("content", "options"), SEEN.values(), ids=SEEN)
def test_text_that_is_seen_is_read(prose, content, options):
    assert prose("a.pdf", raw_pdf(f"{FIRST} {content}", **options)) == f"{SOUND}\n{OTHER}"


def test_thin_letters_are_seen_wherever_they_fall_on_the_pixels(read):
    lines = [shown("L i T j r l 1.", 60 + at / 7, 800 - 14.3 * at, 5 + at / 8) for at in range(50)]
    assert "hidden text" not in read("a.pdf", raw_pdf("0.6 g " + "".join(lines))).left_out


def test_a_page_that_is_cropped_to_nothing_has_no_text(read):
    with pytest.raises(KnowbaseError, match="holds no text"):
        read("a.pdf", raw_pdf(FIRST, page_entries="/CropBox [700 900 800 1000]"))


@pytest.mark.parametrize(
    "way", ["{x} 703 {width} 0.6 re f", "1 g {x} 697 {width} 12 re f"], ids=["struck", "covered"]
)
@pytest.mark.parametrize(
    ("before", "unseen", "after", "text"),
    [
        ("Acme has ", "never", " bought Globex.", "Acme has […] bought Globex."),
        ("Acme grew in 20", "19", "20.", "Acme grew in 20[…]20."),
        ("", "Nobody says", " Acme grew.", "[…] Acme grew."),
        ("Acme grew. ", OTHER, " Globex fell.", "Acme grew. Globex fell."),
    ],
)
def test_unseen_words_leave_a_gap_in_their_sentence(prose, way, before, unseen, after, text):
    mark = way.format(x=60 + stringWidth(before, "Helvetica", 10), width=stringWidth(unseen, "Helvetica", 10))
    assert prose("a.pdf", raw_pdf(f"{shown(before + unseen + after)} {mark}")) == text


def test_a_sentence_struck_over_a_line_end_leaves_its_neighbours_whole(prose):
    lines = shown("Acme grew. Initech sued Hoo-") + shown("li in the spring. Globex fell.", y=688)
    assert prose("a.pdf", raw_pdf(f"{lines} 113 703 m 195 703 l 60 691 m 127 691 l S")).split() == (
        ["Acme", "grew.", "Globex", "fell."]
    )


def test_a_word_set_over_a_covered_one_takes_its_place(prose):
    content = f"{shown('Acme bought Globex in May.')} 1 g 120 697 34 12 re f 0 g {shown('Initech', x=121)}"
    assert prose("a.pdf", raw_pdf(content)) == "Acme bought Initech in May."


def test_a_cropped_line_leaves_a_gap_in_the_sentence_that_it_went_on_with(prose):
    first = shown("The firm was glad when Acme bought") + shown("nothing at all, and nor did", y=688)
    second = shown("Globex. It fell.", y=800)
    text = prose("a.pdf", raw_pdf(first, second, page_entries="/CropBox [0 697 595 842]"))
    assert "Acme bought […]" in text


SCAN = picture(0, 0, 595, 842)


@pytest.mark.parametrize("content", [f"{SCAN} 3 Tr {FIRST}", f"{SCAN} /Clear gs {FIRST}", f"{FIRST} {SCAN}"])
def test_the_recognized_text_of_a_scan_is_read(read, content):
    document = read("a.pdf", raw_pdf(content))
    assert ([section.text for section in document.sections], document.skipped_pages) == ([SOUND], [])


UNREAD = {
    "scan": SCAN,
    "strips": " ".join(picture(0, 42 * at, 595, 42) for at in range(20)),
    "stamped scan": f"{SCAN} {shown('Copy 0042', y=400, size=7)}",
    "scan with a sentence at its foot": f"{SCAN} {shown('Made with Copyist. Do not lend.', y=20, size=7)}",
    "two lines": picture(60, 700, 450, 30),
    "outlines": "60 700 m " + "61 701 l 60 700 l " * 300 + "f",
}
OPEN = shown("The winter was long. In the spring of that year, Acme bought", y=100)


@pytest.mark.parametrize("middle", UNREAD.values(), ids=UNREAD)
def test_no_sentence_runs_across_a_scanned_page(read, middle):
    document = read("a.pdf", raw_pdf(OPEN, middle, shown("Globex. It grew.")))
    paragraphs = document.sections[0].text.split("\n")
    assert paragraphs[0].endswith("Acme bought […]")
    assert paragraphs[-1] == "[…] Globex. It grew."
    coverage = Coverage.of(document)
    assert coverage.needs_warning
    assert coverage.describe().startswith("skipped page 2, which is a picture")


def test_a_sentence_that_is_open_before_a_last_scanned_page_lacks_its_end(prose):
    assert prose("a.pdf", raw_pdf(OPEN, SCAN)).endswith("Acme bought […]")


def test_a_cover_and_letter_paper_are_no_scans(read):
    assert read("a.pdf", raw_pdf(SCAN + shown("Ferries", size=30), OPEN)).skipped_pages == []
    assert read("a.pdf", raw_pdf(SCAN + OPEN + FIRST, SCAN + shown("Globex."))).skipped_pages == []


def test_whole_sentences_beside_a_scanned_page_stay_whole(read):
    document = read("a.pdf", raw_pdf(SCAN, FIRST, SCAN, SECOND))
    assert (document.sections[0].text, document.skipped_pages) == (f"{SOUND}\n{OTHER}", [1, 3])


@pytest.mark.parametrize("middle", ["", picture(60, 780, 40, 40)], ids=["blank", "logo"])
def test_a_sentence_runs_across_an_empty_page(read, middle):
    document = read("a.pdf", raw_pdf(OPEN, middle, shown("Globex.")))
    assert document.sections[0].text.endswith("Acme bought Globex.")
    assert not Coverage.of(document).needs_warning


@pytest.mark.parametrize(("grey", "text"), [(0.8, "It grew."), (0, "Acme bought Globex.\nIt grew.")])
def test_a_pale_line_strikes_only_pale_text(prose, grey, text):
    crossed = f"q {grey} g {shown('Acme bought Globex.')} 0.85 G 0.5 w 55 703 m 170 703 l S Q "
    assert prose("a.pdf", raw_pdf(crossed + shown("It grew.", y=660))) == text


@pytest.mark.parametrize(("scale", "skipped"), [(1, [2]), (0.05, [])])
def test_a_picture_in_a_form_has_the_size_that_the_page_gives_it(read, scale, skipped):
    pages = shown("It grew."), f"{scale} 0 0 {scale} 0 0 cm /Form Do", shown("It fell.", y=600)
    assert read("a.pdf", raw_pdf(*pages, form=picture(0, 100, 595, 742))).skipped_pages == skipped
