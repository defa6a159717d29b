"""Doubts about whether a participant's label says what the sentence means. A rule returns True to hold."""

from knowbase_assets.documents.concept_ids import normalise
from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.model import COMMON_METHODS
from knowbase_assets.documents.relations.model import LINK_METHODS, VALUE_METHODS
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.participants import Participant
from knowbase_assets.documents.relations.statements.statement import Statement
from knowbase_assets.documents.tree import Word


def changed_by_modifier(statement: Statement) -> bool:
    """The label lacks a word that may change it: "sold counterfeit X", "disabling X breaks Y", "a former doctor"."""
    clause = statement.clause
    # In "a former actor and singer" the word may hold for both.
    first = statement.noun.head if statement.noun and statement.noun.role == "conj" else None
    if first and any(word.text in clause.lexicon.changing_words for word in first.dependents("amod")):
        return True
    described = [statement.noun] if statement.noun and statement.relation_type == "IS_A" else []
    whole = [end.word for end in statement.participants if not clause.is_open_ended(end.word)]
    return any(_is_changed(word, clause, is_category=word in described) for word in whole)


def unnamed_subject(statement: Statement) -> bool:
    """A common noun as the subject must stand for its whole kind, or be tied to a name."""
    sentence, first = statement.clause.sentence, statement.ends[0]
    if first.method in VALUE_METHODS:
        return True
    end = next((end for end in statement.participants if end.mention.char_start == first.char_start), None)
    if end is None or not sentence.is_open_ended(end.mention):
        return False
    clause, other = statement.clause, statement.ends[1]
    # What happened once was done by some of the kind: "local galleries showed prints".
    if statement.is_verbal and clause.is_past and first.label.islower() and not sentence.is_name(other):
        return True
    if end is statement.complement:
        return False
    if "description" not in end.links and _is_only_some(end, clause):
        return True
    if clause.is_past or statement.form == "apposition":
        is_own_term = any(each.method == "term" and each.label[0].isupper() for each in statement.ends)
        return not (sentence.is_name(other) or is_own_term or " " in normalise(first.label))
    is_one = end.word.article in clause.lexicon.definite_articles and not end.word.is_plural
    return is_one and first.method == "noun" and (other.method != "term" or statement.kind == "noun")


def idiom(statement: Statement) -> bool:
    """The noun is part of a preposition ("in collaboration with"), or the object of a gerund ("for building Y")."""
    clause, word = statement.clause, statement.complement.word
    if not statement.preposition or statement.complement.mention.method not in COMMON_METHODS:
        return False
    is_setting = word.text in clause.lexicon.plain_settings and not word.dependents("compound", "nummod")
    compares = statement.preposition[0].text in clause.lexicon.comparisons
    if is_setting and not (compares or clause.is_time(word)):
        return True
    first, _, rest = statement.ends[1].label.partition(" ")
    is_bare = not (word.dependents("det") or clause.lexicon.adjectives_agree)
    is_gerund = is_bare and first.endswith("ing") and bool(rest)
    return is_gerund or clause.joins_prepositions(word)


def vague_concept(statement: Statement) -> bool:
    """A noun such as "thing" or "way" alone, or one that points elsewhere: "the same port"."""
    lexicon = statement.clause.lexicon
    nouns = [end.word for end in statement.participants if statement.kind != "list"]
    modifiers = [
        word for noun in nouns for word in noun.dependents("amod", *["det"] * statement.clause.is_time(noun))
    ]
    if any(word.text in lexicon.pointing_determiners for word in modifiers):
        return True
    labels = [end.label for end in statement.ends if end.method in COMMON_METHODS]
    return any(
        lexicon.is_vague(label) or label in lexicon.changing_words or label.split()[-1] in lexicon.one_words
        for label in labels
    )


def paired_lists(statement: Statement) -> bool:
    """In "A and B were born in X and Y" each may have only its own."""
    clause = statement.clause
    sizes = [len(list(clause.participants(end.phrase))) for end in statement.participants]
    are_series = all(end.phrase.dependents("conj") for end in statement.participants)
    if statement.subject.phrase.dependents("conj") and clause.verb.dependents("orphan"):
        return True
    if clause.has_pairing_word:
        return sizes[0] != sizes[1] or statement.kind != "verb"
    is_shared = statement.form in ("direct_object", "agent") and not clause.is_past
    are_common = all(end.mention.method in COMMON_METHODS for end in statement.participants)
    return are_series and not (is_shared and are_common)


def _is_changed(word: Word, clause: Clause, *, is_category: bool) -> bool:
    lexicon, anchor = clause.lexicon, word.mention
    if anchor is None or anchor.method in (*VALUE_METHODS, *LINK_METHODS, "list"):
        return False
    modifiers = [each for each in word.dependents("amod", "compound") if not each.within]
    before = next((each for each in reversed(clause.words) if each.end <= anchor.char_start), None)
    if any(each.text in lexicon.changing_words for each in (*modifiers, *filter(None, [before]))):
        return True
    if is_category or before is None or not clause.sentence.is_name(anchor) or lexicon.adjectives_agree:
        return False
    if before.role == "nummod" and before.head is word and not before.within:
        return True
    is_gerund = before.text.endswith("ing") and base_form(before.text, lexicon.code) != before.text
    if is_gerund and before is not clause.verb:
        return before.role != "case" and not word.dependents("det")
    # After "the" an adjective only describes what the name already picks out.
    is_unknown = before in modifiers and clause.sentence.section_text[before.start].islower()
    return is_unknown and not word.dependents("det", "nmod") and not anchor.category


def _is_only_some(end: Participant, clause: Clause) -> bool:
    """As in "some Pods", "these Pods" and "its Pods"."""
    lexicon = clause.lexicon
    narrowing = lexicon.empty_adjectives | lexicon.announcing_words | lexicon.small_numbers
    return any(
        (word.pos in ("DET", "PRON") and word.text not in lexicon.general_determiners)
        or word.text in narrowing
        for head in {end.word, end.phrase}
        for word in head.children
        if word.index < head.index and head.is_noun
    )
