"""Pre-flight checks of the scorer, and of the rules and pipelines of each language in use, with their gates."""

from collections.abc import Iterator
from contextlib import suppress

from knowbase_assets.doctor.diagnosis import Diagnosis, Finding, examine
from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.gate.reference import bundles_of_marked, reference_examples
from knowbase_assets.documents.gate.relation_gate import RelationGate, gate_names, relation_gate
from knowbase_assets.documents.languages.lexicon import lexicon_of
from knowbase_assets.documents.languages.pipelines import Pipelines
from knowbase_assets.documents.scoring.cache import try_scorer
from knowbase_assets.documents.scoring.weights import named_weights
from knowbase_assets.documents.store.tables import SECTIONS
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.gate_names import TABLES

VERB_SAMPLE = 30


def check_grammar(project: Project) -> Iterator[Finding]:
    scorer = examine("Scoring model", lambda: ("ok", try_scorer(named_weights(project))))
    yield scorer
    for language in _languages(project):
        pipeline = examine(f"spaCy pipeline ({language})", _pipeline, project, language, scorer)
        yield pipeline
        name = f"No list of verbs ({language})"
        if pipeline.state == "failed":
            yield Finding(name, "skipped", "needs the pipeline")
        elif scorer.state == "failed":
            yield Finding(name, "skipped", "needs the scoring model")
        else:
            yield examine(name, _verbs_need_no_list, project, language)
    with suppress(KnowbaseError):  # the store's own check reports it
        if TABLES in gate_names(project.store):
            yield examine("Tables", lambda: _judged(relation_gate(Extractor(project), TABLES)))


def _judged(gate: RelationGate, before: str = "") -> Diagnosis:
    return ("ok", f"{before}{gate}") if gate.is_open else ("warning", f"{before}{gate} {gate.advice}")


def _languages(project: Project) -> list[str]:
    """Those that the settings name or the stored documents have; English in a new project."""
    languages = {project.settings.documents.language, *project.settings.pipelines}
    with suppress(KnowbaseError):  # the store's own check reports it
        languages |= {
            each for notes in SECTIONS.all_notes(project.store).values() for each in notes.languages
        }
    return sorted(filter(None, languages)) or ["en"]


def _pipeline(project: Project, language: str, scorer: Finding) -> Diagnosis:
    advice = f"name another for {language} under [pipelines], or remove that line for the default"
    try:
        nlp = Pipelines.of(project).load(language)
    except (KnowbaseError, OSError, ValueError) as error:
        return "failed", f"{' '.join(str(error).split())}; {advice}"
    identity = Pipelines.of(project).identity(language)
    if nlp.lang != language or not nlp.has_pipe("parser"):
        return "failed", f"{identity} does not parse {language}; {advice}"
    if scorer.state == "failed":
        return "warning", f"{identity}. Its gate cannot be judged without the scoring model."
    try:
        gate = relation_gate(Extractor(project, nlp=nlp), language)
    except KnowbaseError as error:
        return "warning", f"{identity}. Its gate cannot be judged: {error}"
    return _judged(gate, f"{identity}. ")


def _verbs_need_no_list(project: Project, language: str) -> Diagnosis:
    """Rules that went by a list would promote only the verbs on it."""
    sentences = [example.marked for example in reference_examples(language) if example.relations]
    parser = Pipelines.of(project).load(language)
    found = bundles_of_marked(sentences[:VERB_SAMPLE], language, parser, named_weights(project))
    types = {
        bundle.relation_type_candidate for bundles in found for bundle in bundles if bundle.is_promotable
    }
    lexicon = lexicon_of(language)
    listed = lexicon.copulas | lexicon.auxiliaries | lexicon.passive_auxiliaries | lexicon.modal_verbs
    unlisted = {name for name in types if listed.isdisjoint(name.lower().split("_"))}
    if not unlisted:
        return "failed", "grammar alone finds no relation; use a pipeline that tags, lemmatizes and parses"
    return "ok", f"{len(unlisted)} verbs were found by grammar alone; only auxiliaries and modals are listed"
