"""Doubts about a noun that says what something is. A rule returns True to hold the statement."""

from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.relations.statements.participants import preposition_of
from knowbase_assets.documents.relations.statements.statement import Statement
from knowbase_assets.documents.tree import VERBAL, Word

_CLOSERS = (",", ".", ";", ")", "—", "–", ":")


def unclear_description(statement: Statement) -> bool:
    """The noun has a preposition ("is in trouble"), needs a clause to mean anything, or is a measure."""
    noun, clause = statement.noun, statement.clause
    assert noun is not None
    is_oblique = bool(preposition_of(noun)) or noun.features.get("Case") in clause.lexicon.case_names
    is_value = noun.mention is not None and noun.mention.method in ("date", "amount", "description")
    # Before a plural, what looks like a year is a count.
    is_plural = noun.features.get("Number") == "Plur"
    is_counted = any(
        word.text[0].isdecimal() and (not word.within or (is_plural and word.within.method == "date"))
        for word in noun.dependents("nummod")
    )
    needs_more = _needs_its_clause(noun, statement)
    return (
        (is_oblique and statement.form != "apposition")
        or is_value
        or is_counted
        or needs_more
        or noun.text in clause.lexicon.quantifiers
        or noun.text.removesuffix("s") in clause.lexicon.scales
        or (statement.form == "apposition" and _is_no_kind(noun, statement))
    )


def _is_no_kind(noun: Word, statement: Statement) -> bool:
    """As in "with this release X gained Y", "his wife X" and "X, north of Y"."""
    lexicon = statement.clause.lexicon
    is_owned = any(
        word.features.get("Poss") == "Yes" or word.text in lexicon.pronouns for word in noun.children
    )
    return (
        noun.article in lexicon.pointing_determiners
        or noun.text in lexicon.plain_settings
        or (
            is_owned
            and noun.mention is not None
            and " " not in noun.mention.label
            and not noun.dependents("amod")
        )
        or (noun.text in lexicon.place_parts and not noun.dependents("det"))
        or noun.features.get("NumType") == "Ord"
        or noun.text.endswith(("teenth", "tieth"))
    )


def _needs_its_clause(noun: Word, statement: Statement) -> bool:
    """As "the only member of Y who voted" and "one of two towns to hold a fair" do."""
    clause = statement.clause
    is_ranked = bool(noun.dependents("amod")) or noun.text in clause.lexicon.one_words
    if noun.article not in clause.lexicon.definite_articles and noun.text not in clause.lexicon.one_words:
        return False
    below = noun.subtree() if is_ranked else noun.children if not statement.preposition else ()
    if any(word.role == "acl" and clause.before(word) != "," for word in below):
        return True
    return any(word.features.get("VerbForm") == "Inf" for word in noun.dependents("acl", "ccomp", "xcomp"))


def unclear_copula(statement: Statement) -> bool:
    """The verb has a second subject or predicate, or borrows a subject across another clause."""
    clause = statement.clause
    has_two = len(clause.verb.dependents("nsubj", "expl", "csubj")) > 1 or len(clause.predicate_nouns) > 1
    is_inverted = (
        statement.form == "copula"
        and statement.noun is not None
        and statement.noun.index < statement.subject.word.index
    )
    noun = statement.noun
    # "Its export is copper" does not say what kind of thing the export is.
    is_mass = (
        statement.relation_type == "IS_A"
        and noun is not None
        and not clause.lexicon.adjectives_agree
        and not clause.is_name(statement.subject.word)
        and noun.features.get("Number") == "Sing"
        and not any(word.dependents("det") for word in clause.predicate_nouns)
    )
    is_bare_plural = noun is not None and noun.features.get("Number") == "Plur" and noun.opening.pos == "ADV"
    if is_bare_plural and clause.main_verb.features.get("Number") == "Sing":
        return True  # "is more exact and streams changes"
    if noun is not None:
        stops = (":", ";", ",") if noun.role == "attr" and clause.lexicon.verb_final else (":", ";")
        between = clause.words[clause.main_verb.index + 1 : noun.index]
        has_two = has_two or any(word.text in stops for word in between if word.index < noun.opening.index)
    # In "X est un système, ainsi des changements…" the noun after the comma opens the next clause.
    if (
        noun is not None
        and noun.role == "conj"
        and clause.lexicon.adjectives_agree
        and noun.dependents("det")
    ):
        has_two = has_two or not any(word.pos == "CCONJ" for word in noun.dependents("cc"))
    # "Locks are keys, cards and codes" lists the kinds of lock.
    is_listing = any(
        word.features.get("Number") == "Plur" and word.dependents("conj") for word in clause.predicate_nouns
    )
    is_open = bool(clause.verb.dependents("xcomp", "ccomp"))
    return has_two or is_inverted or is_mass or is_listing or is_open or _equates(statement)


