"""Where the pages show a claim's probability, and where they must not."""

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.graph.index.database import ConceptIndex
from knowbase_assets.documents.graph.index.relations import most_stated
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.reports.documents import write_documents_report
from knowbase_assets.reports.served.addresses import concept_address, sentence_address
from knowbase_assets_tests.reports.projects import words
from knowbase_assets_tests.reports.served.visits import get

SCORED = {
    "a.md": ("Norvex acquired Nortron.", 0.9991),
    "b.md": ("In 2001, Norvex acquired Nortron.", 0.9992),
    "c.md": ("Norvex acquired Baltel.", 0.9993),
    "d.md": ("Norvex sued Casdex.", 0.9994),
    "low.md": ("Norvex acquired Dorlux.", 0.0123),
}


def test_the_most_probable_come_first_and_the_auditor_sees_no_probability(folder, serve):
    for name, (text, _) in SCORED.items():
        folder.write(name, text)
    folder.update()
    for name, (_, probability) in SCORED.items():
        folder.score(name, probability)
    site = serve(folder.project)

    statements = get(site + concept_address(concept_id("Norvex"))).select(".relation li")
    shown = [words(each).partition("probability ")[2][:6] for each in statements]
    assert shown == ["0.9992", "0.9991", "0.9994", "0.9993"]
    best = ConceptIndex(folder.project).read(lambda db: most_stated(db, 2))
    assert [(row.document_id, stated) for row, stated in best] == [("b.md", 2), ("d.md", 1)]

    report = write_documents_report(folder.project).read_text(encoding="utf-8")
    assert "probability 0.9992" in report and "probability 0.0123, under" in report

    [low] = Results(folder.project.store).bundles("low.md")
    why = get(site + sentence_address("low.md", low.evidence_subject.source_context_id, 0))
    assert "probability 0.0123, under the 0." in words(why.select_one("[data-outcome=unsure] .claim"))
    assert "probability is too low" in words(why.select_one("[data-reason=UNLIKELY]"))

    audit = str(get(site + "/audit?language=en"))
    assert "Norvex" in audit and "probability 0" not in audit and "0.999" not in audit
