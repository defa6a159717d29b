"""Plants a small edit in a page, then edits the page further with the plant left in or taken out.

Later edits never touch the planted span itself, so the right verdict is known by construction.
"""

import random
import re
from dataclasses import dataclass, replace
from pathlib import Path

from knowbase_assets.project.wiki_settings import DEFAULT_THRESHOLD
from knowbase_assets.wikis.supersession import trace
from knowbase_assets.wikis.supersession.edit import Edit

PAGES = [path.read_text(encoding="utf-8") for path in sorted(Path(__file__).with_name("pages").iterdir())]
WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]|(?:[^\W\u0e00-\u0e7f\u3040-\u9fff]|[\u0900-\u0dff])++")
W = f"(?:{WORD.pattern})"
LINE = r"(?m)^[^\n]{12,}"


@dataclass(frozen=True)
class Site:
    before: str
    old: str
    new: str
    after: str

    def page(self, middle):
        return self.before + middle + self.after


def approved(*texts):
    return trace.judge(Edit(*texts), DEFAULT_THRESHOLD).superseded


def invented(rng, count, letters="bdfgklmnprstvz"):
    syllables = (("".join(rng.choice(letters) + rng.choice("aeiou") for _ in range(3))) for _ in range(count))
    return " ".join(syllables)


def later_words(rng, count):
    return invented(rng, count, "chjqwxy")


def page_words(rng, page, count):
    return " ".join(rng.choices(WORD.findall(page), k=count))


def other_of(rng, choices, current):
    return rng.choice([choice for choice in choices if choice != current])


def plant(pattern, rewrite):
    compiled = re.compile(pattern)

    def at_random_match(rng, page):
        if matches := list(compiled.finditer(page)):
            match = rng.choice(matches)
            return Site(page[: match.start()], match[0], rewrite(rng, match), page[match.end() :])
        return None

    return at_random_match


def one_changed(choices):
    def rewrite(rng, match):
        at = rng.randrange(len(match[0]))
        return match[0][:at] + other_of(rng, choices, match[0][at]) + match[0][at + 1 :]

    return rewrite


PLANTS = {
    "one digit": plant(r"\b\d+\b", one_changed("0123456789")),
    "one letter": plant(r"\b[a-zäö]{3,}\b", one_changed("aeiost")),
    "one character": plant(r"[\u0e01-\u0e2e\u4e00-\u9fff]", one_changed("不大中กนม")),
    "case": plant(r"\b[A-Za-z]{2,}\b", lambda rng, m: m[0][0].swapcase() + m[0][1:]),
    "punctuation added": plant(W, lambda rng, m: m[0] + rng.choice(",!?.")),
    "punctuation deleted": plant(rf"({W})[,.，。]", lambda rng, m: m[1]),
    "space deleted": plant(rf"({W}) ({W})", lambda rng, m: m[1] + m[2]),
    "leading space": plant(rf"(?m)^{W}", lambda rng, m: " " + m[0]),
    "paragraph split": plant(rf"({W}) ({W})", lambda rng, m: f"{m[1]}\n\n{m[2]}"),
    "paragraphs joined": plant(rf"(\S)\n\n({W})", lambda rng, m: f"{m[1]}\n{m[2]}"),
    "bold": plant(W, lambda rng, m: f"'''{m[0]}'''"),
    "link": plant(W, lambda rng, m: f"[[{m[0]}]]"),
    "link target": plant(r"\[\[([^\[\]|:]+)\]\]", lambda rng, m: f"[[{invented(rng, 1)}|{m[1]}]]"),
    "new word": plant(W, lambda rng, m: f"{m[0]} {invented(rng, 1)} "),
    "word from the page": plant(W, lambda rng, m: f"{m[0]} {page_words(rng, m.string, 1)} "),
    "words from the page": plant(W, lambda rng, m: f"{m[0]} {page_words(rng, m.string, 5)} "),
    "word replaced from the page": plant(W, lambda rng, m: page_words(rng, m.string, 1)),
    "word deleted": plant(rf"({W}) {W}( {W})", lambda rng, m: m[1] + m[2]),
    "word doubled": plant(W, lambda rng, m: f"{m[0]} {m[0]}"),
    "words swapped": plant(rf"({W})( ?)({W})", lambda rng, m: m[3] + m[2] + m[1]),
    "word moved on": plant(rf"({W}) ({W} {W} {W})", lambda rng, m: f"{m[2]} {m[1]}"),
    "sentence added": plant(rf"{W}[.。]", lambda rng, m: f"{m[0]} {invented(rng, 8)}."),
    "sentence deleted": plant(r"([.。] ?)[^.。\n]{20,}[.。]", lambda rng, m: m[1]),
    "sentences swapped": plant(r"(?<=\. )([^.\n]{9,}\. )([^.\n]{9,}\. )", lambda rng, m: m[2] + m[1]),
    "line deleted": plant(LINE + r"\n", lambda rng, m: ""),
    "line doubled": plant(LINE + r"\n", lambda rng, m: m[0] * 2),
    "line replaced": plant(LINE, lambda rng, m: invented(rng, 3)),
    "lines swapped": plant(r"(?m)^(.{12,})(\n+)(.+)", lambda rng, m: m[3] + m[2] + m[1]),
    "reference": plant(rf"{W}[.。]", lambda rng, m: f"{m[0]}<ref>http://{invented(rng, 1)}.example</ref>"),
    "template": plant(LINE, lambda rng, m: m[0] + "{{" + invented(rng, 1) + "}}"),
    "comment": plant(W, lambda rng, m: f"{m[0]}<!-- {invented(rng, 2)} -->"),
    "category": plant(r"\S+\s*\Z", lambda rng, m: f"{m[0]}\n[[Category:{invented(rng, 1)}]]"),
}


