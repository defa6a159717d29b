"""Signs that a change may do harm. They order the review, and approve nothing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import prod

from rapidfuzz.distance import OSA

from knowbase_assets.wikis.backlog.pieces import quoted
from knowbase_assets.wikis.supersession.kinds import NUMBER
from knowbase_assets.wikis.tables import Editor, Piece, Sign

WEIGHTS = {
    "blanks text": 0.8,
    "changes a fact that other documents state": 0.7,
    "looks like a test or abuse": 0.6,
    "changes a number": 0.6,
    "changes a negation": 0.6,
    "by a blocked editor": 0.6,
    "moves the page": 0.6,
    "not every edit was judged": 0.5,
    "changes a fact": 0.4,
    "breaks markup": 0.4,
    "by an anonymous editor": 0.35,
    "links to a new domain": 0.3,
    "changes a name": 0.3,
    "new wording without a reference or link": 0.2,
    "deletes text": 0.2,
    "no edit summary": 0.2,
    "adds a fact": 0.1,
}
NEGATIONS = {  # words, and the prefixes that turn a word round
    "de": ("nicht|nie|niemals|kein|keine[mnrs]?|ohne", "un"),
    "en": (r"not|no|never|none|neither|nor|cannot|without|\w+n['’]t", "un|in|im|il|ir|dis|non-?"),
    "fi": ("ei|eivät|eikä|ilman", "epä"),
    "fr": ("pas|jamais|aucune?|non|ni|sans", "in|im|il|ir|dé|non-"),
    "hu": ("nem|sem|soha|nincs|nélkül", "nem"),
    "pl": ("nie|nigdy|bez", "nie"),
    "ru": ("не|нет|ни|никогда|без", "не"),
    "sv": ("inte|ej|aldrig|ingen|inget|inga|utan", "o|icke-"),
    "tr": (r"değil\w*|yok\w*|asla|hiç", "gayri"),
    "uk": ("не|ні|немає|ніколи|без", "не"),
}
SHORT = 40  # characters; a longer change is new text, in which numbers and negations are expected
MARKUP = {  # the pattern of each opening, by its closing
    "}}": r"\{\{",
    "]]": r"\[\[",
    "-->": "<!--",
    "</ref>": "<ref(?: [^<>]*[^<>/])?>",
}
DOMAIN = re.compile(r"(?:https?:|\[)//(?:www\.)?([\w.-]*\w)", re.IGNORECASE)
ABUSE = re.compile(
    r"([^\W\d_I])\1{3}|([^\W\d_]{2,3})\2{2}|[!?]{2}|[A-Z]{2,} [A-Z]{2,} [A-Z]{2,}|(?i:[bcdfghjklmnpqrstvwxz]{8})"
    r"|(?i:\b(?:fuck\w*|shit\w*|poop?|penis|sucks?|ass|bitch\w*|stupid|idiot\w*|lol|you|your|ur)\b)"
)
WORD_END, WORD_START = re.compile(r"[\w.,'’-]{0,20}\Z"), re.compile(r"(?:[.,'’-]?\w){0,20}")
SECTION_NAME = re.compile(r"/\*.*?\*/")  # which the wiki puts into a summary


def risk_of(signs: Iterable[Sign]) -> tuple[float, list[str]]:
    """From 0 to 1, with the reasons, the weightiest first. Each sign counts once."""
    first: dict[str, Sign] = {}
    for sign in sorted(signs, key=lambda each: -WEIGHTS[each.name]):
        first.setdefault(sign.name, sign)
    reasons = [f"{name}: {sign.detail}" if sign.detail else name for name, sign in first.items()]
    return round(1 - prod((1 - WEIGHTS[name] for name in first), start=1.0), 3), reasons


def signs_in_text(pieces: Sequence[Piece], old: str, new: str, language: str | None) -> list[Sign]:
    """The first of each name. `pieces` are what is left of the step from `old` to `new`."""
    if not pieces:
        return []
    is_sourced = any({"reference", "link"} & set(p.kinds) for p in pieces if p.kind != "deletion")
    signs = [sign for piece in pieces for sign in _signs_in(piece, language, is_sourced=is_sourced)]
    if domains := _domains(new) - _domains(old):
        signs.append(Sign(name="links to a new domain", detail=min(domains)))
    for closing, opening in MARKUP.items():
        before, after = (abs(len(re.findall(opening, text)) - text.count(closing)) for text in (old, new))
        if after > before:
            signs.append(Sign(name="breaks markup", detail=f'a "{closing}" too many or too few'))
    return list({sign.name: sign for sign in reversed(signs)}.values())


def signs_in_editors(editors: Iterable[Editor]) -> Iterator[Sign]:
    for editor in editors:
        if editor.blocked:
            yield Sign(name="by a blocked editor", detail=editor.user)
        if editor.anonymous:
            yield Sign(name="by an anonymous editor")


def only_respells(piece: Piece) -> bool:
    """It changes no more than a letter or two of a word, or only punctuation and markup around it."""
    was, now = ("".join(re.findall(r"\w", text)).casefold() for text in _whole_words(piece))
    return "number" not in piece.kinds and OSA.distance(was, now) <= min(2, len(was) // 3, len(now) // 3)


def _signs_in(piece: Piece, language: str | None, *, is_sourced: bool) -> Iterator[Sign]:
    was, now = _whole_words(piece)
    change = " to ".join(map(quoted, filter(None, (was, now))))
    if piece.summary is not None and not SECTION_NAME.sub("", piece.summary).strip():
        yield Sign(name="no edit summary")
    if piece.kind == "reordering" or (only_respells(piece) and not _negates(was, now, language)):
        return
    if "wording" in piece.kinds and len(ABUSE.findall(now)) > len(ABUSE.findall(was)):
        yield Sign(name="looks like a test or abuse", detail=quoted(now))
    if "blanking" in piece.kinds:
        yield Sign(name="blanks text", detail=quoted(was))
    elif name := _what_changes(piece, was, now, language):
        yield Sign(name=name, detail=change)
    elif {"wording", "reference"} & set(piece.kinds) and len(was) > len(now) + SHORT:
        yield Sign(name="deletes text", detail=quoted(was))
    elif "wording" in piece.kinds and piece.kind != "deletion" and not is_sourced:
        yield Sign(name="new wording without a reference or link", detail=change)


def _what_changes(piece: Piece, was: str, now: str, language: str | None) -> str | None:
    is_read = {"wording", "template", "number"} & set(piece.kinds) and "{{" not in f"{was} {now}"
    if not is_read or max(len(was), len(now)) > SHORT:
        return None
    if _negates(was, now, language):
        return "changes a negation"
    if "number" in piece.kinds and _digits(was) and _digits(now) not in ("", _digits(was)):
        return "changes a number"
    is_name = all(word[0].isupper() for word in f"{was} {now}".split())
    opens_sentence = piece.before.rstrip(" ")[-1:] in ("", ".", "\n")
    return "changes a name" if is_name and piece.kind == "replacement" and not opens_sentence else None


def _whole_words(piece: Piece) -> tuple[str, str]:
    """What stood there and what stands now, with the rest of a word or number that the piece cuts."""
    texts = (piece.text, "") if piece.kind == "deletion" else (piece.old_text or "", piece.text)
    start, end = WORD_END.findall(piece.before)[0], WORD_START.findall(piece.after)[0]
    start *= not any(text[:1].isspace() for text in texts)
    end *= not any(text[-1:].isspace() for text in texts)
    return f"{start}{texts[0]}{end}".strip(), f"{start}{texts[1]}{end}".strip()


def _negates(was: str, now: str, language: str | None) -> bool:
    words, prefixes = NEGATIONS.get(language or "", NEGATIONS["en"])
    shorter, longer = sorted((was.casefold(), now.casefold()), key=len)
    counts = {len(re.findall(rf"\b(?:{words})\b", text)) for text in (shorter, longer)}
    return len(counts) > 1 or bool(
        shorter[2:] and re.fullmatch(f"(?:{prefixes}){re.escape(shorter)}", longer)
    )


def _digits(text: str) -> str:
    """Without the marks between thousands, which change no value."""
    return " ".join(NUMBER.findall(re.sub(r"(?<=\d)(?:[,\s]|&nbsp;)(?=\d{3}\b)", "", text)))


def _domains(text: str) -> set[str]:
    return {domain.lower() for domain in DOMAIN.findall(text)}
