"""The nouns and pronouns of a sentence, as a later pronoun sees them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from knowbase_assets.documents.model import COMMON_METHODS, Anchor
from knowbase_assets.documents.relations.model import LINK_METHODS, VALUE_METHODS
from knowbase_assets.documents.relations.parsing.anchors import anchor_at
from knowbase_assets.documents.relations.parsing.surface import Sentence
from knowbase_assets.documents.relations.statements.constituents import is_owner
from knowbase_assets.documents.relations.statements.parsed_sentence import ParsedSentence
from knowbase_assets.documents.relations.statements.phrases import whole_phrase
from knowbase_assets.documents.tree import Word

LINK_CONFIDENCE = 0.8
_GENDERS = frozenset(["Masc", "Fem", "Neut", "Com"])


@dataclass(frozen=True)
class Referent:
    anchor: Anchor | None  # None for a noun that is no concept, which a pronoun can still mean
    start: int
    text: str
    lemma: str
    role: str  # subject, lower_subject, object, oblique, description or other
    number: str
    gender: str
    sort: str  # of a pronoun: person, thing or any
    is_name: bool
    is_countable: bool
    is_new: bool  # brought in by "a"
    is_past: bool  # of its verb
    is_made: bool  # the subject of "was founded"
    has_named_owner: bool  # a common noun, as in "the aim of Tellus" and "its source"

    @property
    def is_link(self) -> bool:
        return self.anchor is not None and self.anchor.method in LINK_METHODS

    @property
    def is_personal(self) -> bool:
        return self.sort == "person"


@dataclass(frozen=True)
class Thing:
    """What a referent stands for: a mention, in its section."""

    anchor: Anchor
    context_id: str


@dataclass
class Seen:
    """A sentence's nouns and pronouns, with what each stands for."""

    sentence: Sentence
    referents: Sequence[Referent]
    things: dict[int, Thing] = field(default_factory=dict)  # by where the referent starts

    @property
    def subjects(self) -> list[Referent]:
        return [referent for referent in self.referents if referent.role == "subject"]

    def concept_of(self, referent: Referent) -> str:
        return concept_of(self.things.get(referent.start))


def concept_of(thing: Thing | None) -> str:
    return thing.anchor.concept_id if thing else ""


def mark_links(words: list[Word], sentence: Sentence) -> None:
    """Gives an anchor to each pronoun and each bare "the company", so that it can take part in statements."""
    for word in words:
        if method := _link_method(word, sentence):
            label = word.within.label if word.within else word.text if method == "pronoun" else word.lemma
            word.mention = anchor_at(word.extent, label, method, LINK_CONFIDENCE)


def _link_method(word: Word, sentence: Sentence) -> str:
    lexicon = sentence.lexicon
    if word.pos in ("PRON", "DET") and not word.within and word.text in lexicon.pronouns:
        is_genitive = word.label in ("nmod:poss", "nmod:gsubj", "nmod:gobj")
        is_possessive = is_genitive or word.features.get("Poss") == "Yes"
        is_person = word.role == "obj" and "person" in lexicon.pronouns[word.text]
        return "pronoun" if is_possessive or is_person or _is_real_subject(word, sentence) else ""
    label = word.mention.label if word.mention and word.method in COMMON_METHODS else ""
    noun = (label if word.within else word.lemma).lower()
    if noun not in lexicon.described_kinds or word.is_plural:
        return ""
    is_bare = all(child.role in ("det", "case", "punct", "part") for child in word.children)
    is_definite = word.article in lexicon.definite_articles or word.features.get("Definite") == "Def"
    is_known = is_definite or not lexicon.indefinite_articles
    return "description" if is_bare and is_known and word.role in ("nsubj", "obj", "obl", "nmod") else ""


def _is_real_subject(word: Word, sentence: Sentence) -> bool:
    """Not the "it" of "it takes a day to start" or "it is a pity that"."""
    verb, lexicon = word.head, sentence.lexicon
    if word.role != "nsubj" or verb is None:
        return False
    traits = lexicon.pronouns[word.text]
    if "person" in traits or "Plur" in traits or "Fem" in traits:
        return True
    roles = ("ccomp", "xcomp", "csubj", "acl", "expl")
    clauses = [each for head in (verb, *verb.dependents("attr")) for each in head.dependents(*roles)]
    announces = any(each.role != "acl" or each.is_infinitive for each in clauses)
    return not announces and verb.lemma not in lexicon.impersonal_verbs


