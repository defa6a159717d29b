import bz2
import gzip
import io
import random
import tracemalloc
from dataclasses import replace
from itertools import permutations

import py7zr
import pytest
import requests

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.wiki_settings import MOST_REVISION_BYTES
from knowbase_assets.wikis.backlog.edits import read_edits
from knowbase_assets.wikis.mediawiki.dump import Dump
from knowbase_assets.wikis.mediawiki.revisions import Page
from knowbase_assets.wikis.wiki import Wiki
from knowbase_assets_tests.wikis.histories import export, revisions, wiki_project

TEXTS = ["Hyvää <päivää> & 你好", "", None, "  kolmas\n"]
EXPORT = export(revisions(*TEXTS))


def seven_zip(*contents):
    packed = io.BytesIO()
    with py7zr.SevenZipFile(packed, "w", filters=[{"id": py7zr.FILTER_LZMA2, "preset": 1}]) as archive:
        for number, content in enumerate(contents):
            archive.writestr(content, f"{number}.xml")
    return packed.getvalue()


PACKERS = {"xml": bytes, "xml.gz": gzip.compress, "xml.BZ2": bz2.compress, "xml.7z": seven_zip}


def saved(folder, name, content):
    (folder / name).write_bytes(content)
    return folder / name


def texts_of(*paths):
    return [revision.text for revision in Dump(paths).revisions()]


@pytest.mark.parametrize("schema", ["0.3", "0.6", "0.8", "0.11"])
@pytest.mark.parametrize("suffix", PACKERS)
def test_every_schema_and_packing_gives_the_same_texts(tmp_path, schema, suffix):
    content = PACKERS[suffix](export(revisions(*TEXTS), schema=schema))
    assert texts_of(saved(tmp_path, f"d.{suffix}", content)) == TEXTS


def test_the_site_comes_from_the_header(tmp_path):
    site = Dump([saved(tmp_path, "d.xml", EXPORT)]).site
    assert (site.name, site.language) == ("fi.wikipedia", "fi")
    assert (site.file_namespaces, site.category_namespaces) == (["Tiedosto"], ["Luokka"])
    assert site.diff_url(old=1, new=2) == "https://fi.wikipedia.org/w/index.php?diff=2&oldid=1"


@pytest.mark.parametrize(("title", "namespace"), [("Luokka:Joet", 14), ("Luokka", 0), ("Joki: kirja", 0)])
def test_an_old_schema_takes_the_namespace_from_the_title(tmp_path, title, namespace):
    history = [replace(revisions("a")[0], page=Page(1, title))]
    [revision] = Dump([saved(tmp_path, "d.xml", export(history, schema="0.3"))]).revisions()
    assert revision.page.namespace == namespace


def test_parts_join_in_any_order_and_may_overlap(tmp_path):
    history = revisions(*"abcdef") + revisions(*"gh", pageid=2, first=7)
    cuts = [history[:3], history[2:5], history[5:]]
    parts = [saved(tmp_path, f"{number}.xml", export(cut)) for number, cut in enumerate(cuts)]
    assert {"".join(texts_of(*order)) for order in permutations(parts)} == {"abcdefgh"}


def test_a_stub_is_not_an_empty_page(tmp_path):
    stub = export(revisions("a")).replace(b"<text>a</text>", b'<text bytes="1" id="9" />')
    assert texts_of(saved(tmp_path, "d.xml", stub)) == [None]


def test_an_entity_cannot_pull_in_a_file(tmp_path):
    other = saved(tmp_path, "other.txt", b"private")
    doctype = f'<!DOCTYPE mediawiki [<!ENTITY e SYSTEM "{other.as_uri()}">]>'.encode()
    content = doctype + export(revisions("a")).replace(b"<text>a", b"<text>a&e;")
    assert texts_of(saved(tmp_path, "d.xml", content)) == ["a"]


