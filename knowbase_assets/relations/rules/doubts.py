"""What keeps a sound statement from promotion. A rule returns True to hold it; its name is the reason."""

from itertools import groupby

from knowbase_assets.relations.clauses import Clause, Participant, preposition_of
from knowbase_assets.relations.dictionary import base_form
from knowbase_assets.relations.parsing.repairs import is_marked_subject
from knowbase_assets.relations.parsing.tree import NOMINAL, VERBAL, Word
from knowbase_assets.relations.rules.shapes import structure_of
from knowbase_assets.relations.statements import Statement

LONGEST_BARE_ASIDE = 4


def stray_clause(statement: Statement) -> bool:
    """The clause hangs on nothing that would make it a fact."""
    clause, lexicon = statement.clause, statement.clause.lexicon
    for word in clause.chain:
        if word.role in ("parataxis", "dep"):
            return True
        if word.heads_finite_clause and word.role == "advcl":
            if not clause.openers(word) & (lexicon.factive_subordinators | lexicon.past_subordinators):
                return True
        elif word.heads_finite_clause and word.role == "conj" and word.dependents("nsubj"):
            has_semicolon = any(other.text == ";" for other in clause.words)
            if not (has_semicolon or clause.openers(word) & lexicon.conjunctions):
                return True
    is_fragment = clause.verb.role == "acl" and not clause.chain[-1].heads_finite_clause
    return is_fragment or clause.verb.role not in ("root", "conj", "advcl", "acl")


def unclear_subject(statement: Statement) -> bool:
    """The verb has several subjects, or borrows one across another clause."""
    clause, phrase = statement.clause, statement.subject.phrase
    if sum(word is not clause.reflexive for word in clause.verb.dependents("nsubj", "expl", "csubj")) > 1:
        return True
    if "shared_subject" not in statement.subject.links or clause.is_perfect_participle:
        return "participle" not in statement.subject.links and bool(preposition_of(phrase))
    own = {*clause.chain, *phrase.subtree()}
    between = clause.words[phrase.index + 1 : clause.verb.index]
    crosses_clause = any(word.heads_finite_clause and word not in own for word in between)
    return clause.verb.role != "conj" or crosses_clause or not _follows_conjunction(clause)


def unclear_object(statement: Statement) -> bool:
    """A noun without a preposition that is not the verb's one direct object."""
    clause = statement.clause
    if statement.kind != "direct_object":
        return statement.kind == "bare_complement"
    return len(clause.direct_objects) > 1 or clause.is_passive


def unclear_case(statement: Statement) -> bool:
    """Articles, endings or the word order speak against the roles that the parser gave."""
    lexicon = statement.clause.lexicon
    subject, complement = statement.subject.phrase, statement.complement.phrase
    if lexicon.case_endings:
        return _endings_disagree(statement)
    if subject.article in lexicon.object_articles:
        return True
    if lexicon.capitalizes_nouns and any(
        _may_be_genitive(end, statement.clause) for end in statement.participants
    ):
        return True
    is_marked = complement.article in lexicon.object_articles or is_marked_subject(subject, lexicon)
    # In "Y, das X kaufte" either may be the buyer.
    is_relative = any("relative_clause" in end.links for end in statement.participants)
    is_free = lexicon.verb_final and is_relative and "PROPN" in (subject.pos, complement.pos)
    return (
        statement.kind in ("direct_object", "dative_object")
        and (statement.is_fronted or is_free)
        and not is_marked
    )


def unclear_number(statement: Statement) -> bool:
    """Where the object may come first, the verb must agree with the subject: "X nutzen die Entwickler"."""
    clause, subject = statement.clause, statement.subject.phrase
    plural_endings = tuple(clause.lexicon.plural_endings)
    tensed = [word for word in clause.group if word.is_tensed]
    if not (plural_endings and tensed) or statement.kind != "direct_object" or subject.dependents("conj"):
        return False
    if tensed[0].text.endswith(plural_endings):
        return (
            subject.pos == "PROPN"
            and statement.complement.phrase.features.get("Number") == "Plur"
            or (
                subject.features.get("Number") == "Sing"
                and statement.complement.phrase.pos == "NOUN"
                and subject.mention is not None
            )
        )
    return (
        subject.features.get("Number") == "Plur" and subject.pos == "NOUN" and bool(subject.dependents("det"))
    )


