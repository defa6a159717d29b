"""Corrections to a parse where function words, endings or punctuation leave no doubt."""

from knowbase_assets.documents.languages.lexicon import Lexicon, language_module
from knowbase_assets.documents.model import COMMON_METHODS
from knowbase_assets.documents.relations.parsing import clause_joints
from knowbase_assets.documents.relations.parsing.noun_phrases import repair_noun_phrases
from knowbase_assets.documents.tree import VERBAL, Word


def repair(words: list[Word], lexicon: Lexicon) -> None:
    clause_joints.resume_main_clause(words, lexicon)
    clause_joints.raise_first_clause(words)
    for word in words:
        if word.pos in VERBAL or word.children:
            for step in _STEPS:
                step(word, words, lexicon)
    if lexicon.misreads_noun_phrases:
        repair_noun_phrases(words, lexicon)
    if own := language_module(lexicon.code, "repairs"):
        own.repair(words, lexicon)


def _join_given_name(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "bought a tool called X from Y" the name is the tool's, and the last phrase is not the participle's."""
    noun, following = verb.head, words[verb.index + 1 : verb.index + 2]
    if not (noun and noun.is_noun and verb.role == "acl" and verb.text in lexicon.naming_participles):
        return
    names = [word for word in verb.dependents("xcomp", "obj") if word.mention and [word.opening] == following]
    if names and verb.opening is verb and words[verb.index - 1].within is noun.within is not None:
        for child in verb.children[:]:
            if child.role == "obl" and noun.role == "obj":
                child.attach(noun.head, child.label)
            else:
                child.attach(noun, "appos" if child is names[0] else "dep")
        verb.attach(names[0], "dep:naming")
        verb.pos, verb.features = "X", {}


def _mark_past(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """The French tagger has seen few verbs in the simple past, which their endings show."""
    has_ending = verb.text.endswith(lexicon.past_endings) and not verb.text.endswith(lexicon.future_endings)
    if verb.pos == "VERB" and has_ending and len(verb.text) > 2 and not verb.within:
        verb.features |= {"VerbForm": "Fin", "Tense": "Past"}


def _read_as_preposition(word: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "is packaged using Y" the participle only says by what means."""
    objects = word.dependents("obj")
    is_next = word.opening is word and word.index > 0 and words[word.index - 1].text != ","
    if word.text in lexicon.instrument_words and word.role == "advcl" and is_next and len(objects) == 1:
        objects[0].replace_head("case")
        objects[0].label, word.pos, word.features = "obl", "ADP", {}
        for phrase in objects[0].dependents("obl"):
            phrase.label = "nmod"


def _read_as_aim(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "uses Y to sort Z" the infinitive completes nothing."""
    objects = verb.dependents("obj") if verb.lemma in lexicon.purpose_verbs else []
    for aim in verb.dependents("xcomp") if len(objects) == 1 else ():
        if aim.is_infinitive and aim.dependents("mark") and aim.index > objects[0].index:
            aim.label = "advcl"


def _find_subject(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """The only noun without a preposition before a main verb that lacks a subject."""
    if verb.head or lexicon.case_endings or verb.dependents("nsubj", "csubj", "expl"):
        return
    nouns = [
        word
        for word in verb.dependents("obl", "dep", "advcl")
        if word.mention and word.index < verb.index and not word.dependents("case", "mark")
    ]
    is_third_person = any(word.is_tensed and word.features.get("Person", "3") == "3" for word in verb.group)
    if len(nouns) == 1 and is_third_person:
        nouns[0].label = "nsubj"


def _join_title(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "the band X released" the verb has one subject, not two."""
    subjects = verb.dependents("nsubj")
    if [word.pos for word in subjects] == ["NOUN", "PROPN"] and not lexicon.verb_second:
        title, name = subjects
        if name.opening.index == title.index + 1:
            name.attach(title, "appos")


def _join_name(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "X, the head of Y, says" the name belongs to the subject."""
    subjects = [word for word in verb.dependents("nsubj") if word.pos == "NOUN" and word.index < verb.index]
    start = min(word.index for word in verb.group)
    if len(subjects) != 1 or not start or words[start - 1].text != ",":
        return
    for name in verb.dependents("obl", "dep"):
        last = name.closing.index
        is_before = subjects[0].opening.index == last + 2 and words[last + 1].text == ","
        if is_before and name.pos == "PROPN" and name.mention and not name.dependents("case", "det"):
            name.label = subjects[0].label
            subjects[0].attach(name, "appos")


def _raise_phrase(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "dates back to Y" the phrase belongs to the verb, and "back" is its particle."""
    for adverb in verb.dependents("advmod", "compound", "obl"):
        if verb.pos == "VERB" and adverb.index == verb.index + 1 and adverb.text in lexicon.particles:
            adverb.label = "compound:prt"
            for phrase in adverb.dependents("obl"):
                phrase.attach(verb, "obl")


def _join_idiom(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "takes part in Y" and "keeps an eye on Y" the noun belongs to the verb, and Y is the object."""
    for noun in verb.dependents("obj") if verb.lemma in lexicon.light_verbs else ():
        is_alone = all(child.role in ("det", "nmod", "punct", "acl") for child in noun.children)
        if not is_alone or noun.method not in ("", *COMMON_METHODS) or noun.is_compound:
            continue
        phrases = [word for word in noun.dependents("nmod") if word.index > noun.index]
        following = words[noun.index + 1 :][:1]
        is_bare = noun.pos == "NOUN" and noun.opening is noun and noun.features.get("Definite") != "Def"
        is_bare = is_bare and noun.is_singular and bool(lexicon.indefinite_articles)
        is_listed = noun.text in lexicon.idiom_nouns and noun.article not in lexicon.definite_articles
        if is_listed or (is_bare and any(word.pos == "ADP" for word in following)):
            noun.label, noun.mention = "compound:prt", None
            for phrase in phrases:
                phrase.attach(verb, "obl:arg")


def _join_objects(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """What follows the object after a comma goes on with it: "sells X, Y and Z", "bought X, a maker of Y"."""
    bare = [word for word in verb.dependents("obj", "obl") if word.is_noun and not word.dependents("case")]
    if len(bare) < 2 or bare[0].role != "obj" or lexicon.case_endings:
        return
    first, *later = bare
    is_series = any(word.text in lexicon.conjunctions for word in later[-1].subtree())
    for word in later:
        last = first.closing.index
        follows = word.opening.index == last + 2 and words[last + 1].text == ","
        if follows or (word.opening.index == last + 1 and word.dependents("cc")):
            word.attach(first, "conj" if is_series else "appos" if lexicon.adjectives_agree else "dep")


def _lower_shared_phrase(noun: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "an actress and winner of X" the phrase is sure only of the last noun."""
    joined = noun.dependents("conj") if noun.is_noun else []
    for word in joined:  # the list grows, to take in the whole series
        joined += word.dependents("conj")
    if last := max((word for word in joined if word.is_noun), key=lambda word: word.index, default=None):
        for phrase in noun.dependents("nmod"):
            if phrase.index > last.index:
                phrase.attach(last, phrase.label)


_STEPS = (
    _mark_past,
    clause_joints.share_tense,
    _read_as_preposition,
    _read_as_aim,
    clause_joints.free_clause,
    clause_joints.attach_relative,
    _find_subject,
    clause_joints.split_clauses,
    clause_joints.cut_off_gapping,
    _join_title,
    _join_given_name,
    _join_name,
    _raise_phrase,
    _join_idiom,
    _join_objects,
    _lower_shared_phrase,
)
