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
    if not (first and verb.role == "conj" and verb.is_infinitive):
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
        is_apart = verb.dependents("nsubj") and any(between.text == ";" for between in words[low:high])
        if is_apart or _is_joined_to(verb, verb.head, words, lexicon):
            verb.label = "conj"
        elif verb.opening.text in lexicon.subordinators - lexicon.comparisons:
            verb.label = "advcl"


def _is_joined_to(verb: Word, head: Word, words: list[Word], lexicon: Lexicon) -> bool:
    """As the first clause is in "X bought Y and Z bought W". One that ends in "and Z says" is reported."""
    subjects = head.dependents("nsubj")
    is_complete = any(word.is_noun for word in head.dependents("obj", "obl", "attr"))
    if not (subjects and is_complete and verb.opening.index == 0 and verb.index < head.index):
        return False
    return words[subjects[0].opening.index - 1].text in lexicon.conjunctions


def attach_relative(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """A clause that opens with ", qui" belongs to a noun, not to the main verb."""
    if not (verb.head and verb.head.pos in VERBAL and verb.heads_finite_clause):
        return
    first = verb.opening
    is_relative = first.role == "nsubj" and first.text in lexicon.relatives - lexicon.claim_relatives
    if is_relative and first.index > 1 and words[first.index - 1].text == ",":
        before = words[first.index - 2]
        noun = next((word for word in words if before.within and word.mention is before.within), None)
        if noun and verb not in noun.ancestors():
            verb.attach(noun, "acl:relcl")


def split_clauses(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "X bought Y and Z bought W" the noun after "and" is the second verb's subject."""
    first = verb.head
    if first is None or first.lemma not in lexicon.clauseless_verbs or verb.role not in ("conj", "ccomp"):
        return
    start = min(word.index for word in verb.group)
    subject = next((word for word in words[:start][::-1] if word.mention or not word.within), None)
    other = subject.head if subject and subject.role == "conj" else None
    if not (subject and other and verb.heads_finite_clause and other.dependents("conj") == [subject]):
        return
    joints = subject.dependents("cc")
    is_next = other.opening.index == first.index + 1
    is_object = is_next and (other.head, other.role) in ((first, "obj"), (verb, "nsubj"))
    if joints and is_object and not set(verb.dependents("nsubj")) - {other}:
        other.attach(first, "obj")
        subject.attach(verb, "nsubj")
        joints[0].attach(verb, "cc")
        verb.label = "conj"


def cut_off_gapping(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "sold A to B and C to D" the last two nouns are a clause without its verb, which states nothing here."""
    if verb.pos != "VERB" or not any(word.dependents("conj") for word in verb.dependents("obl")):
        return
    phrases = [word for word in verb.subtree() if word.index > verb.index and word.dependents("case")]
    for earlier in (word for word in phrases if word.head is verb):
        for noun in earlier.dependents("conj"):
            following = (word for word in phrases if word.opening.index == noun.index + 1)
            marked = (word for word in following if word.opening.text == earlier.opening.text)
            repeats = [word for word in marked if word.pos == earlier.pos]
            if repeats and noun.dependents("cc") and not noun.dependents("case"):
                noun.attach(verb, "orphan")
                repeats[0].attach(noun, "orphan")