def _equates(statement: Statement) -> bool:
    """Several things are the one noun together: "name and password are the commonest login"."""
    noun, subject, clause = statement.noun, statement.subject, statement.clause
    if noun is None or noun.features.get("Number") == "Plur" or statement.form != "copula":
        return False
    is_plural = subject.word.features.get("Number") == "Plur" and not clause.is_name(subject.word)
    is_definite = noun.article in clause.lexicon.definite_articles
    return bool(subject.phrase.dependents("conj")) or (is_plural and is_definite)


def loose_apposition(statement: Statement) -> bool:
    """An apposition stands close, or between commas. In a series, or after "of X", it may be something else."""
    name, noun, clause = statement.subject.word, statement.noun, statement.clause
    assert noun is not None
    while noun.role == "conj" and noun.head and noun.head.index > name.index:
        noun = noun.head
    first, second = sorted((name, noun), key=lambda word: word.index)
    between = [
        word
        for word in clause.words[first.index + 1 : second.index]
        if word.within not in (first.within, second.within) or not word.within
    ]
    if [word.label for word in between] == ["dep:naming"]:
        return noun.features.get("Number") == "Plur"
    if all(word.pos == "DET" and clause.sentence.section_text[word.start].isupper() for word in between):
        is_plural = noun.features.get("Number") == "Plur"
        return (
            first is name or is_plural or _may_only_qualify(name, statement) or _is_no_title(noun, statement)
        )
    if (
        second.head is not first
        or second.opening.index == 0
        or clause.words[second.opening.index - 1].text != ","
    ):
        return True
    if any(word.pos in VERBAL for word in clause.words[first.index : second.opening.index]):
        return True
    if first is name:
        return _is_loose_noun(name, noun, statement)
    is_person = name.mention is not None and name.mention.category == "person"
    if not is_person and noun.role in ("conj", "appos") and clause.before(noun) == ",":
        return True  # "the server, the tracker, X, the mirrors"
    if (
        not is_person
        and noun.role == "nmod"
        and noun.head is not None
        and noun.head.pos == "NOUN"
        and not noun.dependents("compound")
    ):
        return True  # "a song on that album, X"
    if any(
        word.is_noun and not clause.is_name(word) and (not is_person or _is_role(word, statement))
        for word in noun.dependents("nmod")
        if word.index > noun.index
    ):
        return True
    return (
        not _is_closed(name, statement)
        or bool(name.dependents("conj", "appos"))
        or noun.features.get("Number") == "Plur"
    )


def _is_role(noun: Word, statement: Statement) -> bool:
    """As the second noun of "der Ehemann der Kandidatin, Anna Berg", whose name may be the one that follows."""
    lexicon = statement.clause.lexicon
    return lexicon.adjectives_agree and (
        noun.lemma in lexicon.titles or noun.lemma.endswith(tuple(lexicon.person_endings))
    )


def _is_loose_noun(name: Word, noun: Word, statement: Statement) -> bool:
    clause, lexicon = statement.clause, statement.clause.lexicon
    is_adjacent = (
        noun.opening.index == name.index + 2 or clause.words[noun.opening.index - 2].within is name.within
    )
    is_nested = name.role in ("nmod", "conj", "appos") and name.head is not None and name.head.pos == "PROPN"
    has_own_article = any(word.dependents("det") for word in noun.dependents("conj"))
    is_introduced = (
        noun.dependents("det", "nmod") or not lexicon.indefinite_articles or lexicon.adjectives_agree
    )
    is_plural = noun.features.get("Number") == "Plur"
    if lexicon.adjectives_agree and (
        preposition_of(noun) or (name.role != "nsubj" and clause.before(name) == ",")
    ):
        return True
    return (
        not (is_adjacent and is_introduced and _is_closed(noun, statement))
        or is_nested
        or has_own_article
        or is_plural
    )


