"""The tags and comments of Markdown's dialects: Hugo, Liquid, kramdown, MDX, Obsidian and CriticMarkup."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from knowbase_assets.documents.formats.admonitions import LABELS
from knowbase_assets.documents.formats.blocks import SENTENCE_END
from knowbase_assets.documents.formats.css import style_of, unseen_kind_alone
from knowbase_assets.documents.formats.gaps import WORDS
from knowbase_assets.documents.formats.jsx_styles import STYLE_OBJECT, as_css
from knowbase_assets.documents.formats.kramdown import ATTRIBUTE_LIST, attributes_in, hiding_mark

_PARAGRAPH_END = "&#32;<hr>"  # after a space, since a tag that starts a line would turn Markdown off

# Names are compared in lower case, without hyphens and underscores.
PERCENTS = "%%"
COMMENTS = {PERCENTS, "comment", "comments", "hidden", "todo", "head", "script", "style"}
EXHIBITS = {
    *("highlight", "code", "codeblock", "codesample", "codenew", "pre", "mermaid", "katex", "math", "gist"),
    *("figure", "image", "img", "picture", "video", "youtube", "vimeo", "table", "filetree", "terminal"),
}
WORDLESS = {"anchor", "assign", "icon", "nomarkdown", "options", "octicon", "raw", "toc"}
STYLES = {"abbr", "b", "button", "em", "i", "kbd", "link", "mark", "nobr", "span", "strong", "term"}
NOTES = {*LABELS, "admonition", "alert", "aside", "callout", "notice", "pageinfo"}
CONTAINERS = {"accordion", "card", "cardgrid", "details", "step", "steps", "tab", "tabitem", "tabs"}
QUOTATIONS = {"blockquote", "pullquote", "quote"}
TOOLTIP = re.compile(r".*tooltip|gloss(?:ary)?(?:term)?")
SHOWN_ARGUMENTS = ("text", "label", "term", "term_id")


def _braces(depth: int) -> str:
    inner = f"|{_braces(depth - 1)}" if depth else ""
    return rf"\{{(?:[^{{}}]++{inner})*+\}}"


def _between(opening: str, closing: str) -> str:
    """No pattern reads past the next opening of its own kind, so unclosed ones take linear time."""
    return rf"{opening}(?:(?!{opening}|{closing}).)*+{closing}"


_UNSEEN = (
    _between(r"\{\{?-?\s{0,9}/\*", r"\*/\s{0,9}-?\}\}?"),  # Hugo and MDX
    _between(r"\{\{!--", r"--\}\}"),  # Handlebars
    r"\{\{![^{}]*+\}\}",
    _between("<%(?:#|--)", "%>"),  # ERB and JSP
    r"\{#[\w-]++\}|" + _between(r"\{#", r"#\}"),  # a heading's id, and Jinja
    _between(r"\{%-? *#", r"%\}"),  # Liquid
    ATTRIBUTE_LIST,
    # CriticMarkup, read as accepted
    *(_between(r"\{--", r"--\}"), _between(r"\{>>", r"<<\}"), _between(r"\{~~", "~>")),
    r"\{\+\+|\{==|(?:\+\+|==|~~)\}",
    # The definition of a link that leads nowhere
    r"""^ {0,3}\[[^\[\]\n]*+\]: *+(?:#|<>)(?: ++[("'](?:[^\n]|\n(?![\n\[]))*?[)"'][ \t]*+$|(?: [^\n]*+)?$)""",
    r"^ {0,3}\[(?://|comment)\]:[^\n]*+",
    r"(?:\A|(?<=\n\n))% [A-ZÀ-Þ][^\n]*+(?:\n%[^\n]*+)*+",  # MyST
    r"\^\[(?:[^\[\]\n]|\[[^\[\]\n]*+\])*+\](?!\()",  # a footnote in its place
    _between("<!--", "-->"),
)
_COMMON = (
    r"(?P<literal>(?P<fence>(?<!`)`{3,}+(?=[^`\n]*$)|(?<!~)~{3,}+)(?:.*?^[ \t>]*(?P=fence)[`~]*[ \t]*$|.*)"
    r"|\\[{<`%^~]|(?<!`)(?P<ticks>`{1,3}+)(?!\{\{[<%])(?:[^`\n]|\n(?!\n)|(?!(?P=ticks))`)++(?P=ticks)"
    r"|<!--(?:(?!<!--|-->|\n\n).)*+-->|^(?: {4}|\t)%%\w)"
    rf"|(?P<unseen>{'|'.join(_UNSEEN)})"
    r"|\{\{[<%]\s*+(?P<shortcode>(?:(?!\{\{[<%]).)*?)[>%]\}\}"
    r"|\{%-?\s*+(?P<liquid>(?:(?!\{%).)*?)%\}"
    r"|\{:(?::|(?=/))(?P<kramdown>[^{}\n]++)\}"
    r"|%%[A-Z_]++%%|(?P<percents>%%)"
    rf"|(?P<style>{STYLE_OBJECT})|(?P<sheet><style[^<>]*+>\s*+\{{\s*+`[^`]*+`\s*+\}})|(?P<class_name>className=)"
    r"|(?<=[\w.,)])\^(?P<raised>[-−+]?[\w,.*]{1,9})\^|(?<=[^\W\d])~(?P<lowered>\d{1,2})~"
    r"""|(?<=[(\["'=:])(?P<tilde>~)(?=[$€£/])"""  # of a path or a rough sum, and no end of struck text
)
# Where there is only a spelling to change, by the name of the group that matched.
RESPELT: dict[str | None, Callable[[str], str]] = {
    "literal": str,
    "statement": lambda _: "",
    "style": lambda style: f'style="{escape(as_css(style))}"',
    "sheet": lambda sheet: f"<style>{sheet.split('`')[1]}",
    "class_name": lambda _: "class=",
    "raised": "<sup>{}</sup>".format,
    "lowered": "<sub>{}</sub>".format,
    "tilde": lambda _: "&#126;",
}
MARKDOWN_TAG = re.compile(rf"{_COMMON}|\{{\{{[^{{}}\n]*\}}\}}", re.DOTALL | re.MULTILINE)
MDX_TAG = re.compile(
    rf"""{_COMMON}|<(?P<component>/?(?:[A-Z][\w.]*+(?=[\s/>])(?:[^<>{{"']|"[^"]*"|'[^']*'|{_braces(6)})*+)?)>"""
    # A statement goes on over an empty line if what follows is indented or closes a bracket.
    r"|(?:\A\n?|(?<=\n\n))\n?(?P<statement>(?:import|export) (?:[^\n]|\n(?!\n)|\n++[ \t})\]])*+)"
    rf"|{_braces(6)}",
    re.DOTALL | re.MULTILINE,
)
NAME = re.compile(r"(/\s*)?([\w./-]*\w)?")
ARGUMENT = re.compile(r"""(?<![\w-])([\w-]+)=(?:"([^"]*)"|'([^']*)'|([\w-]+))""")
STRING_EXPRESSION = re.compile(r"""\{\s*(["'])([^"'\\\n]*)\1\s*\}""")
HIDDEN_ARGUMENT = re.compile(r"\shidden(?:=\{true\}|=[\"']|[\s/>])")
NEVER = re.compile(r"(?:if false|unless true)[\s-]*")
LINE_PREFIX = re.compile(r"[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?")
OPEN_LINE = re.compile(r"[\s>]*+(?![#<{|]).*[\w,)*][`_]?\s*")
LONGEST_LINE = 2000


