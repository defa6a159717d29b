"""The assets that are partitioned by document. One step makes them all, a document at a time."""

import warnings
from collections.abc import Callable, Iterator
from typing import Any

import dagster as dg

from knowbase_assets.defs.documents.events import materializations
from knowbase_assets.defs.documents.partitions import DOCUMENT_PARTITIONS
from knowbase_assets.defs.io import IO_MANAGER
from knowbase_assets.defs.resources import ProjectResource
from knowbase_assets.documents import versions
from knowbase_assets.documents.scoring.cache import scoring_version
from knowbase_assets.documents.steps.batches import run_batch
from knowbase_assets.documents.steps.computing import STEPS
from knowbase_assets.documents.store.tables import SECTIONS, STEP_NAMES
from knowbase_assets.facts.page_sources import list_documents
from knowbase_assets.wikis.tables import WIKI_PAGES

GROUP = "documents"
VERSIONS: dict[str, Callable[[], str]] = {
    "sections": versions.formats_version,
    "mentions": versions.concepts_version,
    "scores": scoring_version,
    "semantic_relations": versions.promotion_version,
}
DESCRIPTIONS = {
    "sections": "One row is the prose under one heading of a document.",
    "mentions": "One row is a place where a section names a concept.",
    "section_pairs": "One row is two mentions of different concepts in one sentence.",
    "predicates": "One row is a verb that links a pair, with what the grammar of its clause shows.",
    "scores": "One row is how likely a claim is to read true. Only claims that no rule stops are scored.",
    "validated_bundles": "One row is an evidence bundle: a CANDIDATE for promotion, or REJECTED with its reason.",
    "semantic_relations": "One row is a promoted relation with the sentence that proves it.\n\n"
    "Only the level that the language's gate allows is promoted, and what a person has confirmed.",
}


def document_steps(
    context: dg.AssetExecutionContext, project: ProjectResource
) -> Iterator[dg.MaterializeResult | dg.AssetMaterialization]:
    opened, keys = project.open(), context.partition_keys
    steps = [name for name in STEP_NAMES if dg.AssetKey(name) in context.selected_asset_keys]
    catalog = list_documents(opened, only=keys if SECTIONS.name in steps else [])
    results = run_batch(opened, catalog, dict.fromkeys(keys, steps), in_own_partition=True)
    made: list[dg.AssetMaterialization] = []
    try:
        made.extend(materializations(opened, context.log, results))
    except dg.Failure:
        # A result would count for every key of the run. This way exactly the failed keys turn red.
        yield from made
        raise
    for each in made:
        context.add_asset_metadata(each.metadata, asset_key=each.asset_key, partition_key=each.partition)
    yield from (dg.MaterializeResult(asset_key=step) for step in steps)


def chain_assets(*, batch_size: int) -> dg.AssetsDefinition:
    deps: dict[str, list[Any]] = {
        "sections": [dg.AssetDep(WIKI_PAGES.name, partition_mapping=dg.AllPartitionMapping())],
        **{table.name: [each.name for each in step.needs] for table, step in STEPS.items()},
        "semantic_relations": ["validated_bundles"],
    }
    specs = [
        dg.AssetSpec(
            name,
            deps=deps[name],
            description=DESCRIPTIONS[name],
            code_version=VERSIONS.get(name, versions.relations_version)(),
            group_name=GROUP,
            partitions_def=DOCUMENT_PARTITIONS,
            kinds={"parquet"},
            skippable=True,
        ).with_io_manager_key(IO_MANAGER)
        for name in STEP_NAMES
    ]
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*backfill_policy", dg.BetaWarning)
        policy = dg.BackfillPolicy.multi_run(batch_size)
        return dg.multi_asset(specs=specs, can_subset=True, backfill_policy=policy)(document_steps)
