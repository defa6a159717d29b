"""What the real model reads, and what it makes of it."""

import pytest

from knowbase_assets.documents.extraction import Extraction, Extractor
from knowbase_assets.documents.formats.reading import read_documents
from knowbase_assets.documents.gate.reference import bundles_of_marked
from knowbase_assets.documents.scoring.cache import load_scorer
from knowbase_assets.documents.scoring.claims import Claim, claim_of
from knowbase_assets.documents.scoring.head import levels_of
from knowbase_assets.documents.scoring.network import distances_of
from knowbase_assets.documents.scoring.tokens import SEPARATOR, ClaimTokenizer
from knowbase_assets.documents.scoring.weights import fetch_weights
from knowbase_assets.project.folder import Project
from knowbase_assets.project.settings import LANGUAGES, Settings

TEXT = "Norvik sold Quill to Halden."
SOLD = Claim(TEXT, ("Norvik", "sell", "Quill", "to Halden"), (((0, 6),), ((7, 11),), ((12, 17),)))
SWAPPED = Claim(TEXT, ("Halden", "sell", "Quill", "to Norvik"), (((21, 27),), ((7, 11),), ((12, 17),)))


def claims_of(folder, text):
    (folder / "a.md").write_text(text)
    [document] = read_documents(folder / "a.md", document_id="a.md", language="en")
    sections = {section.context_id: section for section in document.sections}
    extraction = Extraction(Extractor(Project(folder, Settings())), document)
    return [claim_of(each, sections) for each in extraction.unscored]


def evidence_of(claim):
    return [[claim.text[start:end] for start, end in part] for part in claim.evidence]


def test_swapped_roles_are_unlikely_whatever_is_scored_beside_them():
    scorer = load_scorer(None)
    sold, swapped = scorer.probabilities([SOLD, SWAPPED])
    assert swapped < 0.5 < levels_of("en")[0] <= sold
    assert scorer.probabilities([SWAPPED]) == [swapped]


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "[Norvik] nominally controls [Brightwave]."),
        ("en", "[Norvik] bought [Quill], but the deal fell through."),
        ("en", "The deal collapsed before [Norvik] bought [Brightwave]."),
        ("de", "[Orbit] nutzen die [Entwickler]."),
    ],
)
def test_what_passes_the_checks_but_is_not_stated_is_held(pipelines, language, marked):
    [[bundle]] = bundles_of_marked([marked], language, pipelines.load(language))
    assert (bundle.validation_status, bundle.confidence, bundle.hold_reason) == ("CANDIDATE", 0.8, "UNLIKELY")


@pytest.mark.parametrize(
    ("text", "is_plain"),
    [
        ("Zorvath acquired Quenby.", True),
        ("In 2019 Zorvath was acquired.", False),
        ("Zorvath has acquired Quenby in May 2019.", True),
        ("Zorvath sold Quenby to Halvex for $4 million.", True),
        ("Zorvath sold Quenby in name.", False),
        ("Zorvath nominally acquired Quenby.", False),
        ("Zorvath acquired Quenby, but the deal fell through.", False),
        ("Zorvath acquired ferries.", False),
    ],
)
def test_a_claim_that_is_all_of_its_sentence_is_promoted_whatever_the_names(tmp_path, text, is_plain):
    plain = [claim for claim in claims_of(tmp_path, text) if claim.is_plain]
    assert [each >= levels_of("en")[0] for each in load_scorer(None).probabilities(plain)] == [
        True
    ] * is_plain


def test_a_pronoun_is_read_with_its_antecedent(tmp_path):
    text = "Norvik is a shipyard. It bought Quill in 1999."
    claim = claims_of(tmp_path, f"Prices rose. {text}")[-1]
    assert (claim.text, claim.words) == (text, ("Norvik", "buy", "Quill", "1999"))
    assert evidence_of(claim) == [["It"], ["bought"], ["Quill"]]


def test_a_list_item_is_read_without_the_other_items(tmp_path):
    claim = claims_of(tmp_path, "Norvik runs on:\n\n- Linux\n- FreeBSD\n- Haiku\n")[-1]
    assert claim.text == "Norvik runs on:\nHaiku"
    assert evidence_of(claim) == [["Norvik"], ["runs", "on"], ["Haiku"]]


def test_a_glossarys_label_is_read_as_the_text_has_it(tmp_path):
    (tmp_path / "concepts.csv").write_text("label,aliases\nNorthern Shipping Holdings,Norvik\nQuill,")
    [claim] = claims_of(tmp_path, "Norvik bought Quill.")
    assert claim.words == ("Norvik", "buy", "Quill", "")


def test_tokens_are_marked_by_their_part_and_a_users_separator_stays_text():
    tokenizer = ClaimTokenizer(fetch_weights(None))
    tokens = tokenizer(SOLD)
    assert list(dict.fromkeys(tokens.marks)) == list(range(10))
    assert tokens.marks.index(4) == tokens.claim_start
    assert tokenizer(Claim("Quill [SEP] Halden", ("[SEP]",))).ids.count(SEPARATOR) == 2


def test_distances_are_exact_when_near_and_rough_when_far():
    rows, distances = distances_of(700)
    found = rows[distances[0, 0, :, 0]] - 256
    assert found[[0, 1, 128, 129, 255, 699]].tolist() == [0, 1, 128, 129, 192, 255]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_three_rising_levels(language):
    loosest, middle, strictest = levels_of(language)
    assert 0.5 < loosest < middle < strictest < 1
    assert loosest <= levels_of("xx")[0]
