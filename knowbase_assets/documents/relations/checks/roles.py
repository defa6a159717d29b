"""Doubts about who does what to whom. A rule returns True to hold the statement back."""

from itertools import pairwise, takewhile

from knowbase_assets.documents.languages.dictionary import infinitive_of
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.participles import is_free_participle
from knowbase_assets.documents.relations.statements.statement import Statement
from knowbase_assets.documents.tree import VERBAL, Word


def unclear_subject(statement: Statement) -> bool:
    """The verb has several subjects, or borrows one across another clause."""
    clause, phrase = statement.clause, statement.subject.phrase
    if statement.noun and statement.noun.role == "nsubj":
        return False
    subjects = set(clause.verb.dependents("nsubj", "expl", "csubj")) - {clause.reflexive}
    has_other = len(subjects) > 1 or not subjects.isdisjoint(clause.verb.dependents("expl"))
    if has_other or _may_be_one_phrase(phrase, clause) or _ends_earlier_clause(phrase, clause):
        return True
    is_borrowed = "shared_subject" in statement.subject.links and not is_free_participle(clause)
    if not is_borrowed or clause.first_of_series is not clause.verb:
        return "participle" not in statement.subject.links and bool(phrase.preposition)
    between = clause.between(phrase, clause.verb)
    others = set(between).difference(clause.chain, phrase.subtree()).intersection(clause.other_clauses)
    crosses_clause = bool(others) or any(_is_misread_clause(word, clause) for word in between)
    return clause.verb.role != "conj" or crosses_clause or not _follows_conjunction(clause)


def parted_subject(statement: Statement) -> bool:
    """Commas between a subject and its verb come in pairs. A single one closes an aside that holds the noun."""
    clause, subject = statement.clause, statement.subject
    if not clause.tensed or subject.phrase.head is not clause.verb:
        return False
    # English writers are less strict, but there ", located" is a participle that looks like a past tense.
    if not (clause.lexicon.adjectives_agree or clause.tensed.text.endswith("ed")):
        return False
    commas = [word for word in clause.words[subject.phrase.index : clause.tensed.index] if word.text == ","]
    is_paired = "," in clause.sentence.text_of(subject.mention)  # "Tom Berg, Jr., founded"
    return len(commas) == 1 and commas[0].index + 1 == clause.tensed.index and not is_paired


def unclear_object(statement: Statement) -> bool:
    """A noun without a preposition that is not the verb's one direct object."""
    clause, phrase = statement.clause, statement.complement.phrase
    if statement.form in ("direct_object", "passive_object") and len(clause.direct_objects) > 1:
        return True
    if statement.form != "direct_object":
        return statement.form == "bare_complement"
    follows_colon = any(word.text == ":" for word in clause.words[clause.verb.index + 2 : phrase.index])
    if follows_colon or statement.complement.mention.method == "date":
        return True
    between = clause.words[clause.verb.index : phrase.opening.index]
    commas = [word.index for word in between if word.text == ","]
    if commas == [phrase.opening.index - 1] and not clause.lexicon.adjectives_agree:
        return True  # "appeared six times, the last show in 2014"
    # "Se déclarer ami" has no object.
    is_attribute = bool(clause.reflexive) and phrase.pos == "NOUN" and not phrase.dependents("det")
    return clause.is_passive or is_attribute or _follows_infinitive(phrase, clause)


