"""Doubts about a Finnish statement, from the endings of its words."""

from knowbase_assets.documents.relations.statements.statement import Statement

_REPORTING_ENDINGS = ("vansa", "vänsä", "neensa", "neensä")


def unclear_case(statement: Statement) -> bool:
    """Endings speak against the roles that the parser gave."""
    subject, phrase = statement.subject, statement.complement.phrase
    if "relative_clause" not in subject.links and subject.word.case != "Nom":
        return True
    if phrase.case == "Nom" and not phrase.is_plural:
        return True
    cases = {statement.complement.word.case, phrase.case}
    return not cases <= {"Gen", "Par", "Nom"} if statement.form == "direct_object" else len(cases) > 1


def unclear_endings(statement: Statement) -> bool:
    """The endings of the words around the statement allow another reading."""
    return any(rule(statement) for rule in (_VERB_RULES if statement.is_verbal else _NOUN_RULES))


def _follows_participle(statement: Statement) -> bool:
    """Finnish reports with one: "X näyttää omistavan Y:n", "X ilmoitti eilen ostavansa Y:n"."""
    between = statement.clause.between(statement.clause.verb, statement.complement.word)
    has_ending = any(word.text.endswith(_REPORTING_ENDINGS) and not word.within for word in between)
    is_next = any(word.is_participle and word.case == "Gen" for word in between[:1])
    return has_ending or (is_next and statement.form == "direct_object")


def _lacks_its_verb(statement: Statement) -> bool:
    """In "ensimmäinen koski X:ää ja toinen Y:tä" the nominative is the subject of a second clause."""
    end = statement.complement
    if "coordination" not in end.links or end.word.case == "Nom":
        return False
    between = statement.clause.between(end.phrase, end.word)
    return any(
        word.case == "Nom" and word.within not in (end.mention, end.phrase.mention) for word in between
    )


def _is_beyond_a_verb(statement: Statement) -> bool:
    """In "oli innokas ja kaikui pihassa" the noun goes with the second verb."""
    clause, phrase = statement.clause, statement.complement.phrase
    between = clause.between(clause.verb, phrase.opening)
    return bool(clause.adjective) and any(word.pos in ("CCONJ", "VERB") for word in between)


def _may_hide_object(statement: Statement) -> bool:
    """In "hylkäsi suunnitelman maan perustamisesta" the first genitive may be the object."""
    clause, phrase = statement.clause, statement.complement.phrase
    if statement.form != "preposition" or phrase.index < clause.verb.index:
        return False
    between = clause.between(clause.verb, phrase)
    genitives = [word for word in between if word.mention and word.case == "Gen"]
    if not genitives or genitives[0].is_plural:
        return False
    # One that stands next to a common noun is its owner.
    following = clause.after(genitives[0].mention) if genitives[0].mention else None
    is_owner = following is not None and following.within is phrase.within and not clause.is_name(phrase)
    return not is_owner


def _holds_only_while(statement: Statement) -> bool:
    """In the present, "välimuistin puuttuessa" states a condition."""
    clause = statement.clause
    return not clause.is_past and any(word.is_infinitive and word.case == "Ine" for word in clause.words)


def _antecedent_has_postposition(statement: Statement) -> bool:
    """In "hajosi yhteistyön vuoksi, joka johti…" the clause may speak of the whole claim."""
    return any(noun.dependents("case") for noun in statement.antecedents)


def _may_modify_subject(statement: Statement) -> bool:
    """In "hänestä tuli virassa ollut presidentti" a participle ties the noun to the subject after it."""
    clause, phrase = statement.clause, statement.complement.phrase
    between = clause.between(phrase, statement.subject.word)
    return phrase.index > clause.verb.index and any(word.is_participle for word in between)


def _patient_is_unnamed(statement: Statement) -> bool:
    """A passive without a subject is sure where it ties a name to a name or a date."""
    clause, other = statement.clause, statement.complement
    if statement.form != "passive_preposition":
        return False
    is_named = other.mention.method == "date" or clause.is_name(other.word)
    return not (clause.is_name(statement.subject.word) and is_named)


def _cases_differ(statement: Statement) -> bool:
    """A noun that describes a name has its case, or none. "Norvikilla on tehdas" says what Norvik has."""
    noun, thing = statement.noun, statement.subject
    if noun is None:
        return False
    own, other = noun.case or "Nom", thing.word.case or "Nom"
    if statement.form == "apposition":
        return own not in ("Nom", other)
    if own == "Par" and "shared_subject" in thing.links:
        return True
    is_one_of_many = "description" in thing.links and "Par" in (word.case for word in statement.antecedents)
    return is_one_of_many or (other in statement.clause.lexicon.case_names and not thing.antecedent)


_VERB_RULES = (
    _follows_participle,
    _lacks_its_verb,
    _is_beyond_a_verb,
    _may_hide_object,
    _holds_only_while,
    _antecedent_has_postposition,
    _may_modify_subject,
    _patient_is_unnamed,
)
_NOUN_RULES = (_cases_differ,)

ROLE_DOUBTS = (unclear_case,)
DOUBTS = (unclear_endings,)
