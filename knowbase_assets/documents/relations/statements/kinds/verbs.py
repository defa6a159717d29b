"""Statements whose trigger is a verb: who does what to whom, in the active voice."""

from collections.abc import Iterator

from knowbase_assets.documents.relations.model import SUPPLIED_METHODS
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.kinds.verb_types import verb_type
from knowbase_assets.documents.relations.statements.participants import Participant, preposition_of
from knowbase_assets.documents.relations.statements.phrase_roles import date_of, is_time, role_of
from knowbase_assets.documents.relations.statements.phrases import whole_phrase
from knowbase_assets.documents.relations.statements.qualifiers import clause_qualifiers
from knowbase_assets.documents.relations.statements.reading import Reading
from knowbase_assets.documents.relations.statements.statement import Statement
from knowbase_assets.documents.tree import Word


def find(reading: Reading) -> Iterator[Statement]:
    for clause in reading.clauses:
        is_described = "noun" in clause.sentence.allowed and not all(
            map(clause.is_name, clause.predicate_nouns)
        )
        if not is_described and (subjects := clause.subjects):
            for phrase in _main_complements(clause):
                for subject, complement in _pairs(subjects, list(clause.participants(phrase)), clause):
                    yield _statement(clause, subject, complement)


def _statement(clause: Clause, subject: Participant, complement: Participant) -> Statement:
    own = [] if complement.antecedent or "naming" in complement.links else preposition_of(complement.word)
    preposition = own or preposition_of(complement.phrase)
    form, sentence = _form(clause, complement, preposition), clause.sentence
    ends = whole_phrase(subject.word, sentence, narrowed=True), whole_phrase(complement.word, sentence)
    trigger = [clause.main_verb, *filter(None, [clause.adjective, clause.reflexive]), *clause.particles]
    statement = Statement(
        kind="verb",
        form=form,
        clause=clause,
        subject=subject,
        complement=complement,
        ends=ends[::-1] if form == "agent" else ends,
        trigger=list(dict.fromkeys([*trigger, *preposition])),
        relation_type="",
        construction="verb",
        preposition=preposition,
        qualifiers=clause_qualifiers(clause, subject, complement),
    )
    statement.relation_type = verb_type(statement)
    return statement


def _form(clause: Clause, complement: Participant, preposition: list[Word]) -> str:
    phrase, lexicon = complement.phrase, clause.lexicon
    if phrase in clause.direct_objects and not preposition:
        return "passive_object" if clause.is_passive and clause.may_give else "direct_object"
    is_marked = bool(role_of(complement.word, preposition, clause)) or complement.mention.method == "date"
    if not clause.is_passive:
        if phrase.role == "iobj" and lexicon.verb_final and not clause.direct_objects:
            return "dative_object"
        return "preposition" if is_marked else "bare_complement"
    if _is_agent(phrase, clause) and not is_time(complement.word, clause):
        return "agent"
    return "passive_preposition" if is_marked else "bare_complement"


def _is_agent(phrase: Word, clause: Clause) -> bool:
    preposition = preposition_of(phrase)
    if not preposition:
        return phrase.label == "obl:agent"
    return (
        preposition[0].text in clause.lexicon.agent_markers
        and phrase.text not in clause.lexicon.plain_settings
    )


def _main_complements(clause: Clause) -> list[Word]:
    """The phrases that give a relation's object. The clause's others become qualifiers."""
    phrases = clause.complements
    dates = [phrase for phrase in phrases if phrase.role != "obj" and is_time(phrase, clause)]
    others = [phrase for phrase in phrases if phrase not in dates]
    bare = [phrase for phrase in others if phrase.role != "obl" and not preposition_of(phrase)]
    agents = [phrase for phrase in others if clause.is_passive and _is_agent(phrase, clause)]
    if any(phrase.mention or phrase.text in clause.lexicon.relatives for phrase in clause.direct_objects):
        return [*clause.direct_objects, *agents]
    governed = _governed([phrase for phrase in others if phrase not in (*bare, *agents)], agents, clause)
    dates.sort(key=lambda phrase: (not date_of(phrase, clause), phrase.index < clause.verb.index))
    is_given = bool(dates) and dates[0].mention is not None and dates[0].mention.method in SUPPLIED_METHODS
    has_date = bool(dates) and (is_given or "value" in clause.sentence.allowed) and not clause.direct_objects
    return [*bare, *agents, *governed] or dates[: int(has_date)]


def _governed(phrases: list[Word], agents: list[Word], clause: Clause) -> list[Word]:
    """The one phrase with a preposition that completes the verb: the nearest on the side where objects stand."""
    lexicon, verb = clause.lexicon, clause.verb
    start = min(word.index for word in clause.group)
    # Where any phrase may come first, a passive's or a reflexive's only one completes it even there.
    may_be_first = (
        lexicon.verb_final
        and len(phrases) == 1
        and not agents
        and bool(clause.is_passive or clause.reflexive or phrases[0].label == "obl:arg")
    )
    phrases = [
        phrase
        for phrase in phrases
        if (
            phrase.index > start
            or may_be_first
            or phrase.text in lexicon.relatives
            or _is_in_middle_field(phrase, clause)
        )
        and not (phrase.text in lexicon.plain_settings and not phrase.dependents("amod", "nmod", "compound"))
    ]
    phrases = phrases or _opening_place(clause)
    marked = [phrase for phrase in phrases if role_of(phrase, preposition_of(phrase), clause)]
    candidates = [phrase for phrase in marked if phrase.label == "obl:arg"] or marked or phrases
    if lexicon.verb_final:
        end = max(word.index for word in (*clause.group, *clause.particles))
        return ([phrase for phrase in candidates if start < phrase.index < end] or candidates)[-1:]
    return [
        phrase
        for phrase in candidates[:1]
        if not any(verb.index < agent.index < phrase.index for agent in agents)
    ]


def _opening_place(clause: Clause) -> list[Word]:
    """Where the subject follows, a place before the verb completes it: "I Lund ligger X"."""
    lexicon, verb = clause.lexicon, clause.verb
    subjects = verb.dependents("nsubj")
    is_inverted = len(subjects) == 1 and subjects[0].index > verb.index
    is_inverted = is_inverted and all(word.pos != "PRON" for word in clause.words[verb.index + 1 :][:1])
    if not (is_inverted and lexicon.opening_places) or verb.dependents("obj", "cop", "expl"):
        return []
    return [
        phrase
        for phrase in verb.dependents("obl")
        if phrase.index < verb.index
        and role_of(phrase, preposition_of(phrase), clause) in lexicon.opening_places
        and not (is_time(phrase, clause) or phrase.text in lexicon.plain_settings)
    ][-1:]


def _is_in_middle_field(phrase: Word, clause: Clause) -> bool:
    return clause.lexicon.verb_final and clause.verb.role != "root" and phrase.index < clause.verb.index


def _pairs(
    subjects: list[Participant], complements: list[Participant], clause: Clause
) -> Iterator[tuple[Participant, Participant]]:
    """Each subject with each complement; after "respectively", each with its own."""
    if clause.has_pairing_word and len(subjects) == len(complements):
        return zip(subjects, complements, strict=True)
    return ((subject, complement) for complement in complements for subject in subjects)