def find_referents(parsed: ParsedSentence) -> Iterator[Referent]:
    for word in parsed.words:
        is_other_noun = word.is_noun and not word.within
        is_thing = word.method not in (*VALUE_METHODS, "list") if word.mention else is_other_noun
        # "Many of the faults" names nothing, yet "they" may mean it.
        is_share = word.role == "nsubj" and not word.is_noun and bool(word.dependents("nmod", "obl"))
        is_head = word.role not in ("compound", "flat")
        if (is_thing or is_share) and is_head and parsed.name_for(word) in (None, word):
            yield _referent(word, parsed, is_share=is_share)


def _referent(word: Word, parsed: ParsedSentence, *, is_share: bool) -> Referent:
    sentence, lexicon, anchor, verb = parsed.sentence, parsed.lexicon, word.mention, word.head
    named, is_pronoun = parsed.is_name(word), word.method == "pronoun"
    traits = lexicon.pronouns.get(word.text, frozenset()) if is_pronoun else frozenset()
    is_counted = word.is_plural or bool(word.dependents("det", "nummod"))
    return Referent(
        anchor=whole_phrase(word, sentence, narrowed=True) if anchor else None,
        start=anchor.char_start if anchor else word.start,
        text=word.text,
        lemma=(anchor.label.split()[-1] if anchor else word.lemma).lower(),
        role=_role(word, parsed),
        number="Plur" if is_share else _number(word, traits, is_name=named),
        gender=next(iter(traits & _GENDERS), "" if named or is_pronoun else word.features.get("Gender", "")),
        sort=next(iter(traits & {"person", "thing", "any"}), "thing" if word.method == "description" else ""),
        is_name=named,
        is_countable=is_counted or not lexicon.indefinite_articles,
        is_new=word.article in lexicon.indefinite_articles,
        is_past=verb is not None and any(each.is_tensed and each.tense == "Past" for each in verb.group),
        is_made=word.label == "nsubj:pass" and verb is not None and verb.text in lexicon.thing_participles,
        has_named_owner=not named and any(_names_owner(each, sentence) for each in word.children),
    )


def _names_owner(word: Word, sentence: Sentence) -> bool:
    if word.method == "pronoun":
        return "thing" in sentence.lexicon.pronouns.get(word.text, ())
    is_named_thing = word.category != "person" and word.method in ("name", "link", "term")
    return is_named_thing and is_owner(word, sentence)


def _number(word: Word, traits: frozenset[str], *, is_name: bool) -> str:
    if word.role == "nsubj" and word.dependents("conj"):
        return "Both"  # "they" would stand for two concepts, and "it" for either
    verb = word.head.tensed if word.head else None
    if traits:
        is_plural_verb = word.role == "nsubj" and verb is not None and verb.is_plural
        return "Plur" if "Plur" in traits or (is_plural_verb and "any" in traits) else "Sing"
    return "Sing" if is_name else word.features.get("Number", "Sing")


def _role(word: Word, parsed: ParsedSentence) -> str:
    phrase = word.head if word.head and parsed.name_for(word.head) is word else word
    if phrase.role == "conj" and phrase.head and phrase.head.role in ("obj", "obl", "attr"):
        phrase = phrase.head
    if phrase.role in ("attr", "appos") or phrase.dependents("cop"):
        return "description" if not parsed.is_name(word) else "object"
    verb = phrase.head
    is_main = verb is not None and all(each.role in ("conj", "root") for each in (verb, *verb.ancestors()))
    if phrase.role == "nsubj":
        return "subject" if is_main else "lower_subject"
    if phrase.role in ("obj", "iobj") or phrase.label == "obl:agent":
        return "object" if is_main else "oblique"
    return "oblique" if phrase.role == "obl" and is_main else "other"
