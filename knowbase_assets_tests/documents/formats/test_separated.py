import pytest

from knowbase_assets.documents.formats import NoProseError
from knowbase_assets.documents.graph.exports.listings import RELATION_COLUMNS
from knowbase_assets.project.errors import KnowbaseError

CLEAN = "Mill,Town,Wheels\nÅby,Lund,2\nEk,Umeå,3\n"
ROWS = ["Mill|Town|Wheels", "Åby|Lund|2", "Ek|Umeå|3"]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", ", "; "])
@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("cp1252", "\r"), ("utf-16", "\n")])
def test_forms_of_one_sheet(shown, separator, encoding, end):
    assert shown("a.csv", CLEAN.replace(",", separator).replace("\n", end).encode(encoding)) == [ROWS]


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize(
    ("above", "rows"),
    [
        ("sep=@\n", [""]),
        ("Mills\n", ["Mills"]),
        ("Mills@@\n@@\n", ["Mills", ""]),
        ("Mills, north\nAs of May 3, 2020\n", ["Mills, north", "As of May 3, 2020"]),
        ("Printed@2020-05-03\n", ["Printed|2020-05-03"]),
        ("Author@Berg\n\n", ["Author|Berg", ""]),
    ],
)
def test_lines_above_the_header(shown, separator, above, rows):
    assert shown("a.csv", above.replace("@", separator) + CLEAN.replace(",", separator)) == [[*rows, *ROWS]]


@pytest.mark.parametrize(
    ("name", "content", "rows"),
    [
        ("a.csv", "Mill;Fall, m\nEk;1,5\nBo;2,5", ["Mill|Fall, m", "Ek|1,5", "Bo|2,5"]),
        ("a.csv", "Mill,Grain\nEk,rye;oats\nBo,rye;oats", ["Mill|Grain", "Ek|rye;oats", "Bo|rye;oats"]),
        ("a.csv", '"Mill;a","Grain"\n"Ek;b","rye\r\noats"', ["Mill;a|Grain", "Ek;b|rye¶oats"]),
        ("a.csv", "Mill,Town,Wheels\nEk,Lund\nBo", ["Mill|Town|Wheels", "Ek|Lund", "Bo"]),
        ("a.csv", "Mill,Town\nEk,Lund,\nBo,Ed,", ["Mill|Town", "Ek|Lund", "Bo|Ed"]),
        ("a.csv", "Mill\nEk, Ltd\nBo\nAl", ["Mill", "Ek, Ltd", "Bo", "Al"]),
        ("a.csv", "A,B\nc,d\n\nE,F,G\nh,i,j", ["A|B", "c|d", "", "E|F|G", "h|i|j"]),
        ("a.tsv", 'Mill\tPipe, size\nEk\t5", wide', ["Mill|Pipe, size", 'Ek|5", wide']),
    ],
)
def test_cells_stay_under_their_headers(shown, name, content, rows):
    assert shown(name, content) == [rows]


def test_empty_rows_at_the_end_count_for_no_limit(shown):
    assert shown("a.csv", CLEAN + ",,\n" * 1_048_573) == [ROWS]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"{CLEAN}Bo, Ltd,Ed,4", "row 4: more cells than columns"),
        (f"{CLEAN}Bo, Ltd,Ed,", "row 4: more cells than columns"),
        (f"{CLEAN}\nBo, Ltd,Ed,4\nAl, Ltd,Ed,5", "row 5: more cells than columns"),
        ("Mills\nMill,Fall\nEk,1,5\nBo,2,5", "row 3: more cells than columns"),
        ("Mill,Town\n\nBo, Ltd,Ed\nEk,Lund", "row 3: more cells than columns"),
        ("Mill,2020\nEk,1,5\nBo,2,5", "row 2: more cells than columns"),
        (f'{CLEAN}"Bo,Ed,4\nAl,Ed,5', "row 4: not valid CSV"),
        ("a," * 300, "over 256 columns"),
        (("a," * 200 + "\n") * 6001, "over 1,200,000 cells"),
    ],
    ids=range(9),
)
def test_faults_are_named(read, content, cause):
    with pytest.raises(KnowbaseError, match=rf"a\.csv.*{cause}"):
        read("a.csv", content)


@pytest.mark.parametrize(
    ("name", "header", "kind"),
    [
        ("concepts.csv", "label,class", "a glossary"),
        ("terms.csv", "Label;Aliases", "a glossary"),
        ("a.csv", "audit_id,subject,correct", "an audit sheet"),
        ("a.csv", ",".join(RELATION_COLUMNS), "an export"),
    ],
)
def test_knowbases_own_sheets_state_nothing(read, name, header, kind):
    with pytest.raises(NoProseError, match=f"is {kind}"):
        read(name, f"{header}\n{header.upper()}")
