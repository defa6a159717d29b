"""Corrections to a French parse, where a noun comes before all that describes it."""

from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.tree import Word


def repair(words: list[Word], lexicon: Lexicon) -> None:
    _set_off_birth(words, lexicon)
    for word in words:
        if word.children or word.pos == "VERB":
            for step in _STEPS:
                step(word, words, lexicon)


def _set_off_birth(words: list[Word], lexicon: Lexicon) -> None:
    """In "Anna Berg, née à Oslo et morte à Bergen, est…" the name is the subject of what follows the commas."""
    born = next((word for word in words[2:] if word.text in lexicon.birth_words), None)
    tensed = next((word for word in words if word.is_tensed and word is not born), None)
    if not (born and tensed and born.index < tensed.index):
        return
    names = [word for word in words[: born.index] if word.mention]
    is_set_off = words[born.index - 1].text == words[tensed.index - 1].text == ","
    if not (is_set_off and len(names) == 1 and all(word.within for word in words[: born.index - 1])):
        return
    main = tensed.head if tensed.head and tensed.role in ("aux", "cop") else tensed
    if main.index < tensed.index:
        return
    root = next(word for word in words if word.head is None)
    main.attach(None, "root")
    names[0].attach(main, "nsubj")
    born.attach(names[0], "acl")
    if root.head is None and root is not main:
        root.attach(main, "dep")
    _sort_life_phrases(words[born.index : tensed.index - 1], lexicon)


def _sort_life_phrases(words: list[Word], lexicon: Lexicon) -> None:
    """Each date and place goes with the participle before it."""
    born = host = words[0]
    for word in words[1:]:
        if word.text in lexicon.death_words:
            word.attach(born, "conj")
            host = word
        elif word.mention and word.head:
            is_placed = word.pos == "PROPN" and word.opening.text in lexicon.place_roles
            if word.method == "date" or (is_placed and word.head.pos != "PROPN"):
                word.attach(host, "obl")


def _take_preposition(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """A passive has no object, so in "est composé des Y" the article is a preposition."""
    if verb.has_passive_auxiliary:
        for noun in verb.dependents("obj"):
            if noun.opening.index == verb.index + 1 and noun.opening.text in lexicon.plural_articles:
                noun.opening.attach(noun, "case")
                noun.label = "obl:arg"


def _join_idiom(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "prend en charge X" the two words before the object work as a particle."""
    following = words[verb.index + 1 : verb.index + 4]
    if len(following) == 3 and verb.pos == "VERB" and following[0].text == "en":
        preposition, noun, rest = following
        precedes_object = any(word.opening is rest for word in verb.dependents("obj"))
        if noun.pos == "NOUN" and noun.head is verb and precedes_object:
            preposition.attach(verb, "compound:prt")
            noun.label = "compound:prt"


def _join_kind(noun: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "la dynastie Qing" the name is of that kind. In "le gouvernement Berg" it only says which."""
    for name in noun.dependents("nmod", "appos", "flat") if noun.pos == "NOUN" else ():
        between = words[noun.index + 1 : name.opening.index]
        is_next = name.index > noun.index and all(word.pos == "ADJ" for word in between)
        if not (is_next and name.pos == "PROPN" and name.mention) or name.dependents("case", "det"):
            continue
        if lexicon.names_a_kind(noun.lemma):
            name.label = "appos"
        elif " " not in name.mention.label or noun.lemma in lexicon.namesake_nouns:
            name.label = "compound"
            for clause in name.dependents("acl"):
                clause.attach(noun, clause.label)


def _set_off_description(first: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "Anna Berg, directrice de Norvik, …" the noun between commas is an apposition, whatever its label."""
    later = first.dependents("nmod", "dep", "conj")
    if first.pos != "PROPN" or not later:
        return
    noun, start = later[0], later[0].opening.index
    is_series = first.role == "conj" or len(later) > 1 or noun.dependents("conj")
    is_joined = noun.role == "conj" and (is_series or not noun.dependents("nmod"))
    is_set_off = start > first.index and words[start - 1].text == "," and not noun.dependents("case", "cc")
    if noun.pos == "NOUN" and is_set_off and not is_joined:
        noun.label = "appos"


_STEPS = (
    _take_preposition,
    _join_idiom,
    _join_kind,
    _set_off_description,
)
