import pytest

from knowbase_assets.wikis.benchmark.places import places_in

PARENT = "The ship was built in a northern yard. It sailed for forty years under one flag."


@pytest.mark.parametrize(
    ("added", "now"),
    [
        (" in Germany", ""),
        (" in Germany", " ({{DEU}})"),
        (" of 12 hectares", " spanning {{convert|30|acre}}"),
    ],
)
def test_the_place_of_an_addition_holds_whatever_stands_there_now(added, now):
    pending, latest = (PARENT.replace("yard.", f"yard{text}.") for text in (added, now))
    start = pending.index(added)
    place = places_in(latest, parent=PARENT, pending=pending)("addition", (start, start + len(added)))
    assert latest[slice(*place)].strip() == now.strip()


def test_the_place_of_a_deletion_is_found_after_the_text_has_shifted():
    latest = f"A new opening line.\n\n{PARENT.replace('forty', '14')}"
    start = PARENT.index("forty")
    place = places_in(latest, parent=PARENT, pending="")("deletion", (start, start + len("forty")))
    assert latest[slice(*place)] == "14"