def unclear_attachment(statement: Statement) -> bool:
    """The phrase is set off by a comma, or could belong to the noun before it: "works on a tool for Y"."""
    clause, phrase = statement.clause, statement.complement.phrase
    if not statement.preposition or statement.is_fronted or "relative_clause" in statement.complement.links:
        return False
    before = clause.words[phrase.opening.index - 1]
    if (
        before.pos == "PUNCT"
        and before.text not in '")”»'
        and phrase.index > clause.verb.index
        and not clause.lexicon.verb_final
    ):
        return True
    if statement.kind == "agent":
        return before.pos == "NOUN" and not clause.lexicon.verb_final
    # In German the subject often stands here, and a name seldom takes a phrase.
    is_named_subject = before.within is statement.subject.mention and before.pos == "PROPN"
    return before.is_noun and not is_named_subject


def unclear_antecedent(statement: Statement) -> bool:
    """In "the founder of X, who…" the clause may speak of either; "any firm that…" need not exist."""
    clause = statement.clause
    for noun in statement.antecedents:
        relative = next(word for word in clause.chain if word.role == "acl")
        between = clause.words[noun.index + 1 : relative.opening.index]
        if (
            any(word.is_noun and word.within is not noun.within for word in between)
            or (noun.role in ("nmod", "conj") and noun.pos == "PROPN")
            or noun.article in clause.lexicon.quantifiers
        ):
            return True
    return False


def unclear_participle(statement: Statement) -> bool:
    """Of "X, made by Y" and its like, only this form is sure: between commas, with its agent."""
    clause = statement.clause
    is_sure = statement.kind == "agent" and clause.before(clause.verb) == ","
    return "participle" in statement.subject.links and not is_sure


def unclear_coordination(statement: Statement) -> bool:
    """In "a rival of X and Y" the last noun may be joined with either; a series needs its "and"."""
    clause = statement.clause
    for participant in statement.participants:
        if not {"coordination", "apposition"}.intersection(participant.links):
            continue
        between = clause.words[participant.phrase.index + 1 : participant.word.index]
        own = preposition_of(participant.word)
        if any(
            word.pos in ("ADP", "SCONJ", *VERBAL) and not word.within and word not in own for word in between
        ):
            return True
        is_joined = any(word.text in clause.lexicon.conjunctions for word in participant.phrase.subtree())
        if "coordination" in participant.links and not is_joined:
            return True
    return False


def unclear_apposition(statement: Statement) -> bool:
    """After a French noun an acronym names it ("la norme ISO") or only qualifies it ("le démarrage UEFI")."""
    clause = statement.clause
    return clause.lexicon.head_comes_first and any(
        "apposition" in end.links
        and clause.before(end.word) != ","
        and end.mention.method != "given"
        and clause.sentence.text_of(end.mention).isalpha()
        and clause.sentence.text_of(end.mention).isupper()
        for end in statement.participants
    )


def unclear_aside(statement: Statement) -> bool:
    """A few bare words between commas, in which the tagger may have missed a verb: "…, Reuters reports"."""
    clause = statement.clause
    ours = {
        clause.verb,
        *(end.word for end in statement.participants),
        *(end.phrase for end in statement.participants),
    }
    _, *asides = [
        list(run) for is_comma, run in groupby(clause.words, lambda word: word.text in ",.") if not is_comma
    ]
    return any(
        1 < len(aside) <= LONGEST_BARE_ASIDE
        and aside[0].pos in NOMINAL
        and ours.isdisjoint(aside)
        and not any(word.pos in ("ADP", "CCONJ", *VERBAL) for word in aside)
        and any(
            clause.sentence.section_text[word.start].islower() and word.pos in NOMINAL and not word.within
            for word in aside
        )
        for aside in asides
    )


def in_brackets(statement: Statement) -> bool:
    """A bracket holds a gloss as often as a part of the clause."""
    clause = statement.clause

    def depth(word: Word) -> int:
        return sum((other.text == "(") - (other.text == ")") for other in clause.words[: word.index])

    return any(depth(participant.word) != depth(clause.verb) for participant in statement.participants)


