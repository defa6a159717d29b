import pytest

from knowbase_assets.definitions import build_definitions
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets_tests.wikis.histories import wiki_project


@pytest.mark.parametrize("schedule", ["nightly", "", "0 25 * * *", "0 3 31 2 *", "0 3 * * 5L", "0 0 3 * * *"])
def test_a_schedule_that_dagster_refuses_is_named(tmp_path, schedule):
    with pytest.raises(KnowbaseError, match=r"knowbase.toml: wikis.test.schedule: .*not a cron"):
        build_definitions(wiki_project(tmp_path, schedule=schedule))


@pytest.mark.parametrize("command", ["run", "ui", "doctor"])
def test_the_commands_say_so_in_a_line(tmp_path, knowbase, command):
    wiki_project(tmp_path, schedule="0 3 * * 5L")
    result = knowbase(command)
    assert result.exit_code == 1
    assert "wikis.test.schedule: '0 3 * * 5L' is not a cron" in result.output
