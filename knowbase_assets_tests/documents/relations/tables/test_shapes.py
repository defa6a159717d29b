import pytest

PLAIN = ["Vantor OWNER Orion", "Vantor COUNTRY Norway", "Tellus OWNER Kessock", "Tellus COUNTRY Sweden"]
ROWS = "Vantor,Orion,Norway\nTellus,Kessock,Sweden\n"


@pytest.mark.parametrize(
    "table",
    [
        "Firm | Owner | Country\nVantor | Orion | Norway\nTellus | Kessock | Sweden",
        " | Owner | Country\nVantor | Orion | Norway\nTellus | Kessock | Sweden",
        "# | Firm | Owner | Country\n1 | Vantor | Orion | Norway\n2 | Tellus | Kessock | Sweden",
        " | Vantor | Tellus\nOwner | Orion | Kessock\nCountry | Norway | Sweden",
        "Feature | Vantor | Tellus\nOwner | Orion | Kessock\nCountry | Norway | Sweden",
        "Firm | Vantor | Tellus\nOwner | Orion | Kessock\nCountry | Norway | Sweden",
        "Firm | Owner | Country\nVantor | Orion | Norway\nFirm | Owner | Country\nTellus | Kessock | Sweden",
        "Firm | Owner | Country\nVantor | Orion | Norway\nTellus | Kessock | Sweden\nGrand total | 2 | 2",
    ],
)
def test_subjects_down_a_column_or_along_the_header(stated, table):
    assert stated(table) == PLAIN


@pytest.mark.parametrize(
    "sheet",
    [
        f"Firm,Owner,Country\n{ROWS}",
        f",Owner,Country\n{ROWS}",
        f"Our partners\nSaved 3 May 2020\n\nFirm,Owner,Country\n{ROWS}\nSource: the register\n",
        f"Saved on:,2020-05-03,\nBy:,Ines Roth,\n,,\nFirm,Owner,Country\n{ROWS}",
        f"Saved on:,2020-05-03,\nFirm,Owner,Country\n{ROWS}",
        ",,,\n,Firm,Owner,Country\n,,,\n,Vantor,Orion,Norway\n,,,\n,,,\n,Tellus,Kessock,Sweden\n",
        "Firm,Owner,Country\nVantor,Orion,Norway\n\nFirm,Country,Owner\nTellus,Sweden,Kessock\n",
        "Firm,Owner,Country\nVantor,Orion,Norway\n\nAbroad\nCompany,Country,Owner\nTellus,Sweden,Kessock\n",
        "Firm,Owner,Country,,Company,Owner,Country\nVantor,Orion,Norway,,Tellus,Kessock,Sweden\n",
        "Firm,Owner,Country,Firm,Owner,Country\nVantor,Orion,Norway,Tellus,Kessock,Sweden\n",
        "Firm,Owner,,Country\nVantor,Orion,,Norway\nTellus,Kessock,,Sweden\n",
        "Firm,Owner,Country,Fax\nVantor,Orion,Norway,\nTellus,Kessock,Sweden,\n",
        "Firm,Fax,Owner,Country\nVantor,,Orion,Norway\nTellus,,Kessock,Sweden\n",
        f"Details,,Values\nFirm,Owner,Country\n{ROWS}",
        f" FIRM , owner ,Country:\n{ROWS}",
    ],
)
def test_a_sheet_as_people_lay_it_out(stated, sheet):
    assert sorted(stated(sheet, "a.csv", language=None)) == sorted(PLAIN)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (ROWS, "a.csv"),
        ("Vantor | Orion | Kessock\nTellus | Halvard | Brisco", "a.md"),
        ("Region | Vantor | Tellus\nEurope | 4 | 5\nAsia | 6 | 7", "a.md"),
        ("Firm | 2019 | 2020\nVantor | 4 | 5", "a.md"),
        ("Firm | Q1 | March\nVantor | 4 | 5", "a.md"),
        (" | Short type | Long type\nCall | by name | by id\nChecks | few | all", "a.md"),
        ("Step | Tool\nPlan | Orion\nBuild | Kessock", "a.md"),
        ("Delay (ms) | Small | Large\nfast path | 4 | 5\nslow path | 6 | 7", "a.md"),
    ],
)
def test_an_unclear_table_is_held(stopped, content, name):
    assert stopped(content, name) == {"UNCLEAR_TABLE"}


