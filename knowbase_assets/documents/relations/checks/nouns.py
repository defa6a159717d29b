"""Doubts about a noun that says what something is. A rule returns True to hold the statement."""

from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.constituents import is_ranked
from knowbase_assets.documents.relations.statements.statement import Statement
from knowbase_assets.documents.tree import VERBAL, Word

_CLOSERS = (",", ".", ";", ")", "—", "–", ":")


def unclear_description(statement: Statement) -> bool:
    """The noun has a preposition ("is in trouble"), or is a measure."""
    noun, clause = statement.noun, statement.clause
    assert noun is not None
    lexicon = clause.lexicon
    is_oblique = bool(noun.preposition) or noun.case in lexicon.case_names
    # Before a plural, what looks like a year is a count.
    is_counted = any(
        word.text[0].isdecimal() and (not word.within or (noun.is_plural and word.within.method == "date"))
        for word in noun.dependents("nummod")
    )
    is_measure = noun.text in lexicon.quantifiers or noun.text.removesuffix("s") in lexicon.scales
    if is_counted or is_measure or noun.method in ("date", "amount", "description"):
        return True
    return _is_no_kind(noun, lexicon) if statement.form == "apposition" else is_oblique


def _is_no_kind(noun: Word, lexicon: Lexicon) -> bool:
    """As in "with this release X gained Y", "his wife X" and "X, north of Y"."""
    is_owned = any(
        word.features.get("Poss") == "Yes" or word.text in lexicon.pronouns for word in noun.children
    )
    is_one_word = noun.mention is not None and not (noun.is_compound or noun.dependents("amod"))
    return (
        noun.article in lexicon.pointing_determiners
        or noun.text in lexicon.plain_settings
        or (is_owned and is_one_word)
        or (noun.text in lexicon.place_parts and not noun.dependents("det"))
        or noun.features.get("NumType") == "Ord"
        or noun.text.endswith(("teenth", "tieth"))
    )


def unclear_copula(statement: Statement) -> bool:
    """The verb has a second subject or predicate, or borrows a subject across another clause."""
    clause, noun, lexicon = statement.clause, statement.noun, statement.clause.lexicon
    assert noun is not None
    if noun.is_plural and noun.opening.pos == "ADV" and clause.main_verb.is_singular:
        return True  # "is more exact and streams changes"
    comma, following = [*clause.words[noun.index + 1 :], noun, noun][:2]
    if comma.text == "," and following.pos == "ADJ" and following.role == "amod" and not noun.is_compound:
        return True  # "is a vain, proud man"
    has_two = len(clause.verb.dependents("nsubj", "expl", "csubj")) > 1 or len(clause.predicate_nouns) > 1
    is_inverted = statement.form == "copula" and noun.index < statement.subject.word.index
    # "Its export is copper" does not say what kind of thing the export is.
    is_mass = (
        statement.relation_type == "IS_A"
        and noun.is_singular
        and not (lexicon.adjectives_agree or clause.is_name(statement.subject.word))
        and not any(word.dependents("det") for word in clause.predicate_nouns)
    )
    # "Locks are keys, cards and codes" lists the kinds of lock.
    is_listing = any(word.is_plural and word.dependents("conj") for word in clause.predicate_nouns)
    if has_two or is_inverted or is_mass or is_listing or clause.verb.dependents("xcomp", "ccomp"):
        return True
    return _is_in_next_clause(noun, clause) or _equates(noun, statement)


def _is_in_next_clause(noun: Word, clause: Clause) -> bool:
    """As the noun after the comma is in "X est un système, ainsi des changements…"."""
    stops = (":", ";", ",") if noun.role == "attr" and clause.lexicon.verb_final else (":", ";")
    between = clause.between(clause.main_verb, noun)
    if any(word.text in stops for word in between if word.index < noun.opening.index):
        return True
    is_joined = noun.role == "conj" and clause.lexicon.adjectives_agree and bool(noun.dependents("det"))
    return is_joined and not any(word.pos == "CCONJ" for word in noun.dependents("cc"))


def _equates(noun: Word, statement: Statement) -> bool:
    """Several things are the one noun together: "name and password are the commonest login"."""
    subject, clause = statement.subject, statement.clause
    if statement.form != "copula":
        return False
    if clause.is_open_ended(subject.word) and is_ranked(subject.word, clause.sentence):
        return statement.relation_type == "IS_A"  # "the commonest engine is the diesel"
    if noun.is_plural:
        return False
    is_plural = subject.word.is_plural and not clause.is_name(subject.word)
    is_definite = noun.article in clause.lexicon.definite_articles
    return bool(subject.phrase.dependents("conj")) or (is_plural and is_definite)


def loose_apposition(statement: Statement) -> bool:
    """An apposition stands close, or between commas. In a series, or after "of X", it may be something else."""
    name, noun, clause = statement.subject.word, statement.noun, statement.clause
    assert noun is not None
    while noun.role == "conj" and noun.head and noun.head.index > name.index:
        noun = noun.head
    if noun.is_plural:
        return True
    first, second = sorted((name, noun), key=lambda word: word.index)
    between = [
        word
        for word in clause.between(first, second)
        if not word.within or word.within not in (first.within, second.within)
    ]
    if [word.label for word in between] == ["dep:naming"]:
        return False
    if all(word.pos == "DET" and clause.sentence.section_text[word.start].isupper() for word in between):
        return first is name or _may_only_qualify(noun, statement) or _is_no_title(noun, statement)
    has_verb = any(word.pos in VERBAL for word in clause.words[first.index : second.opening.index])
    if has_verb or second.head is not first or clause.before(second) != ",":
        return True
    return _is_loose_noun(name, noun, clause) if first is name else _is_loose_name(name, noun, clause)


