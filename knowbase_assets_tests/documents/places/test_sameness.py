import pytest

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.places.sameness import Sameness
from knowbase_assets.quality.places import Claim, Name


def claim(subject):
    """The subject "Berg=Anna Berg" is written as the one and labelled as the other."""
    written, _, label = subject.partition("=")
    names = [
        Name(concept_id=concept_id(label or written), label=label or written, written=written),
        Name(concept_id="halden", label="Halden", written="Halden"),
    ]
    return Claim(
        claim_id=written, relation_id=subject, relation_type="OWN", names=names, description=names[0].label
    )


@pytest.mark.parametrize(
    ("language", "seen", "now", "is_same"),
    [
        ("en", "Jonas=jona", "Jonas", True),
        ("en", "Prime Minister Ida Holm", "Ida Holm", True),
        ("en", "Holm", "Mrs Holm", True),
        ("en", "Verlin", "Verlin, Inc.", True),
        ("en", "Verlin Ltd", "Verlin Ltd.", True),
        ("de", "Ministerin Ida Holm", "Ida Holm", True),
        ("fr", "Verlin", "Verlin SA", True),
        ("fi", "Verlin", "Verlin Oy", True),
        ("sv", "Statsminister Ida Holm", "Ida Holm", True),
        ("en", "the works=works", "works", True),
        ("de", "Bänke=Bank", "Bänke=Banke", False),
        ("en", "Mills", "Green Mills", False),
        ("en", "AG", "Verlin AG", False),
        ("en", "Ivar the Bold", "Bold", False),
        ("en", "Ida=Ida Holm", "Ida=Ida Lund", False),
        ("en", "Ida=Ida Holm", "Ida", False),
        ("en", "Holm=Mr Holm", "Holm=Mrs Holm", False),
        ("en", "Verlin=Verlin AG", "Verlin=Verlin AB", False),
        ("en", "$500", "$500 and $900", False),
        ("en", "Mark 12=Mark 120", "Mark 12=Mark 121", False),
    ],
)
def test_a_claim_is_the_same_only_about_the_same_thing(language, seen, now, is_same):
    assert Sameness(language, {}, ()).judged(claim(seen), claim(now)).is_same is is_same
