import docx
import pytest

from knowbase_assets.documents.formats.reading import read_documents
from knowbase_assets.project.errors import KnowbaseError


def document_of(folder, name, content=None):
    if content is not None:
        (folder / name).write_text(content, encoding="utf-8")
    return read_documents(folder / name, document_id="d", language="en")[0]


def lines_of(document):
    section = document.sections[0]
    depths = {item.char_start: item.depth for item in section.items}
    start, lines = 0, []
    for line in section.text.split("\n"):
        lines.append((depths.get(start, 0), line))
        start += len(line) + 1
    return lines


NESTED = [
    (0, "It has:"),
    (1, "Pumps"),
    (2, "Seals"),
    (1, "Valves"),
    (2, "They are red."),
    (0, "That is all."),
]
INDENTED = "It has:\n\n- Pumps\n  - Seals\n- Valves\n\n  They are red.\n\nThat is all.\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", INDENTED),
        ("a.txt", INDENTED),
        ("a.wiki", "It has:\n* Pumps\n** Seals\n* Valves\n*: They are red.\nThat is all."),
        ("a.wiki", "It has:\n; Pumps : Seals\n; Valves\n: They are red.\nThat is all."),
        ("a.html", "<p>It has:<ul><li>Pumps<ul><li>Seals</ul><li>Valves<p>They are red.</ul>That is all."),
        ("a.html", "<p>It has:<dl><dt>Pumps<dd>Seals<dt>Valves<dd>They are red.</dl>That is all."),
    ],
)
def test_items_have_their_depth(tmp_path, name, content):
    assert lines_of(document_of(tmp_path, name, content)) == NESTED


def test_word_items_and_a_table_below_a_lead_in(tmp_path):
    word = docx.Document()
    styles = [None, "List Bullet", "List Bullet 2", "List Bullet", "List Continue", None]
    for (_, text), style in zip(NESTED, styles, strict=True):
        word.add_paragraph(text, style)
    word.add_paragraph("Sizes:")
    word.add_table(1, 1)
    word.save(tmp_path / "a.docx")
    assert lines_of(document_of(tmp_path, "a.docx")) == [*NESTED, (0, "Sizes:"), (0, "[…]")]


@pytest.mark.parametrize(
    ("name", "exhibit"),
    [
        ("a.md", "```\nx\n```"),
        ("a.md", "![Plan](plan.png)"),
        ("a.md", "| a |\n|---|\n| b |"),
        ("a.txt", "```\nx\n```"),
        ("a.txt", "| a | b |\n| c | d |"),
        ("a.wiki", "{|\n| a\n|}"),
        ("a.wiki", "[[File:Plan.png|thumb]]"),
        ("a.wiki", " run it"),
        ("a.html", "<pre>x</pre>"),
    ],
)
def test_only_a_lead_in_is_followed_by_a_gap(tmp_path, name, exhibit):
    document = document_of(tmp_path, name, f"Do not use:\n\n{exhibit}\n\nIt runs.\n\n{exhibit}\n\nIt stops.")
    assert document.sections[0].text == "Do not use:\n[…]\nIt runs.\nIt stops."
    assert document.sections[0].items == []


def test_links_are_items_only_below_a_lead_in(tmp_path):
    source = "- [Home](/)\n\nIt has:\n\n- [Pumps](#p)\n\nMore.\n\n- [Back](/)\n\n## Pumps\n\nThey hum."
    assert lines_of(document_of(tmp_path, "a.md", source)) == [(0, "It has:"), (1, "Pumps"), (0, "More.")]


@pytest.mark.parametrize(
    ("name", "content", "title"),
    [
        ("a.md", '---\ntitle: "Tide Mill"\n---\n# Intro\nIt turns.', "Tide Mill"),
        ("a.md", "# Tide Mill\nIt turns.\n## Parts\nFew.", "Tide Mill"),
        ("tide-mill.md", "# One\nIt turns.\n# Two\nIt stops.", "tide mill"),
        ("a.html", "<title>Tide Mill</title><p>It turns.", "Tide Mill"),
        ("a.html", "<title>Tide Mill | Docs</title><h1>Tide Mill</h1><p>It turns.", "Tide Mill"),
        ("a.wiki", "{{Infobox|a='''No'''}}\nThe '''[[Tide]] Mill''' turns.", "Tide Mill"),
        ("old-mill.wiki", "It turns.\n\n'''Never''' stop it.", "old mill"),
    ],
)
def test_title(tmp_path, name, content, title):
    assert document_of(tmp_path, name, content).title == title


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_an_unticked_task_states_nothing(prose, name):
    assert prose(name, "- [ ] A has B.\n- [x] C has D.") == "C has D."


def test_a_deep_list_is_read_whole_or_refused(tmp_path):
    def nested(depth):
        return "".join(f"{'  ' * level}- Item\n" for level in range(depth)) + "\nEnd."

    assert lines_of(document_of(tmp_path, "a.md", nested(50)))[-2:] == [(50, "Item"), (0, "End.")]
    with pytest.raises(KnowbaseError, match="nested more than 2,048 deep"):
        document_of(tmp_path, "b.md", nested(1100))
    with pytest.raises(KnowbaseError, match="nested more than 2,048 deep"):
        document_of(tmp_path, "c.html", "<p>Text.</p>" + "<div>" * 3000 + "End.")
