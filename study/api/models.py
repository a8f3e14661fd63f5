"""Training one model."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from study.curation.groups import check_one_answer, read_groups
from study.curation.likely_groups import ask_about_groups
from study.errors import InputError
from study.files import CACHE, home_folder
from study.formats.chosen_columns import column_names
from study.formats.labelled import LabelColumns, NoLabel, labelled, no_labels
from study.formats.labels import label_key
from study.formats.picked import is_picked, without_picked
from study.formats.several import NO_LABELS
from study.formats.stacking import Tables, as_list, stack_tables
from study.formats.training_only import only_trains
from study.labelling.training import Trained, Training
from study.learners.base import Learner
from study.learners.kinds import LEARNERS
from study.learners.presets import DEFAULT_LEARNER, preset
from study.learners.saved import check_model_folder
from study.metrics.base import Metric
from study.metrics.kinds import METRICS
from study.pairs.nearness import Nearness
from study.pairs.survey import OnProgress, silent
from study.pairs.words import Words

if TYPE_CHECKING:
    from study.analysis.findings import Findings
    from study.ledger.ledger import Ledger


def train(
    frame: Tables,
    text: Sequence[str] | str | None = None,
    label: LabelColumns = None,
    *,
    out: Path | str,
    learner: str | Learner | None = None,
    study: str | None = None,
    positive: str | None = None,
    test: pd.DataFrame | None = None,
    test_label: LabelColumns = None,
    group: str | None = None,
    no_group: bool = False,
    set: Mapping[str, object] | None = None,
    seed: int = 0,
    epsilon: float = 0.25,
    words: Words = "tokens",
    no_label: NoLabel = (),
    label_separator: str | None = None,
    home: Path | str | None = None,
    storage: str | None = None,
    command: Sequence[str] = (),
    progress: OnProgress = silent,
) -> Trained:
    """Train a model on a table, tune its decision rule, and save it with the table's own label names.

    Args:
        frame, text, label: The table and its columns, as for `audit`. A list of tables is read as one, such as
            a first table and the rows that `pick` chose.
        out: A new folder, or one that holds an earlier model.
        learner: `embedding`, which is the default; `maxent`; an encoder to fine-tune, by its name or folder; or an
            `Embedding`, `Maxent` or `Transformer`.
        study: In its place, a stored study whose learner and objective to take, and its columns if the table has them.
        positive: Train for this class against all the others, and for its F1. By default every class counts alike.
        test: A table to score the model on. It chooses nothing, and its rows that are near a training row are left out.
        test_label: Its label column, if that is not `label`. So you can train on cheap labels and test on trusted ones.
        group: A column of either table. Its rows stay together in the rule's folds and in the test set's resamples.
        no_group: Go on without one, though a column looks like a group.
        set: Settings of the learner to override, such as `{"max_epochs": 3}`.
        seed: Draws the head, the batches and the dropout.
        epsilon, words, no_label, label_separator: As for `audit`.
        home, storage: Where the study is, as for `run`. Embeddings are cached in the home.
        command: The arguments of `study train` that do the same, which `study pick` prints for the next training.
        progress: Is called with the name of a step and the share of it that is done.

    Example:
        >>> study.train(frame, out="model", test=test).scores
    """
    if study and learner:
        raise InputError("Give a learner or a study to take one from, and not both.")
    if test_label and test is None:
        raise InputError("--test-label names a column of the test set. Give that set with --test.")
    check_one_answer(group, no_group)
    check_model_folder(out := Path(out).expanduser())
    frames = as_list(frame)
    frame = frames[0]
    block: Any = learner or DEFAULT_LEARNER
    space: dict[str, Any] = {"task": {}}
    objective, mix = None, dict[str, float]()
    if study:
        block, space, objective, mix = _of_study(study, home, storage)
        if {*space["task"].get("text", ()), *column_names(space["task"].get("label"))} <= {*frame.columns}:
            text, label = text or space["task"].get("text") or None, label or space["task"].get("label")
            label_separator = space["task"].get("label_separator") if label_separator is None else label_separator
            present = {
                "",
                NO_LABELS,
                *(str(cell) for name in column_names(label) if name in frame for cell in frame[name]),
            }
            no_label = no_labels(no_label) or [each for each in space["task"].get("no_label", ()) if each in present]
        if not (group or no_group):
            named = space["task"].get("group") or space["task"].get("pair_id")
            group, no_group = named if named in frame.columns else None, space["task"].get("no_group", False)
    frame = stack_tables(frames, text, label, no_label, label_separator)
    table = labelled(frame, text, label, no_label, label_separator)
    try:
        held_out = None if test is None else labelled(test, text, test_label or label, no_label, label_separator, table)
    except InputError as error:
        hint = " If its labels are in another column, name that with --test-label." if label and not test_label else ""
        raise InputError(f"In the test set: {error}{hint}") from error
    if test is not None and held_out:
        held_out = without_picked(test, held_out)
    if len(classes := {*table.labels}) == 2 and space["task"].get("positive") in classes:
        positive = positive or space["task"]["positive"]
    if objective and bool(positive) != bool(space["task"].get("positive")):
        objective = None
    if label_key(positive or "") != label_key(space["task"].get("positive") or ""):
        mix = {}
    chosen = _saveable(preset(block, words, len(table.labels)) if isinstance(block, str) else block, set or {})
    cache, nearness = home_folder(home) / CACHE, Nearness(epsilon=epsilon, words=words)
    tested = [] if test is None or held_out is None else [(test, held_out)]
    groups = read_groups(group, [(frame, table), *tested])
    unfair = only_trains(frame)[table.rows]
    # With no other rows, generated ones may choose the epoch and the rule.
    picked = {*compress(table.texts, is_picked(frame)[table.rows] if unfair.all() else unfair)}
    training = Training(chosen, positive, objective, nearness, seed, cache, progress, groups, picked, command, mix)
    if not (group or no_group):
        for each in [(frame, table), *tested] if training.holds_out(table) else tested:
            ask_about_groups(*each)
    trained = training.run(table, held_out, out)
    if test is not None and held_out and not test_label and len(held_out.label_columns) == 1:
        trained.notices.extend(_other_labels(test, held_out.label_column))
    return trained


def _other_labels(test: pd.DataFrame, scored: str) -> Iterator[str]:
    """A model of cheap labels looks better than it is when it is scored on cheap labels too."""
    if str(scored).casefold() != "label" and (own := [name for name in test if str(name).casefold() == "label"]):
        yield f"The scores are against the test set's column {scored!r}. For {own[0]!r}, add --test-label {own[0]}."


def _saveable(given: Learner | Mapping[str, Any], changes: Mapping[str, object]) -> Learner:
    """The learner with these settings changed. Raises `InputError` unless `predict` could load what it saves."""
    block = dict(given)
    kind = LEARNERS.get(block.get("kind", ""))
    if kind is None or not kind.can_save or (isinstance(given, Learner) and type(given) is not kind):
        raise InputError(
            f"The learner {block.get('kind') or 'of that study'} cannot be saved. Train embedding, maxent or a "
            "transformer."
        )
    learner = kind(**block | {name.removeprefix("learner."): value for name, value in changes.items()})
    learner.fingerprint()  # Checks its pretrained model before the long work.
    return learner


def _of_study(
    study: str, home: Path | str | None, storage: str | None
) -> tuple[dict[str, Any], dict[str, Any], Metric | None, dict[str, float]]:
    """Give a study's learner, with any settings that it recommends, and its space, objective and class mix."""
    from study.api.studies import home_and_storage, load
    from study.ledger.ledger import Ledger
    from study.space.whole_file import change_of

    ledger = Ledger.find(home_and_storage(home, storage)[1], study)
    space, chosen = ledger.description["record"]["space"], dict[str, Any]()
    block = space.get("learner", {})
    has_choice = space.get("mode") == "search" or any(
        point.cell.get("model") != block["model"] for point in ledger.points if "model" in block
    )
    may_draw = space.get("whole_file") and len(ledger.description.get("words", {}).get("axes", ())) > 1
    mix = ledger.description.get("class_mix", {}) if may_draw else {}
    cell = _chosen_cell(ledger, load(ledger.name, home, storage).findings) if has_choice or mix else None
    if cell is None or change_of(cell) is not None:  # The whole file was measured as any file is trained.
        mix = {}
    if cell:
        chosen = {name.removeprefix("learner."): value for name, value in cell.items() if name.startswith("learner.")}
        block = block | {name: cell[name] for name in block.keys() & {"model"}}
    learner = block | space.get("models", {}).get(block.get("model"), {}) | chosen
    return learner, space, _objective(ledger.description), mix


def _chosen_cell(ledger: "Ledger", findings: "Findings") -> Mapping[str, Any] | None:
    """Find the cell that a study recommends. For a user's table, another learner must beat theirs on the whole file."""
    from study.analysis.recommendation import recommend
    from study.analysis.whole_file import choose

    best = recommend(findings)
    if findings.results.whole_file is None:
        return best.cell(ledger.points) if best else None
    trials = choose(findings, best).trials
    return ledger.cell_of(min(trials.values())) if trials else None


def _objective(description: Mapping[str, Any]) -> Metric | None:
    """Find a stored study's objective. A user's own is loaded only if the decision rule was tuned for it."""
    from study.space.metric_names import users_metric

    record = description["record"]
    given = record["space"].get("objective", "")
    if not any(own["tuned"] and own["name"] == description["objective"] for own in description.get("own_metrics", ())):
        return METRICS.get(given)
    try:
        return users_metric(given, Path(record.get("launch", {}).get("folder") or "")).metric
    except InputError as error:
        raise InputError(
            "The study tunes its decision rule for your own metric, which training must load as module:Class. To tune "
            f"for the usual score, give --learner in place of --study. {error}"
        ) from error
