"""Doubts about which word a phrase or a clause belongs to. A rule returns True to hold the statement."""

from itertools import takewhile

from knowbase_assets.documents.relations.model import LINK_METHODS
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.constituents import is_compound_part
from knowbase_assets.documents.relations.statements.participants import Participant, is_full_name
from knowbase_assets.documents.relations.statements.statement import Statement
from knowbase_assets.documents.tree import VERBAL, Word

_SEPARATORS = (",", "-", "--", "–", "—")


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
        return phrase.index > clause.verb.index and not clause.date_of(clause.words[before.index - 1])
    is_after_vague = statement.form == "agent" and clause.lexicon.is_vague(before.text)
    is_dating = statement.preposition[0].text in clause.lexicon.time_prepositions
    if clause.is_time(before) or is_after_vague or is_dating:
        return False
    if before.pos == "ADP" or before in clause.particles:
        return before not in clause.particles
    # A subject that follows its verb takes no phrase of its own if it is definite.
    if clause.lexicon.misplaces_phrases and follows_subject and before.features.get("Definite") == "Def":
        return False
    if statement.form == "agent":
        return not follows_subject and (before.pos == "NOUN" or (is_crowded and before.is_noun))
    if clause.lexicon.verb_final and _completes_verb(statement):
        return False
    return before.is_noun and not (clause.lexicon.verb_second and follows_subject and before.pos == "PROPN")


def unclear_antecedent(statement: Statement) -> bool:
    """In "the founder of X, who…" the clause may speak of either; "any firm that…" need not exist."""
    clause = statement.clause
    if described := next((end.word for end in statement.participants if "description" in end.links), None):
        is_common = described.method not in LINK_METHODS and not clause.is_name(described)
        is_indefinite = described.article not in clause.lexicon.definite_articles
        is_defined = described.method in ("term", "link") or (is_indefinite and described.method != "given")
        return (is_common and not is_defined) or _is_nearer_to_another(statement)
    for noun in statement.antecedents:
        relative = next(word for word in clause.chain if word.role == "acl")
        between = clause.between(noun, relative.opening)
        if _agrees_alone(noun, relative, clause):
            continue
        is_nested = noun.role == "nmod" and noun.head is not None and noun.head.is_noun
        if (
            any(word.pos not in ("PUNCT", "ADJ") and word.within is not noun.within for word in between)
            or (noun.role in ("nmod", "conj") and (noun.pos == "PROPN" or noun.label == "nmod:poss"))
            or (is_nested and statement.subject.antecedent is noun)
            or noun.article in clause.lexicon.quantifiers
            or _may_mean_more(noun, relative, statement)
        ):
            return True
    return False


def _may_mean_more(noun: Word, relative: Word, statement: Statement) -> bool:
    """The clause may speak of a noun before the last phrase, or, as in ", which eases Y", of the whole claim."""
    clause = statement.clause
    if clause.is_time(noun):
        return True
    may_comment = relative.opening.text in clause.lexicon.claim_relatives
    if noun.mention and clause.is_name(noun):
        is_scene = clause.is_in_place(noun) and clause.words[noun.opening.index - 1].is_noun
        return may_comment and (is_scene or is_full_name(noun.mention))
    is_comment = may_comment and clause.before(relative) == "," and not clause.is_passive
    is_nested = bool(noun.preposition) and clause.follows_noun(noun)
    return statement.subject.antecedent is noun and (is_comment or is_nested)


def unclear_participle(statement: Statement) -> bool:
    """A participle is sure after a noun that describes the subject, after a comma, and with an agent after "the"."""
    clause, subject = statement.clause, statement.subject
    is_made = clause.verb.role == "acl" and clause.verb.lemma in clause.lexicon.making_verbs
    if is_made and subject.mention.category == "person" and not clause.direct_objects:
        return "description" not in subject.links  # "a novel by Anna Berg published in 1939"
    if "participle" not in subject.links or "description" in subject.links:
        return False
    has_article = subject.word.article in clause.lexicon.definite_articles
    is_set_off = clause.before(clause.verb) == ","
    if is_set_off and subject.antecedent and subject.antecedent.role in ("obl", "nmod", "conj"):
        return True
    if statement.form == "agent":
        return not (is_set_off or has_article)
    return not (is_set_off and subject.word.role == "nsubj")


def unclear_coordination(statement: Statement) -> bool:
    """In "a rival of X and Y" the last noun may be joined with either; a series needs its "and"."""
    clause = statement.clause
    joined = [end for end in statement.participants if {"coordination", "apposition"} & {*end.links}]
    if any(_is_beyond_a_phrase(end, clause) or _is_broken_series(end, clause) for end in joined):
        return True
    return statement.complement in joined and _opens_next_clause(statement.complement, clause)


def unclear_apposition(statement: Statement) -> bool:
    """After a French noun an acronym names it ("la norme ISO") or only qualifies it ("le démarrage UEFI")."""
    clause, other = statement.clause, statement.complement
    if any(_may_be_one_name(end) for end in statement.participants):
        return True
    # In "renamed the product X" and "renamed Y X" the last name is the new one.
    is_named = clause.verb.lemma in clause.lexicon.naming_verbs and statement.form == "direct_object"
    if is_named and clause.is_name(other.word):
        is_long = bool(other.word.dependents("compound", "det")) or " " in other.mention.label
        return is_long or clause.is_close_apposition(other)
    found = [end for end in statement.participants if end.mention.method != "given"]
    written = [clause.sentence.text_of(end.mention) for end in found if clause.is_close_apposition(end)]
    return clause.lexicon.head_comes_first and any(text.isalpha() and text.isupper() for text in written)