def unsure_preposition(statement: Statement) -> bool:
    clause, lexicon = statement.clause, statement.clause.lexicon
    words = [word.text for word in statement.preposition]
    if words and words[0] in lexicon.plural_articles and not (clause.is_passive or clause.reflexive):
        # In "fabrique des avions" the parser sees two nouns, and takes the article for a preposition.
        return base_form(clause.verb.text, lexicon.code) == clause.verb.text
    return len(words) > 2 or any(
        word.text in lexicon.unsure_prepositions or word.is_noun or not word.text[0].isalpha()
        for word in statement.preposition
    )


def needs_more_words(statement: Statement) -> bool:
    """Little is left of "X turned Y into Z" or "X kept Y from growing" without their ends."""
    clause, lexicon = statement.clause, statement.clause.lexicon
    if statement.kind not in ("direct_object", "agent"):
        return False
    if lexicon.head_comes_first and any(
        word.text in lexicon.completing_prepositions and clause.words[word.index - 1].text != ","
        for word in clause.scope
        if word.index > clause.verb.index
    ):
        return True
    later = [word for word in clause.verb.children if word.index > clause.verb.index or lexicon.verb_final]
    for phrase in later:
        if any(word.text in lexicon.completing_prepositions for word in phrase.dependents("case")):
            return True
        marks = {word.text for word in phrase.dependents("mark")}
        if marks & lexicon.completing_marks and not phrase.heads_finite_clause:
            return True
    return False


def unknown_adverb(statement: Statement) -> bool:
    """No list of hedges is complete, so an adverb must be known as harmless: in a long sentence, a derived one."""
    clause, lexicon = statement.clause, statement.clause.lexicon
    endings = ("",) if clause.sentence.is_short else tuple(lexicon.adverb_endings)
    return any(
        word.text.endswith(endings)
        and word not in clause.particles
        and word.text not in lexicon.plain_adverbs
        and not word.within
        for host in clause.group
        for word in host.dependents("advmod")
    )


def unknown_verb(statement: Statement) -> bool:
    return statement.infinitive is None or not statement.verb.text.replace("-", "").isalpha()


def unsure_structure(statement: Statement) -> bool:
    clause = statement.clause
    return not clause.sentence.is_short and bool(
        clause.lexicon.unsure_structures.intersection(structure_of(statement))
    )


def _follows_conjunction(clause: Clause) -> bool:
    """Whether the verb comes straight after "and", or after a comma in a series."""
    first = min(clause.verb.group, key=lambda word: word.index)
    if not first.is_tensed:
        return True
    earlier = [word for word in clause.words[: first.index] if word.pos not in ("ADV", "PRON", "PART")]
    if earlier[-1].text == ",":
        return any(word.text in clause.lexicon.conjunctions for word in clause.words[first.index :])
    return earlier[-1].text in clause.lexicon.conjunctions


def _may_be_genitive(participant: Participant, clause: Clause) -> bool:
    """German "der Rivale Googles" and "die Firma Siemens" look alike."""
    mention = participant.mention
    written = clause.sentence.text_of(mention)
    is_base_form = mention.method != "given" and written == mention.label
    is_close = "apposition" in participant.links and clause.before(participant.word) != ","
    return is_close and written.endswith(("s", "'")) and not is_base_form


def _endings_disagree(statement: Statement) -> bool:
    subject, complement = statement.subject, statement.complement
    if "relative_clause" not in subject.links and subject.word.features.get("Case") != "Nom":
        return True
    features = complement.phrase.features
    if features.get("Case") == "Nom" and features.get("Number") != "Plur":
        return True
    cases = {complement.word.features.get("Case"), features.get("Case")}
    if statement.kind == "direct_object":
        return not cases <= {"Gen", "Par", "Nom"}
    return len(cases) > 1


DOUBTS = (
    stray_clause,
    unclear_subject,
    unclear_object,
    unclear_case,
    unclear_number,
    unclear_attachment,
    unclear_antecedent,
    unclear_participle,
    unclear_coordination,
    unclear_apposition,
    unclear_aside,
    in_brackets,
    unsure_preposition,
    needs_more_words,
    unknown_adverb,
    unknown_verb,
    unsure_structure,
)
