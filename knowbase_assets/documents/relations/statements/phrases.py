"""An argument is a whole constituent: a mention with all the words that say which thing is meant."""

from collections.abc import Collection, Iterator
from operator import attrgetter

from knowbase_assets.documents.concept_ids import DOUBTFUL
from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.parsing.anchors import anchor_at
from knowbase_assets.documents.relations.parsing.surface import Sentence
from knowbase_assets.documents.relations.statements.constituents import (
    is_compound_part,
    is_owner,
    is_ranked,
    is_set_off,
    joined,
)
from knowbase_assets.documents.relations.statements.coordination import partners
from knowbase_assets.documents.relations.statements.labels import label_of
from knowbase_assets.documents.tree import Word

LONGEST_PHRASE = 12  # words
_MODIFIERS = ("amod", "compound", "nummod", "quantmod", "flat")


def whole_phrase(
    word: Word, sentence: Sentence, *, narrowed: bool = False, without: Collection[Word] = ()
) -> Anchor:
    """The word's anchor under the label of its phrase. One that is broken or too long for a label is doubtful."""
    return phrase_and_span(word, sentence, narrowed=narrowed, without=without)[0]


def phrase_and_span(
    word: Word, sentence: Sentence, *, narrowed: bool = False, without: Collection[Word] = ()
) -> tuple[Anchor, range]:
    parts = phrase_words(word, sentence, narrowed=narrowed)
    added = [part for part in parts if part not in without]
    skipped = [
        part for part in parts if added and part in without and added[0].index < part.index < word.index
    ]
    extents = [part.extent for part in (word, *added)]
    span = range(min(extent.start for extent in extents), max(extent.stop for extent in extents))
    return _labelled(word, added, skipped, sentence), span


def _labelled(word: Word, added: list[Word], skipped: list[Word], sentence: Sentence) -> Anchor:
    anchor = word.mention
    assert anchor is not None
    if not added:
        return anchor if _is_balanced(anchor.label) else anchor.model_copy(update={"confidence": DOUBTFUL})
    label = label_of(word, added, skipped, sentence)
    is_sure = _is_unbroken(word, [*added, *skipped], sentence) and len(label.split()) <= LONGEST_PHRASE
    is_sure = is_sure and _is_balanced(label)
    confidence = min(anchor.confidence, *(part.within.confidence for part in added if part.within), 1)
    method = "term" if anchor.method == "noun" else anchor.method
    return anchor_at(anchor.span, label, method, confidence if is_sure else DOUBTFUL)


def phrase_words(word: Word, sentence: Sentence, *, narrowed: bool = False) -> list[Word]:
    """The words of the phrase besides its head, in text order, from the first that says something.

    Other prepositions than "of" are as often the verb's, so they count only if `narrowed`, as in a subject.
    A date, a pronoun and a concept that the user gave are whole already.
    """
    anchor = word.mention
    if anchor is None or sentence.is_open_ended(anchor):
        parts = list(_of_noun(word, sentence, narrowed=narrowed or is_ranked(word, sentence)))
    elif anchor.method in ("name", "link", "abbreviation"):
        parts = list(_of_name(word, sentence))
    else:
        return []
    for member in partners(word, sentence):
        parts += [member, *member.dependents("cc", "det", "case", "part")]
        parts += _of_noun(member, sentence, narrowed=narrowed)
    length = sum(
        len(part.mention.label.split()) if part.mention else 1
        for part in (word, *parts)
        if part.label != "part"
    )
    if not (narrowed or is_ranked(word, sentence)) and length > LONGEST_PHRASE:
        # A long clause goes into a qualifier instead.
        clauses = [part for part in parts if part.role == "acl" and part.index > word.index]
        end = min((clause.opening.index for clause in clauses), default=None)
        parts = [part for part in parts if end is None or part.index < end]
    parts = sorted(set(parts), key=attrgetter("index"))
    while parts and parts[0].index < word.index and _says_nothing(parts[0], sentence):
        del parts[0]
    while parts and parts[-1].index > word.index and _says_nothing(parts[-1], sentence):
        del parts[-1]
    return parts


def _of_noun(noun: Word, sentence: Sentence, *, narrowed: bool) -> Iterator[Word]:
    for child in noun.children:
        is_later = child.index > noun.index
        # A year without a preposition dates the clause: "trat dem Projekt 1994 bei".
        is_date = child.method == "date" or child.text in sentence.lexicon.calendar_words
        if is_set_off(child, sentence) or (is_date and child.index == noun.index + 1):
            continue
        if is_later and is_owner(child, sentence) and not narrowed:
            yield from _of_owner(child, sentence)
        elif _is_part(child, noun, sentence, narrowed=narrowed):
            yield from joined(child, sentence)


