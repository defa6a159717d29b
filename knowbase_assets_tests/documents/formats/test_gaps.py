import pytest

CASES = [
    ("a.html", "<p>A <img src='no.png'> uses B.</p>", "A […] uses B."),
    ("a.html", "<p><img alt='Apache'> Kafka uses B.</p>", "[…] Kafka uses B."),
    ("a.html", "<p><img src='a.png'>A uses B. <img src='b.png'></p>", "A uses B."),
    ("a.html", "<p>A <span hidden>never</span> uses B.</p>", "A […] uses B."),
    ("a.html", "<p><s>Nobody says</s> A uses B.</p>", "[…] A uses B."),
    ("a.html", "<p>A won. <s>B won.</s> C lost.</p>", "A won. C lost."),
    ("a.html", "<p>A <del>sold</del><ins>bought</ins> B.</p>", "A bought B."),
    ("a.html", "<p>A hired <input name='who'>.</p>", "A hired […]."),
    ("a.html", "<p>A holds 10<sup>6</sup> rows.<sup>2</sup></p>", "A holds 10⁶ rows."),
    ("a.html", "<p><input type='checkbox'> A uses B.</p><p>☑ A uses C.</p>", "A uses C."),
    ("a.md", "A ![not](no.png) uses B.", "A […] uses B."),
    ("a.md", "☒ A uses B. ☐ A uses C.", "A uses B."),
    ("a.wiki", "A [[File:No.svg|12px]] uses B.", "A […] uses B."),
    ("a.wiki", "A uses [[File:Port.jpg|thumb|A port]]B.", "A uses B."),
    ("a.wiki", "A <del>never</del> covers 5 km<sup>2</sup>.", "A […] covers 5 km²."),
]


@pytest.mark.parametrize(("name", "source", "text"), CASES)
def test_only_what_was_part_of_a_sentence_leaves_a_gap(prose, name, source, text):
    assert prose(name, source) == text


@pytest.mark.parametrize(
    ("name", "source", "left_out"),
    [
        ("a.md", "Text.\n\n```\nrun it\n```\n\n# References\n\nA book.", {"code": 5, "references": 6}),
        ("a.md", "Text.\n\n{{< highlight sh >}}\nrun it\n{{< /highlight >}}", {"code": 5}),
        ("a.html", "<p>Text.</p><script>x</script><pre>run it</pre>", {"code": 5}),
        ("a.wiki", "Text.<ref>A book</ref>\n<pre>run it</pre>", {"code": 5, "references": 5}),
    ],
)
def test_what_is_left_out_is_counted(read, name, source, left_out):
    assert read(name, source).left_out == left_out


@pytest.mark.parametrize("name", ["a.md", "a.wiki"])
def test_unknown_words_after_a_colon_are_what_it_introduces(prose, name):
    assert prose(name, "Acme sells: {{ goods }}\n\nIt grew.") == "Acme sells: […]\nIt grew."
