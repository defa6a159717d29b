"""Corrections to a German parse. Any phrase may come first, so articles and agreement show the roles."""

from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.tree import Word

SUBJECT_ARTICLES = {"der", "dieser", "jeder", "ein", "sein", "ihr"}
OBJECT_ARTICLES = {"den", "einen", "diesen", "jeden", "seinen", "ihren", "dem", "einem", "diesem"}


def repair(words: list[Word], lexicon: Lexicon) -> None:
    _find_main_verb(words, lexicon)
    for verb in words:
        if verb.heads_finite_clause:
            for step in _STEPS:
                step(verb, words, lexicon)


def is_marked_subject(noun: Word) -> bool:
    """Only a masculine article tells the nominative from the other cases."""
    return noun.article in SUBJECT_ARTICLES and noun.features.get("Gender") == "Masc"


def _free_relative(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In ", die Makler vertritt," the first word is the clause's subject, not an article."""
    if verb.label == "acl:relcl" and len(verb.dependents("nsubj", "obj")) == 1:
        first = verb.opening
        if first.role == "det" and first.text in lexicon.relatives and first.head and first.head.head is verb:
            roles = ("nsubj", "obj") if first.text in OBJECT_ARTICLES else ("obj", "nsubj")
            first.head.label = roles[0]
            first.attach(verb, roles[1])


def _follow_articles(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "Den Server betreibt X" the server is the object."""
    nouns = verb.dependents("nsubj", "obj")
    if len(nouns) != 2 or any(noun.text in lexicon.reflexives for noun in nouns):
        return
    first, second = nouns
    if first.article in OBJECT_ARTICLES or is_marked_subject(second):
        first.label, second.label = "obj", "nsubj"
    elif second.article in OBJECT_ARTICLES:
        first.label, second.label = "nsubj", "obj"


def _find_main_verb(words: list[Word], lexicon: Lexicon) -> None:
    """The tagger takes "bewohnten" for an adjective, and the parser a closing participle for an aside."""
    root = next(word for word in words if word.head is None)
    subjects = root.dependents("nsubj")
    if root.pos == "ADJ" and subjects and root.dependents("obj") and root.text.endswith(("te", "ten")):
        root.pos, root.features = "VERB", {"VerbForm": "Fin", "Tense": "Past"}
    elif root.pos == "AUX" and root.lemma in lexicon.passive_auxiliaries and not root.dependents("attr"):
        for verb in root.dependents("advcl"):
            is_closing = all(word.pos == "PUNCT" for word in words[verb.index + 1 :])
            has_comma = any(word.text == "," for word in words[root.index : verb.index])
            if is_closing and not has_comma and verb.is_participle:
                verb.replace_head("aux")


def _tensed(verb: Word) -> Word:
    return next(word for word in verb.group if word.is_tensed)


def _join_first_phrase(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """Only one phrase stands before the verb, so in "Die Werft in Oslo baut" the town goes with the yard."""
    first = [word for word in verb.dependents("nsubj", "obl") if word.index < _tensed(verb).index]
    if verb.head or len(first) != 2 or (first[0].role, first[0].pos) != ("nsubj", "NOUN"):
        return
    subject, phrase = first
    if phrase.dependents("case") and phrase.opening.index == subject.closing.index + 1:
        phrase.attach(subject, "nmod")


def _split_subjects(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """Of two subjects on either side of the verb, the later is its object unless an article says otherwise."""
    subjects = verb.dependents("nsubj")
    if len(subjects) != 2 or verb.dependents("obj", "attr", "ccomp") or not subjects[1].is_noun:
        return
    is_passive = any(word.lemma in lexicon.copulas for word in verb.group[:-1])
    if subjects[0].index < _tensed(verb).index < subjects[1].index and not is_passive:
        subjects[1].label = "attr" if verb.lemma in lexicon.copulas else "obj"


def _order_copula(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "Halden ist eine Werft" the noun with "ein" is what the other is said to be."""
    nouns = verb.dependents("nsubj", "attr")
    if [noun.role for noun in nouns] == ["attr", "nsubj"] and nouns[0].is_noun:
        first, second = nouns
        if second.article in lexicon.indefinite_articles and first.article not in lexicon.indefinite_articles:
            first.label, second.label = "nsubj", "attr"


_STEPS = (
    _free_relative,
    _join_first_phrase,
    _split_subjects,
    _follow_articles,
    _order_copula,
)
