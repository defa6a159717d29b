"""PDFs from content streams, for what ReportLab does not write."""

RESOURCES = """/Resources <<
/Font << /Body << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>
  /Symbol << /Type /Font /Subtype /Type1 /BaseFont /Symbol >>
  /Pi << /Type /Font /Subtype /Type1 /BaseFont /MathematicalPi-One /Encoding /WinAnsiEncoding >>
  /Open << /Type /Font /Subtype /Type1 /BaseFont /OpenSymbol /ToUnicode 7 0 R >>
  /Signs << /Type /Font /Subtype /Type1 /BaseFont /Wingdings /ToUnicode 7 0 R >>
  /Codes << /Type /Font /Subtype /Type1 /BaseFont /Symbol /ToUnicode 7 0 R >> >>
/ExtGState << /Clear << /ca 0 >> >> /XObject << /Form 5 0 R /Picture 6 0 R >>
/Properties << /On 3 0 R /Off 4 0 R /Both << /Type /OCMD /OCGs [3 0 R 4 0 R] /P /AllOn >>
  /Either << /Type /OCMD /OCGs [3 0 R 4 0 R] >> /NotOn << /Type /OCMD /VE [/Not 3 0 R] >> >> >>"""


def shown(text, x=60, y=700, size=10):
    return f"BT /Body {size} Tf {x} {y} Td ({text}) Tj ET "


def picture(x, y, width, height):
    return f"q {width} 0 0 {height} {x} {y} cm /Picture Do Q "


def raw_pdf(*pages, page_entries="", form="", form_entries="", codes_from=0):
    """The font /Codes is Symbol, with its codes given as characters from `codes_from` on."""
    kids = " ".join(f"{8 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R /OCProperties << /OCGs [3 0 R 4 0 R] /D << /OFF [4 0 R] >> >> >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] /MediaBox [0 0 595 842] {RESOURCES} >>",
        *["<< /Type /OCG /Name (Layer) >>"] * 2,
        _stream(form, f"/Subtype /Form /BBox [0 100 595 842] {form_entries}"),
        _stream("\xe0\xf0", "/Subtype /Image /Width 2 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8"),
        _stream(f"1 beginbfrange <20> <FE> <{codes_from + 0x20:04X}> endbfrange"),
    ]
    for content in pages:
        objects += [f"<< /Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R {page_entries} >>"]
        objects += [_stream(content)]
    text, table = "%PDF-1.7\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, start=1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"trailer << /Root 1 0 R /Size {len(objects) + 1} >>\nstartxref\n{len(text)}\n%%EOF"
    return (text + table + trailer).encode("cp1252")


def _stream(content, entries=""):
    return f"<< /Length {len(content)} {entries} >>\nstream\n{content}\nendstream"