@pytest.mark.parametrize("suffix", ["xml", "xml.7z"])
def test_memory_does_not_grow_with_the_file(tmp_path, suffix):
    text = random.Random(0).randbytes(25_000).hex()
    path = saved(tmp_path, f"d.{suffix}", PACKERS[suffix](export(revisions(*[text] * 1600))))
    tracemalloc.start()
    size = sum(len(revision.text) for revision in Dump([path]).revisions())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert size == 80_000_000
    assert peak < size / 3  # the decoder of 7z holds a dictionary of 16 MB


BAD_FILES = {
    "empty.xml": (b"", "the file is empty"),
    "page.xml": (b"<html><page>no</page></html>", "not a MediaWiki XML export"),
    "cases.jsonl": (b'{"id": 1}\n', "not a MediaWiki XML export"),
    "photo.xml": (b"\x89PNG\r\n\0\0", "not a MediaWiki XML export"),
    "cut.xml": (EXPORT[:-40], "cut off"),
    "unclosed.xml": (EXPORT[:-13], "cut off"),
    "cut.xml.gz": (gzip.compress(EXPORT)[:-30], "cut off"),
    "cut.xml.bz2": (bz2.compress(EXPORT)[:-30], "cut off"),
    "cut.xml.7z": (seven_zip(EXPORT)[:-30], "cut off"),
    "flipped.xml.7z": (seven_zip(EXPORT)[:90] + b"\0\0\0" + seven_zip(EXPORT)[93:], "damaged"),
    "empty.xml.7z": (b"", "cut off"),
    "plain.xml.gz": (EXPORT, "not a .gz file"),
    "two.7z": (seven_zip(EXPORT, EXPORT), "holds 2 files"),
    "header.xml": (export([]), "no revisions"),
    "undated.xml": (EXPORT.replace(b"2025-01-01T02", b"then"), "line 4: .* timestamp"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name):
    content, cause = BAD_FILES[name]
    with pytest.raises(KnowbaseError, match=f"{name}.*{cause}"):
        texts_of(saved(tmp_path, name, content))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(KnowbaseError, match=r"gone\.xml: cannot be read"):
        texts_of(tmp_path / "gone.xml")


def test_two_wikis_do_not_mix(tmp_path):
    other = export(revisions("a", pageid=2), host="sv.wikipedia.org")
    with pytest.raises(KnowbaseError, match="another wiki"):
        texts_of(saved(tmp_path, "fi.xml", EXPORT), saved(tmp_path, "sv.xml", other))


def test_a_real_wikis_export_opens(tmp_path, mediawiki):
    texts = ["Yksi ä", "Kaksi <b>&", "Kolme"]
    revids = [mediawiki.edit("Vienti", text) for text in texts]
    mediawiki.hide_text(revids[0])
    page = f"{mediawiki.server}/index.php?title=Toiminnot:Vie_sivuja&pages=Vienti&history=1"
    dump = Dump([saved(tmp_path, "d.xml", requests.post(page, timeout=60).content)])
    assert [(each.revid, each.text) for each in dump.revisions()] == list(
        zip(revids, [None, *texts[1:]], strict=True)
    )
    assert dump.site.index_url == f"{mediawiki.server}/index.php"


def test_a_text_over_the_limit_is_an_error_of_its_edits_and_is_never_held(tmp_path):
    texts = [f"Text {n}." for n in range(20)]
    before, after = export(revisions(*texts)).split(b"Text 1.")
    with gzip.open(tmp_path / "d.xml.gz", "wb", compresslevel=1) as file:
        file.writelines([before, *["ä &amp; ".encode() * 100_000] * 60, after])
    wiki = Wiki.of(wiki_project(tmp_path, dumps=["d.xml.gz"]), "test")
    tracemalloc.start()
    read = [revision.text for revision in wiki.open_dump().revisions()]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert read == [texts[0], None, *texts[2:]]
    assert peak < 2 * MOST_REVISION_BYTES
    errors = {edit.revid: edit.error for edit in read_edits(wiki).rows if edit.error}
    assert errors == dict.fromkeys([2, 3], "the text of revision 2 is over the limit of 10 MB")
