"""Hand-built trees, so that a rule or a repair can be tested without a model.

Each word is `text/POS/label/head`, where `head` counts words from 1 and is 0 for the root. Features may follow,
as in `bought/VERB/root/0/Tense=Past|VerbForm=Fin|lemma=buy`. A word in square brackets is a given mention;
`category=person` sets its category, and `method=term` makes it a found one.
"""

from knowbase_assets.documents.languages.lexicon import lexicon_of
from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.checks.judging import judge
from knowbase_assets.documents.relations.parsing.repairs import repair
from knowbase_assets.documents.relations.parsing.surface import Sentence
from knowbase_assets.documents.relations.statements.kinds import find_statements
from knowbase_assets.documents.relations.statements.statement import Reading
from knowbase_assets.documents.tree import Word

EVERY_KIND = ("verb", "noun", "list", "link", "value")


def tree(description, language="en"):
    words, heads, text = [], [], ""
    for index, part in enumerate(description.split()):
        written, pos, label, head, *rest = part.split("/")
        features = dict(pair.split("=") for each in rest for pair in each.split("|"))
        form = written.strip("[]")
        text += "" if not text or form in (",", ".", ";", "'s") else " "
        start, text = len(text), text + form
        lemma = features.pop("lemma", form.lower())
        word = Word(index, start, len(text), form.lower(), lemma, pos, features, label)
        if written != form:
            word.within = word.mention = Anchor(
                char_start=start,
                char_end=len(text),
                label=form,
                concept_id=form,
                confidence=1,
                method=features.pop("method", "given"),
                category=features.pop("category", ""),
            )
        words.append(word)
        heads.append(int(head))
    for word, head in zip(words, heads, strict=True):
        if head:
            word.attach(words[head - 1], word.label)
    mentions = [word.mention for word in words if word.mention]
    return Reading(words, Sentence("tree", text, 0, len(text), mentions, lexicon_of(language), EVERY_KIND))


def repaired(description, language="en"):
    """Each word's label and its head's text after the repairs, by the word's text in lower case."""
    reading = tree(description, language)
    repair(reading.words, reading.sentence.lexicon)
    return {word.text: (word.label, word.head and word.head.text) for word in reading.words}


def outcomes(description, language="en"):
    """For each statement, as "X TYPE Y": the first check that it fails, its hold reason, or "sound"."""
    judged = map(judge, find_statements(tree(description, language)))
    return {
        f"{each.subject.label} {each.relation_type} {each.object.label}": next(
            iter([*each.checks_failed, *each.doubts]), "sound"
        )
        for each in judged
    }
