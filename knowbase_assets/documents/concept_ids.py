"""One id for one concept, whichever document, language or method names it."""

import re
import unicodedata
from functools import lru_cache

from knowbase_assets.project.identifiers import content_id

# Under the promotion threshold: a relation with such a mention stays a candidate.
DOUBTFUL = 0.6

_SEPARATORS = re.compile(r"[\s_]+|(?<=\w)[-‐‑–](?=\w)")
_SENSE = re.compile(r"([0-9a-f]{24})~[0-9a-f]{8}")
# One spelling of each legal form and generation that ends a name, and of each title that begins one.
_ENDINGS = {
    "inc": "inc. incorporated",
    "ltd": "ltd. limited",
    "corporation": "corp corp.",
    "company": "co co.",
    "bros": "bros.",
    "pty": "pty.",
    "ag": "aktiengesellschaft",
    "ab": "aktiebolag",
    "oy": "osakeyhtiö",
    **{form.replace(".", ""): form for form in ("b.v.", "n.v.", "s.a.", "s.a.s.", "s.a.r.l.", "s.p.a.")},
    **{form.replace(".", ""): form for form in ("l.l.c.", "l.l.p.", "l.p.", "p.l.c.")},
    "jr": "jr. jnr jun. junior",
    "sr": "sr. snr sen. senior",
}
_BEGINNINGS = {
    "mr": "mr.",
    "mrs": "mrs.",
    "ms": "ms.",
    "herr": "herrn",
    "m.": "monsieur",
    "mme": "mme. madame",
}
_LAST, _FIRST = (
    {other: usual for usual, others in forms.items() for other in (usual, *others.split())}
    for forms in (_ENDINGS, _BEGINNINGS)
)


def normalise(label: str) -> str:
    """The label without what differs between writers: case, spacing, hyphens, the form of accents."""
    folded = unicodedata.normalize("NFKC", label).casefold().replace("’", "'")
    return " ".join(_SEPARATORS.sub(" ", folded).split())


def name_words(label: str) -> list[str]:
    """The normalised words, the same for "Verlin, Inc." and "Verlin Incorporated"."""
    words = normalise(label).split()
    if len(words) > 1:
        words[0] = _FIRST.get(words[0], words[0])
        if words[-1] in _LAST:
            before = words[-2].rstrip(",")
            words[-2:] = _LAST.get(before, before), _LAST[words[-1]]
    return words


@lru_cache(maxsize=50_000)
def concept_id(label: str) -> str:
    return content_id("concept", " ".join(name_words(label)))


def sense_id(concept: str, document_id: str) -> str:
    """Where documents mean different things by one label, each is named after the first document that has it."""
    return f"{concept}~{content_id(document_id)[:8]}"


def label_id(node_id: str) -> str:
    """The id that the rules give to each sense of the node's label."""
    sense = _SENSE.fullmatch(node_id)
    return sense[1] if sense else node_id
