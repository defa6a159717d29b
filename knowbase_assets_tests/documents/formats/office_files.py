import io
import zipfile


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def rewritten(content, *replacements):
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(buffer, "w") as target:
        for name in source.namelist():
            part = source.read(name)
            for old, new in replacements:
                part = part.replace(old, new)
            target.writestr(name, part, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()
