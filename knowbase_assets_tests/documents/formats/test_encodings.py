import pytest

from knowbase_assets.project.errors import KnowbaseError


@pytest.mark.parametrize(
    ("declaration", "codec", "text"),
    [
        ('<meta charset="Windows-1250">', "cp1250", "Růžena hired Łucja."),
        ('<meta http-equiv="Content-Type" content="text/html; charset=iso-8859-2">', "latin2", "Šárka won."),
        ('<?xml version="1.0" encoding="ISO-8859-15"?>', "latin9", "The œuvre costs 5 €."),
        ("<meta charset=macintosh>", "mac-roman", "Åsa’s café."),
        ("<meta charset=iso-8859-1>", "cp1252", "Åsa’s café."),
        # Saved again in another encoding, or wrongly named.
        ("<meta charset=iso-8859-1>", "utf-8", "Åsa’s café."),
        ("<meta charset=utf-8>", "cp1252", "Åsa’s café."),
        ("<meta charset=utf-16>", "cp1252", "Åsa’s cafés."),
        ("<meta charset=rot13>", "cp1252", "Åsa’s café."),
        ("<meta charset=windows-1250>", "utf-16", "Åsa’s café."),
    ],
)
def test_a_page_is_read_in_the_encoding_that_it_declares(prose, declaration, codec, text):
    assert prose("a.html", f"{declaration}<p>{text}</p>".encode(codec)) == text


@pytest.mark.parametrize("text", ["Un « été\xa0» chaud.", "Er sagte „groß“.", "Hon sa ”PÅ” och ”HYVÄ”."])
def test_windows_1252_that_looks_like_utf_8_in_places_is_read(prose, text):
    assert prose("a.txt", text.encode("cp1252")) == text.replace("\xa0", " ")


@pytest.mark.parametrize("suffix", [".txt", ".md", ".html", ".wiki"])
@pytest.mark.parametrize("name", ["Åsa", "Šimon", "Erdoğan", "O’Neil", "Иван"])
@pytest.mark.parametrize("stray", [b"\x92", b"\xe9", b"\x81"])
def test_a_stray_byte_in_utf_8_is_refused_with_its_line(read, suffix, name, stray):
    with pytest.raises(KnowbaseError, match="line 3 has a byte that is not UTF-8"):
        read(f"a{suffix}", f"<p>{name} won.\n\nSo did Ren".encode() + stray + b".</p>")