def _is_loose_name(name: Word, noun: Word, clause: Clause) -> bool:
    is_thing = name.category != "person"
    if is_thing and noun.role in ("conj", "appos") and clause.before(noun) == ",":
        return True  # "the server, the tracker, X, the mirrors"
    is_nested = noun.role == "nmod" and noun.head is not None and noun.head.pos == "NOUN"
    if is_thing and is_nested and not noun.dependents("compound"):
        return True  # "a song on that album, X"
    later = [word for word in noun.dependents("nmod") if word.index > noun.index and word.is_noun]
    if any(not clause.is_name(word) and (is_thing or _is_role(word, clause.lexicon)) for word in later):
        return True
    return not _is_closed(name, clause) or bool(name.dependents("conj", "appos"))


def _is_role(noun: Word, lexicon: Lexicon) -> bool:
    """As the second noun of "der Ehemann der Kandidatin, Anna Berg", whose name may be the one that follows."""
    is_person = noun.lemma in lexicon.titles or noun.lemma.endswith(lexicon.person_endings)
    return lexicon.adjectives_agree and is_person


def _is_loose_noun(name: Word, noun: Word, clause: Clause) -> bool:
    lexicon, start = clause.lexicon, noun.opening.index
    may_be_in_series = name.role != "nsubj" and clause.before(name) == ","
    if lexicon.adjectives_agree and (noun.preposition or may_be_in_series):
        return True
    is_adjacent = start == name.index + 2 or clause.words[start - 2].within is name.within
    is_nested = name.role in ("nmod", "conj", "appos") and name.head is not None and name.head.pos == "PROPN"
    has_own_article = any(word.dependents("det") for word in noun.dependents("conj"))
    is_introduced = noun.dependents("det", "nmod") or lexicon.adjectives_agree
    return is_nested or has_own_article or not (is_adjacent and is_introduced and _is_closed(noun, clause))


def _is_closed(word: Word, clause: Clause) -> bool:
    following = clause.words[word.closing.index + 1 :][:2]
    is_series = len(following) == 2 and following[1].text in clause.lexicon.conjunctions
    opens_series = is_series and word.head is not None and bool(word.head.dependents("conj"))
    return not following or (following[0].text in _CLOSERS and not opens_series)


def _is_no_title(noun: Word, statement: Statement) -> bool:
    """As in "a two-storey Town Hall", "the third-generation X", "née X" and "after the war X moved"."""
    clause, name, lexicon = statement.clause, statement.subject.word, statement.clause.lexicon
    if lexicon.adjectives_agree or not lexicon.indefinite_articles:
        return False
    last = clause.sentence.section_text[noun.start : noun.extent.stop].split()[-1]
    is_role = last.endswith(lexicon.person_endings)
    before = clause.words[: min(noun.opening.index, name.opening.index)][-1:]
    follows_preposition = name.role == "nsubj" and any(word.pos == "ADP" for word in before)
    is_one = not lexicon.indefinite_articles.isdisjoint([noun.article, name.article])
    is_hyphenated = "-" in last or clause.words[noun.index - 1].text == "-"
    is_foreign = not last.isascii() or (last.islower() and not base_form(last, lexicon.code))
    is_unlike_title = name.method != "given" and (is_one or is_hyphenated or is_foreign)
    return not is_role and (follows_preposition or is_unlike_title)


def _may_only_qualify(noun: Word, statement: Statement) -> bool:
    """After a French noun an acronym may only qualify it, and in German a name in -s may be its owner."""
    name, sentence = statement.subject, statement.clause.sentence
    lexicon, written = sentence.lexicon, sentence.text_of(name.mention)
    following = statement.clause.words[name.word.index + 1 :][:2]
    if len(following) == 2 and following[0].pos == "VERB" and following[1].pos in VERBAL:
        return True  # "the tools X uses are…"
    if lexicon.capitalizes_nouns:
        is_kind = lexicon.names_a_kind(noun.lemma)
        if not (is_kind or noun.dependents("det", "case", "amod", "nmod")):
            return True  # a bare word before a name may be a first name
        is_base_form = (is_kind or " " in written) and written == name.mention.label
        return written.endswith(("s", "'")) and not is_base_form
    if sentence.section_text[noun.start].isupper() and name.mention.category != "person":
        return noun.start > sentence.start
    if lexicon.head_comes_first:
        is_contracted = any(word.text in lexicon.determiners for word in noun.preposition)
        has_article = is_contracted or noun.dependents("det")
        return written.isupper() or not has_article or noun.article in lexicon.indefinite_articles
    says_more = noun.is_compound or noun.lemma in lexicon.described_kinds or noun.dependents("amod")
    return written.isupper() and not says_more  # "the parent PID"


def unclear_owner(statement: Statement) -> bool:
    """The phrase is not next to the noun, so it may belong to another word."""
    noun, phrase, clause = statement.noun, statement.complement.phrase, statement.clause
    if noun is None or phrase is noun or phrase.index < noun.index:
        return False
    between = clause.between(noun, phrase.opening)
    joined = {word for other in noun.dependents("conj") for word in other.subtree()}
    return any(
        word.within is not noun.within and word.pos not in ("ADJ", "CCONJ") and word not in joined
        for word in between
    )