@dataclass
class _Tag:
    match: re.Match[str]
    name: str = ""
    closes: bool = False
    partner: "_Tag | None" = None
    is_hidden: bool = False  # by its style or its condition, with all that it wraps


def without_site_tags(source: str, *, is_mdx: bool) -> str:
    """Markdown in which each tag has given way to its words, to a gap or to nothing."""
    pieces: list[str] = []
    position = 0
    for tag in _paired([_tag(match) for match in (MDX_TAG if is_mdx else MARKDOWN_TAG).finditer(source)]):
        if tag.match.start() < position:
            continue
        if _is_endless_comment(tag):
            pieces += [source[position : tag.match.start()], _hidden(source[tag.match.end() :])]
            return "".join(pieces)
        is_whole = tag.is_hidden or tag.name in COMMENTS or tag.name in EXHIBITS
        last = tag.partner if tag.partner and not tag.closes and is_whole else tag
        pieces += [source[position : tag.match.start()], _stand_in(tag, last, source)]
        position = last.match.end()
    return "".join([*pieces, source[position:]])


def _tag(match: re.Match[str]) -> _Tag:
    kind = match.lastgroup
    if kind not in ("component", "kramdown", "liquid", "shortcode"):
        return _Tag(match, PERCENTS if kind == "percents" else "")
    slash, name = NAME.findall(match[kind][:LONGEST_LINE])[0]
    name = re.sub("[-_]", "", name.lower()) or {"component": "fragment"}.get(kind, "")
    if kind == "liquid" and name.startswith("end"):
        return _Tag(match, name.removeprefix("end"), closes=True)
    is_hidden = NEVER.fullmatch(match[kind]) if kind == "liquid" else _is_styled_away(match[0])
    return _Tag(match, name, closes=bool(slash), is_hidden=bool(is_hidden))


def _is_styled_away(tag: str) -> bool:
    style_object = re.search(STYLE_OBJECT, tag)
    style = as_css(style_object[0]) if style_object else _arguments(tag).get("style", "")
    return bool(
        unseen_kind_alone(style_of({"style": style})) or HIDDEN_ARGUMENT.search(ARGUMENT.sub(r"\1=''", tag))
    )


def _is_endless_comment(tag: _Tag) -> bool:
    if tag.partner or tag.closes:
        return False
    if tag.name == PERCENTS:
        start, source = tag.match.start(), tag.match.string
        return source[start - 1 : start] in ("", "\n") and source[start + 2 : start + 3].isspace()
    return tag.name == "comment" and tag.match.lastgroup in ("kramdown", "liquid") and "/" not in tag.match[0]


