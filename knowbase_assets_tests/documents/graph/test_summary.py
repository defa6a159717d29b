import pytest

from knowbase_assets.documents.graph.summary import CorpusSummary, most_bundles_rejected, summarize


@pytest.mark.parametrize(("in_safe_mode", "least"), [(100, 60), (50, 43), (0, 25)])
def test_the_expected_share_of_rejections_follows_the_mode(in_safe_mode, least):
    def is_met(rejected):
        summary = CorpusSummary(bundles=100, bundles_in_safe_mode=in_safe_mode, rejected=rejected)
        return most_bundles_rejected(summary).met

    assert is_met(least) and not is_met(least - 1)


@pytest.mark.parametrize(("mode", "in_safe_mode"), [("safe", 1), ("full", 0)])
def test_a_summary_knows_the_mode_that_each_document_was_read_in(folder, mode, in_safe_mode):
    folder.configure(f'relations.mode = "{mode}"')
    folder.write("deal.md", "Norvex acquired Baltron.")
    folder.run()
    assert summarize(folder.project.store).bundles_in_safe_mode == in_safe_mode
