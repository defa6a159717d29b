import pytest

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.spreadsheets import read_rows, to_csv


@pytest.mark.parametrize(
    "content",
    [
        "label,aliases\nCafé,a|b\n".encode(),
        "Label;ALIASES\r\n\r\nCafé;a|b\r\n;\r\n".encode("utf-8-sig"),
        "My concepts\n\nlabel\taliases\nCafé\ta|b".encode("utf-16"),
        'sep=;\n"aliases"; "label";\n"a|b"; Café ;'.encode("cp1252"),
        "label,aliases\rCafé,a|b\rlabel,aliases\r".encode(),
    ],
)
def test_forms_of_one_sheet(tmp_path, content):
    (tmp_path / "s.csv").write_bytes(content)
    rows = read_rows(tmp_path / "s.csv", required=["label"])
    assert [(row.cells["label"], row.cells["aliases"]) for row in rows] == [("Café", "a|b")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"PK\x03\x04\0\0", "not a text file"),
        (b"name\nx", "no header row that names label"),
        (b"label,label\nx,y", "row 1: two columns"),
        (b"label,aliases\nx,y,z", "row 2: more cells than columns"),
        (b'label\nx\n"cut', "row 3: not valid CSV"),
    ],
)
def test_faults_are_named(tmp_path, content, cause):
    (tmp_path / "s.csv").write_bytes(content)
    with pytest.raises(KnowbaseError, match=rf"s\.csv.*{cause}"):
        read_rows(tmp_path / "s.csv", required=["label"])


def test_formulas_stay_text():
    cells = ["=1", "+1", "-1", "@a", " =1", -1, "a=1"]
    assert to_csv(["c"], [{"c": cell} for cell in cells]).splitlines()[1:] == [
        *("'=1", "'+1", "'-1", "'@a", "' =1"),
        *("-1", "a=1"),
    ]