@pytest.mark.parametrize(
    "document",
    [
        "# Vantor\nField | Value\nOwner | Orion\nFounded | 3 May 1921",
        "# Vantor\n## Key facts\n | \n**Owner** | Orion\n**Founded** | 3 May 1921",
        "# Vantor\n | \nOwner | Orion\nFounded | 3 May 1921",
        "# Vantor\nOwner | Orion\nFounded | 3 May 1921",
        "# Firms\n## 2.1 Vantor\nProperty | Details\nOwner: | Orion\nFounded: | 3 May 1921",
        "# Vantor: key facts\nField | Value\nOwner | Orion\nFounded | 3 May 1921",
        "# Tellus\nField | Value\nName | Vantor\nOwner | Orion\nFounded | 3 May 1921",
        "# Tellus\n | Vantor\nOwner | Orion\nFounded | 3 May 1921",
    ],
)
def test_keys_and_values_are_about_what_the_table_is_about(stated, document):
    assert stated(document) == ["Vantor OWNER Orion", "Vantor FOUNDED 1921-05-03"]


@pytest.mark.parametrize(
    "above",
    [
        "# Vantor\n## Main rival",
        "# Getting started",
        "# Suppliers",
        "# Key facts (Tellus)",
        "# Vantor and Tellus",
    ],
)
def test_keys_and_values_need_a_title_that_names_one_thing(stopped, above):
    assert stopped(f"{above}\nField | Value\nOwner | Orion\nFounded | 1921") == {"NO_SUBJECT"}


def test_rows_of_years_are_about_the_title(bundles, stopped):
    [bundle] = bundles("# Vantor\n## Figures\nYear | Staff\n2019 | 40")
    assert (bundle.subject_label, bundle.object_label, bundle.hold_reason) == ("Vantor", "40", None)
    assert [(each.role, each.value) for each in bundle.qualifiers] == [("time", "2019")]
    assert stopped("# Vantor\nYear | Venue | Seats\n2019 | Orion | 40") == {"NO_SUBJECT"}
    assert stopped("# Vantor\n## Rivals\nYear | Staff\n2019 | 40") == {"NO_SUBJECT"}


@pytest.mark.parametrize(
    ("table", "relations"),
    [
        ("Year | Film | Studio\n1990 | Dunmere | Orion", ["Dunmere YEAR 1990", "Dunmere STUDIO Orion"]),
        (
            "Country | City | Population\nNorway | Bergen | 9",
            ["Bergen COUNTRY Norway", "Bergen POPULATION 9"],
        ),
        ("Firm | City\nTotal Brisco | Bergen\nSource: Sales | Page 1", ["Total Brisco CITY Bergen"]),
        (
            "Model | Tellus 2 | Tellus 3\nMotor | Orion | \nHull | | Oak",
            ["Tellus 2 MOTOR Orion", "Tellus 3 HULL Oak"],
        ),
        ("# Vantor Ltd\n€ million | 2019\nRevenue | 48", ["Vantor Ltd REVENUE 48 (€ million)"]),
        (
            "Method | Parameter | Type\nsend_all | max_wait | int",
            ["send_all PARAMETER max_wait", "max_wait TYPE int"],
        ),
        ("Guide | \n🚀 Tellus | Start here\nOrion | Go on", []),
        (
            "Tool type | Tool name | Vendor\nTracing | Tellus | Orion",
            ["Tellus TOOL_TYPE Tracing", "Tellus VENDOR Orion"],
        ),
        ("Release | Codename\n7.x | Tellus", ["Release 7.x CODENAME Tellus"]),
        ("Port | Protocol\n443 | HTTPS", ["Port 443 PROTOCOL HTTPS"]),
        ("First name | Last name | Team\nInes | Roth | Sales", ["Ines Roth TEAM Sales"]),
        (
            "Customer ID | Customer name | City\nC-7 | Vantor | Oslo",
            ["Vantor CUSTOMER_ID C-7", "Vantor CITY Oslo"],
        ),
        (
            "Category | Product | Vendor\nStores | Tellus | Orion\n | Brisco | Kessock",
            ["Tellus CATEGORY Stores", "Tellus VENDOR Orion", "Brisco VENDOR Kessock"],
        ),
        ("# Tellus\nField | Length\nType | 4\nrow_id | 8", ["Type (Tellus) LENGTH 4", "row_id LENGTH 8"]),
    ],
)
def test_which_column_names_the_rows(stated, table, relations):
    assert stated(table) == relations


def test_a_day_without_a_year_is_no_subject(stopped):
    assert stopped("# | Date | Opponent\n1 | April 3 | Vantor\n2 | April 5 | Tellus") == {"NO_SUBJECT"}


def test_a_figure_for_one_row_of_a_key_says_which(stated):
    assert stated("Firm | Site | Staff\nVantor | Oslo | 40\n | Turku | 12") == [
        "Vantor SITE Oslo",
        "Vantor STAFF 40 (Oslo)",
        "Vantor SITE Turku",
        "Vantor STAFF 12 (Turku)",
    ]


