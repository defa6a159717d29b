"""Corrections to how the clauses of a sentence hang together."""

from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.tree import VERBAL, Word


def resume_main_clause(words: list[Word], lexicon: Lexicon) -> None:
    """In "X, who owns Y, sells Z" the second verb is the main one."""
    commas = [word.index for word in words if word.text == ","]
    verbs = [word for word in words if word.heads_finite_clause]
    if len(commas) != 2 or len(verbs) != 2 or not commas[0] < verbs[0].index < commas[1] < verbs[1].index:
        return
    inner, main = verbs
    nouns = [word for word in words[: commas[0]] if word.mention]
    is_plain = all(word.within or word.pos == "DET" for word in words[: commas[0]])
    is_relative = words[commas[0] + 1].text in lexicon.relatives and words[commas[1] + 1].is_tensed
    if len(nouns) == 1 and is_plain and is_relative:
        for late in main.dependents("nsubj"):
            late.label = "obj" if late.index > main.index else late.label
        former_root = next(word for word in words if word.head is None)
        main.attach(None, "root")
        nouns[0].attach(main, "nsubj")
        inner.attach(nouns[0], "acl:relcl")
        if former_root.head is None and former_root is not main:
            former_root.attach(main, "dep")


def raise_first_clause(words: list[Word]) -> None:
    """A whole clause before a colon or a semicolon is not what the one after it reports."""
    root = next(word for word in words if word.head is None)
    for first in root.dependents("ccomp", "parataxis"):
        marks = [word.text for word in words[first.index : root.index] if word.text in (":", ";")]
        is_whole = first.heads_finite_clause and first.dependents("nsubj") and first.opening.index == 0
        if marks and is_whole and root.dependents("nsubj") and root.dependents("obj", "obl", "attr", "xcomp"):
            first.attach(None, "root")
            root.attach(first, "conj" if marks[-1] == ";" else "parataxis")
            raise_first_clause(words)
            return


def share_tense(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "servers run alone and rely on Y" the second verb is finite too, though it looks like an infinitive."""
    first = verb.head
    if not (first and verb.role == "conj" and verb.features.get("VerbForm") == "Inf"):
        return
    between = words[first.index + 1 : verb.index]
    is_plain_present = first.is_tensed and first.text == first.lemma and first.dependents("nsubj")
    has_no_other = not any(word.pos in (*VERBAL, "PART") for word in between)
    if is_plain_present and has_no_other and verb.text == verb.lemma and len(verb.group) == 1:
        verb.features = dict(first.features)


def free_clause(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """A clause beyond a semicolon, or after "because", is not what another verb reports."""
    if verb.head and verb.role in ("ccomp", "parataxis") and verb.heads_finite_clause:
        low, high = sorted((verb.index, verb.head.index))
        if (verb.dependents("nsubj") and any(between.text == ";" for between in words[low:high])) or (
            verb.index < verb.head.index and _is_joined_to_head(verb, words, lexicon)
        ):
            verb.label = "conj"
        elif verb.opening.text in lexicon.subordinators - lexicon.comparisons:
            verb.label = "advcl"


def _is_joined_to_head(verb: Word, words: list[Word], lexicon: Lexicon) -> bool:
    """As the first clause is in "X bought Y and Z bought W". One that ends in "and Z says" is reported."""
    head = verb.head
    assert head is not None
    subjects = head.dependents("nsubj")
    is_complete = any(word.is_noun for word in head.dependents("obj", "obl", "attr"))
    if not (subjects and is_complete and verb.opening.index == 0):
        return False
    return words[subjects[0].opening.index - 1].text in lexicon.conjunctions


def attach_relative(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """A clause that opens with ", qui" belongs to a noun, not to the main verb."""
    if not (verb.head and verb.head.pos in VERBAL and verb.heads_finite_clause):
        return
    first = verb.opening
    if (
        first.index > 1
        and first.text in lexicon.relatives - lexicon.claim_relatives
        and first.role == "nsubj"
    ):
        before = words[first.index - 2]
        noun = next((word for word in words if before.within and word.mention is before.within), None)
        if words[first.index - 1].text == "," and noun and verb not in noun.ancestors():
            verb.attach(noun, "acl:relcl")


def open_contrast(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "…in Y but Z kept W" the noun after "but" is the next verb's subject."""
    start = min(word.index for word in verb.group)
    if not (verb.head and start and verb.heads_finite_clause) or verb.dependents("nsubj", "expl", "mark"):
        return
    noun = words[start - 1]
    contrasts = [word for word in noun.dependents("cc") if word.text in lexicon.contrasts]
    if noun.mention and noun.role == "conj" and contrasts and verb not in noun.subtree():
        noun.attach(verb, "nsubj")
        contrasts[0].attach(verb, "cc")
        verb.label = "conj"