def unclear_voice(statement: Statement) -> bool:
    """A passive without its auxiliary looks active: "X arrested in Y", "X was hired and awarded Y"."""
    clause, lexicon = statement.clause, statement.clause.lexicon
    before = clause.words[max(0, clause.verb.index - 2) : clause.verb.index]
    is_after_becoming = any(word.lemma in lexicon.becoming_verbs for word in before) and not clause.is_passive
    # "Ist Y gewidmet" is a state, and "ist Y gefolgt" a deed.
    is_state = clause.has_auxiliary(lexicon.copulas) and statement.form == "dative_object"
    if clause.carried_voice == "unclear" or is_after_becoming or is_state:
        return True
    is_progressive = len(clause.group) > 1 and clause.verb.features.get("Aspect") == "Prog"
    if is_progressive and statement.form == "direct_object":
        noun = statement.complement.word  # "was visiting professor"
        is_bare = noun.pos == "NOUN" and noun.is_singular and not noun.dependents("det")
        return is_bare and noun.opening.index == clause.verb.index + 1
    if clause.is_passive or clause.direct_objects or len(clause.group) > 1:
        return False
    if clause.sentence.text[-1].isalnum() and clause.is_open_ended(statement.subject.word):
        return True  # a title: "Device plugins for Y"
    if not clause.is_past:
        return False
    has_marker = any(word.text in lexicon.agent_markers for word in statement.preposition)
    has_agent = has_marker and clause.is_name(statement.complement.word)
    return has_agent or clause.verb.lemma in lexicon.transitive_verbs


def unclear_direction(statement: Statement) -> bool:
    """Where no article or ending shows the roles, an object before its subject may be the subject."""
    return statement.form == "direct_object" and statement.is_fronted


def unclear_order(statement: Statement) -> bool:
    """Where the verb comes second, only one phrase can stand before it: "John von Gaunt starb"."""
    clause = statement.clause
    is_last = all(word.index < statement.subject.word.index for word in clause.group)
    if clause.lexicon.verb_final and len(clause.group) > 1 and is_last:
        return True  # what follows the closing verb is an afterthought
    if not (clause.lexicon.verb_second and clause.verb.role == "root" and (tensed := clause.tensed)):
        return False
    return all(end.phrase.index < tensed.index for end in statement.participants)


def _is_misread_clause(word: Word, clause: Clause) -> bool:
    """A noun that "and" joins with a verb: "is a tool, and its setup detects and enables Y"."""
    is_joined = word.role == "conj" and word.is_noun and word.head is not None and word.head.pos in VERBAL
    return is_joined and not word.dependents("case", "cop") and clause.before(word) == ","


def _ends_earlier_clause(subject: Word, clause: Clause) -> bool:
    """As Y does in "X is Y and Z owns W"."""
    start = subject.opening.index
    before = clause.words[start - 1]
    return bool(start and subject.dependents("conj")) and before.is_tensed and before not in clause.group


def _may_be_one_phrase(subject: Word, clause: Clause) -> bool:
    """As the last two words of "adds speed and security features"."""
    is_bare = subject.pos == "NOUN" and subject.opening is subject and not clause.is_name(subject)
    is_next = clause.verb.role == "conj" and subject.index + 1 == clause.verb.index
    return is_bare and is_next and clause.verb.lemma in clause.lexicon.nounlike_verbs


def _follows_infinitive(phrase: Word, clause: Clause) -> bool:
    """In "a essayé de distancier Y" the tagger may take the rare verb for an adjective."""
    return any(
        mark.text in clause.lexicon.noun_prepositions
        and not word.within
        and infinitive_of(word.text, "", clause.lexicon.code) == word.text
        for mark, word in pairwise(clause.words[clause.verb.index : phrase.index])
    )


def _follows_conjunction(clause: Clause) -> bool:
    """Whether the verb comes after "and", "and in 1842", or a comma in a series."""
    conjunctions = clause.lexicon.conjunctions | clause.lexicon.negation_enders
    first = min(clause.verb.group, key=lambda word: word.index)
    if not first.is_tensed:
        return True
    earlier = [word for word in clause.words[: first.index] if word.pos not in ("ADV", "PRON", "PART")]
    if earlier and earlier[-1].text == ",":
        return any(word.text in conjunctions for word in clause.words[first.index :])
    since = list(takewhile(lambda word: word.text not in conjunctions, reversed(earlier)))
    is_one_phrase = not since or (since[-1].pos == "ADP" and all(word.text != "," for word in since))
    return len(since) < len(earlier) and is_one_phrase
