"""Comments, struck text and text that a style hides."""

import pytest

from knowbase_assets.documents.formats import html_styles
from knowbase_assets.project.errors import KnowbaseError

COMMENTS = [
    "~A has B.~",
    "~~A has B.~~",
    "%%A has B.%%",
    "%% A has B.\n\n# Old\n\nC has 5%%",
    "{::comment}A has B.{:/}",
    "{::comment}\nA has B.\n\nC too.\n{:/comment}",
    "{::comment}{::nomarkdown}x{:/} A has B.{:/}",
    "{%- comment -%}\nA has B.\n{%- endcomment -%}",
    "{% if false %}\nA has B.\n{% endif %}",
    "{% # A has 5% of {B}. %}",
    "{{/*\nA has docs/*.md.\n\nC too.\n*/}}",
    "{{!-- A has {{b}}.\nC too. --}}",
    "{#A has B.#}",
    "<%# A has B. %>",
    "<!-- A has B.\n\nC too. -->",
    "{--A has B.--}",
    "{>>A has B.<<}",
    "^[A has [B](b.md).]",
    "<span style={{ display: 'none' }}>A has B.</span>",
]
BLOCK_COMMENTS = [
    "[//]: # (A has B (or C).)",
    "[note]: <> (A has B.  \nC too.)  ",
    '[//]: # "A has "B"."',
    "[comment]: A has B.",
    "\n% A has B.\n% C too.",
    "::: {.hidden}\nA has B.\n:::",
    "\n<s>\n\nA has B.\n\n</s>\n",
]


@pytest.mark.parametrize("name", ["a.md", "a.mdx"])
@pytest.mark.parametrize("comment", COMMENTS)
def test_a_comment_is_not_read(prose, name, comment):
    assert prose(name, f"One.\n\n{comment}\n\nTwo. {comment}\n\nThree.") == "One.\nTwo.\nThree."


@pytest.mark.parametrize("comment", BLOCK_COMMENTS)
def test_a_comment_on_lines_of_its_own_is_not_read(prose, comment):
    assert prose("a.md", f"One.\n{comment}\n\nTwo.") == "One.\nTwo."


@pytest.mark.parametrize("opening", ["%%", "{::comment}", "{% comment %}"])
def test_a_comment_without_an_end_is_counted(read, opening):
    document = read("a.md", f"One.\n\n{opening}\nOld\n\nnotes")
    assert ([section.text for section in document.sections], document.left_out) == (
        ["One."],
        {"hidden text": 8},
    )


@pytest.mark.parametrize(
    "text",
    [
        "It is ~5 km to A and ~12 km to B.",
        "It costs ~5 euros (~$6).",
        "A reads ~/in and (~/out), or ~ann/x~1.",
        "A takes 5~10 days, and B 20~30.",
        "A prints 50%% and then 100%%.",
        "Write %% for the sign.",
        "A owns 5\n% of B.",
    ],
)
def test_tildes_and_percent_signs_that_hide_nothing(prose, text):
    assert prose("a.md", text) == text.replace("\n", " ")


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("A ~never~ has B.", "A […] has B."),
        ("A {~~sold~>bought~~} {++all of ++}{==B==}{>>sure?<<}{-- twice--}.", "A bought all of B."),
        ("Use `%%a`. A has B. Use `%%b`.", "Use %%a. A has B. Use %%b."),
        ("A has %%NAME%%.", "A has […]."),
        ("{{< mermaid >}}\n%% x\n{{< /mermaid >}}\n\nA has B. %% C too. %%", "A has B."),
    ],
)
def test_what_stays_beside_a_comment(prose, source, text):
    assert prose("a.md", source) == text


@pytest.mark.parametrize(
    "opening",
    [
        '<div style={{"display": "none"}}>',
        "<div\n  style={{\n    color: 'rgb(1, 2, 3)',\n    fontSize: 0,\n  }}\n>",
        "<div style={{textDecorationLine: `line-through`}}>",
        "<div style={{display: isOpen ? 'block' : 'none'}}>",
        "<style>{`.gone { opacity: 0 }`}</style>\n\n<div className='gone'>",
        "<Box style={{visibility: 'hidden'}}>",
        "<Box hidden>",
        "<p hidden={true}>",
    ],
)
def test_mdx_styles(prose, opening):
    closing = next(f"</{tag}>" for tag in ("Box", "div", "p") if f"<{tag}" in opening)
    assert prose("a.mdx", f"One.\n\n{opening}\n\nA has B.\n\n{closing}\n\nTwo.") == "One.\nTwo."


HIDING = [
    "Display : NONE ! important; display: block",
    "display:/* x */\\6e one",
    "visibility:collapse",
    "opacity:.0",
    "font: 0/0 serif",
    "font-size:0PX",
    "color:rgba(9,9,9,0)",
    "color:#FFF; background: white",
    "position:absolute;left:-9999px",
    "max-height:0;overflow:hidden",
    "clip:rect(1px, 1px, 1px, 1px)",
    "transform:scale(0)",
    "text-decoration: red LINE-THROUGH",
]
SHOWING = [
    "display:none;display:block",
    "/* display:none */",
    "--display:none",
    "opacity:0.5",
    "opacity:0;animation:appear 1s forwards",
    "font-size:0.9em",
    "color:white;background:url(sea.png)",
    "color:transparent;background-clip:text",
    "height:0",
]


