import pytest
from openpyxl.utils.datetime import WINDOWS_EPOCH

from knowbase_assets.documents.formats.number_formats import shown_number, shown_text

ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'
BY_SIZE = '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0'


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (0.00001, "General", "0.00001"),
        (12, "@", "12"),
        (-3.5, 'General" kg"', "-3.5 kg"),
        (0.125, "0.0%", "12.5%"),
        (12.5, '0.0"%"', "12.5%"),
        (1.005, "0.00", "1.01"),
        (2.5, "0", "3"),
        (-0.001, "0.0", "0.0"),
        (0.5, "#.##", "0.5"),
        (42, "00000", "00042"),
        (5550123, "000\\-0000", "555-0123"),
        (2025550123, "(000) 000-0000", "(202) 555-0123"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (7, '0" m"', "7 m"),
        (7, "0.0 \\m\\m", "7.0 mm"),
        (1234.5, ACCOUNTING, "$1,234.50"),
        (-1234.5, ACCOUNTING, "-$1,234.50"),
        (0, ACCOUNTING, "$-"),
        (-5, "0;[Red]0", "-5"),
        (-5, "+0;-0", "-5"),
        (1234567, '#,##0," k"', "1,235 k"),
        (2_500_000, BY_SIZE, "2.5M"),
        (2500, BY_SIZE, "2.5K"),
        (25, BY_SIZE, "25"),
        (12345, "0.00E+00", "1.23E+04"),
        (2.75, "# ?/?", "2 3/4"),
        (0, '"Yes";;"No"', "No"),
        (5, ";;;", ""),
        (43954.6, "mm-dd-yy", "2020-05-03"),
        (43954, "[$-407]dddd, d\\. mmmm yyyy;@", "2020-05-03"),
        (43954, "mmm-yy", "2020-05"),
        (43954, "YYYY", "2020"),
        (43954, "d-mmm", "3 May"),
        (43954.75, "m/d/yy h:mm AM/PM", "2020-05-03 18:00"),
        (0.5, "hh:mm:ss", "12:00:00"),
        (1.5, "[h]:mm", "36:00"),
        (-1, "yyyy", "[…]"),
        (1e300, "yyyy", "[…]"),
    ],
)
def test_a_number_reads_as_shown(value, code, text):
    assert shown_number(float(value), code, WINDOWS_EPOCH) == text


@pytest.mark.parametrize(("code", "text"), [("0.0", "Ek"), ('@" AB"', "Ek AB"), (";;;", "")])
def test_text_reads_as_shown(code, text):
    assert shown_text("Ek", code) == text
