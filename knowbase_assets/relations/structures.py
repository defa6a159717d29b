"""The shape of a statement. Some shapes the parser often gets wrong, and those are held back."""

from collections.abc import Callable, Iterable

from knowbase_assets.relations.clauses import Clause, preposition_of
from knowbase_assets.relations.naming import infinitive_of
from knowbase_assets.relations.repairs import article_of
from knowbase_assets.relations.statements import Statement
from knowbase_assets.relations.tree import NOMINAL, VERBAL, Word


def subordinate_clause(statement: Statement) -> bool:
    return statement.clause.verb.role == "advcl"


def coordinated_clause(statement: Statement) -> bool:
    verb = statement.clause.verb
    return verb.role == "conj" and bool(verb.dependents("nsubj"))


def stray_clause(statement: Statement) -> bool:
    """The clause hangs on nothing that would make it a fact."""
    clause, lexicon = statement.clause, statement.clause.lexicon
    for word in clause.chain:
        openers = {
            word.opening.text,
            clause.before(word),
            *(mark.text for mark in word.dependents("mark", "cc")),
        }
        if word.role == "advcl" and word.heads_finite_clause:
            if not openers & (lexicon.factive_subordinators | lexicon.past_subordinators):
                return True
        elif word.role == "conj" and word.heads_finite_clause and word.dependents("nsubj"):
            if not openers & lexicon.conjunctions and all(other.text != ";" for other in clause.words):
                return True
        elif word.role in ("parataxis", "dep"):
            return True
    return clause.verb.role not in ("root", "conj", "advcl", "acl") or not (
        clause.chain[-1].heads_finite_clause or clause.is_finite and clause.verb.role != "acl"
    )


def restrictive_relative(statement: Statement) -> bool:
    """Picks out a kind, or a case that need not exist: "any firm that uses X"."""
    clause = statement.clause
    return any(
        "relative_clause" in participant.links and article_of(participant.word) in clause.lexicon.quantifiers
        for participant in statement.participants
    )


def ambiguous_shared_subject(statement: Statement) -> bool:
    """Another clause stands between the subject and the verb that borrows it."""
    clause, subject = statement.clause, statement.subject
    if "shared_subject" not in subject.links:
        return False
    between = clause.words[subject.phrase.index + 1 : clause.verb.index]
    return clause.verb.role != "conj" or any(
        word.heads_finite_clause and word not in clause.chain and word not in subject.phrase.subtree()
        for word in between
    )


def wrong_case(statement: Statement) -> bool:
    """Articles or endings speak against the roles that the parser gave."""
    lexicon = statement.clause.lexicon
    subject, complement = statement.subject.phrase, statement.complement.phrase
    if article_of(subject) in lexicon.object_articles:
        return True
    if not lexicon.case_endings:
        return False
    is_bare = complement.features.get("Case") == "Nom" and complement.features.get("Number") != "Plur"
    cases = {statement.complement.word.features.get("Case"), complement.features.get("Case")}
    is_mixed = len(cases) > 1 and not cases <= {"Gen", "Par", "Nom"}
    return (
        statement.subject.word.features.get("Case") != "Nom"
        and subject is statement.subject.word
        or is_bare
        or is_mixed
        or (statement.kind == "direct_object" and bool(statement.case_name))
    )


def unmarked_object_first(statement: Statement) -> bool:
    """Only an article or an ending can show that the first noun is the object."""
    lexicon = statement.clause.lexicon
    if statement.kind != "direct_object" or not fronted_complement(statement) or lexicon.case_endings:
        return False
    return (
        article_of(statement.complement.phrase) not in lexicon.object_articles
        and article_of(statement.subject.phrase) not in lexicon.subject_articles
    )


def fronted_complement(statement: Statement) -> bool:
    is_relative = "relative_clause" in statement.complement.links
    return not is_relative and statement.complement.word.index < statement.subject.phrase.index


def inverted_subject(statement: Statement) -> bool:
    clause = statement.clause
    return statement.subject.phrase.index > clause.group[0].index and not clause.lexicon.verb_second


def distant_subject(statement: Statement) -> bool:
    clause, subject = statement.clause, statement.subject
    if "shared_subject" in subject.links or "participle" in subject.links or clause.lexicon.verb_final:
        return False
    return not _adjoin(clause, subject.phrase, skipping=())


def distant_complement(statement: Statement) -> bool:
    if fronted_complement(statement) or "relative_clause" in statement.complement.links:
        return False
    return not _adjoin(
        statement.clause, statement.complement.phrase, skipping=statement.subject.phrase.subtree()
    )


def complement_after_noun(statement: Statement) -> bool:
    """The phrase could as well belong to the noun before it."""
    if statement.kind == "direct_object" or "relative_clause" in statement.complement.links:
        return False
    first = statement.complement.phrase.opening
    before = statement.clause.words[first.index - 1]
    return first.index > 0 and (before.pos in NOMINAL or before.within is not None)


