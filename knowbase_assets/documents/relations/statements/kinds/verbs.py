"""Statements whose trigger is a verb: who does what to whom, in the active voice."""

import re
from collections.abc import Iterator

from knowbase_assets.documents.concepts.values import names_a_day
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.model import SUPPLIED_METHODS
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.participants import Participant
from knowbase_assets.documents.relations.statements.phrases import phrase_and_span
from knowbase_assets.documents.relations.statements.qualifiers import regions_of, with_qualifiers
from knowbase_assets.documents.relations.statements.statement import Reading, Statement
from knowbase_assets.documents.tree import Word


def find(reading: Reading) -> Iterator[Statement]:
    for clause in reading.clauses:
        nouns = clause.predicate_nouns if "noun" in clause.sentence.allowed else []
        if all(map(clause.is_name, nouns)) and (subjects := clause.subjects):
            for phrase in _main_complements(clause):
                for subject, complement in _pairs(subjects, list(clause.participants(phrase)), clause):
                    yield _statement(clause, subject, complement)


def _statement(clause: Clause, subject: Participant, complement: Participant) -> Statement:
    own = [] if complement.antecedent or "naming" in complement.links else complement.word.preposition
    preposition = own or complement.phrase.preposition
    form = _form(clause, complement, preposition)
    (first, first_span), (second, second_span) = (
        argument(subject, clause, narrowed=True),
        argument(complement, clause),
    )
    ends = first, second
    trigger = [clause.main_verb, *filter(None, [clause.adjective, clause.reflexive]), *clause.particles]
    statement = Statement(
        form=form,
        clause=clause,
        subject=subject,
        complement=complement,
        ends=ends[::-1] if form == "agent" else ends,
        trigger=list(dict.fromkeys([*trigger, *preposition])),
        relation_type="",
        preposition=preposition,
        qualifiers=list(regions_of(complement.word, clause)),
    )
    statement.relation_type = _verb_type(statement)
    return with_qualifiers(statement, [first_span, second_span])


def argument(end: Participant, clause: Clause, *, narrowed: bool = False) -> tuple[Anchor, range]:
    """Its whole phrase, and where that stands. A clause that hangs on it is no part of it for its own statements."""
    own = {word for each in end.word.dependents("acl") if each in clause.chain for word in each.subtree()}
    return phrase_and_span(end.word, clause.sentence, narrowed=narrowed, without=own)


def _form(clause: Clause, complement: Participant, preposition: list[Word]) -> str:
    phrase, lexicon = complement.phrase, clause.lexicon
    if phrase in clause.direct_objects and not preposition:
        return "passive_object" if clause.is_passive and clause.may_give else "direct_object"
    is_marked = bool(clause.role_of(complement.word, preposition)) or complement.mention.method == "date"
    if not clause.is_passive:
        if phrase.role == "iobj" and lexicon.verb_final and not clause.direct_objects:
            return "dative_object"
        return "preposition" if is_marked else "bare_complement"
    if _is_agent(phrase, clause) and not clause.is_time(complement.word):
        return "agent"
    return "passive_preposition" if is_marked else "bare_complement"


def _is_agent(phrase: Word, clause: Clause) -> bool:
    lexicon, preposition = clause.lexicon, phrase.preposition
    if not preposition:
        return phrase.label == "obl:agent"
    return preposition[0].text in lexicon.agent_markers and phrase.text not in lexicon.plain_settings


def _main_complements(clause: Clause) -> list[Word]:
    """The phrases that give a relation's object. The clause's others become qualifiers."""
    dates = [phrase for phrase in clause.complements if phrase.role != "obj" and clause.is_time(phrase)]
    others = [phrase for phrase in clause.complements if phrase not in dates]
    bare = [phrase for phrase in others if phrase.role != "obl" and not phrase.preposition]
    agents = [phrase for phrase in others if clause.is_passive and _is_agent(phrase, clause)]
    if any(phrase.mention or phrase.text in clause.lexicon.relatives for phrase in clause.direct_objects):
        return [*clause.direct_objects, *agents]
    governed = _governed([phrase for phrase in others if phrase not in (*bare, *agents)], agents, clause)
    dates.sort(key=lambda phrase: (not clause.date_of(phrase), phrase.index < clause.verb.index))
    is_supplied = any(each.method in SUPPLIED_METHODS for each in dates[:1])
    has_date = is_supplied or "value" in clause.sentence.allowed
    # In "lay west of the river in 1990" an adverb's phrase completes the verb, and the date does not.
    adverbs = [word for word in clause.verb.dependents("advmod") if word.index > clause.verb.index]
    is_complete = clause.direct_objects or any(word.dependents("obl", "nmod") for word in adverbs)
    return [*bare, *agents, *governed] or (dates[:1] if has_date and not is_complete else [])


