"""The shapes that a statement can have. A language's file names those that need every reading."""

from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.statement import Statement
from knowbase_assets.documents.tree import Word


def subordinate_clause(statement: Statement) -> bool:
    return statement.clause.verb.role == "advcl"


def coordinated_clause(statement: Statement) -> bool:
    verb = statement.clause.verb
    return verb.role == "conj" and bool(verb.dependents("nsubj"))


def fronted_complement(statement: Statement) -> bool:
    return statement.is_fronted


def oblique_antecedent(statement: Statement) -> bool:
    """The relative clause follows a noun with a preposition, and may speak of an earlier one."""
    return any(antecedent.dependents("case") for antecedent in statement.antecedents)


def nested_antecedent(statement: Statement) -> bool:
    """The relative clause follows a noun that itself depends on a noun."""
    return any(antecedent.role in ("nmod", "conj") for antecedent in statement.antecedents)


def loose_apposition(statement: Statement) -> bool:
    """A name between commas, which may as well begin another phrase."""
    return any(
        "apposition" in end.links
        and any(word.text == "," for word in statement.clause.words[end.phrase.index : end.word.index])
        for end in statement.participants
    )


def quantity(statement: Statement) -> bool:
    """In "more than 300 million tonnes" any word may be taken for the head."""
    for end in statement.participants:
        earlier = [word for word in statement.clause.words if word.end <= end.mention.char_start][-3:]
        following = statement.clause.after(end.mention)
        if len(earlier) == 3 and earlier[2].text[0].isdecimal():
            is_governed = earlier[1] in statement.preposition[:1]
            is_rough = earlier[1].pos in ("ADV", "ADJ", "ADP", "SCONJ") and not is_governed
            goes_on = following and (following.is_noun or following.pos == "CCONJ")
            if is_rough or goes_on or earlier[0].pos in ("ADV", "ADP"):
                return True
    return False


def loose_preposition(statement: Statement) -> bool:
    """The preposition mostly follows nouns ("von", "de"), and the parser does not see the verb ask for it."""
    nominal = statement.clause.lexicon.noun_prepositions
    is_nominal = any(word.text in nominal for word in statement.preposition)
    return is_nominal and statement.form != "agent" and statement.complement.phrase.label != "obl:arg"


def far_shared_subject(statement: Statement) -> bool:
    """Commas or conjunctions, behind which a new subject may hide, part the verb from the one that it borrows."""
    clause, subject = statement.clause, statement.subject
    between = clause.words[subject.phrase.index : clause.verb.index]
    joints = sum(word.text == "," or word.pos == "CCONJ" for word in between)
    return "shared_subject" in subject.links and joints > 1


def distant_subject(statement: Statement) -> bool:
    clause, subject = statement.clause, statement.subject
    if clause.lexicon.verb_final or {"shared_subject", "participle"}.intersection(subject.links):
        return False
    return _is_apart(subject.phrase, clause, passed=set())


def distant_complement(statement: Statement) -> bool:
    if statement.is_fronted or "relative_clause" in statement.complement.links:
        return False
    clause, phrase = statement.clause, statement.complement.phrase
    between = clause.words[clause.verb.index : phrase.index]
    if statement.form == "agent" and not any(word.mention for word in between):
        return False
    return _is_apart(phrase, clause, passed=set(statement.subject.phrase.subtree()))


def _is_apart(phrase: Word, clause: Clause, *, passed: set[Word]) -> bool:
    """Whether more than small words stand between the phrase and the nearest word of the verb group."""
    verb = min(clause.group, key=lambda word: abs(word.index - phrase.index))
    low, high = sorted((verb.index, phrase.index))
    clitics = [word for word in clause.verb.children if word.pos == "PRON" and word.index < clause.verb.index]
    passed = passed.union(phrase.subtree(), clause.group, clause.particles, clitics)
    between = [word for word in clause.words[low + 1 : high] if word.pos not in ("ADV", "PUNCT", "PART")]
    return any(word not in passed and word is not clause.reflexive for word in between)


_SHAPES = (
    subordinate_clause,
    coordinated_clause,
    fronted_complement,
    oblique_antecedent,
    nested_antecedent,
    loose_apposition,
    quantity,
    loose_preposition,
    far_shared_subject,
    distant_subject,
    distant_complement,
)


def structure_of(statement: Statement) -> list[str]:
    """The kind of complement, the links that lead to the mentions, and the shapes."""
    links = dict.fromkeys((*statement.subject.links, *statement.complement.links))
    shapes = (shape.__name__ for shape in _SHAPES if statement.is_verbal and shape(statement))
    return [statement.form, *links, *shapes]


def unsure_structure(statement: Statement) -> bool:
    unsure = statement.clause.lexicon.unsure_structures
    return bool(unsure) and not unsure.isdisjoint(structure_of(statement))
