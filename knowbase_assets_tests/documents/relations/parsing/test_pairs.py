import re

import pytest

from knowbase_assets.documents.model import Document, Mention, Section
from knowbase_assets.documents.relations.parsing.pairs import (
    MAX_SENTENCE_CHARACTERS,
    MAX_SENTENCE_MENTIONS,
    find_pairs,
)


def mention(start, end, label):
    return Mention(
        context_id="s", char_start=start, char_end=end, label=label, concept_id=label, method="given"
    )


def pair(text, *extra, names=r"\b[A-Z]\d*x\b"):
    document = Document(document_id="d", language="en", sections=[Section(context_id="s", text=text)])
    found = [mention(*match.span(), match.group()) for match in re.finditer(names, text)]
    pairing = find_pairs(document, [*found, *extra], allowed=["verb"])
    concepts = [(pair.first_concept_id, pair.second_concept_id) for pair in pairing.pairs]
    return concepts, {name: count for name, count in pairing.counts.items() if count}


def test_pairs_share_a_sentence_and_the_rest_are_counted():
    assert pair("Ax uses Bx. Cx runs.") == ([("Ax", "Bx")], {"pairs_across_sentences": 2})


def test_a_concept_does_not_pair_with_itself():
    assert pair("Ax calls Ax.") == ([], {})


def test_a_letter_that_is_a_mention_is_no_initial():
    assert pair("X uses Y. Z uses W.", names="[W-Z]")[0] == [("X", "Y"), ("Z", "W")]


def test_a_stop_inside_a_mention_ends_no_sentence():
    assert pair("Ax bought Go. Fast last year.", mention(10, 18, "Go. Fast"))[0] == [("Ax", "Go. Fast")]


@pytest.mark.parametrize(
    ("unusable", "count"),
    [
        (mention(None, None, "Kafka"), "mentions_without_offsets"),
        (mention(9, 14, "Kafka"), "mentions_with_wrong_offsets"),
        (mention(3, 7, "Kafka"), "mentions_with_wrong_offsets"),
        (mention(8, 99, "Kafka"), "mentions_with_wrong_offsets"),
        (mention(-6, -1, "Kafka"), "mentions_with_wrong_offsets"),
        (mention(0, 1, "A"), "mentions_overlapping"),
    ],
)
def test_an_unusable_mention_is_counted(unusable, count):
    assert pair("Ax uses Kafka.", unusable) == ([], {count: 1})


@pytest.mark.parametrize(
    ("written", "label"), [("Helsingissä", "Helsinki"), ("IBM", "International Business Machines")]
)
def test_a_given_label_may_be_another_form_of_the_text(written, label):
    assert pair(f"Ax uses {written}.", mention(8, 8 + len(written), label))[0] == [("Ax", label)]


def test_sentences_past_a_limit_are_counted():
    crowded = " ".join(f"A{number}x" for number in range(MAX_SENTENCE_MENTIONS + 1))
    long = "Bx " + "a " * MAX_SENTENCE_CHARACTERS + "Cx"
    pairs, counts = pair(f"{crowded}\n{long}")
    assert pairs == []
    assert (counts["sentences_with_too_many_mentions"], counts["sentences_too_long"]) == (1, 1)


def test_a_thousand_mentions_give_only_their_sentences_pairs():
    pairs, counts = pair(" ".join(f"A{number}x uses B{number}x." for number in range(500)))
    assert (len(pairs), counts) == (500, {"pairs_across_sentences": 1000 * 999 // 2 - 500})