@pytest.mark.parametrize("style", HIDING + SHOWING)
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.html", "<p>One.</p><div style='@'><p>Two.</p></div>"),
        ("a.html", "<style>div{@}</style><p>One.</p><div><p>Two.</p></div>"),
        ("a.wiki", "One.\n\n<div style='@'>Two.</div>"),
    ],
)
def test_declarations(prose, name, source, style):
    assert prose(name, source.replace("@", style)) == ("One." if style in HIDING else "One.\nTwo.")


@pytest.mark.parametrize(
    ("sheet", "text"),
    [
        ("h9, #box > .b {display:none}", "One."),
        ("<!-- .a ~ [lang=en] {display:none} -->", "One."),
        ("p:nth-of-type(2) {display:none}", "One."),
        ("#box { .b {display:none} }", "One."),
        ("@layer x { @media screen and (min-width: 40em) { .b {display:none} } }", "One."),
        ("p {display:none} .a {display:block}", "One."),
        (".b {display:none!important} #box .b {display:block}", "One."),
        ("#box {font-size:0} .a {font-size:1rem} .b {font-size:2em}", "One."),
        ("#box {visibility:hidden} .a {visibility:visible}", "One."),
        (".b {color:white}", "One."),
        ("#box {background:navy} .b {color:white}", "One.\nTwo."),
        ("@import 'site.css'; .b {color:white}", "One.\nTwo."),
        ("@media print, (max-width: 600px) { .b {display:none} }", "One.\nTwo."),
        (".b::after, .b:hover, .other .b {display:none} .b:: {display:none}", "One.\nTwo."),
        ("body {display:none; visibility:hidden}", "One.\nTwo."),
    ],
)
def test_style_sheets(prose, sheet, text):
    body = "<div id='box'><p class='a'>One.</p><p class='b' lang='en'>Two.</p></div>"
    assert prose("a.html", f"<style>{sheet}</style>{body}") == text


def test_a_hidden_main_element_is_not_the_article(prose):
    assert prose("a.html", "<p>One.</p><div hidden><main><p>Two.</p></main></div>") == "One."


def test_classes_that_common_sheets_hide(prose):
    assert prose("a.html", "<p class='hidden md:block'>One.</p><p class='d-none'>Two.</p>") == "One."


def test_a_sheet_for_print_or_for_no_scripts_hides_nothing(prose):
    sheets = "<style media='print'>p{display:none}</style><noscript><style>p{opacity:0}</style></noscript>"
    assert prose("a.html", f"{sheets}<p>One.</p>") == "One."


def test_rules_that_would_take_too_long_are_refused(read, monkeypatch):
    monkeypatch.setattr(html_styles, "MOST_STEPS", 0)
    with pytest.raises(KnowbaseError, match="too many style rules"):
        read("a.html", "<style>h1 ~ p {display:none}</style>" + "<p>One.</p>" * 400)


def test_too_many_rules_are_refused_unparsed(read):
    with pytest.raises(KnowbaseError, match="over 50,000 style rules"):
        read("a.html", f"<style>{'a{}' * 50_001}</style><p>One.</p>")


def test_hidden_text_counts_towards_the_limit_and_scripts_do_not(prose):
    assert prose("a.html", f"<p>One.</p><script>{'a' * 5_000_000}</script>") == "One."
    with pytest.raises(KnowbaseError, match="over 5,000,000 characters"):
        prose("b.html", f"<p>One.</p><p hidden>{'a' * 5_000_000}</p>")


@pytest.mark.parametrize("tag", ["a", "b", "big", "font", "I", "small", "span", "tt", "u"])
@pytest.mark.parametrize(
    "block",
    ["<p><{0}>A</{0}> has B.</p><p>C too.</p>", "<center>A has B.</center>", "<table></table>A has B."],
)
def test_a_hidden_inline_element_hides_the_blocks_in_it(prose, tag, block):
    inside = block.format("em" if tag == "a" else tag)  # links do not nest
    page = f"<style>.old {{display:none}}</style><p>One.</p><{tag} class='old'>{inside}</{tag}><p>Two.</p>"
    assert prose("a.html", page) == "One.\nTwo."


def test_a_shown_inline_element_keeps_its_blocks_as_its_children(prose):
    page = "<style>b > .old {display:none}</style><b><p>One.</p><p class='old'>A has B.</p></b><p>Two.</p>"
    assert prose("a.html", page) == "One.\nTwo."


@pytest.mark.parametrize(
    "attributes", ["{: .hidden}", "{:#a .b.d-none }", '{: style="display: none"}', "{: hidden}"]
)
@pytest.mark.parametrize(
    "place",
    [
        "One.\n\nA has B.\nC too.\n@\n\nTwo.",
        "One.\n\nA has B.\n@\nTwo.",
        "One.\n\n@\nA has B.\n\nTwo.",
        "One.\n\n> A has B.\n>\n> C too.\n@\n\nTwo.",
        "One.\n\n- A has B.\n- C too.\n@\n\nTwo.",
        "- One.\n- @ A has B.\n- Two.",
        "- One.\n- A has *B*.\n  @\n- Two.",
        "- One.\n- A has *B*\n  @\n- Two.",
        "One. *A has B.*@\n\nTwo.",
    ],
)
def test_kramdown_attributes_hide_their_element(prose, place, attributes):
    assert prose("a.md", place.replace("@", attributes)) == "One.\nTwo."


def test_kramdown_attributes_that_hide_nothing(prose):
    assert prose("a.md", 'One.\n{: .lead title="a hidden .hidden"}\n\nTwo.\n{: #hidden}') == "One.\nTwo."