def _is_part(child: Word, noun: Word, sentence: Sentence, *, narrowed: bool) -> bool:
    is_later = child.index > noun.index
    if child.role == "advcl":  # "the idea of sharing data"
        return child.opening.text in sentence.lexicon.owner_prepositions
    if child.role == "acl":
        return narrowed or not is_later or _completes(child, noun, sentence)
    if child.role == "det":
        return child.text in sentence.lexicon.ranking_words
    if child.role == "advmod":
        return noun.method == "amount" and not is_later
    if child.role not in ("nmod", "appos") or child.pos == "PRON":
        return child.role in _MODIFIERS
    # "Un moteur diesel", "the namespace kube-system"; a name beside the noun takes part by itself.
    is_bare = not (child.dependents("case") or child.case in sentence.lexicon.case_names)
    if child.role == "appos" and child.mention and sentence.is_name(child.mention):
        return noun.lemma in sentence.lexicon.namesake_nouns
    if is_bare and is_later and sentence.lexicon.verb_second and not is_owner(child, sentence):
        return child.mention is None  # else it may be the clause's next argument
    if child.opening.index == noun.index + 1 and is_compound_part(child, sentence):
        return True
    return narrowed or is_owner(child, sentence) or (is_bare and (is_later or not noun.dependents("cop")))


def _of_owner(owner: Word, sentence: Sentence) -> Iterator[Word]:
    """With its series, its owners and its name, but not its other phrases."""
    yield from (owner, *owner.dependents("case", "det", "part", "cc"))
    if owner.mention and sentence.is_name(owner.mention):
        yield from (word for word in _of_noun(owner, sentence, narrowed=False) if word.index < owner.index)
        yield from _of_name(owner, sentence)
    else:
        yield from _of_noun(owner, sentence, narrowed=is_ranked(owner, sentence))
    yield from (word for word in owner.dependents("nmod") if word.pos == "PRON" and word.index < owner.index)
    for child in owner.dependents("conj", "appos"):
        if child.is_noun and not is_set_off(child, sentence):
            yield from _of_owner(child, sentence)


def _completes(clause: Word, noun: Word, sentence: Sentence) -> bool:
    """ "Has a motor that burns oil" still says "has a motor". "The right to vote" is nothing without its end."""
    is_one_of_many = noun.article in sentence.lexicon.indefinite_articles
    return not is_one_of_many or (bool(clause.dependents("mark")) and not clause.heads_finite_clause)


def _of_name(name: Word, sentence: Sentence) -> Iterator[Word]:
    """Words that may belong to the name or narrow it. A noun or an adjective that only describes it does not."""
    lexicon, is_person = sentence.lexicon, name.category == "person"
    for child in name.children:
        if is_set_off(child, sentence) or child.method == "date":
            continue
        is_capitalised = sentence.section_text[child.start].isupper() and not lexicon.capitalizes_nouns
        if child.index > name.index and is_owner(child, sentence):
            is_affiliation = is_person and name.is_compound and not lexicon.head_comes_first
            yield from () if is_affiliation else _of_owner(child, sentence)
        elif is_person or child.pos == "PUNCT":
            continue
        elif is_owner(child, sentence):
            # Where compounds are written solid, many names begin with a genitive.
            yield from joined(child, sentence) if lexicon.writes_compounds_solid and is_capitalised else ()
        elif child.role in _MODIFIERS:
            describes = child.pos == "NOUN" or (bool(name.dependents("det")) and not lexicon.head_comes_first)
            yield from joined(child, sentence) if is_capitalised or not describes else ()


def _is_balanced(label: str) -> bool:
    return label.count("(") == label.count(")")


def _says_nothing(word: Word, sentence: Sentence) -> bool:
    is_count = word.head is not None and word.head.pos == "NUM"  # "several hundred"
    is_empty = word.text in sentence.lexicon.empty_adjectives and not (word.children or is_count)
    is_article = word.pos == "DET" and word.text not in sentence.lexicon.ranking_words
    return (is_article or is_empty) and not word.within


def _is_unbroken(head: Word, added: list[Word], sentence: Sentence) -> bool:
    """Only punctuation and brackets may lie between its words, and it neither begins nor ends with a joint."""
    parts = sorted((head, *added), key=attrgetter("index"))
    if any(word.pos in ("CCONJ", "SCONJ", "ADP") and not word.within for word in (parts[0], parts[-1])):
        return False
    last, lexicon = parts[-1], sentence.lexicon
    needs_more = last.pos in ("ADV", "DET", "PRON") or (last.pos == "ADJ" and not lexicon.head_comes_first)
    if last is not head and needs_more and not last.within and not any(word.role == "acl" for word in parts):
        return False
    # Where compounds are written solid, a definite noun before another is a phrase of its own.
    if lexicon.writes_compounds_solid and any(
        _is_whole_noun(word) and word.index + 1 == head.index for word in added
    ):
        return False
    inside = {at for word in parts for at in word.extent}.union(*sentence.brackets)
    gaps = (at for at in range(parts[0].start, parts[-1].end) if at not in inside)
    return not any(sentence.section_text[at].isalnum() for at in gaps)


def _is_whole_noun(word: Word) -> bool:
    return word.pos == "NOUN" and word.features.get("Definite") == "Def" and word.case != "Gen"
