"""Cuts the rest of a clause into pieces that each say one thing, and tells which of them a statement can do without."""

from collections.abc import Iterator

from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.constituents import (
    follows_pause,
    is_compound_part,
    is_owner,
    is_ranked,
)
from knowbase_assets.documents.relations.statements.coordination import is_partner, partners
from knowbase_assets.documents.relations.statements.participants import is_full_name
from knowbase_assets.documents.relations.statements.remainder import adds_nothing
from knowbase_assets.documents.relations.statements.statement import Statement
from knowbase_assets.documents.tree import Word

_BEFORE_THEIR_HEAD = ("amod", "aux", "mark", "det")


def pieces_of(run: list[Word], clause: Clause) -> Iterator[list[Word]]:
    """A piece ends only where the next surely speaks of the clause. Else the words stay together, as written."""
    piece = run[:1]
    for word in run[1:]:
        phrases = [each for each in (word, *word.ancestors()) if each.opening is word and each in run]
        if phrases and _opens_piece(phrases[-1], piece, clause):
            yield piece
            piece = []
        piece.append(word)
    yield piece


def _opens_piece(phrase: Word, piece: list[Word], clause: Clause) -> bool:
    lexicon, last = clause.lexicon, piece[-1]
    is_verbs = phrase.head in (clause.verb, clause.adjective) and phrase.role != "conj"
    if is_verbs and (follows_pause(phrase.opening, clause.sentence) or phrase.opening.index == 0):
        return True
    is_event = piece[0].text in (lexicon.time_prepositions | lexicon.subordinators) - lexicon.comparisons or (
        piece[0] is clause.first_word and not is_verbs
    )
    if is_event and last.is_noun and not clause.is_time(head_of(piece)):
        return False  # "until the fire at the yard on 3 May"
    if clause.date_of(last) and clause.date_of(head_of(piece)) and phrase.opening.pos == "ADP":
        return True
    if all(word.pos in ("ADV", "ADP", "SCONJ") for word in piece):
        return piece[-1].pos == "ADV" and phrase.opening.pos != "ADP" and is_verbs
    is_open = piece[0].text in lexicon.accompanying_prepositions and last.within is None
    if is_open or any(
        word.pos in ("VERB", "AUX") and word.role != "amod" and not word.within for word in piece
    ):
        return is_verbs and lexicon.case_endings != {}
    is_later = (
        phrase.role in ("obl", "nmod") and phrase.head and (is_verbs or phrase.head.index < phrase.index)
    )
    if is_later and ((clause.date_of(phrase) and phrase.preposition) or clause.is_in_place(phrase)):
        return not is_owner(phrase, clause.sentence)
    follows_common_noun = last.is_noun and not (
        last.within and not clause.sentence.is_open_ended(last.within)
    )
    return is_verbs and not (follows_common_noun and lexicon.misplaces_phrases and not clause.is_time(phrase))


def head_of(piece: list[Word]) -> Word:
    tops = [word for word in piece if word.head not in piece]
    return max(tops, key=lambda top: (sum(word in piece for word in top.subtree()), top.is_noun))


def is_dispensable(piece: list[Word], statement: Statement) -> bool:
    clause = statement.clause
    if all(adds_nothing(word, clause) or _is_cue(word, clause) for word in piece):
        return True
    rules = _is_setting, _is_affiliation, _is_not_each_members, _goes_with_another
    return any(rule(piece, statement) for rule in rules)


def _is_affiliation(piece: list[Word], statement: Statement) -> bool:
    """As the last words of "was sold by Anna Berg of Lund" and "was set by the Fishing Act of 1990"."""
    clause = statement.clause
    names = [
        end.mention
        for end in statement.participants
        if is_full_name(end.mention) or (clause.is_name(end.word) and clause.date_of(head_of(piece)))
    ]
    is_owned = piece[0].text in clause.lexicon.owner_prepositions - clause.lexicon.agent_markers
    return (
        is_owned
        and not clause.lexicon.head_comes_first
        and any(clause.after(name) is piece[0] for name in names)
    )


def _is_cue(word: Word, clause: Clause) -> bool:
    """A word such as "never", which the checks answer for."""
    return word.pos == "ADV" and any(cue.start <= word.start < cue.end for cue in clause.sentence.cues)


def _is_setting(piece: list[Word], statement: Statement) -> bool:
    """As "for example", but not "in this case", nor the last words of "carries 900 cars a day"."""
    clause, lexicon, head = statement.clause, statement.clause.lexicon, head_of(piece)
    if piece[0].index > statement.complement.word.index and any(map(str.isdecimal, statement.ends[1].label)):
        return False
    telling = [word for word in piece if word.pos not in ("ADP", "DET") and not adds_nothing(word, clause)]
    is_plain = (
        len(telling) <= 2
        and telling[-1:] == [head]
        and not (head.is_compound or is_ranked(head, clause.sentence))
    )
    return (
        is_plain and head.text in lexicon.plain_settings and head.article not in lexicon.pointing_determiners
    )


def _is_not_each_members(piece: list[Word], statement: Statement) -> bool:
    """ "Only by post and by phone" is not "only by post". Of two series, each member may go with one of the other."""
    clause, head = statement.clause, head_of(piece)
    if all(word.text in clause.lexicon.plain_adverbs for word in piece):
        return bool(statement.complement.phrase.dependents("conj"))
    has_series = any(end.phrase.dependents("conj") for end in statement.participants)
    is_series = any(word in piece for word in head.conjuncts()) and not partners(head, clause.sentence)
    return has_series and is_series and (bool(clause.date_of(head)) or clause.is_name(head))


