import json
import lzma

import pytest

PAGE = "The mill was built beside the river.\n"
PENDING = PAGE + "Quizzical jackdaws vex my dwarf fox.\n"
CASES = [
    {"id": "gone", "parent": PAGE, "pending": PENDING, "latest": PAGE, "note": "ignored"},
    {"id": 2, "parent": PAGE, "pending": PENDING, "latest": PENDING},
    {"id": "hidden", "parent": PAGE, "pending": PENDING, "latest": None},
]
LINES = "".join(json.dumps(case) + "\n" for case in CASES).encode()


@pytest.mark.parametrize("method", ["similarity", "wordlevel", "hybrid", "trace"])
def test_one_verdict_a_case(knowbase, tmp_path, method):
    (tmp_path / "cases.jsonl.xz").write_bytes(lzma.compress(LINES))
    rows = [
        json.loads(line)
        for line in knowbase("judge", "cases.jsonl.xz", "--method", method).stdout.splitlines()
    ]
    assert [(row["id"], row["superseded"]) for row in rows] == [("gone", True), (2, False), ("hidden", False)]
    assert all(row.keys() == {"id", "method", "superseded", "retention", "reason"} for row in rows)


def test_a_file_saved_on_windows_gives_the_same_verdicts(knowbase, tmp_path):
    (tmp_path / "clean.jsonl").write_bytes(LINES)
    (tmp_path / "windows.jsonl").write_bytes(b"\xef\xbb\xbf" + LINES.replace(b"\n", b"\r\n\r\n"))
    assert knowbase("judge", "windows.jsonl").stdout == knowbase("judge", "clean.jsonl").stdout != ""


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.jsonl", b"", "has no cases"),
        ("cut.jsonl", LINES[:-20], "line 3"),
        ("cut.jsonl.xz", lzma.compress(LINES)[:-30], "cut off"),
        ("picture.jsonl", b"\x89PNG\r\n", "not UTF-8"),
        ("partial.jsonl", b'{"id": 1, "parent": "", "pending": ""}', "latest"),
    ],
)
def test_a_bad_file_gets_one_line(knowbase, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    result = knowbase("judge", name)
    [line] = result.stderr.splitlines()
    assert result.exit_code == 1 and name in line and cause in line
