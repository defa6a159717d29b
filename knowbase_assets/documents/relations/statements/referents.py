"""The nouns and pronouns of a sentence, as a later pronoun sees them."""

from collections.abc import Iterator
from dataclasses import dataclass

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.model import COMMON_METHODS, Anchor
from knowbase_assets.documents.relations.model import LINK_METHODS, VALUE_METHODS
from knowbase_assets.documents.relations.parsing.surface import Sentence
from knowbase_assets.documents.relations.statements.participants import is_name, name_for
from knowbase_assets.documents.relations.statements.phrases import is_owner, whole_phrase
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


def mark_links(words: list[Word], sentence: Sentence) -> None:
    """Gives an anchor to each pronoun and each bare "the company", so that it can take part in statements."""
    for word in words:
        if method := _link_method(word, sentence):
            start, end = (
                (word.within.char_start, word.within.char_end) if word.within else (word.start, word.end)
            )
            label = word.within.label if word.within else word.text if method == "pronoun" else word.lemma
            word.mention = Anchor(
                char_start=start,
                char_end=end,
                label=label,
                concept_id=concept_id(label),
                confidence=LINK_CONFIDENCE,
                method=method,
            )


def _link_method(word: Word, sentence: Sentence) -> str:
    lexicon = sentence.lexicon
    if word.pos in ("PRON", "DET") and not word.within and word.text in lexicon.pronouns:
        is_possessive = (
            word.label in ("nmod:poss", "nmod:gsubj", "nmod:gobj") or word.features.get("Poss") == "Yes"
        )
        is_person = word.role == "obj" and "person" in lexicon.pronouns[word.text]
        return "pronoun" if is_possessive or is_person or _is_real_subject(word, sentence) else ""
    label = word.mention.label if word.mention and word.mention.method in COMMON_METHODS else ""
    noun = (label if word.within else word.lemma).lower()
    if noun not in lexicon.described_kinds or word.features.get("Number") == "Plur":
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
    predicates = [verb, *verb.dependents("attr")]
    clauses = [
        each for head in predicates for each in head.dependents("ccomp", "xcomp", "csubj", "acl", "expl")
    ]
    announces = any(each.role != "acl" or each.features.get("VerbForm") == "Inf" for each in clauses)
    return not announces and verb.lemma not in lexicon.impersonal_verbs


def find_referents(words: list[Word], sentence: Sentence) -> Iterator[Referent]:
    lexicon = sentence.lexicon
    for word in words:
        anchor = word.mention
        is_thing = (
            anchor.method not in (*VALUE_METHODS, "list") if anchor else word.is_noun and not word.within
        )
        # "Many of the faults" names nothing, yet "they" may mean it.
        is_share = word.role == "nsubj" and not word.is_noun and bool(word.dependents("nmod", "obl"))
        if (
            not (is_thing or is_share)
            or word.role in ("compound", "flat")
            or name_for(word, sentence) not in (None, word)
        ):
            continue
        traits = (
            lexicon.pronouns.get(word.text, frozenset())
            if anchor and anchor.method == "pronoun"
            else frozenset()
        )
        named = is_name(word, sentence)
        has_gender = not named and not (anchor and anchor.method == "pronoun")
        yield Referent(
            anchor=whole_phrase(word, sentence, narrowed=True) if anchor else None,
            start=anchor.char_start if anchor else word.start,
            text=word.text,
            lemma=(anchor.label.split()[-1] if anchor else word.lemma).lower(),
            role=_role(word, sentence),
            number="Plur" if is_share else _number(word, traits, is_name=named),
            gender=next(iter(traits & _GENDERS), word.features.get("Gender", "") if has_gender else ""),
            sort=next(
                iter(traits & {"person", "thing", "any"}),
                "thing" if anchor and anchor.method == "description" else "",
            ),
            is_name=named,
            is_countable=bool(word.dependents("det", "nummod"))
            or word.features.get("Number") == "Plur"
            or not lexicon.indefinite_articles,
            is_new=word.article in lexicon.indefinite_articles,
            is_past=word.head is not None
            and any(each.is_tensed and each.features.get("Tense") == "Past" for each in word.head.group),
            is_made=word.label == "nsubj:pass"
            and word.head is not None
            and word.head.text in lexicon.thing_participles,
            has_named_owner=not named and any(_names_owner(each, sentence) for each in word.children),
        )


def _names_owner(word: Word, sentence: Sentence) -> bool:
    if word.mention is None:
        return False
    if word.mention.method == "pronoun":
        return "thing" in sentence.lexicon.pronouns.get(word.text, ())
    is_named_thing = word.mention.category != "person" and word.mention.method in ("name", "link", "term")
    return is_named_thing and is_owner(word, sentence)


def _number(word: Word, traits: frozenset[str], *, is_name: bool) -> str:
    if word.role == "nsubj" and word.dependents("conj"):
        return "Both"  # "they" would stand for two concepts, and "it" for either
    verb = next((each for each in word.head.group if each.is_tensed), None) if word.head else None
    if traits:
        is_plural_verb = word.role == "nsubj" and verb is not None and verb.features.get("Number") == "Plur"
        return "Plur" if "Plur" in traits or (is_plural_verb and "any" in traits) else "Sing"
    return "Sing" if is_name else word.features.get("Number", "Sing")


def _role(word: Word, sentence: Sentence) -> str:
    phrase = word.head if word.head and name_for(word.head, sentence) is word else word
    if phrase.role == "conj" and phrase.head and phrase.head.role in ("obj", "obl", "attr"):
        phrase = phrase.head
    if phrase.role in ("attr", "appos") or phrase.dependents("cop"):
        return "description" if not is_name(word, sentence) else "object"
    verb = phrase.head
    is_main = verb is not None and all(each.role in ("conj", "root") for each in (verb, *verb.ancestors()))
    if phrase.role == "nsubj":
        return "subject" if is_main else "lower_subject"
    if phrase.role in ("obj", "iobj") or phrase.label == "obl:agent":
        return "object" if is_main else "oblique"
    return "oblique" if phrase.role == "obl" and is_main else "other"