def _goes_with_another(piece: list[Word], statement: Statement) -> bool:
    """In "bought Y in 2001 and Z in 2003" the second date is not Y's, nor the first Z's."""
    clause, end = statement.clause, statement.complement
    low, high = sorted((piece[0].index, end.word.index))
    if high < clause.verb.index or (low < clause.group[0].index and not clause.lexicon.verb_final):
        return False
    if end.word.index < piece[0].index and "CCONJ" in (piece[0].pos, clause.words[piece[0].index - 1].pos):
        return not _ends_object(piece, statement)
    *earlier, last = end.phrase, *end.phrase.conjuncts()
    in_series = set(end.phrase.subtree())
    is_alone = end.word is not last and not partners(end.word, clause.sentence)
    may_be_lasts = earlier and is_alone and clause.words[piece[0].index - 1] in in_series
    if may_be_lasts and clause.lexicon.misplaces_phrases and not clause.is_time(head_of(piece)):
        return True
    joints = [word for word in clause.words[low:high] if word.pos == "CCONJ" and not word.within]
    has_own = any(
        not is_owner(word, clause.sentence) for member in earlier for word in member.dependents("nmod")
    )
    is_interrupted = end.phrase.index < piece[0].index < end.word.index
    return is_interrupted or any(word not in in_series or has_own for word in joints)


def belongs_in_triple(piece: list[Word], statement: Statement) -> bool:
    """It ends a label or the type, so as a qualifier it would leave them cut."""
    return _ends_subject(piece, statement) or _ends_object(piece, statement) or _is_result(piece, statement)


def _ends_subject(piece: list[Word], statement: Statement) -> bool:
    """As the last words of "Anne de Vries" do, wherever the parser hung them."""
    clause, subject = statement.clause, statement.subject
    follows = clause.after(subject.mention) is piece[0] and clause.is_name(subject.word)
    return (
        follows and piece[0].text in clause.lexicon.owner_prepositions and not is_full_name(subject.mention)
    )


def _ends_object(piece: list[Word], statement: Statement) -> bool:
    """As those of "is a mix of Y from Oslo and Z" and "cites the right granted in Z"."""
    clause, noun = statement.clause, statement.complement.word
    if (
        statement.form == "agent"
        and piece[0].text in clause.lexicon.agent_markers - clause.lexicon.owner_prepositions
    ):
        return clause.is_name(head_of(piece))  # a second agent, with phrases of its own
    if statement.trigger[0].lemma in clause.lexicon.joining_words and not partners(noun, clause.sentence):
        return any(word.pos == "CCONJ" and not word.within for word in piece)
    before, head = clause.words[piece[0].index - 1], head_of(piece)
    if before is noun and clause.is_open_ended(noun) and clause.lexicon.head_comes_first:
        return piece[0].pos == "ADJ" or (
            head.index == noun.index + 2 and is_compound_part(head, clause.sentence)
        )
    return before in noun.dependents("acl") and before.pos == "VERB" and before.index > noun.index


def _is_result(piece: list[Word], statement: Statement) -> bool:
    """As the last word of "macht Y überflüssig"."""
    lexicon = statement.clause.lexicon
    is_state = all(word.pos in ("ADV", "ADJ") and word.text not in lexicon.plain_adverbs for word in piece)
    return is_state and statement.trigger[0].lemma in lexicon.light_verbs


def sure_part(piece: list[Word], statement: Statement) -> list[Word]:
    """Up to an "and" after which the clause may go on, or a relative clause that may speak of an earlier noun."""
    clause, head = statement.clause, head_of(piece)
    if piece[0].text in clause.lexicon.joining_words or any(
        mark.index > head.index for mark in head.preposition
    ):
        return piece
    in_clause = False
    for at, word in enumerate(piece):
        is_relative = word.text in clause.lexicon.relatives and word.pos != "DET" and not in_clause
        if word.index > head.index and not word.within:
            if word.is_tensed and not in_clause:  # the next clause has begun
                return piece[: max((to for to in range(at) if piece[to].pos == "CCONJ"), default=0)]
            if (is_relative and statement.noun) or _may_join_clause(word, clause, in_clause=in_clause):
                return piece[:at]
        opens_clause = is_relative or word.role == "mark" or word.text in clause.lexicon.subordinators
        in_clause = in_clause or opens_clause or word.is_infinitive or head.heads_finite_clause
    last = piece[-1]
    is_cut = last.head is not None and last.head.index > last.index and last.role in _BEFORE_THEIR_HEAD
    is_cut = is_cut or last.method == "list"  # "for teams such as:"
    nouns = [
        at for at, word in enumerate(piece[:-1]) if word.is_noun and (last.method == "list" or not in_clause)
    ]
    return piece[: nouns[-1] + 1] if is_cut and nouns else piece


def _may_join_clause(word: Word, clause: Clause, *, in_clause: bool) -> bool:
    """As in "has a dock for ferries and a crane", and "has a dock for ferries and repairs nets"."""
    if word.pos != "CCONJ" or (later := word.head) is None:
        return False
    if clause.words[word.index - 1].is_participle:  # "made and sold by Y"
        return False
    if later.heads_finite_clause or in_clause:
        return later.heads_finite_clause
    if any(each.pos in ("ADP", "VERB", "ADV", "PRON") for each in clause.words[word.index + 1 :][:1]):
        return True
    is_bare = word.index + 1 == later.index and not later.dependents("nmod", "acl", "ccomp")
    is_plain = is_bare or clause.is_name(later) or clause.date_of(later) or is_partner(later, clause.sentence)
    return later.is_noun and not is_plain
