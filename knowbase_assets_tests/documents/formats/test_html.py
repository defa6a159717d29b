import pytest

from knowbase_assets.project.errors import KnowbaseError

NOT_PROSE = [
    "<nav>Home</nav>",
    "<div role='navigation'>Home</div>",
    "<header><p>Site name</p></header>",
    "<footer>Imprint</footer>",
    "<script>var a = 1</script>",
    "<pre>a uses b</pre>",
    "<table><tr><td>A uses B.</td></tr></table>",
    "<div class='toc'>Contents</div>",
    "<ul><li><a href='/a'>About us</a></li></ul>",
    "<ol class='references'><li>A book.</li></ol>",
    "<p hidden>A uses B.</p>",
    "<p style='display: none'>A uses B.</p>",
    "<figure><figcaption>A view of the port</figcaption></figure>",
    "<!-- A uses B. -->",
]
PARAGRAPHS = [
    ("<p>A  uses\n <b>B</b>&amp;C.</p>", "A uses B&C."),
    ("<p>A uses <del>B</del> <s>C</s> D.</p>", "A uses […] D."),
    ("<p>Nestle\u0301 owns B.</p>", "Nestl\xe9 owns B."),
    ("<p>A calls <code>run</code>.</p>", "A calls run."),
    ("<p>A uses B.<sup><a href='#n'>a</a></sup> C too.[2, 3]</p>", "A uses B. C too."),
    ("<p>A[KEY] uses B [Roe 2001], [C] said.</p>", "A uses B, [C] said."),
    ("<blockquote><p>A uses B.</p><p>C too.</p></blockquote>", "“A uses B.”\n“C too.”"),
    ('<blockquote>"A" uses "B".</blockquote>', "“'A' uses 'B'.”"),
    ("<p>They said <q>A uses B</q>.</p>", "They said “A uses B”."),
    ("<ul><li>One<ul><li>Two</li></ul></li></ul>", "One\nTwo"),
    ("<p>It is false that<br>A uses B.</p>", "It is false that A uses B."),
    ("<p>Acme<br>Globex uses B.</p>", "Acme\nGlobex uses B."),
    ("<p>A needs <math><mi>x</mi></math> B.</p>", "A needs […] B."),
    ("<div>Menu</div><main><p>A uses B.</p></main>", "A uses B."),
    ("<div>" * 1000 + "A uses B." + "</div>" * 1000, "A uses B."),
]


@pytest.mark.parametrize("markup", NOT_PROSE)
def test_leaves_out_what_is_not_prose(prose, markup):
    assert prose("a.html", f"<p>Before.</p>{markup}<p>After.</p>") == "Before.\nAfter."


@pytest.mark.parametrize(("markup", "text"), PARAGRAPHS, ids=lambda value: value[:40])
def test_paragraphs(prose, markup, text):
    assert prose("a.html", markup) == text


def test_headings_make_the_path(outline):
    markup = (
        "<h1>A</h1><p>One.</p><h3>B</h3><p>Two.</p><h2>C</h2><p>Three.</p><h2>References</h2><p>A book.</p>"
    )
    assert outline("a.html", markup) == [(["A"], "One."), (["A", "B"], "Two."), (["A", "C"], "Three.")]


def test_only_links_to_a_wikis_articles_are_kept(read):
    links = (
        '<a href="/wiki/Caf%C3%A9_Rex">Rex</a>, <a href="/wiki/Help:IPA">IPA</a>, <a href="/shop">shop</a>.'
    )
    (section,) = read("a.html", f'<div class="mw-parser-output"><p>  See[1]  {links}</p></div>').sections
    assert [(section.text[link.char_start : link.char_end], link.target) for link in section.links] == [
        ("Rex", "Café Rex")
    ]
    assert read("b.html", f"<p>See {links}</p>").sections[0].links == []


ARTICLE = "<p>A has a mill.</p><p>B has a port.</p>"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.html", f"<table><tr><td><a href='/'>Start</a></td><td>{ARTICLE}</td></tr></table>"),
        ("a.html", "<table><tr><td><font>A has a mill.<br><br>B has a port.</font></td></tr></table>"),
        ("a.html", f"<table><tr><td><table><tr><td>{ARTICLE}</td></tr></table></td></tr></table>"),
        (
            "a.html",
            f"<table><tr><td>{ARTICLE}<table><tr><td>Mill</td><td>12</td></tr></table></td></tr></table>",
        ),
        ("a.wiki", "{|\n|-\n|\nA has a mill.\n\nB has a port.\n|}"),
    ],
)
def test_an_article_in_a_layout_table_is_read(prose, name, source):
    assert prose(name, source) == "A has a mill.\nB has a port."


@pytest.mark.parametrize(
    "rows",
    [f"<tr><th>Myth</th></tr><tr><td>{ARTICLE}</td></tr>", f"<tr><td>Myth</td><td>{ARTICLE}</td></tr>" * 2],
)
def test_a_table_of_data_stays_one_with_paragraphs_in_it(prose, rows):
    assert prose("a.html", f"<p>Text.</p><table>{rows}</table>") == "Text."


def test_a_box_of_sentences_is_read(prose):
    assert prose("a.html", "<p>Text.</p><table><tr><td>A won. It has B.</table>") == "Text.\nA won. It has B."


@pytest.mark.parametrize(
    ("beside", "text"), [("<a href='/'>Start</a>", ""), ("C won. It has D.", "C won. It has D.\n")]
)
def test_short_columns_of_sentences_are_read(prose, beside, text):
    page = f"<p>Text.</p><table><tr><td>{beside}<td>A won. It has B.</table>"
    assert prose("a.html", page) == f"Text.\n{text}A won. It has B."


@pytest.mark.parametrize(
    "rows",
    [
        "<tr><td><h2>Mills</h2><tr><td>A has a mill.<tr><td>B has a port.",
        f"<tr><th colspan=2><img src=logo.png><tr><td><a href='/'>Start</a><td>{ARTICLE}",
    ],
)
def test_an_article_below_a_banner_row_is_read(prose, rows):
    assert prose("a.html", f"<table>{rows}</table><p>Text.</p>") == "A has a mill.\nB has a port.\nText."


def test_too_many_elements_are_refused(read):
    with pytest.raises(KnowbaseError, match="over 1,000,000 elements"):
        read("a.html", "<br>" * 1_000_001)
