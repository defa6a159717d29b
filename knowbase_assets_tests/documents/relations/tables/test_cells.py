import pytest


@pytest.mark.parametrize(
    ("header", "cell", "objects"),
    [
        ("Owner", "Orion; Kessock", ["Orion", "Kessock"]),
        ("Owner", "Orion<br>Kessock", ["Orion", "Kessock"]),
        ("Owner", "Vantor and Kessock", ["Vantor", "Kessock"]),
        ("Owner", "Ines Roth, Olof Sandqvist", ["Ines Roth", "Olof Sandqvist"]),
        ("Owners", "Vantor, Inc., Kessock Ltd.", ["Vantor, Inc.", "Kessock Ltd."]),
        ("Owner", "Bank of<br>Norvia", ["Bank of Norvia"]),
        ("Owner", "Roth, Ines", ["Roth, Ines"]),
        ("Owner", "Vantor or Kessock", ["Vantor or Kessock"]),
        ("Owner", "Future Systems", ["Future Systems"]),
        ("Owner", "Orion†", ["Orion"]),
        ("Owner", "Orion (51%), Kessock (49%), Brisco (0%)", ["Orion", "Kessock", "Brisco"]),
        ("Publisher", "Vantor Press, Munich, Germany", ["Vantor Press, Munich, Germany"]),
        ("Owner", "Orion<br>and Kessock", ["Orion", "Kessock"]),
        ("Owner", "see the next page", []),
        ("Team", "Identity and Access Management", ["Identity and Access Management"]),
        ("Countries", "France, Trinidad and Tobago", ["France", "Trinidad and Tobago"]),
        ("Address", "4 Oak Lane, Bergen, Norway", ["4 Oak Lane, Bergen, Norway"]),
        ("Offices", "Bergen, Norway; Turku, Finland", ["Bergen, Norway", "Turku, Finland"]),
        ("Offices", "Bergen, Norway", ["Bergen, Norway"]),
        ("Language", "C++", ["C++"]),
        ("Founded", "May 3, 1921 in Bergen, Norway", ["1921-05-03"]),
        ("Default", "false", ["false"]),
        *(
            ("Owner", each, [])
            for each in ("n/a", "N.A.", "–", "?", "TBD", "NULL", "#REF!", "k. A.", "(none)")
        ),
    ],
)
def test_the_values_of_a_cell(stated, header, cell, objects):
    assert stated(f"Firm | {header}\nTellus | {cell}") == [
        f"Tellus {header.upper()} {each}" for each in objects
    ]


@pytest.mark.parametrize(
    "written",
    [
        *("1921-05-13", "1921/5/13", "13.05.1921", "13/5/1921", "5/13/1921", "1921-05-13 00:00:00"),
        *(
            "13 May 1921",
            "May 13th, 1921",
            "13-May-1921",
            "13. Mai 1921",
            "13 maj 1921",
            "13. toukokuuta 1921",
        ),
    ],
)
def test_the_spellings_of_a_date(stated, written):
    assert stated(f"Firm | Founded\nTellus | {written}") == ["Tellus FOUNDED 1921-05-13"]


def test_the_table_tells_the_day_from_the_month(stated, stopped):
    table = "Firm | Founded\nTellus | 5/3/1921"
    assert stated(f"{table}\nOrion | 5/30/1950")[0] == "Tellus FOUNDED 1921-05-03"
    assert stated(f"{table}\nOrion | 30/5/1950")[0] == "Tellus FOUNDED 1921-03-05"
    assert stopped(table) == stopped("Firm | Founded\nTellus | 13-May-21") == {"AMBIGUOUS_DATE"}
    assert stopped("Firm | Founded\nTellus | 31900") == {"AMBIGUOUS_DATE"}


def test_four_digits_are_a_year_only_under_a_header_of_time(bundles):
    found = bundles(
        "Firm | Founded | Staff | Sales per year | Version\nTellus | 1950 | 1950 | 1950 | 10.11.12"
    )
    assert [(each.object_value, each.hold_reason) for each in found] == [("1950", None), *[(None, None)] * 3]