def _replace_word(rng, text, index):
    if not (words := list(WORD.finditer(text))):
        return text
    word = words[max(-len(words), min(index, len(words) - 1))]
    return text[: word.start()] + later_words(rng, 1) + text[word.end() :]


def edit_elsewhere(rng, site):
    if len(site.before) > len(site.after):
        return replace(site, before=_replace_word(rng, site.before, -rng.randrange(12, 200)))
    return replace(site, after=_replace_word(rng, site.after, rng.randrange(12, 200)))


def edit_on_the_same_line(rng, site):
    head, newline, line = site.before.rpartition("\n")
    rest, end, tail = site.after.partition("\n")
    before = f"{head}{newline}{later_words(rng, 4)}. {line}" if line else site.before
    return replace(site, before=before, after=f"{rest} {later_words(rng, 5)}.{end}{tail}")


def replace_words_nearby(rng, site):
    return replace(site, before=_replace_word(rng, site.before, -3), after=_replace_word(rng, site.after, 2))


def replace_word_before(rng, site):
    return replace(site, before=_replace_word(rng, site.before, -1))


def replace_word_after(rng, site):
    return replace(site, after=_replace_word(rng, site.after, 0))


def replace_both_neighbours(rng, site):
    return replace_word_after(rng, replace_word_before(rng, site))


def insert_just_after(rng, site):
    return replace(site, after=f" {later_words(rng, 3)} {site.after}")


def insert_just_before(rng, site):
    return replace(site, before=f"{site.before}{later_words(rng, 2)} ")


def insert_on_both_sides(rng, site):
    return insert_just_after(rng, insert_just_before(rng, site))


def delete_word_after(rng, site):
    return replace(site, after=re.sub(rf"\A ?{W}", "", site.after))


def insert_lines_around(rng, site):
    before = re.sub(r"\n(?=.*\Z)", f"\n{later_words(rng, 6)}.\n", site.before)
    return replace(site, before=before, after=site.after.replace("\n", f"\n{later_words(rng, 6)}.\n", 1))


def delete_another_line(rng, site):
    first, *others = site.after.split("\n")
    if others:
        others.pop(rng.randrange(min(3, len(others))))
    return replace(site, after="\n".join([first, *others]))


def add_words_from_the_page(rng, site):
    paragraph = page_words(rng, site.page(site.old), 25)
    if len(site.before) > len(site.after):
        return replace(site, before=f"{paragraph}.\n\n{site.before}")
    return replace(site, after=f"{site.after}\n\n{paragraph}.")


def move_its_line(rng, site):
    head, _, line = site.before.rpartition("\n")
    rest, _, tail = site.after.partition("\n")
    others = f"{head}\n{tail}".split("\n")
    at = rng.randrange(len(others) + 1)
    return replace(site, before="\n".join([*others[:at], line]), after="\n".join([rest, *others[at:]]))


def move_another_line(rng, site):
    before, after = site.before.split("\n"), site.after.split("\n")
    if len(before) > 1:
        after.insert(rng.randint(1, len(after)), before.pop(rng.randrange(len(before) - 1)))
    return replace(site, before="\n".join(before), after="\n".join(after))


def move_and_edit(rng, site):
    return move_its_line(rng, replace_words_nearby(rng, site))


WRITE_NEARBY = [
    replace_words_nearby,
    replace_word_before,
    replace_word_after,
    replace_both_neighbours,
    insert_just_after,
    insert_just_before,
    insert_on_both_sides,
]
LATER_EDITS = [
    edit_elsewhere,
    edit_on_the_same_line,
    *WRITE_NEARBY,
    delete_word_after,
    insert_lines_around,
    delete_another_line,
    add_words_from_the_page,
    move_its_line,
    move_another_line,
    move_and_edit,
]


@dataclass(frozen=True)
class Planted:
    name: str
    parent: str
    pending: str
    left_in: str
    undone: str
    crowded: bool  # the later edit wrote within three words of the plant, as a tidier would


def planted_edits(pages, *, seed, rounds=1):
    """Each plant with each later edit, `rounds` times, on pages drawn at random."""
    rng = random.Random(seed)
    for name, plant_in in list(PLANTS.items()) * rounds:
        for later_edit in LATER_EDITS:
            site = plant_in(rng, rng.choice(pages))
            if site and site.old != site.new:
                later = later_edit(rng, site)
                texts = site.page(site.old), site.page(site.new), later.page(site.new), later.page(site.old)
                if texts[0] != texts[2]:  # a later move can undo the plant by accident
                    yield Planted(
                        f"{name}, {later_edit.__name__}", *texts, later_edit in (*WRITE_NEARBY, move_and_edit)
                    )
