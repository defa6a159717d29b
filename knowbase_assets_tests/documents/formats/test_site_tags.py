import pytest

EITHER = [
    ('A has {{< glossary_tooltip term_id="x"\n  text="two pumps" >}}.', "A has two pumps."),
    ('A has a {{< glossary_tooltip term_id="tide-mill" >}}.', "A has a tide mill."),
    ("A has {% tooltip text='pumps' %}.", "A has pumps."),
    ("A {{< odd >}} has B.", "A […] has B."),
    ("{{< product >}} Server has B.", "[…] Server has B."),
    ("A has {{ site.name }} and {% odd x %}.", "A has […] and […]."),
    ("Nobody says\n{{< odd >}}\nAcme has B.", "Nobody says […] Acme has B."),
    ("Nobody says\n{{/* why */}}\nAcme has B.", "Nobody says Acme has B."),
    ("A {% if x %}has{% else %}lacks{% endif %} B.", "A […]has[…]lacks[…] B."),
    ("A has B. {{< badge >}}\n\n{{< state v=1 >}}\nC too.", "A has B.\nC too."),
    ('A has [B]({{< ref "b.md" >}}).', "A has B."),
    ("Text.\n{% comment %}\n\nA has B.\n{% endcomment %}\nMore.", "Text.\nMore."),
    ("Text.\n\n{{< comment >}}\n```\nx\n```\nA has B.\n{{< /comment >}}", "Text."),
    ("Run:\n{% highlight sh %}\nA has B.\n{% endhighlight %}\nMore.", "Run:\n[…]\nMore."),
    ('See:\n\n{{< figure src="a.png" >}}\n\nMore.', "See:\n[…]\nMore."),
    ("Write `{{ name }}` or `{% comment %}`. Then `{% endcomment %}`.", None),
    ("```\n{% comment %}\n```\nText.\n```\n{% endcomment %}\n```", "Text."),
    ("Text.\n{{< note >}}A has *B*.{{< /note >}}\nMore.", "Text.\nA has B.\nMore."),
    ("{{% box %}}\nA has B.\n{{% /box %}}", "A has B."),
    ("{{< quote >}}\nA has B.\n\nC too.\n{{< /quote >}}\n\nMore.", "“A has B.”\n“C too.”\nMore."),
    ("{{< quote >}}A has B.{{< /quote >}}", "“A has B.”"),
    ("import A from 'a';  \n\n:::note  \nText.\n:::  ", "Text."),
    ("import Tabs from '@theme/Tabs';\n\nText.\n{: .lead }", "Text."),
]
MDX = [
    ("import {\n  A,\n} from 'a'\nexport const b = {\n  c: 1,\n\n  d: 'A has B.'\n}\n\nText.", "Text."),
    ("```js\na()\n\nimport b from 'b'\nexport const c = 1\n```\n\nText.", "Text."),
    ("import a from 'a'\nexport const b = 1\n  \nText.", "Text."),
    ("Ships\nimport coal.", "Ships import coal."),
    ("<Tabs>\n  <TabItem v={{a: 1 > 0}}\n   l='>'>\n      A has *B*.\n  </TabItem>\n</Tabs>", "A has B."),
    ('<Aside type="tip">A has B.</Aside>', "A has B."),
    ('<Panel title="x">A has B.</Panel>\n<Panel>C too.</Panel>', "A has B.\nC too."),
    ("A has <Tooltip tip='x'>pumps</Tooltip> and{' '}<Link to='/'>B</Link>.", "A has pumps and B."),
    ("A has <Count of={b} /> pumps and {n + 1} seals.", "A has […] pumps and […] seals."),
    ("A <Odd>never</Odd> has B.", "A […]never has B."),
    ("Text.\n\n{/* A has B.\n\nC too. */}\n\n{all.map(x => (\n<p>A has {x}.</p>\n))}", "Text."),
    ("Run:\n\n<Code>\nA has B.\n</Code>\n\nMore.", "Run:\n[…]\nMore."),
    ("Write `<Page />` or \\{a}.", "Write <Page /> or {a}."),
    ("<div style={{a: 1}}>\nA has **B**.\n</div>", "A has B."),
    ("<>\nA has B.\n</>", "A has B."),
]


@pytest.mark.parametrize("name", ["a.md", "a.mdx"])
@pytest.mark.parametrize(("source", "text"), EITHER)
def test_shortcodes_and_liquid(prose, name, source, text):
    assert prose(name, source) == (text or source.replace("`", ""))


@pytest.mark.parametrize(("source", "text"), MDX)
def test_mdx(prose, source, text):
    assert prose("a.mdx", source) == text


def test_braces_are_text_in_plain_markdown(prose):
    assert prose("a.md", "It counts {1, 2}.") == "It counts {1, 2}."