def _governed(phrases: list[Word], agents: list[Word], clause: Clause) -> list[Word]:
    """The one phrase with a preposition that completes the verb: the nearest on the side where objects stand."""
    lexicon, verb = clause.lexicon, clause.verb
    start = min(word.index for word in clause.group)
    # Where any phrase may come first, a passive's or a reflexive's only one completes it even there.
    is_only = len(phrases) == 1 and not agents
    may_be_first = is_only and (clause.is_passive or clause.reflexive or phrases[0].label == "obl:arg")
    phrases = [
        phrase
        for phrase in phrases
        if phrase.index > start
        or phrase.text in lexicon.relatives
        or (lexicon.verb_final and (may_be_first or (verb.role != "root" and phrase.index < verb.index)))
        if phrase.text not in lexicon.plain_settings or phrase.dependents("amod", "nmod", "compound")
    ] or _opening_place(clause)
    marked = [phrase for phrase in phrases if clause.role_of(phrase)]
    candidates = [phrase for phrase in marked if phrase.label == "obl:arg"] or marked or phrases
    if lexicon.verb_final:
        end = max(word.index for word in (*clause.group, *clause.particles))
        return ([phrase for phrase in candidates if start < phrase.index < end] or candidates)[-1:]
    return [
        each for each in candidates[:1] if not any(verb.index < agent.index < each.index for agent in agents)
    ]


def _opening_place(clause: Clause) -> list[Word]:
    """Where the subject follows, a place before the verb completes it: "I Lund ligger X"."""
    lexicon, verb = clause.lexicon, clause.verb
    subjects = verb.dependents("nsubj")
    is_inverted = len(subjects) == 1 and subjects[0].index > verb.index
    is_inverted = is_inverted and all(word.pos != "PRON" for word in clause.words[verb.index + 1 :][:1])
    if not is_inverted or verb.dependents("obj", "cop", "expl"):
        return []
    return [
        phrase
        for phrase in verb.dependents("obl")
        if phrase.index < verb.index
        and clause.role_of(phrase) in lexicon.opening_places
        and not (clause.is_time(phrase) or phrase.text in lexicon.plain_settings)
    ][-1:]


def _pairs(
    subjects: list[Participant], complements: list[Participant], clause: Clause
) -> Iterator[tuple[Participant, Participant]]:
    """Each subject with each complement; after "respectively", each with its own."""
    if clause.has_pairing_word and len(subjects) == len(complements):
        return zip(subjects, complements, strict=True)
    return ((subject, complement) for complement in complements for subject in subjects)


def _verb_type(statement: Statement) -> str:
    """The verb's lemma with its reflexive, particle and preposition."""
    clause, lexicon = statement.clause, statement.clause.lexicon
    stem = _stem(statement)
    particles = [word.text for word in clause.particles]
    joint = " " if any(word.is_noun for word in clause.particles) else ""
    parts = [joint.join([*particles, stem])] if lexicon.particle_is_prefix else [stem, *particles]
    if clause.reflexive:
        reflexive = lexicon.contractions.get(clause.reflexive.text, clause.reflexive.text)
        parts.insert(0 if lexicon.reflexive_comes_first else 1, reflexive)
    if statement.form not in ("agent", "direct_object", "passive_object"):
        parts.append(_link(statement))
    return type_name(" ".join(parts))


def type_name(words: str) -> str:
    return "_".join(re.findall(r"\w+", words)).upper()


def date_link(written: str, lexicon: Lexicon) -> str:
    """The preposition that a year takes, or that a day does."""
    return lexicon.date_links[names_a_day(written, lexicon)]


def _link(statement: Statement) -> str:
    clause, complement = statement.clause, statement.complement
    role = clause.role_of(complement.word, statement.preposition)
    only_dates = not statement.preposition and role in ("", *clause.lexicon.dating_prepositions)
    if complement.mention.method == "date" and only_dates:
        return date_link(complement.mention.label, clause.lexicon)
    return role


def _stem(statement: Statement) -> str:
    """Without its agent a passive stays one: X BE_WRITTEN_IN Y, since X WRITE_IN Y would be false."""
    clause, lexicon, verb = statement.clause, statement.clause.lexicon, statement.clause.main_verb
    lemma = statement.infinitive or verb.lemma
    if clause.adjective:
        adjective = clause.adjective.lemma if lexicon.head_comes_first else clause.adjective.text
        return (lexicon.stative_type or f"{lemma} {{participle}}").format(participle=adjective)
    ending = next((ending for ending in lexicon.participle_endings if verb.text.endswith(ending)), "")
    participle = verb.text.removesuffix(ending) + lexicon.participle_endings.get(ending, "")
    if statement.form in ("passive_preposition", "passive_object") and lemma not in lexicon.never_passive:
        return lexicon.passive_type.format(participle=participle, lemma=lemma)
    may_be_state = lexicon.stative_type and statement.form == "preposition" and verb.is_participle
    is_state = may_be_state and clause.has_auxiliary(lexicon.copulas)
    return lexicon.stative_type.format(participle=participle) if is_state else lemma
