"""What "it", "she" and "the company" stand for, where one earlier mention clearly fits."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile

from knowbase_assets.documents.concept_ids import normalise
from knowbase_assets.documents.concepts.marked import QUALIFIER
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.model import COMMON_METHODS, Anchor
from knowbase_assets.documents.relations.model import LINK_METHODS, PROMOTION_THRESHOLD, Antecedent, Predicate
from knowbase_assets.documents.relations.parsing.surface import Sentence
from knowbase_assets.documents.relations.statements.kinds.nouns import IS_A
from knowbase_assets.documents.relations.statements.participants import is_full_name
from knowbase_assets.documents.relations.statements.referents import Referent, Seen, Thing, concept_of

UNCLEAR_LINK = "UNCLEAR_LINK"
_SENTENCES_IN_MIND = 3


class Linker:
    """Takes a document's sentences in order. The topic is the first subject, if the title names it."""

    def __init__(self, title: str, lexicon: Lexicon) -> None:
        self._title, self._lexicon = _words_of(title.partition(", ")[0]), lexicon
        self._topic: Thing | None = None
        self._history: list[Seen] = []  # of the current section
        self._kinds: dict[str, set[str]] = defaultdict(set)  # by concept id: the nouns that it is said to be
        self._made: set[str] = set()  # ids of concepts that were founded or built, so are no people
        self._genders: dict[str, str] = {}  # by concept id, from the pronouns used for it

    def link(
        self, sentence: Sentence, referents: Sequence[Referent], found: Iterable[Predicate]
    ) -> list[Predicate]:
        if self._history and self._history[-1].sentence.context_id != sentence.context_id:
            self._history = []
        seen = Seen(sentence, referents)
        for referent in referents:
            if (thing := self._resolve(referent, seen)) and not self._is_unlikely(referent, thing):
                seen.things[referent.start] = thing
                self._note(referent, thing)
        self._history.append(seen)
        self._note_topic_kinds(seen)
        linked = [_linked(predicate, seen) for predicate in found]
        for predicate in linked:
            if predicate.relation_type == IS_A and not predicate.checks_failed:
                self._kinds[predicate.subject.concept_id].add(self._head(predicate.object.label))
        return [each for each in linked if each.subject.concept_id != each.object.concept_id]

    def _note(self, referent: Referent, thing: Thing) -> None:
        if referent.is_personal and referent.gender:
            self._genders.setdefault(thing.anchor.concept_id, referent.gender)
        if referent.is_made:
            self._made.add(thing.anchor.concept_id)
        if self._topic is None and self._title and (referent.role == "subject" or referent.start == 0):
            words = _words_of(thing.anchor.label)
            is_alike = self._title <= words or words <= self._title
            self._topic = thing if (is_alike and referent.is_name) or words == self._title else None

    def _note_topic_kinds(self, seen: Seen) -> None:
        """The noun that introduces the topic counts, even where no relation can be made of it."""
        is_introduced = any(seen.things.get(each.start) is self._topic for each in seen.subjects)
        if self._topic and is_introduced and not seen.sentence.cues_of("negation"):
            nouns = [each.lemma for each in seen.referents if each.role == "description"]
            self._kinds[concept_of(self._topic)].update(nouns[:1])

    def _resolve(self, referent: Referent, seen: Seen) -> Thing | None:
        anchor, sentence = referent.anchor, seen.sentence
        if anchor is None:
            return None
        if not referent.is_link:
            is_sure = anchor.confidence >= PROMOTION_THRESHOLD and not (sentence.has_gap or sentence.is_cut)
            return Thing(anchor, sentence.context_id) if is_sure else None
        if anchor.method == "description":
            return self._described(referent, self._head(anchor.label), seen)
        earlier = [each for each in seen.referents if each.start < referent.start]
        fitting = [each for each in earlier if self._fits(referent, each, seen)]
        if any(each.role in ("subject", "lower_subject") for each in fitting):
            if referent.role == "object":
                return self._topic_as_object(referent, fitting, seen)
            thing = self._subject_of(seen, referent, among=earlier)
            nearest = next(each for each in reversed(fitting) if each.role != "description")
            return None if referent.is_personal and seen.concept_of(nearest) != concept_of(thing) else thing
        # In "After his return he founded Y" both words mean one person.
        others = [each for each in earlier if not (each.is_personal and each.start in seen.things)]
        rivals = earlier if referent.role == "object" else others
        if any(self._is_rival(referent, each, seen) for each in rivals):
            return None
        if referent.role == "lower_subject" and referent.number == "Plur":
            return None
        if previous := self._previous(seen):
            thing = self._subject_of(previous, referent, among=previous.referents)
            if thing and (self._may_mean_topic(referent, thing) or self._may_mean_person(referent, thing)):
                return None
            return thing or self._topic_again(referent, previous)
        opens_paragraph = not self._history or sentence.section_text[sentence.start - 1] == "\n"
        return self._topic if opens_paragraph and self._is_topic_person(referent) else None

    def _is_unlikely(self, pronoun: Referent, thing: Thing) -> bool:
        """The grammar points to the thing, but what is known of it does not: a person is no "it"."""
        anchor = thing.anchor
        if not pronoun.is_link or concept_of(thing) == concept_of(self._topic):
            return False
        # What is told of the past is about one thing, which a common noun does not pick out.
        if pronoun.is_past and anchor.method in COMMON_METHODS and anchor.label.islower():
            return True
        if anchor.concept_id in self._made:
            return pronoun.is_personal
        if pronoun.sort == "thing":
            kinds = self._kinds.get(anchor.concept_id, set())
            is_thing = any(not kind.endswith(self._lexicon.person_endings) for kind in kinds)
            return (is_full_name(anchor) and not is_thing) or self._may_mean_lead(pronoun, thing)
        is_body = anchor.category == "place" or any(map(self._lexicon.is_name_head, anchor.label.split()))
        is_unknown = anchor.category != "person" and anchor.concept_id not in self._genders
        return pronoun.is_personal and is_unknown and (is_body or self._is_topic_person(pronoun))

    def _may_mean_lead(self, pronoun: Referent, thing: Thing) -> bool:
        """Where a text introduces its topic, "It is a novel" may pass over a sentence on its hero."""
        topic = self._topic
        is_in_lead = topic is not None and topic.context_id == thing.context_id
        is_person = thing.anchor.category == "person" and concept_of(thing) not in self._kinds
        return is_in_lead and pronoun.anchor is not None and pronoun.anchor.method == "pronoun" and is_person

    def _topic_as_object(self, pronoun: Referent, others: Sequence[Referent], seen: Seen) -> Thing | None:
        """ "Berg hired him" is not about Berg, but about the person whom the text has kept to."""
        previous = self._previous(seen)
        things = [seen.things.get(each.start) for each in others]
        topic = concept_of(self._topic)
        if previous is None or not all(things) or topic in map(concept_of, things):
            return None
        thing = self._subject_of(previous, pronoun, among=previous.referents)
        return thing if self._is_topic_person(pronoun) and concept_of(thing) == topic else None

    def _may_mean_topic(self, pronoun: Referent, thing: Thing) -> bool:
        """In an article on an album, "The title is a pun. It sold well" may speak of either."""
        topic = concept_of(self._topic)
        if pronoun.is_personal or pronoun.number != "Sing" or not self._topic or topic == concept_of(thing):
            return False
        is_thing = topic not in self._genders
        return is_thing and thing.anchor.method in COMMON_METHODS and thing.anchor.label[0].islower()

    def _may_mean_person(self, pronoun: Referent, thing: Thing) -> bool:
        """Where things have a gender too, "er" after a sentence on a product may be its maker."""
        if pronoun.sort != "any" or not pronoun.gender or thing.anchor.category == "person":
            return False
        recent = (each for seen in self._history[-_SENTENCES_IN_MIND:] for each in seen.sentence.mentions)
        return pronoun.number == "Sing" and any(each.category == "person" for each in recent)

    def _previous(self, seen: Seen) -> Seen | None:
        """The sentence just before, if it was read."""
        last = self._history[-1] if self._history else None
        is_next = last and not seen.sentence.section_text[last.sentence.end : seen.sentence.start].strip()
        return last if is_next else None

    def _subject_of(self, seen: Seen, pronoun: Referent, *, among: Sequence[Referent]) -> Thing | None:
        role = "subject" if any(each.role == "subject" for each in among) else "lower_subject"
        subjects = [each for each in among if each.role == role and self._fits(pronoun, each, seen)]
        concepts = set(map(seen.concept_of, subjects))
        if len(concepts) != 1:
            return None
        if subjects[0].has_named_owner and pronoun.sort == "thing":
            return None  # "The aim of Tellus is speed, so it uses…"
        others = [each for each in among if each.role != role and seen.concept_of(each) not in concepts]
        rivals = [each for each in others if self._is_rival(pronoun, each, seen)]
        # A reader keeps to the thing that the text is about, unless another became the verb's object.
        if subjects[0].is_link or concept_of(self._topic) in concepts:
            is_same_word = subjects[0].text == pronoun.text
            rivals = [each for each in rivals if each.role == "object" and (each.is_new or not is_same_word)]
        return None if rivals else seen.things.get(subjects[0].start)

    def _topic_again(self, pronoun: Referent, previous: Seen) -> Thing | None:
        """After a sentence without any other person, "he" is still the person that the document is about."""
        topic = concept_of(self._topic)
        # An open pronoun can mean someone else only while someone else has just been named.
        has_rival = any(
            each.is_name and self._fits(pronoun, each, seen) and seen.concept_of(each) != topic
            for seen in self._history[-_SENTENCES_IN_MIND:]
            for each in seen.referents
        )
        others = [
            each
            for each in previous.referents
            if each.role != "other" and self._fits(pronoun, each, previous)
            if each.is_link or each.anchor is None or each.anchor.category == "person"
            if has_rival or not each.is_link or each.start in previous.things
            if each.role != "description"
            if previous.concept_of(each) != topic
        ]
        return self._topic if self._is_topic_person(pronoun) and not others else None

    def _is_topic_person(self, pronoun: Referent) -> bool:
        topic = self._topic
        if topic is None or not pronoun.is_personal:
            return False
        gender = self._genders.get(topic.anchor.concept_id)
        return gender == pronoun.gender if gender else topic.anchor.category == "person"

    def _fits(self, pronoun: Referent, other: Referent, seen: Seen) -> bool:
        thing = seen.things.get(other.start)
        gender = other.gender or self._genders.get(concept_of(thing), "")
        if pronoun.number != other.number or (pronoun.gender and gender and pronoun.gender != gender):
            return False
        if other.is_link and other.sort != "any" and pronoun.sort != "any" and other.sort:
            return other.sort == pronoun.sort
        category = thing.anchor.category if thing else other.anchor.category if other.anchor else ""
        if pronoun.sort == "person":
            # The recognizer misses rare names, so any name that is a subject may be a person's.
            return category == "person" or (other.role == "subject" and other.is_name)
        is_named_person = is_full_name(other.anchor) and other.role != "subject"
        return pronoun.sort == "any" or not (is_named_person or concept_of(thing) in self._genders)

    def _is_rival(self, pronoun: Referent, other: Referent, seen: Seen) -> bool:
        if other.role == "description" or not self._fits(pronoun, other, seen):
            return False
        if pronoun.is_personal or other.role in ("object", "lower_subject"):
            return other.is_name or other.is_link or other.is_countable or pronoun.is_personal
        is_place = other.anchor is not None and other.anchor.category == "place"
        return other.role == "oblique" and other.is_name and not is_place

    def _described(self, description: Referent, noun: str, seen: Seen) -> Thing | None:
        """The one thing of that kind in the last two sentences; or else the topic, if it is of that kind."""
        recent = [
            (referent, each.things.get(referent.start))
            for each in (*self._history[-2:], seen)
            for referent in each.referents
            if referent.role != "description" and (each is not seen or referent.start < description.start)
        ]
        common = [each for each, _ in recent if not (each.is_link or each.is_name or each.number == "Plur")]
        if any(each.lemma == noun for each in common):
            return None
        of_kind = {concept_of(thing): thing for _, thing in recent if thing and self._is_a(thing, noun)}
        if self._topic and self._is_a(self._topic, noun):
            of_kind.setdefault(concept_of(self._topic), self._topic)
        previous = self._previous(seen)
        kept_to = {previous.concept_of(each) for each in previous.subjects} if previous else ()
        if description.role == "subject" and kept_to == {concept_of(self._topic)} <= of_kind.keys():
            return self._topic
        if of_kind:
            return next(iter(of_kind.values())) if len(of_kind) == 1 else None
        if previous is None or noun not in self._lexicon.like_kinds[0]:
            return None
        thing = self._subject_of(previous, description, among=previous.referents)
        is_other_kind = thing and self._kinds.get(concept_of(thing), set()) & self._lexicon.described_kinds
        is_named = thing and previous.sentence.is_name(thing.anchor) and not thing.anchor.category
        return thing if is_named and not is_other_kind else None

    def _is_a(self, thing: Thing, noun: str) -> bool:
        kinds = set(self._kinds.get(thing.anchor.concept_id, ()))
        if thing.anchor.label[0].isupper() and thing.anchor.method not in COMMON_METHODS:
            words = normalise(thing.anchor.label).split()
            before_owner = takewhile(lambda word: word not in self._lexicon.owner_prepositions, words)
            kinds.add(self._head(" ".join(before_owner) or words[0]))
        return noun in kinds or any(noun in alike and kinds & alike for alike in self._lexicon.like_kinds)

    def _head(self, label: str) -> str:
        return self._lexicon.head_of(normalise(QUALIFIER.sub("", label) or label))


def _words_of(name: str) -> set[str]:
    """Without initials."""
    words = normalise(QUALIFIER.sub("", name)).split()
    return {word for word in words if word.rstrip(".")[1:] or word.isdigit()}


def _linked(predicate: Predicate, seen: Seen) -> Predicate:
    """A bundle has room for one link, so a statement with two is held."""
    sides = [side for side in ("subject", "object") if getattr(predicate, side).method in LINK_METHODS]
    if not sides:
        return predicate
    end: Anchor = getattr(predicate, sides[0])
    thing = seen.things.get(end.char_start)
    if thing is None or len(sides) > 1:
        return predicate.model_copy(update={"doubts": [*predicate.doubts, UNCLEAR_LINK]})
    concept = thing.anchor.model_dump(include={"label", "concept_id", "confidence", "category"})
    antecedent = Antecedent(
        context_id=thing.context_id, char_start=thing.anchor.char_start, char_end=thing.anchor.char_end
    )
    return predicate.model_copy(update={sides[0]: end.model_copy(update=concept), "antecedent": antecedent})
