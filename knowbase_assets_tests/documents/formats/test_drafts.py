"""What raised, bold and code type say, in each format that has them."""

import pytest

SCRIPTS = [
    ("A holds 10<sup>−3</sup> g.", "A holds 10⁻³ g."),
    ("A holds 10<sup>1.5</sup> g.", "A holds 10[…] g."),
    ("A holds 10<sup>n</sup> g.", "A holds 10[…] g."),
    ("A holds 48<sup>3</sup> ships.", "A holds 48[…] ships."),
    ("A holds 5<sup>1</sup>/<sub>2</sub> g.", "A holds 5[…]/2 g."),
    ("Acme<sup>a</sup> left Globex<sup>1, 2</sup> in 1987<sup>4</sup>.", "Acme left Globex in 1987."),
    ("Acme<sup>TM</sup> came 2<sup>nd</sup>.", "Acme came 2nd."),
    ("M<sup>me</sup> Roy vit au XIX<sup>e</sup> siècle.", "Mme Roy vit au XIXe siècle."),
    ("A has CO<sub>2</sub>, <sup>14</sup>C and 101<sub>2</sub>.", "A has CO2, ¹⁴C and 101₂."),
    ("Acme<span style='vertical-align: super'>7</span> won.", "Acme won."),
    ("A has 10<span style='position:relative;top:-.5em;font-size:75%'>6</span> t.", "A has 10⁶ t."),
    ("Acme⁷ left in 1987¹² with 10⁶ m² and I²C.³", "Acme left in 1987 with 10⁶ m² and I²C."),
    ("A won. <sup>Some terms apply.</sup>", "A won. Some terms apply."),
    ("A holds 5 <font face='Symbol'>m</font>g.", "A holds 5 µg."),
]
SAMPLES = [
    ("One. <code>A has B.</code> Two.", "One. Two."),
    ("Type <kbd>A has B.</kbd> and wait.", "Type […] and wait."),
    ("It prints: <samp>A <i>has</i> B</samp>", "It prints: […]"),
    ("One. <code>etcd has keys</code>. Two.", "One. […]. Two."),
    ("<code>mill grind --to Flour</code>", "mill grind --to Flour"),
    ("<code>kubeadm init</code> starts <code>My first pod</code>.", "kubeadm init starts My first pod."),
]
LABELS = [
    ("<b>Try Acme</b> Globex has B.", "Try Acme\nGlobex has B."),
    ("<b>About Acme</b> Acme has B.", "About Acme\nAcme has B."),
    ("<b>Acme verwenden</b> Globex hat B.", "Acme verwenden\nGlobex hat B."),
    ("<b>Käytä Acmea</b> Acme tukee B:tä.", "Käytä Acmea\nAcme tukee B:tä."),
    ("<b>Note</b> Acme has B.", "Note\nAcme has B."),
    ("<b>Adopt Acme</b> Globex has B.", "Adopt Acme […] Globex has B."),
    ("<b>Acme Steel</b> Ltd has B.", "Acme Steel Ltd has B."),
    ("<b>Apache</b> Kafka has B.", "Apache Kafka has B."),
    ("<b>Nobody says</b> Acme has B.", "Nobody says Acme has B."),
]


@pytest.mark.parametrize("name", ["a.html", "a.md", "a.wiki"])
@pytest.mark.parametrize(("source", "text"), SCRIPTS + SAMPLES + LABELS)
def test_tags(prose, name, source, text):
    assert prose(name, source if name != "a.html" else f"<p>{source}</p>") == text


@pytest.mark.parametrize(
    ("name", "source", "text"),
    [
        ("a.md", "Acme^2^ holds 10^6^ t of H~2~O.", "Acme holds 10⁶ t of H2O."),
        ("a.md", "One.\n\n- `A has B`\n\n`C has D`.", "One."),
        ("a.md", "It prints:\n\n`A has B.`\n\nTwo.", "It prints:\n[…]\nTwo."),
        ("a.md", "- **Try Acme** Acme has B.", "Try Acme\nAcme has B."),
        ("a.wiki", "'''Try Acme''' Acme has 10{{sup|6}} t.", "Try Acme\nAcme has 10⁶ t."),
        (
            "a.html",
            "<p>A has 48<a href='#fn2'>2</a> in <a href='/u'>km<sup>2</sup></a>.</p>",
            "A has 48 in km².",
        ),
    ],
)
def test_a_formats_own_marks(prose, name, source, text):
    assert prose(name, source) == text


def test_links_stay_on_their_words(read):
    (section,) = read("a.wiki", "'''Try it''' Acme<sup>12</sup> has [[Globex]].").sections
    assert [section.text[link.char_start : link.char_end] for link in section.links] == ["Globex"]
