"""Doubts about the roles in a German statement, which only articles and agreement show."""

from knowbase_assets.documents.languages.de.repairs import OBJECT_ARTICLES, PLURAL_ENDINGS, is_marked_subject
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.participants import Participant
from knowbase_assets.documents.relations.statements.statement import Statement


def unclear_case(statement: Statement) -> bool:
    """Articles or endings speak against the roles that the parser gave."""
    has_genitive = any(_may_be_genitive(end, statement.clause) for end in statement.participants)
    return has_genitive or statement.subject.phrase.article in OBJECT_ARTICLES


def unclear_direction(statement: Statement) -> bool:
    """Only an article shows that the object comes first. In "Y, das X kaufte" either may be the buyer."""
    subject, complement = statement.subject.phrase, statement.complement.phrase
    if statement.form not in ("direct_object", "dative_object"):
        return False
    is_marked = complement.article in OBJECT_ARTICLES or is_marked_subject(subject)
    is_free = bool(statement.antecedents) and "PROPN" in (subject.pos, complement.pos)
    return (statement.is_fronted or is_free) and not is_marked


def unclear_number(statement: Statement) -> bool:
    """Since the object may come first, the verb must agree with the subject: "X nutzen die Entwickler"."""
    tensed, subject = statement.clause.tensed, statement.subject.phrase
    if not (tensed and subject.mention) or statement.form != "direct_object":
        return False
    if not tensed.text.endswith(PLURAL_ENDINGS):
        return subject.is_plural and subject.pos == "NOUN" and bool(subject.dependents("det"))
    return not (subject.is_plural or subject.dependents("conj")) and statement.complement.phrase.pos == "NOUN"


def _may_be_genitive(end: Participant, clause: Clause) -> bool:
    """ "Der Rivale Googles" and "die Firma Siemens" look alike."""
    written = clause.sentence.text_of(end.mention)
    is_kind = clause.lexicon.names_a_kind(end.phrase.lemma) and written == end.mention.label
    is_sure = is_kind and end.word.case != "Gen"
    return clause.is_close_apposition(end) and written.endswith(("s", "'")) and not is_sure


ROLE_DOUBTS = (unclear_case, unclear_direction, unclear_number)
