"""Corrections for the pipelines that misread where a noun phrase ends, and how its nouns belong together."""

from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.tree import Word


def repair_noun_phrases(words: list[Word], lexicon: Lexicon) -> None:
    for word in words:
        if word.mention and word.head:
            for step in _STEPS:
                step(word, words, lexicon)


def _is_name(word: Word) -> bool:
    """The first word has a capital anyway, so there the tag decides."""
    anchor = word.mention
    if anchor is None or anchor.method == "date" or not anchor.label[0].isupper():
        return False
    return word.index > 0 or word.pos == "PROPN" or bool(anchor.category) or " " in anchor.label


def _is_common(word: Word) -> bool:
    return word.pos == "NOUN" and not _is_name(word) and word.method != "date"


def _free_date(date: Word, words: list[Word], lexicon: Lexicon) -> None:
    """A year counts nothing in "grundades 1921", and takes no title in "valdes till ordförande 2001"."""
    verb = date.head
    if not (date.method == "date" and verb and verb.pos == "VERB" and date.role in ("nummod", "obl")):
        return
    date.label = "obl"
    for noun in date.dependents("nmod"):
        is_time = noun.lemma in lexicon.time_nouns or noun.text in lexicon.calendar_words
        if noun.index == date.index - 1 and _is_common(noun) and not (is_time or noun.case == "Gen"):
            noun.attach(verb, "obl")
            for preposition in date.dependents("case"):
                preposition.attach(noun, "case")


def _join_title(noun: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "floden Nestus" and "kirjailija Anna Berg" the noun says what the name is."""
    name = noun.head
    if not (name and _is_name(name) and _is_common(noun) and noun.label in ("nmod", "compound:nn")):
        return
    is_next = all(word.within is name.within for word in words[noun.index + 1 : name.index])
    prepositions = noun.dependents("case")
    is_apart = noun.case not in ("Nom", "") or (
        prepositions and (name.role == "nsubj" or all(word.label != "nmod:poss" for word in noun.children))
    )
    if noun.index < name.index and is_next and not is_apart and not _may_be_two_phrases(name, lexicon):
        noun.label = "appos"
        for preposition in prepositions:
            preposition.attach(name, "case")
            name.label = "obl" if name.role == "obj" else name.label
        for modifier in name.dependents("amod", "det", "nmod"):
            if modifier.index < noun.index:
                modifier.attach(noun, modifier.label)


def _join_name(name: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "vid floden Nestus" the name goes on with the phrase, having no preposition of its own."""
    if not (lexicon.verb_second and _is_name(name) and name.role in ("nmod", "obl")):
        return
    start = min(word.index for word in words if word.within is name.within)
    noun = words[start - 1]
    is_definite = noun.features.get("Definite") == "Def" and noun.case != "Gen"
    is_free = name.label != "nmod:poss" and name.opening.index == start and not name.text.endswith("s")
    if start and is_free and is_definite and _is_common(noun) and name not in noun.ancestors():
        name.attach(noun, "appos")


def _may_be_two_phrases(name: Word, lexicon: Lexicon) -> bool:
    """In "1990 köpte företaget Norvik" the name may be the object."""
    verb = name.head
    if not (lexicon.verb_second and verb and name.role == "nsubj" and verb.index < name.index):
        return False
    return not verb.dependents("obj", "ccomp", "xcomp") and not verb.text.endswith(lexicon.passive_ending)


def _set_off_apposition(second: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "Anna Berg, Norviks grundare, flyttade" a name and a noun without "and" are one thing."""
    first = second.head
    if not (first and second.role == "conj" and first.dependents("conj") == [second]):
        return
    start, following = second.opening.index, words[second.closing.index + 1 :][:2]
    is_closed = len(following) == 2 and following[0].text == "," and following[1].is_tensed
    is_pair = (_is_name(first) and _is_common(second)) or (_is_common(first) and _is_name(second))
    has_series = any(word.text in lexicon.conjunctions for word in second.subtree())
    if is_pair and is_closed and not has_series and words[start - 1].text == "," and first.role == "nsubj":
        second.label = "appos"


def _open_next_clause(noun: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "X köpte Y och Z köpte W" the noun after "and" is the subject of the verb that follows it."""
    first = noun.head
    verb = next((word for word in words[noun.index :] if word.within is not noun.within), None)
    if not (first and verb and verb.is_tensed and verb.pos == "VERB" and noun.role == "conj"):
        return
    before = first.opening.index - 1
    earlier, joints = words[before], noun.dependents("cc")
    if before < 1 or not (earlier.is_tensed and earlier.pos == "VERB" and joints):
        return
    has_own = any(word is not first and word.is_noun for word in verb.dependents("nsubj"))
    subjects = [word for word in earlier.dependents("nsubj") if word.index < earlier.index]
    opens_sentence = len(subjects) == 1 and subjects[0].opening.index == 0 and subjects[0].is_noun
    is_linked = (earlier.head, verb.head) in ((None, earlier), (verb, None))
    if opens_sentence and is_linked and not has_own and noun.case in ("Nom", ""):
        earlier.attach(None, "root")
        verb.attach(earlier, "conj")
        first.attach(earlier, "obj" if first.role == "nsubj" else first.label)
        noun.attach(verb, "nsubj")
        joints[0].attach(verb, "cc")


_STEPS = (_free_date, _join_title, _join_name, _set_off_apposition, _open_next_clause)