def _is_closed(word: Word, statement: Statement) -> bool:
    following = statement.clause.words[word.closing.index + 1 :][:2]
    is_series = len(following) == 2 and following[1].text in statement.clause.lexicon.conjunctions
    opens_series = is_series and word.head is not None and bool(word.head.dependents("conj"))
    return not following or (following[0].text in _CLOSERS and not opens_series)


def _is_no_title(noun: Word, statement: Statement) -> bool:
    """As in "a two-storey Town Hall", "the third-generation X", "née X" and "after the war X moved"."""
    clause, name, lexicon = statement.clause, statement.subject.word, statement.clause.lexicon
    if lexicon.adjectives_agree or not lexicon.indefinite_articles:
        return False
    last = clause.sentence.section_text[
        noun.start : noun.within.char_end if noun.within else noun.end
    ].split()[-1]
    is_role = last.endswith(tuple(lexicon.person_endings))
    before = clause.words[: min(noun.opening.index, name.opening.index)][-1:]
    follows_preposition = name.role == "nsubj" and any(word.pos == "ADP" for word in before)
    is_one = not lexicon.indefinite_articles.isdisjoint([noun.article, name.article])
    is_hyphenated = "-" in last or clause.words[noun.index - 1].text == "-"
    is_foreign = not last.isascii() or (last.islower() and not base_form(last, lexicon.code))
    is_given = name.mention is not None and name.mention.method == "given"
    return not is_role and (follows_preposition or (not is_given and (is_one or is_hyphenated or is_foreign)))


def _says_more(noun: Word, lexicon: Lexicon) -> bool:
    is_compound = noun.mention is not None and " " in noun.mention.label
    return is_compound or noun.lemma in lexicon.described_kinds or bool(noun.dependents("amod"))


def _may_only_qualify(name: Word, statement: Statement) -> bool:
    """After a French noun an acronym may only qualify it, and in German a name in -s may be its owner."""
    sentence, lexicon = statement.clause.sentence, statement.clause.lexicon
    assert name.mention is not None and statement.noun is not None
    written = sentence.text_of(name.mention)
    following = statement.clause.words[name.index + 1 : name.index + 3]
    if len(following) == 2 and all(word.pos in VERBAL for word in following) and following[0].pos == "VERB":
        return True  # "the tools X uses are…"
    if (
        not lexicon.capitalizes_nouns
        and sentence.section_text[statement.noun.start].isupper()
        and name.mention.category != "person"
    ):
        return statement.noun.start > sentence.start
    if lexicon.head_comes_first:
        is_bare = not statement.noun.dependents("det") and lexicon.determiners.isdisjoint(
            word.text for word in preposition_of(statement.noun)
        )
        return written.isupper() or is_bare or statement.noun.article in lexicon.indefinite_articles
    if written.isupper() and not (lexicon.capitalizes_nouns or _says_more(statement.noun, lexicon)):
        return True  # "the parent PID"
    is_introduced = statement.noun.dependents("det", "case", "amod", "nmod")
    if lexicon.capitalizes_nouns and not (is_introduced or lexicon.names_a_kind(statement.noun.lemma)):
        return True  # a bare word before a name may be a first name
    is_one = " " in written or lexicon.names_a_kind(statement.noun.lemma)
    is_base_form = is_one and written == name.mention.label
    return lexicon.capitalizes_nouns and written.endswith(("s", "'")) and not is_base_form


def unclear_owner(statement: Statement) -> bool:
    """The phrase is not next to the noun, so it may belong to another word."""
    noun, phrase, clause = statement.noun, statement.complement.phrase, statement.clause
    if noun is None or phrase is noun or phrase.index < noun.index:
        return False
    between = clause.words[noun.index + 1 : phrase.opening.index]
    joined = {word for other in noun.dependents("conj") for word in other.subtree()}
    return any(
        word.within is not noun.within and word.pos not in ("ADJ", "CCONJ") and word not in joined
        for word in between
    )
