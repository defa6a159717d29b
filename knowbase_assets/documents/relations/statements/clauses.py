"""A verb with its auxiliaries, subjects and complements; or a phrase that asserts something by itself."""

from __future__ import annotations

from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from knowbase_assets.documents.languages.lexicon import CueKind
from knowbase_assets.documents.relations.statements.constituents import is_graded
from knowbase_assets.documents.relations.statements.parsed_sentence import ParsedSentence
from knowbase_assets.documents.relations.statements.participants import Participant, named_by
from knowbase_assets.documents.tree import Word


@dataclass(eq=False)
class Clause(ParsedSentence):
    """Its `words` are those of the whole sentence."""

    verb: Word
    aside: range | None = None  # the extent of an apposition or the like, whose noun is then the `verb`

    @cached_property
    def main_verb(self) -> Word:
        """In a copular clause the copula, though the tree may have it as a dependent."""
        return next(iter(self.verb.dependents("cop")), self.verb)

    @cached_property
    def chain(self) -> list[Word]:
        """The verb and every word that it depends on."""
        return [self.verb, *self.verb.ancestors()]

    @property
    def first_of_series(self) -> Word:
        """For the second participle of "a game made and sold by X", the first. Else the verb itself."""
        verb, host = self.verb, self.verb.head
        if verb.role != "conj" or host is None or self.tensed or verb.dependents("nsubj"):
            return verb
        return host if verb.tense == host.tense == "Past" and not host.heads_finite_clause else verb

    @cached_property
    def group(self) -> list[Word]:
        """The verb after its auxiliaries, also those that it shares: "has bought and sold"."""
        verb = self.verb
        if self.aside:
            return [verb]
        while verb.role == "conj" and verb.head and len(verb.group) == 1 and not verb.is_tensed:
            verb = verb.head
        return [*verb.dependents("aux", "cop"), self.verb]

    @cached_property
    def tensed(self) -> Word | None:
        """None for a clause that is not finite."""
        return None if self.aside else next((word for word in self.group if word.is_tensed), None)

    @cached_property
    def is_passive(self) -> bool:
        verb, lexicon = self.verb, self.lexicon
        if self.reflexive or self.aside:
            return False
        if self.carried_voice:
            return self.carried_voice == "passive"
        if lexicon.passive_ending and verb.text.endswith(lexicon.passive_ending):
            return True
        if not lexicon.passive_auxiliaries:
            return verb.features.get("Voice") == "Pass"
        is_marked = self.has_auxiliary(lexicon.passive_auxiliaries)
        is_passive = len(self.group) == 1 or (is_marked and verb.lemma not in lexicon.never_passive)
        return is_passive and verb.is_participle and verb.tense != "Pres"

    @cached_property
    def carried_voice(self) -> str:
        """For the second verb of "was born in X and raised in Y": active, passive or unclear. Else empty."""
        verb, lexicon = self.verb, self.lexicon
        if not lexicon.intransitive_verbs or verb.role != "conj" or verb.dependents("nsubj", "aux"):
            return ""
        joined = takewhile(lambda word: word.role == "conj", self.chain)
        host = next((word.head for word in joined if word.head and word.head.dependents("aux")), None)
        if not (host and host.has_passive_auxiliary) or verb.tense == "Pres":
            return ""
        if any(word.label == "obl:agent" for word in verb.children):
            return "passive"
        if verb.dependents("obj", "attr", "xcomp"):
            return "unclear" if verb.lemma in lexicon.giving_verbs else "active"
        if verb.lemma in lexicon.intransitive_verbs:
            return "active"
        return "passive" if verb.is_participle or verb.lemma in lexicon.transitive_verbs else "unclear"

    @property
    def is_past(self) -> bool:
        tensed = self.tensed or next((head.tensed for head in self.chain if head.tensed), None)
        is_perfect = self.lexicon.adjectives_agree and len(self.group) > 1 and not self.is_passive
        return is_perfect or (tensed is not None and tensed.tense in ("Past", "Imp"))

    @property
    def may_give(self) -> bool:
        return self.verb.lemma in self.lexicon.giving_verbs or bool(self._conferred)

    @cached_property
    def attributes(self) -> list[Word]:
        """What the subject is said to be, after the plain copula."""
        if self.aside or self.main_verb.lemma != self.lexicon.copula:
            return []
        return [self.verb] if self.verb.dependents("cop") else self.verb.dependents("attr")

    @property
    def predicate_nouns(self) -> list[Word]:
        return [word for word in self.attributes if word.is_noun or word.text in self.lexicon.one_words]

    @cached_property
    def adjective(self) -> Word | None:
        """As in "is compatible with Y"."""
        attributes = self.attributes if "value" in self.sentence.allowed else []
        adjectives = (word for word in attributes if word.pos == "ADJ" and not word.within)
        return next((word for word in adjectives if not self._compares(word)), None)

    def _compares(self, adjective: Word) -> bool:
        grading = [word for word in adjective.dependents("advmod") if word.text in self.lexicon.ranking_words]
        return any(map(is_graded, (adjective, *grading)))

    @cached_property
    def reflexive(self) -> Word | None:
        return next((child for child in self.verb.children if child.text in self.lexicon.reflexives), None)

    @cached_property
    def particles(self) -> list[Word]:
        def is_particle(word: Word) -> bool:
            if word.within:
                return word.label == "compound:prt" and word.pos == "NOUN"
            return word.label == "compound:prt" or (word.text in self.lexicon.particles and not word.children)

        return [child for child in self.verb.children if is_particle(child)]

    @cached_property
    def direct_objects(self) -> list[Word]:
        becomes = self.verb.lemma in self.lexicon.becoming_verbs and "noun" in self.sentence.allowed
        roles = [word for word in self.verb.dependents("attr") if self.is_open_ended(word)]
        objects = [word for word in self.verb.dependents("obj") if word is not self.reflexive]
        return (roles if becomes else self._conferred) + [word for word in objects if not word.preposition]

    @cached_property
    def _conferred(self) -> list[Word]:
        """The office or name in "was elected mayor of Y". A given mention would be only a part of it."""
        is_allowed = self.verb.lemma in self.lexicon.appointing_verbs and "noun" in self.sentence.allowed
        return [
            word
            for word in (self.verb.dependents("xcomp") if is_allowed and self.is_passive else ())
            if word.mention and word.mention.method != "given" and word.opening.index == self.verb.index + 1
            if not (word.dependents("mark", "cop", "case") or word.is_plural)
        ]

    @cached_property
    def complements(self) -> list[Word]:
        if self.adjective:
            following = self.adjective.index + 1
            phrases = self.adjective.dependents("obl", "nmod") or [
                word for word in self.verb.dependents("obl") if word.opening.index == following
            ]
            return [word for word in phrases if word.text not in self.lexicon.plain_settings]
        own = self.verb.dependents("obj", "iobj", "obl", "attr")
        own = [word for word in own if word is not self.reflexive]
        own += self._conferred or (self._shared_agents() if not own else [])
        return [self.verb, *own] if self.verb.dependents("cop") else own

    def _shared_agents(self) -> list[Word]:
        """Those of the second verb in "was written and performed by X"."""
        later = [word for word in self.verb.dependents("conj") if word.index == self.verb.index + 2]
        shared = [word for verb in later for word in verb.children if word.label == "obl:agent"]
        return shared if self.verb.lemma in self.lexicon.making_verbs else []

    @cached_property
    def subjects(self) -> list[Participant]:
        verb = self.verb
        while not verb.dependents("nsubj") and verb.head and verb.role in ("conj", "xcomp", "advcl", "ccomp"):
            verb = verb.head
        links = () if verb is self.verb else ("shared_subject",)
        if own := verb.dependents("nsubj"):
            return [found for phrase in own for found in self.participants(phrase, links)]
        if verb.role == "acl" and verb.head:
            return list(self._antecedent(verb.head, verb.head, (*links, "participle")))
        return []

    def participants(self, phrase: Word, links: tuple[str, ...] = ()) -> Iterator[Participant]:
        verb = phrase.head
        if phrase.text in self.lexicon.relatives and verb and verb.role == "acl" and verb.head:
            return self._antecedent(verb.head, phrase, (*links, "relative_clause"))
        return named_by(phrase, phrase, links, self)

    def _antecedent(self, noun: Word, phrase: Word, links: tuple[str, ...]) -> Iterator[Participant]:
        """What hangs on a noun that describes X speaks of X: "X is a broker written in Y"."""
        things = list(self._described_by(noun)) if "noun" in self.sentence.allowed else []
        name = self.name_for(noun) or noun
        links = (*links, "description") if things else links
        for word in things or [name]:
            if word.mention:
                yield Participant(word, word.mention, phrase, links, noun)

    def _described_by(self, noun: Word) -> Iterator[Word]:
        first = noun.head if noun.role == "conj" and noun.head and noun.head.is_noun else noun
        if self.is_name(noun) or not noun.is_noun:
            return
        if first.role == "appos" and first.head and self.is_name(first.head):
            yield first.head
        elif copula := first if first.dependents("cop") else first.head if first.role == "attr" else None:
            clause = Clause(self.words, self.sentence, copula)
            is_plain = copula.role != "acl" and not (copula.dependents("expl") or first.preposition)
            if first in clause.predicate_nouns and is_plain:
                yield from (subject.word for subject in clause.subjects)

    def has_auxiliary(self, lemmas: Container[str]) -> bool:
        return any(word.lemma in lemmas for word in self.group[:-1])

    @cached_property
    def other_clauses(self) -> list[Word]:
        return [word for word in self.words if word is not self.verb and word.heads_finite_clause]

    @cached_property
    def stands_alone(self) -> bool:
        """Whether the clause holds even if the one above it is negated or modal."""
        verb = self.verb
        if not (verb.heads_finite_clause and verb.dependents("nsubj")):
            return False
        if verb.role == "acl":
            return self.before(verb) == "," and not self.lexicon.verb_final
        is_own_sentence = self.before(verb) == ";" and len(self.chain) == 2
        openers = self.lexicon.factive_subordinators | self.lexicon.contrasts
        return is_own_sentence or verb.opening.text in openers

    @cached_property
    def scope(self) -> set[Word]:
        """The words that bear on this clause: not those of the clauses beside or below it."""
        if self.aside:
            start, stop = self.aside.start, self.aside.stop
            return {word for word in self.words if word.end >= start and word.start < stop}
        scope = set(self.verb.subtree() if self.stands_alone else self.words)
        for head in self.words:
            is_clause = head.heads_finite_clause or (head.pos == "VERB" and head.role in ("advcl", "acl"))
            if is_clause and head not in self.chain and not self._may_hold_our_words(head):
                scope.difference_update(head.subtree())
        if not self.lexicon.verb_final:
            scope.update(self.words[max(0, self.group[0].index - 1) : self.verb.index + 2])
        return scope

    def _may_hold_our_words(self, head: Word) -> bool:
        """A relative "which" may stand for the whole claim, unless the clause goes on to an object."""
        is_set_off = head.role != "acl" or (self.before(head) == "," and not head.dependents("obj"))
        # A later clause about "it" or "that": "…, but that never happened".
        pronouns = {word.text for word in head.dependents("nsubj", "obj", "advmod") if not word.children}
        return is_set_off and head.index > self.verb.index and bool(pronouns & self.lexicon.anaphors)

    def has_cue(self, kind: CueKind, *, ignoring: Container[Word] = ()) -> bool:
        """Within the scope."""
        return any(
            word.start < cue.end and cue.start < word.end
            for cue in self.sentence.cues_of(kind)
            for word in self.scope
            if word not in ignoring
        )
