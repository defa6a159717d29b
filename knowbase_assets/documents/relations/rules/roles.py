"""Doubts about who does what to whom. A rule returns True to hold the statement back."""

from itertools import pairwise, takewhile

from knowbase_assets.documents.languages.dictionary import infinitive_of
from knowbase_assets.documents.relations.clauses import Clause
from knowbase_assets.documents.relations.parsing.repairs import is_marked_subject
from knowbase_assets.documents.relations.parsing.tree import VERBAL, Word
from knowbase_assets.documents.relations.participants import Participant, preposition_of
from knowbase_assets.documents.relations.qualifiers import are_alike, date_of, is_time
from knowbase_assets.documents.relations.rules import case_endings
from knowbase_assets.documents.relations.statements import Statement

_SEPARATORS = (",", "-", "--", "–", "—")


def unclear_subject(statement: Statement) -> bool:
    """The verb has several subjects, or borrows one across another clause."""
    clause, phrase = statement.clause, statement.subject.phrase
    if statement.noun and statement.noun.role == "nsubj":
        return False
    if sum(word is not clause.reflexive for word in clause.verb.dependents("nsubj", "expl", "csubj")) > 1:
        return True
    if _ends_earlier_clause(phrase, clause) or set(clause.verb.dependents("expl")) - {clause.reflexive}:
        return True
    if "shared_subject" not in statement.subject.links or clause.is_free_participle:
        return "participle" not in statement.subject.links and bool(preposition_of(phrase))
    own = {*clause.chain, *phrase.subtree()}
    between = clause.words[phrase.index + 1 : clause.verb.index]
    crosses_clause = any(word.heads_finite_clause and word not in own for word in between)
    return clause.verb.role != "conj" or crosses_clause or not _follows_conjunction(clause)


def unclear_object(statement: Statement) -> bool:
    """A noun without a preposition that is not the verb's one direct object."""
    clause = statement.clause
    if statement.form != "direct_object":
        return statement.form == "bare_complement" or (
            statement.form == "passive_object" and len(clause.direct_objects) > 1
        )
    if statement.complement.mention.method == "date":
        return True
    phrase = statement.complement.phrase
    if any(word.text == ":" for word in clause.words[clause.verb.index + 2 : phrase.index]):
        return True
    # "Se déclarer ami" has no object.
    is_attribute = bool(clause.reflexive) and phrase.pos == "NOUN" and not phrase.dependents("det")
    return (
        len(clause.direct_objects) > 1
        or clause.is_passive
        or is_attribute
        or _follows_infinitive(phrase, clause)
    )


def unclear_voice(statement: Statement) -> bool:
    """A passive without its auxiliary looks active: "X arrested in Y", "X was hired and awarded Y"."""
    clause, lexicon = statement.clause, statement.clause.lexicon
    if clause.carried_voice == "unclear":
        return True
    if (
        len(clause.group) > 1
        and clause.verb.features.get("Aspect") == "Prog"
        and statement.form == "direct_object"
    ):
        word = statement.complement.word  # "was visiting professor"
        return (
            word.pos == "NOUN"
            and word.features.get("Number") == "Sing"
            and word.opening.index == clause.verb.index + 1
            and not word.dependents("det")
        )
    if clause.is_passive or clause.direct_objects or len(clause.group) > 1 or not clause.is_past:
        return False
    if clause.sentence.text[-1].isalnum() and clause.sentence.is_open_ended(statement.subject.mention):
        return True
    has_agent = any(word.text in lexicon.agent_markers for word in statement.preposition) and clause.is_name(
        statement.complement.word
    )
    return has_agent or clause.verb.lemma in lexicon.transitive_verbs


def unclear_case(statement: Statement) -> bool:
    """Articles or endings speak against the roles that the parser gave."""
    clause = statement.clause
    if clause.lexicon.case_endings:
        return case_endings.endings_disagree(statement)
    return statement.subject.phrase.article in clause.lexicon.object_articles or (
        clause.lexicon.capitalizes_nouns
        and any(_may_be_genitive(end, clause) for end in statement.participants)
    )


def unclear_direction(statement: Statement) -> bool:
    """Only an article shows that the object comes first. In "Y, das X kaufte" either may be the buyer."""
    lexicon = statement.clause.lexicon
    subject, complement = statement.subject.phrase, statement.complement.phrase
    if lexicon.case_endings or statement.form not in ("direct_object", "dative_object"):
        return False
    is_marked = complement.article in lexicon.object_articles or is_marked_subject(subject, lexicon)
    is_free = lexicon.verb_final and bool(statement.antecedents) and "PROPN" in (subject.pos, complement.pos)
    return (statement.is_fronted or is_free) and not is_marked


