import dagster as dg

from knowbase_assets.cli.launch.instance import open_instance
from knowbase_assets.defs import runs
from knowbase_assets.project.history import instance_folder

KEYS = dg.StaticPartitionsDefinition(["a", "b", "c"])


@dg.asset(partitions_def=KEYS)
def thing(context):
    if context.run.tags["outcome"] == "fails":
        raise dg.Failure("broken")
    return dg.MaterializeResult()


def test_old_runs_go_unless_they_give_a_partition_its_status(folder, monkeypatch):
    # Each run's partition and outcome, and whether it must stay.
    history = [
        ("a", "works", False),
        ("a", "works", True),
        ("b", "works", True),
        ("b", "fails", False),
        ("b", "fails", True),
        ("c", "fails", False),
        ("c", "works", True),
    ]
    with open_instance(folder.project) as instance:
        stays = {
            dg.materialize(
                [thing],
                instance=instance,
                partition_key=key,
                tags={"outcome": outcome, **runs.COMMAND_TAG},
                raise_on_error=False,
            ).run_id: must_stay
            for key, outcome, must_stay in history
        }
        runs.prune_history(instance)
        assert instance.get_runs_count() == len(history)

        monkeypatch.setattr(runs, "KEPT_SECONDS", -10)
        monkeypatch.setattr(runs, "PRUNING_SECONDS", 600)
        runs.prune_history(instance)
        kept = {run_id for run_id in stays if stays[run_id]}
        assert {run.run_id for run in instance.get_runs()} == kept
        statuses = instance.get_status_by_partition(thing.key, ["a", "b", "c"], KEYS)
    assert [status.name for status in statuses.values()] == ["MATERIALIZED", "FAILED", "MATERIALIZED"]
    assert {path.stem for path in instance_folder(folder.project).glob("history/runs/*.db")} == {
        *kept,
        "index",
    }