def test_the_spellings_of_a_number_are_one_relation(bundles):
    def ids(sheet):
        return [each.relation_id for each in bundles(sheet, "a.csv", language=None)]

    clean = ids("Firm,Staff,Share,Sales\nTellus,12500,7.5%,1250.25\n")
    assert ids('Firm,Staff,Share,Sales\nTellus,"12,500",7.5 %,"1,250.25"\n') == clean
    assert ids("Firm;Staff;Share;Sales\nTellus;12.500;7,5 %;1 250,25\n") == clean
    assert ids("Firm,Staff,Share,Sales\nTellus,12500.0,7.5%,1.25025E+03\n") == clean
    assert set(ids("Firm,Staff,Share,Sales\nTellus,12.5,75%,-1250.25\n")).isdisjoint(clean)


def test_a_number_keeps_its_unit_and_its_year(stated, bundles):
    assert stated("Firm | Sales (€ million) | Share %\nTellus | 48 | 7") == [
        "Tellus SALES 48 (€ million)",
        "Tellus SHARE_PERCENT 7",
    ]
    [bundle] = bundles("Firm | Staff\nTellus | 1,250 (2019)")
    assert (bundle.object_label, [each.value for each in bundle.qualifiers]) == ("1,250", ["2019"])
    [bundle] = bundles("Figures in € million\nFirm,Sales\nTellus,48\n", "a.csv")
    assert [each.text for each in bundle.qualifiers] == ["Figures in € million"]


def test_sentences_are_prose_and_a_phrase_is_a_value(bundles):
    found = bundles(
        "Product | Description\nTellus | Vantor acquired Orion.\nBrisco | Plans routes. It owns Kessock."
    )
    assert [(each.kind, each.subject_label, each.object_label) for each in found if each.is_promotable] == [
        ("table", "Brisco", "Plans routes"),
        ("verb", "Vantor", "Orion"),
    ]


@pytest.mark.parametrize(
    "table",
    [
        "Topic | Myth\nOwners | {}",
        "Kind | Text\nMyth | {}",
        "Myth | Truth\n{} | no",
        "If | Then\nThe bid wins | {}",
        "# Planned\nFirm | Deal\nVantor | {}",
        "Firm | Deal | Status\nVantor | {} | cancelled",
    ],
)
def test_a_sentence_is_held_by_what_its_table_says_of_it(bundles, table):
    found = bundles(table.format("Vantor acquired Orion."))
    assert [each.hold_reason for each in found if each.kind == "verb"] == ["NO_PLAIN_FACT"]


def test_a_cell_shares_the_concept_of_the_prose(bundles):
    found = bundles("The Open Cargo Foundation (OCF) owns Orion.\nProduct | Owner\nTellus | OCF")
    assert found[-1].object_concept_id == found[0].subject_concept_id


def test_a_glossary_names_the_cells(stated, stopped, tmp_path):
    (tmp_path / "knowbase.toml").touch()
    (tmp_path / "concepts.csv").write_text("label,aliases\nTellus Server,Tellus\nOrion,\n")
    table = "Product | Owner | Port\nTellus | Orion | 80\nBrisco | Orion | 81"
    assert stated(table) == ["Tellus Server OWNER Orion", "Tellus Server PORT 80"]
    assert stopped(table) == {None, "NOT_IN_GLOSSARY"}
    assert "Brisco OWNER Orion" in stated(table, documents={"glossary": "adds"})


@pytest.mark.parametrize("relations", [{"mode": "safe"}, {"without": ["table"]}])
def test_tables_can_be_turned_off(bundles, relations):
    assert (
        bundles("Product | Owner | Notes\nTellus | Orion | Vantor acquired Orion.", relations=relations) == []
    )


def test_the_evidence_is_three_cells(bundles):
    [_, bundle] = bundles("# Stores\nProduct | Port | Owner\nTellus | 80 | Orion")
    cells = [bundle.evidence_subject, *bundle.evidence_predicate, bundle.evidence_object]
    assert [each.text for each in cells] == ["Tellus", "Owner", "Orion"]
    assert (bundle.table_head, bundle.sentence) == ("Stores\nProduct | Port | Owner", "Tellus | 80 | Orion")
    assert (bundle.kind, bundle.probability) == ("table", None)


def test_a_code_is_no_cross(stated):
    assert stated("Country | Code\nNorway | NO\nNamibia | NA\nSweden | SE") == [
        "Norway CODE NO",
        "Namibia CODE NA",
        "Sweden CODE SE",
    ]