def unclear_number(statement: Statement) -> bool:
    """Where the object may come first, the verb must agree with the subject: "X nutzen die Entwickler"."""
    clause, subject, complement = statement.clause, statement.subject.phrase, statement.complement.phrase
    endings = tuple(clause.lexicon.plural_endings)
    if not (endings and clause.tensed and subject.mention) or statement.form != "direct_object":
        return False
    number = subject.features.get("Number")
    if not clause.tensed.text.endswith(endings):
        return number == "Plur" and subject.pos == "NOUN" and bool(subject.dependents("det"))
    is_one = (subject.pos == "PROPN" or number == "Sing") and not subject.dependents("conj")
    return is_one and complement.pos == "NOUN"


def unclear_order(statement: Statement) -> bool:
    """Where the verb comes second, only one phrase can stand before it: "John von Gaunt starb"."""
    clause = statement.clause
    if not (clause.lexicon.verb_second and clause.verb.role == "root" and (tensed := clause.tensed)):
        return False
    return all(end.phrase.index < tensed.index for end in statement.participants)


def unclear_attachment(statement: Statement) -> bool:
    """The phrase is set off by a comma, or could belong to the noun before it: "works on a tool for Y"."""
    clause, phrase = statement.clause, statement.complement.phrase
    if statement.is_fronted or "relative_clause" in statement.complement.links:
        return False
    before = clause.words[phrase.opening.index - 1]
    follows_subject = before.within is statement.subject.mention
    # Before a final verb the phrases crowd together, the subject among them.
    is_crowded = clause.lexicon.verb_final and len(clause.complements) > 1
    if not statement.preposition:
        return is_crowded and before.is_noun and not (follows_subject or phrase.dependents("det"))
    if before.text in _SEPARATORS:
        return phrase.index > clause.verb.index and not date_of(clause.words[before.index - 1], clause)
    is_after_date = is_time(before, clause) or (
        statement.form == "agent" and clause.lexicon.is_vague(before.text)
    )
    if is_after_date or statement.preposition[0].text in clause.lexicon.time_prepositions:
        return False
    if before.pos == "ADP":
        return before not in clause.particles
    if statement.form == "agent":
        return not follows_subject and (before.pos == "NOUN" or (is_crowded and before.is_noun))
    return before.is_noun and not (clause.lexicon.verb_final and follows_subject and before.pos == "PROPN")


def unclear_antecedent(statement: Statement) -> bool:
    """In "the founder of X, who…" the clause may speak of either; "any firm that…" need not exist."""
    clause = statement.clause
    if any("description" in end.links for end in statement.participants):
        return _is_nearer_to_another(statement)
    for noun in statement.antecedents:
        relative = next(word for word in clause.chain if word.role == "acl")
        between = clause.words[noun.index + 1 : relative.opening.index]
        if (
            any(word.pos not in ("PUNCT", "ADJ") and word.within is not noun.within for word in between)
            or (noun.role in ("nmod", "conj") and (noun.pos == "PROPN" or noun.label == "nmod:poss"))
            or (
                noun.role == "nmod"
                and noun.head is not None
                and noun.head.is_noun
                and statement.subject.antecedent is noun
            )
            or noun.article in clause.lexicon.quantifiers
        ):
            return True
    return False


def unclear_participle(statement: Statement) -> bool:
    """A participle is sure after a noun that describes the subject, after a comma, and with an agent after "the"."""
    clause, subject = statement.clause, statement.subject
    if "participle" not in subject.links or "description" in subject.links:
        return False
    has_article = subject.word.article in clause.lexicon.definite_articles
    is_set_off = clause.before(clause.verb) == ","
    if is_set_off and subject.antecedent and subject.antecedent.role in ("obl", "nmod", "conj"):
        return True
    return not (
        (is_set_off or has_article)
        if statement.form == "agent"
        else is_set_off and subject.word.role == "nsubj"
    )


def unclear_coordination(statement: Statement) -> bool:
    """In "a rival of X and Y" the last noun may be joined with either; a series needs its "and"."""
    clause = statement.clause
    joined = [end for end in statement.participants if {"coordination", "apposition"} & {*end.links}]
    if any(
        "coordination" in end.links
        and preposition_of(end.phrase)
        and not are_alike(end.phrase, end.word, clause)
        for end in joined
    ):
        return True
    return any(_is_beyond_a_phrase(end, clause) or _lacks_conjunction(end, clause) for end in joined) or (
        statement.complement in joined and _opens_next_clause(statement.complement, clause)
    )