def ambiguous_antecedent(statement: Statement) -> bool:
    """In "a rival of X, which…" the clause may speak of either."""
    words = statement.clause.words
    for participant in (statement.subject, statement.complement):
        if {"relative_clause", "participle"}.intersection(participant.links):
            noun = participant.word
            clause_head = next(word for word in statement.clause.chain if word.role == "acl")
            between = words[noun.index + 1 : clause_head.opening.index]
            if noun.role in ("nmod", "conj") or any(
                word.is_noun and word.within is not noun.within for word in between
            ):
                return True
    return False


def ambiguous_coordination(statement: Statement) -> bool:
    """In "a rival of X and Y" the last noun may be joined with either."""
    words = statement.clause.words
    for participant in (statement.subject, statement.complement):
        if participant.word is not participant.phrase and "relative_clause" not in participant.links:
            for word in words[participant.phrase.index + 1 : participant.word.index]:
                if (
                    word.pos in ("ADP", "SCONJ", *VERBAL)
                    and not word.within
                    and word not in statement.preposition
                ):
                    return True
    return False


def loose_coordination(statement: Statement) -> bool:
    """A conjunct without a plain "and" in its series."""
    clause = statement.clause
    for participant in (statement.subject, statement.complement):
        if "coordination" in participant.links:
            members = list(participant.phrase.subtree())
            if not any(word.text in clause.lexicon.conjunctions for word in members):
                return True
    return False


def several_subjects(statement: Statement) -> bool:
    clause = statement.clause
    return len(clause.verb.dependents("nsubj", "expl", "csubj")) - bool(
        clause.reflexive and clause.reflexive.role == "expl"
    ) > 1 or bool(statement.subject.phrase.dependents("case") and clause.lexicon.scheme != "clear")


def several_objects(statement: Statement) -> bool:
    clause = statement.clause
    return statement.kind == "direct_object" and (
        len(clause.direct_objects) > 1
        or any(
            not preposition_of(word) and word.is_noun
            for word in clause.verb.dependents("iobj")
            if clause.lexicon.scheme != "tiger"
        )
        or clause.is_passive
    )


def unknown_adverb(statement: Statement) -> bool:
    """Only adverbs known to be harmless pass, since no list of hedges is complete."""
    clause = statement.clause
    hosts = (*clause.group, statement.subject.word, statement.complement.word)
    return any(
        word.text not in clause.lexicon.plain_adverbs
        and word not in clause.particles
        and not word.within
        and word.text not in ("not",)
        for host in hosts
        for word in host.dependents("advmod")
    )


def unsure_preposition(statement: Statement) -> bool:
    return (
        any(word.text in statement.clause.lexicon.unsure_prepositions for word in statement.preposition)
        or len(statement.complement.word.dependents("case")) > 1
    )


def completed_by_phrase(statement: Statement) -> bool:
    """ "X turned Y into Z" and "X kept Y from growing" say little without their ends."""
    clause = statement.clause
    if statement.kind not in ("direct_object", "agent"):
        return False
    for phrase in clause.verb.dependents("obl", "advcl"):
        markers = {word.text for word in phrase.dependents("case", "mark")}
        if phrase.index > clause.verb.index or clause.lexicon.verb_final:
            if markers & clause.lexicon.completing_prepositions and not phrase.heads_finite_clause:
                return True
    return False


def _adjoin(clause: Clause, phrase: Word, *, skipping: Iterable[Word]) -> bool:
    """Whether only small words stand between the phrase and the nearest word of the verb group."""
    verb = min(clause.group, key=lambda word: abs(word.index - phrase.index))
    if not clause.lexicon.verb_final and phrase.index > clause.verb.index:
        verb = clause.verb
    low, high = sorted((verb.index, phrase.index))
    passed = {*phrase.subtree(), *skipping, *clause.group, *clause.particles, clause.reflexive}
    return all(
        word in passed or word.pos in ("ADV", "PUNCT", "PART") for word in clause.words[low + 1 : high]
    )


UNSURE_EVERYWHERE = frozenset(
    "bare_complement stray_clause restrictive_relative ambiguous_shared_subject wrong_case unmarked_object_first ambiguous_antecedent ambiguous_coordination loose_coordination several_subjects several_objects unsure_preposition completed_by_phrase".split()
)

TRAITS: tuple[Callable[[Statement], bool], ...] = (
    stray_clause,
    restrictive_relative,
    ambiguous_shared_subject,
    wrong_case,
    unmarked_object_first,
    subordinate_clause,
    coordinated_clause,
    fronted_complement,
    inverted_subject,
    distant_subject,
    distant_complement,
    complement_after_noun,
    ambiguous_antecedent,
    ambiguous_coordination,
    loose_coordination,
    several_subjects,
    several_objects,
    unknown_adverb,
    unsure_preposition,
    completed_by_phrase,
)


def structure_of(statement: Statement) -> list[str]:
    links = (*statement.subject.links, *statement.complement.links)
    return [statement.kind, *dict.fromkeys(links), *(trait.__name__ for trait in TRAITS if trait(statement))]


def doubts_about(statement: Statement) -> list[str]:
    unsure = statement.clause.lexicon.unsure_structures | UNSURE_EVERYWHERE
    if not infinitive_of(statement.verb, statement.clause.lexicon):
        return ["UNKNOWN_VERB"]
    return ["UNSURE_STRUCTURE"] if unsure.intersection(structure_of(statement)) else []