def test_a_cell_about_a_sentence_is_not_about_the_key(stated):
    rows = "Tellus | Count the rows. | Finds gaps\nTellus | Sort the rows. | Finds twins"
    found = stated(f"Product | Check | Description\n{rows}")
    assert found == ["Tellus CHECK Count the rows", "Tellus CHECK Sort the rows"]


def test_one_key_that_comes_twice_leaves_the_other_rows_plain(stated):
    rows = "".join(f"\nVantor {letter} | Orion | 7" for letter in "BCDEFGHJK")
    found = stated(f"Firm | Owner | Staff{rows}\nVantor B | Kessock | 9")
    assert {"Vantor C STAFF 7", "Vantor B STAFF 7 (Orion)", "Vantor B STAFF 9 (Kessock)"} <= set(found)


def test_a_missing_name_is_not_the_one_above(stated):
    assert stated("Name | Street\nVantor | Oak Lane\n | Elm Road") == ["Vantor STREET Oak Lane"]


def test_stacked_headers_make_one_type(stated):
    wanted = ["Vantor BOARD_CHAIR Ines Roth", "Vantor BOARD_CLERK Olof Sand", "Vantor LENGTH 40 (m)"]
    sheet = "Firm,Board,,Length\n,Chair,Clerk,m\nVantor,Ines Roth,Olof Sand,40\n"
    page = """<table><tr><th rowspan=2>Firm<th colspan=2>Board<th>Length<tr><th>Chair<th>Clerk<th>m
        <tr><td>Vantor<td>Ines Roth<td>Olof Sand<td>40</table>"""
    assert stated(sheet, "a.csv") == stated(page, "a.html") == wanted


def test_ticks_point_to_their_header(stated):
    page = """<table><tr><th rowspan=2>Product<th colspan=2>Runs on<th rowspan=2>Audited<tr><th>Linux<th>macOS
        <tr><td>Tellus<td><img alt="Yes" src="t.png"><td>✗<td>yes</table>"""
    assert stated(page, "a.html") == ["Tellus RUNS_ON Linux", "Tellus MARKED Audited"]
    assert stated("Product | Linux | macOS\nTellus | x | \nOrion |  | X") == [
        "Tellus MARKED Linux",
        "Orion MARKED macOS",
    ]
    assert stated("Product | Linux | macOS\nTellus | x | ✓\nOrion | x | ✓") == [
        "Tellus MARKED macOS",
        "Orion MARKED macOS",
    ]


@pytest.mark.parametrize(
    "document",
    [
        "# Stores\n## Unsupported\n### In Europe\nProduct | Store\nTellus | Redis",
        "## Missing features\nProduct | Feature\nTellus | Replication",
        "# Roadmap\nProduct | Store\nTellus | Redis",
        "These pairs don't work:\nProduct | Store\nTellus | Redis",
        "Here is an example.\nProduct | Store\nTellus | Redis",
        "Product | Store\n**Not supported** | \nTellus | Redis",
        "Product | Store\nNicht unterstützt | \nTellus | Redis",
        "Product | Store\nTellus (planned) | Redis",
        "Product | Store\nTellus | Redis*\n\\* Planned for next year.",
        "Product | Store\nTellus | Redis, Mongo and Vault (all planned)",
        "Product | Store\nTellus | Formerly:<br>Redis",
        "Product | Store\nTellus | Redis?",
        "Product | Store\nTellus | Redis<br>disputed",
        "Product | Store\nTellus | not Redis",
        "Product | Store | Supported\nTellus | Redis | no",
        "Product | Store\nTellus | ~~Redis~~",
        "Product | Store\nOrion | \n~~Tellus~~ | Redis",
        "> Product | Store",
    ],
)
def test_what_is_denied_or_planned_is_no_fact(stated, document):
    assert stated(document) == []


def test_a_status_is_stated_and_holds_its_row(stated):
    assert stated("Product | Store | Status\nTellus | Redis | cancelled") == ["Tellus STATUS cancelled"]


def test_doubt_ends_with_its_band_and_its_sentence(stated):
    table = "Product | Store\n**Planned** | \nOrion | Vault\n**Today** | \nTellus | Redis"
    assert stated(f"Vantor does not sell boats.\n{table}") == ["Tellus STORE Redis"]


def test_a_remark_across_columns_is_the_value_of_none(stopped):
    page = "<table><tr><th>Boat<th>Yard<th>Owner<tr><td>Tellus<td colspan=2>Sunk at sea</table>"
    assert stopped(page, "a.html") == {"UNCLEAR_CELL"}