def _letters(text: str) -> str:
    """What is kept of text that is only to be counted as left out."""
    return "".join(filter(str.isalnum, text))


def _hidden(text: str) -> str:
    return f"<span hidden>{_letters(text)}{'.' * bool(SENTENCE_END.search(text))}</span>"


def _paired(tags: list[_Tag]) -> list[_Tag]:
    open_tags: dict[str, list[_Tag]] = defaultdict(list)
    extensions: list[str] = []  # kramdown may close the last without naming it
    for tag in tags:
        if tag.match.lastgroup == "kramdown":
            if tag.closes and extensions:
                tag.name = extensions.pop()
            elif not tag.closes and not tag.match[0].endswith("/}"):
                extensions.append(tag.name)
        elif tag.name == PERCENTS:
            tag.closes = bool(open_tags[PERCENTS])
            if not tag.closes and tag.match.string[tag.match.start() - 1 : tag.match.start()].isdigit():
                continue
        if tag.closes and open_tags[tag.name]:
            tag.partner = open_tags[tag.name].pop()
            tag.partner.partner = tag
            if tag.name in EXHIBITS:  # in a diagram, the sign comments out one line
                open_tags[PERCENTS] = [
                    each for each in open_tags[PERCENTS] if each.match.end() < tag.partner.match.end()
                ]
        elif tag.name and not tag.closes and not tag.match[0].rstrip(">%} ").endswith("/"):
            open_tags[tag.name].append(tag)
    return tags


def _stand_in(tag: _Tag, last: _Tag, source: str) -> str:
    """For all from the start of `tag` to the end of `last`."""
    if (kind := tag.match.lastgroup) and kind in RESPELT:
        return RESPELT[kind](tag.match[kind])
    if tag.name == PERCENTS and not tag.partner:
        return PERCENTS
    if tag.is_hidden and last is not tag:
        return _hidden(source[tag.match.end() : last.match.start()])
    if string := STRING_EXPRESSION.fullmatch(tag.match[0]):
        return escape(string[2])
    if (TOOLTIP.fullmatch(tag.name) or tag.name in STYLES) and (tag.partner or _shown_words(tag)):
        return "" if tag.partner else _shown_words(tag)
    place = _Place(source, tag.match.start(), last.match.end())
    if tag.match["unseen"] or tag.name in COMMENTS or tag.name in WORDLESS:
        return _for_wordless(tag.match[0], place)
    if tag.partner and tag.name in QUOTATIONS:
        return "&#32;</blockquote>" if tag.closes else "&#32;<blockquote>"
    if tag.name in NOTES or (tag.partner and last is tag and _wraps_paragraphs(tag, tag.partner, source)):
        return "" if place.is_alone else _PARAGRAPH_END
    if place.is_alone and (tag.name in EXHIBITS or not place.is_in_sentence):
        return f"<pre>{_letters(source[tag.match.end() : last.match.start()])}</pre>"
    return "" if tag.closes and not tag.match["liquid"] else WORDS


def _for_wordless(tag: str, place: "_Place") -> str:
    if re.fullmatch(ATTRIBUTE_LIST, tag) and unseen_kind_alone(style_of(attributes_in(tag))):
        return hiding_mark(is_alone=place.is_alone, opens_block=place.opens_block)
    # An empty line would cut the sentence around it in two.
    return "&#32;" if place.is_alone and place.follows_open_line and place.precedes_word else ""


def _arguments(tag: str) -> dict[str, str]:
    return {name: "".join(values) for name, *values in ARGUMENT.findall(tag)}


def _shown_words(tag: _Tag) -> str:
    arguments = _arguments(tag.match[0])
    name = next((name for name in SHOWN_ARGUMENTS if arguments.get(name)), "")
    words = " ".join(arguments.get(name, "").split())
    return words.replace("-", " ") if name == "term_id" else words


def _wraps_paragraphs(tag: _Tag, partner: _Tag, source: str) -> bool:
    opener, closer = (partner, tag) if tag.closes else (tag, partner)
    place = _Place(source, opener.match.start(), closer.match.end())
    return tag.name in CONTAINERS or (place.is_alone and not place.is_in_sentence)


class _Place:
    """What stands around a stretch of the source."""

    def __init__(self, source: str, start: int, end: int) -> None:
        *_, above, before = ["", *source[max(0, start - LONGEST_LINE) : start].rsplit("\n", 2)]
        after, below, *_ = [*source[end : end + LONGEST_LINE].split("\n", 2), ""]
        self.is_alone = bool(LINE_PREFIX.fullmatch(before)) and not after.strip()
        self.follows_open_line = not before.strip(" \t>") and bool(OPEN_LINE.fullmatch(above))
        self.opens_block = self.is_alone and not above.strip(" \t>") and bool(below.strip(" \t>"))
        self.precedes_word = below.lstrip()[:1].isalnum()
        self.is_in_sentence = self.follows_open_line or below.lstrip()[:1].islower()
