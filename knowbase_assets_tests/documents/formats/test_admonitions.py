import pytest


@pytest.mark.parametrize(
    "note",
    [
        ":::tip[Good to know]\nA has B.\n:::",
        "- Text.\n\n  :::note\n  A has B.\n  :::",
        '!!! note "Good to know"\n    A has B.',
        "??? tip\n\n    A has B.",
        '=== "Linux"\n\n    A has B.',
        "```{note}\nA has B.\n```",
        "> [!NOTE]\n> A has B.",
        "> [!tip] Good to know\n> A has B.",
        "> Note: A has B.",
        "> **Tip:** A has B.",
        "> **Tip**: A has B.",
        "> ⚠️ **Warning** A has B.",
        "> ### Remember:  \n> A has B.",
        "> #### Hinweis\n>\n> A has B.",
        "> Remarque : A has B.",
    ],
)
def test_a_note_is_the_authors_own_text(outline, note):
    [(path, text)] = outline("a.md", f"# Top\n\n{note}\n\nMore.")
    assert (path, text.removeprefix("Text.\n")) == (["Top"], "A has B.\nMore.")


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("> Remember that A has B.", "“Remember that A has B.”"),
        ("> **Note** that A has B.", "“Note that A has B.”"),
        ("> Important\n> people have B.", "“Important people have B.”"),
        ("!!! quote\n    A has B.", "“A has B.”"),
        ("> ### Ann wrote\n> A has B.", "“Ann wrote”\n“A has B.”"),
        ("> Note: Ann wrote this.\n> > A has B.", "Ann wrote this.\n“A has B.”"),
    ],
)
def test_a_quotation_stays_one(outline, source, text):
    assert outline("a.md", source) == [([], text)]


@pytest.mark.parametrize(
    "note", ['!!! danger "Never assume:"\n    A has B.', ":::danger[Never assume:]\nA has B.\n:::"]
)
def test_a_title_that_is_a_lead_in_stays(prose, note):
    assert prose("a.md", note) == "Never assume:\nA has B."
