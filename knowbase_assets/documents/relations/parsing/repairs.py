"""Corrections to a parse where function words, endings or punctuation leave no doubt."""

from itertools import takewhile

from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.relations.parsing.case_endings import follow_case_endings
from knowbase_assets.documents.relations.parsing.noun_phrases import repair_noun_phrases
from knowbase_assets.documents.relations.parsing.tree import VERBAL, Word
from knowbase_assets.documents.relations.parsing.word_order import follow_word_order


def repair(words: list[Word], lexicon: Lexicon) -> None:
    _resume_main_clause(words, lexicon)
    for word in words:
        if word.pos in VERBAL or word.children:
            for step in _STEPS:
                step(word, words, lexicon)
    if lexicon.misreads_noun_phrases:
        repair_noun_phrases(words, lexicon)
    if lexicon.verb_second and not lexicon.verb_final:
        follow_word_order(words, lexicon)
    if lexicon.case_endings:
        follow_case_endings(words, lexicon)


def is_marked_subject(noun: Word, lexicon: Lexicon) -> bool:
    """Only a masculine article tells the nominative from the other cases."""
    return noun.article in lexicon.subject_articles and noun.features.get("Gender") == "Masc"


def _resume_main_clause(words: list[Word], lexicon: Lexicon) -> None:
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


def _mark_past(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """The French tagger has seen few verbs in the simple past, which their endings show."""
    has_ending = verb.text.endswith(tuple(lexicon.past_endings)) and not verb.text.endswith(
        tuple(lexicon.future_endings)
    )
    if verb.pos == "VERB" and has_ending and len(verb.text) > 2 and not verb.within:
        verb.features |= {"VerbForm": "Fin", "Tense": "Past"}


def _free_clause(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """A clause beyond a semicolon, or after "because", is not what another verb reports."""
    if verb.head and verb.role in ("ccomp", "parataxis") and verb.heads_finite_clause:
        low, high = sorted((verb.index, verb.head.index))
        if verb.dependents("nsubj") and any(between.text == ";" for between in words[low:high]):
            verb.label = "conj"
        elif verb.index < verb.head.index and _is_joined_to_head(verb, words, lexicon):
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


def _attach_relative(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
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


def _free_relative(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In ", die Makler vertritt," the first word is the clause's subject, not an article."""
    if verb.label == "acl:relcl" and verb.heads_finite_clause and len(verb.dependents("nsubj", "obj")) == 1:
        first = verb.opening
        if first.role == "det" and first.text in lexicon.relatives and first.head and first.head.head is verb:
            roles = ("nsubj", "obj") if first.text in lexicon.object_articles else ("obj", "nsubj")
            first.head.label = roles[0]
            first.attach(verb, roles[1])


def _find_subject(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """The only noun without a preposition before a main verb that lacks a subject."""
    if verb.head or lexicon.case_endings or verb.dependents("nsubj", "csubj", "expl"):
        return
    nouns = [
        word
        for word in verb.dependents("obl", "dep", "advcl")
        if word.mention and word.index < verb.index and not word.dependents("case", "mark")
    ]
    if len(nouns) == 1 and any(
        word.is_tensed and word.features.get("Person", "3") == "3" for word in verb.group
    ):
        nouns[0].label = "nsubj"


def _open_contrast(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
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


def _join_title(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "the band X released" the verb has one subject, not two."""
    subjects = verb.dependents("nsubj")
    if (
        len(subjects) == 2
        and subjects[0].pos == "NOUN"
        and subjects[1].pos == "PROPN"
        and not lexicon.verb_second
    ):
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


def _take_bare_object(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """A name that follows its verb without a preposition is its object."""
    if lexicon.scheme != "universal" or lexicon.case_endings or verb.dependents("obj"):
        return
    for word in verb.dependents("obl"):
        is_next = word.index > verb.index and all(
            other.pos == "ADV" for other in words[verb.index + 1 : word.opening.index]
        )
        if is_next and word.pos == "PROPN" and not word.dependents("case"):
            word.label = "obj"


def _take_preposition(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """A passive has no object, so in "est composé des Y" the article is a preposition."""
    if any(word.label == "aux:pass" for word in verb.group):
        for noun in verb.dependents("obj"):
            if noun.opening.index == verb.index + 1 and noun.opening.text in lexicon.plural_articles:
                noun.opening.attach(noun, "case")
                noun.label = "obl:arg"


def _raise_phrase(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "dates back to Y" the phrase belongs to the verb, and "back" is its particle."""
    for adverb in verb.dependents("advmod", "compound", "obl"):
        if verb.pos == "VERB" and adverb.index == verb.index + 1 and adverb.text in lexicon.particles:
            adverb.label = "compound:prt"
            for phrase in adverb.dependents("obl"):
                phrase.attach(verb, "obl")


def _raise_agent(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "was founded in 1998 by X" the agent belongs to the verb, since a number has no author."""
    is_passive = any(word.label == "aux:pass" for word in verb.group)
    for number in verb.dependents("obl") if is_passive else ():
        for noun in number.dependents("nmod") if number.pos == "NUM" else ():
            if noun.is_noun and noun.opening.text in lexicon.agent_markers:
                noun.attach(verb, "obl:agent")


def _join_idiom(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "prend en charge X" the two words before the object work as a particle."""
    following = words[verb.index + 1 : verb.index + 4]
    if len(following) == 3 and verb.pos == "VERB" and following[0].text in lexicon.idiom_prepositions:
        preposition, noun, rest = following
        if (
            noun.pos == "NOUN"
            and noun.head is verb
            and any(word.opening is rest for word in verb.dependents("obj"))
        ):
            preposition.attach(verb, "compound:prt")
            noun.label = "compound:prt"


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
            word.attach(first, "conj" if is_series else "dep")


def _lower_shared_phrase(noun: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "an actress and winner of X" the phrase is sure only of the last noun."""
    joined = [
        word
        for word in noun.subtree()
        if word.role == "conj"
        and word.is_noun
        and all(each.role == "conj" for each in takewhile(lambda each: each is not noun, word.ancestors()))
    ]
    if noun.is_noun and joined:
        last = max(joined, key=lambda word: word.index)
        for phrase in noun.dependents("nmod"):
            if phrase.index > last.index:
                phrase.attach(last, phrase.label)


def _follow_articles(verb: Word, words: list[Word], lexicon: Lexicon) -> None:
    """In "Den Server betreibt X" the server is the object."""
    nouns = verb.dependents("nsubj", "obj")
    if len(nouns) != 2 or any(noun.text in lexicon.reflexives for noun in nouns):
        return
    first, second = nouns
    ends_with_subject = is_marked_subject(second, lexicon)
    if first.article in lexicon.object_articles or ends_with_subject:
        first.label, second.label = "obj", "nsubj"
    elif second.article in lexicon.object_articles:
        first.label, second.label = "nsubj", "obj"


_STEPS = (
    _mark_past,
    _free_clause,
    _attach_relative,
    _free_relative,
    _find_subject,
    _open_contrast,
    _join_title,
    _join_name,
    _take_bare_object,
    _take_preposition,
    _raise_phrase,
    _raise_agent,
    _join_idiom,
    _join_objects,
    _lower_shared_phrase,
    _follow_articles,
)
