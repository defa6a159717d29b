"""Doubts about whether a participant's label says what the sentence means. A rule returns True to hold."""

from collections.abc import Iterator

from knowbase_assets.documents.concept_ids import normalise
from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.model import COMMON_METHODS, Anchor
from knowbase_assets.documents.relations.model import LINK_METHODS, PROMOTION_THRESHOLD, VALUE_METHODS
from knowbase_assets.documents.relations.parsing.surface import Sentence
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
    """A noun such as "thing" or "way", alone."""
    lexicon = statement.clause.lexicon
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


def shared_head(statement: Statement) -> bool:
    """In "X and Y employees" the noun at the end belongs to both."""
    sentence = statement.clause.sentence
    if _is_one_name(statement) or _is_first_modifier(statement) or _shares_a_name(statement):
        return True
    earlier = [end for end in _earlier_in_series(statement) if end not in statement.participants]
    if any(end.mention.confidence < PROMOTION_THRESHOLD for end in earlier):
        return True
    for end in () if sentence.lexicon.head_comes_first else (*statement.participants, *earlier):
        later = [word for word in end.phrase.subtree() if word.role == "conj" and word.index > end.word.index]
        if not sentence.is_name(end.mention):
            later = [word for word in later if word.head is end.word and word.dependents("cc")]
        nouns = [word for word in later if word.is_noun and not word.dependents("det", "case")]
        if any(_has_like_modifier(word, end, sentence) for word in nouns):
            return True
    return False


def _is_first_modifier(statement: Statement) -> bool:
    """As in "a logging and tracing tool" and "of business, legal and cultural leaders"."""
    clause, end = statement.clause, statement.complement
    if clause.lexicon.adjectives_agree or end.mention.method == "given":
        return False
    later = [word for word in clause.words if word.start >= end.mention.char_end][:3]
    if len(later) < 3 or end.word.is_plural:
        return False
    first, second, third = later
    if first.text == ",":
        is_capitalized = clause.sentence.section_text[second.start].isupper()
        is_adjective = second.pos == "ADJ" or (is_capitalized and not clause.is_name(second))
        return is_adjective and third.text in (",", *clause.lexicon.conjunctions)
    is_one = end.word.article in clause.lexicon.indefinite_articles
    is_kind = not statement.is_verbal and "-" not in end.mention.label
    is_role = is_kind or end.word.text.endswith(clause.lexicon.person_endings)
    may_modify = end.mention.label.endswith("ing") or (third.is_noun and not is_role)
    return is_one and may_modify and first.text in clause.lexicon.conjunctions and second.pos != "DET"


def _shares_a_name(statement: Statement) -> bool:
    """As the first noun of "the singer and actress Anna Berg"."""
    clause, end = statement.clause, statement.complement
    if end.word is statement.noun or not clause.is_open_ended(end.word):
        return False
    heads = [word for word in clause.words if word.mention or not word.within]
    later = [word for word in heads if word.start >= end.mention.char_end]
    if len(later) < 3 or end.word.is_plural:
        return False
    joint, noun, name = later[:3]
    return joint.text in clause.lexicon.conjunctions and noun.pos == "NOUN" and name.category == "person"


def _earlier_in_series(statement: Statement) -> Iterator[Participant]:
    """The name before the "and" of a participant that has no article, since the two may be one name."""
    for end in statement.participants:
        first = end.word.head if end.word.role == "conj" and end.word.dependents("cc") else None
        is_bare = not end.word.dependents("det", "case")
        if is_bare and first and first.mention and statement.clause.is_name(first):
            yield Participant(first, first.mention, end.phrase)


def _is_one_name(statement: Statement) -> bool:
    """Two subjects with a verb in the singular, or two names under one article: "the Lund and Malmö Regions"."""
    clause, subject, tensed = statement.clause, statement.subject, statement.clause.tensed
    first = subject.word.head if subject.word.role == "conj" and "description" in subject.links else None
    if first and first.role == "nsubj" and first.head and first.head.is_singular:
        return True
    is_singular = tensed is not None and tensed.is_singular and not clause.lexicon.case_endings
    is_joined = any(word.dependents("cc") for word in subject.phrase.dependents("conj"))
    if is_singular and is_joined and subject.phrase.role == "nsubj":
        return True
    return any(
        end.phrase.article in clause.lexicon.definite_articles
        and clause.is_name(word)
        and not word.dependents("det")
        and word.mention is not None
        and _may_end_name(word.mention, end.phrase.mention, clause.lexicon)
        for end in statement.participants
        for word in end.phrase.dependents("conj")
    )


def _may_end_name(last: Anchor, first: Anchor | None, lexicon: Lexicon) -> bool:
    """As in "the Lund and Malmö Regions" and "the Borough of Lund and Malmö"."""
    has_owner = first is not None and not lexicon.owner_prepositions.isdisjoint(first.label.split())
    return (last.label.endswith("s") and " " in last.label) or (has_owner and " " not in last.label)


def _has_like_modifier(word: Word, end: Participant, sentence: Sentence) -> bool:
    written = sentence.section_text[word.opening.start : word.extent.stop]
    words = [each for each in written.split() if each not in sentence.lexicon.conjunctions]
    if sentence.is_name(end.mention):
        is_owner = "'s" in written.replace("’", "'")
        return len(words) > 1 and words[0][0].isupper() and (words[-1].islower() or is_owner)
    if end.word.is_plural or " " in sentence.text_of(end.mention) or word.within is None:
        return False
    # "A singer and record producer" are two things, but "the user and system CPU time" is one.
    if end.word.text.endswith(sentence.lexicon.person_endings):
        return len(sentence.text_of(word.within).split()) > 3
    return " " in sentence.text_of(word.within)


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
    """As in "some Pods", "these Pods", "its Pods" and "Pods that fail"."""
    lexicon = clause.lexicon
    is_set_off = any(word.text == "," for word in clause.words[end.word.index + 1 : end.word.index + 2])
    if end.word.dependents("acl") and not is_set_off:
        return True
    narrowing = lexicon.empty_adjectives | lexicon.small_numbers
    return any(
        (word.pos in ("DET", "PRON") and word.text not in lexicon.general_determiners)
        or word.text in narrowing
        for head in {end.word, end.phrase}
        for word in head.children
        if word.index < head.index and head.is_noun
    )