def unclear_apposition(statement: Statement) -> bool:
    """After a French noun an acronym names it ("la norme ISO") or only qualifies it ("le démarrage UEFI")."""
    clause = statement.clause
    other = statement.complement
    if any(_may_be_one_name(end) for end in statement.participants):
        return True
    # In "renamed the product X" and "renamed Y X" the last name is the new one.
    if (
        clause.verb.lemma in clause.lexicon.naming_verbs
        and statement.form == "direct_object"
        and clause.is_name(other.word)
    ):
        return (
            _is_close_apposition(other, clause)
            or bool(other.word.dependents("compound", "det"))
            or " " in other.mention.label
        )
    found = [end for end in statement.participants if end.mention.method != "given"]
    written = [clause.sentence.text_of(end.mention) for end in found if _is_close_apposition(end, clause)]
    return clause.lexicon.head_comes_first and any(text.isalpha() and text.isupper() for text in written)


def _is_nearer_to_another(statement: Statement) -> bool:
    """In "X is a son of Y, who…" and "X is an album by a band founded in Y" the clause may speak of the last noun."""
    clause, noun = statement.clause, statement.antecedents[0]
    opening = next(word for word in clause.chain if word.role == "acl").opening
    between = [
        word
        for word in clause.words[noun.index + 1 : opening.index]
        if word.is_noun and word.within is not noun.within
    ]
    is_set_off = clause.words[opening.index - 1].text == ","
    return bool(between) and (
        not clause.is_name(
            between[-1].head if between[-1].label == "part" and between[-1].head else between[-1]
        )
        or (is_set_off and bool(clause.tensed))
    )


def _ends_earlier_clause(subject: Word, clause: Clause) -> bool:
    """As Y does in "X is Y and Z owns W"."""
    start = subject.opening.index
    before = clause.words[start - 1]
    return bool(start and subject.dependents("conj")) and before.is_tensed and before not in clause.group


def _follows_infinitive(phrase: Word, clause: Clause) -> bool:
    """In "a essayé de distancier Y" the tagger may take the rare verb for an adjective."""
    lexicon = clause.lexicon
    return any(
        mark.text in lexicon.noun_prepositions
        and not word.within
        and infinitive_of(word.text, "", lexicon.code) == word.text
        for mark, word in pairwise(clause.words[clause.verb.index : phrase.index])
    )


def _follows_conjunction(clause: Clause) -> bool:
    """Whether the verb comes after "and", "and in 1842", or a comma in a series."""
    conjunctions = clause.lexicon.conjunctions
    first = min(clause.verb.group, key=lambda word: word.index)
    if not first.is_tensed:
        return True
    earlier = [word for word in clause.words[: first.index] if word.pos not in ("ADV", "PRON", "PART")]
    if earlier and earlier[-1].text == ",":
        return any(word.text in conjunctions for word in clause.words[first.index :])
    since = list(takewhile(lambda word: word.text not in conjunctions, reversed(earlier)))
    is_one_phrase = not since or (since[-1].pos == "ADP" and all(word.text != "," for word in since))
    return len(since) < len(earlier) and is_one_phrase


def _may_be_one_name(end: Participant) -> bool:
    """As in "the firm Berg, Dahl and Holt"."""
    names = end.phrase.dependents("appos")
    is_one = end.phrase.features.get("Number") == "Sing" and end.phrase.pos == "NOUN"
    return "apposition" in end.links and is_one and any(name.dependents("conj") for name in names)


def _is_close_apposition(end: Participant, clause: Clause) -> bool:
    return "apposition" in end.links and clause.before(end.word) != ","


def _may_be_genitive(end: Participant, clause: Clause) -> bool:
    """German "der Rivale Googles" and "die Firma Siemens" look alike."""
    written = clause.sentence.text_of(end.mention)
    is_base_form = end.mention.method != "given" and written == end.mention.label
    return _is_close_apposition(end, clause) and written.endswith(("s", "'")) and not is_base_form


def _is_beyond_a_phrase(end: Participant, clause: Clause) -> bool:
    has_one = bool(preposition_of(end.phrase))
    series = [word for noun in (end.word, *end.phrase.dependents("conj")) for word in preposition_of(noun)]
    own = [word for word in series if has_one or word.text in clause.lexicon.contractions]
    between = clause.words[end.phrase.index + 1 : end.word.index]
    return any(
        word.pos in ("ADP", "SCONJ", *VERBAL) and not word.within and word not in own for word in between
    )


def _lacks_conjunction(end: Participant, clause: Clause) -> bool:
    has_one = any(word.text in clause.lexicon.conjunctions for word in end.phrase.subtree())
    return "coordination" in end.links and not has_one


def _opens_next_clause(end: Participant, clause: Clause) -> bool:
    """As Z does in "X owns Y and Z owns W", and in "X runs on Y and Z on W"."""
    following = clause.after(end.mention)
    if following is None or end.word.index < clause.group[0].index:
        return False
    repeats_preposition = following.text in {word.text for word in preposition_of(end.phrase)}
    is_verb = following.is_tensed and following not in clause.group and clause.verb.role != "acl"
    return is_verb or (repeats_preposition and not preposition_of(end.word))