def _completes_verb(statement: Statement) -> bool:
    """A German verb's own phrase is its only one, or a goal just before the verb or its particle."""
    clause, phrase = statement.clause, statement.complement.phrase
    following = clause.words[phrase.closing.index + 1 :][:1]
    is_last = any(word in (clause.verb, *clause.particles) for word in following)
    if statement.preposition[0].text in clause.lexicon.noun_prepositions:
        return False
    role = clause.role_of(phrase, statement.preposition)
    is_goal = phrase.case == "Acc" or role in clause.lexicon.goal_prepositions
    start = min(word.index for word in clause.group)
    others = [word for word in clause.complements if word.index > start and not clause.is_time(word)]
    is_only = others == [phrase] and statement.subject.phrase.closing.index + 1 == phrase.opening.index
    return (is_last and is_goal) or is_only or phrase.label == "obl:arg"


def _agrees_alone(noun: Word, relative: Word, clause: Clause) -> bool:
    """In "die Nachfrage nach Teilen, die fehlen" only one of the nouns can be the clause's subject."""
    pronoun, lexicon = relative.opening, clause.lexicon
    is_subject = relative is clause.verb and pronoun.role == "nsubj"
    if not (lexicon.adjectives_agree and is_subject and clause.tensed):
        return False
    number = clause.tensed.features.get("Number")
    gender = lexicon.relative_genders.get(pronoun.text) if number == "Sing" else None
    outer = takewhile(lambda word: word.is_noun, noun.ancestors())
    nouns = {*outer, *(word for word in clause.words[noun.index : pronoun.index] if word.mention)}
    if not number or noun.article in lexicon.quantifiers or any(word.role == "conj" for word in nouns):
        return False
    return [word for word in nouns if _may_agree(word, number, gender)] == [noun]


def _may_agree(noun: Word, number: str, gender: str | None) -> bool:
    if noun.pos != "NOUN":
        # A place without an article is neuter; of other names the tagger only guesses the gender.
        is_neuter = noun.category == "place" and not noun.dependents("det")
        return not is_neuter or (number == "Sing" and gender in (None, "Neut"))
    has_gender = gender is None or noun.features.get("Gender", gender) == gender
    return has_gender and noun.features.get("Number", number) == number


def _is_nearer_to_another(statement: Statement) -> bool:
    """In "X is a son of Y, who…" and "X is an album by a band founded in Y" the clause may speak of the last noun."""
    clause, noun = statement.clause, statement.antecedents[0]
    opening = next(word for word in clause.chain if word.role == "acl").opening
    further = {word.within for word in noun.subtree() if _is_joined_with(word, noun) and word.within}
    between = [
        word
        for word in clause.between(noun, opening)
        if word.is_noun and word.within is not noun.within and not is_compound_part(word, clause.sentence)
        if word.within not in further
    ]
    is_set_off = clause.words[opening.index - 1].text == ","
    if not between:
        return False
    last = between[-1].head if between[-1].label == "part" and between[-1].head else between[-1]
    return not clause.is_name(last) or (is_set_off and bool(clause.tensed))


def _is_joined_with(word: Word, noun: Word) -> bool:
    """As the last noun of "is a lawyer, novelist and poet"."""
    path = takewhile(lambda each: each is not noun, (word, *word.ancestors()))
    return word.pos == "NOUN" and all(each.role == "conj" and not each.preposition for each in path)


def _may_be_one_name(end: Participant) -> bool:
    """As in "the firm Berg, Dahl and Holt"."""
    names = end.phrase.dependents("appos")
    is_one = end.phrase.is_singular and end.phrase.pos == "NOUN"
    return "apposition" in end.links and is_one and any(name.dependents("conj") for name in names)


def _is_beyond_a_phrase(end: Participant, clause: Clause) -> bool:
    has_one = bool(end.phrase.preposition)
    series = [word for noun in (end.word, *end.phrase.dependents("conj")) for word in noun.preposition]
    own = [word for word in series if has_one or word.text in clause.lexicon.contractions]
    between = [word for word in clause.between(end.phrase, end.word) if not word.within and word not in own]
    return any(word.pos in ("ADP", "SCONJ", *VERBAL) for word in between)


def _is_broken_series(end: Participant, clause: Clause) -> bool:
    if "coordination" not in end.links:
        return False
    is_unlike = bool(end.phrase.preposition) and not clause.are_alike(end.phrase, end.word)
    return is_unlike or not any(word.text in clause.lexicon.conjunctions for word in end.phrase.subtree())


def _opens_next_clause(end: Participant, clause: Clause) -> bool:
    """As Z does in "X owns Y and Z owns W", and in "X runs on Y and Z on W"."""
    following = clause.after(end.mention)
    if following is None or end.word.index < clause.group[0].index:
        return False
    repeats_preposition = following.text in {word.text for word in end.phrase.preposition}
    is_verb = following.is_tensed and following not in clause.group and clause.verb.role != "acl"
    # In "bypasses the cache and starts the job" the last noun is a verb with its object.
    is_bare = end.word.pos == "NOUN" and not end.word.dependents("det", "amod", "compound")
    has_object = is_bare and end.word.text.endswith("s") and following.text in clause.lexicon.determiners
    return is_verb or has_object or (repeats_preposition and not end.word.preposition)
