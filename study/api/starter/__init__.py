"""A first search space for a user's file, made of what that file can give."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from study.api.starter.hints import column_hints
from study.api.starter.template import space_text
from study.axes.axis_set import AxisSet
from study.axes.base import Axis
from study.axes.near_pairs.proposals import has_near_pairs, propose_near_pairs, without_near_pairs
from study.axes.proposal import FOLDS, Proposal, folds_to_score
from study.axes.proposing import declared_axes, propose, propose_sizes
from study.curation.set_size import small_test_sets
from study.errors import InputError
from study.formats.destinations import check_file, writing_files
from study.formats.labelled import Labelled, labelled
from study.formats.labels import DOUBTFUL, label_key
from study.formats.stacking import read_tables, stack_tables
from study.formats.table import cell_text, find_column
from study.label_sets import count_names
from study.metrics.kinds import default_objective, tuned_form
from study.pairs.nearness import Nearness
from study.pairs.words import Words
from study.tasks.base import Folders, TaskData
from study.tasks.table import Table

_POSITIVE_NAMES = ("positive", "pos", "true", "yes", "1")

Place = Path | str


@dataclass(frozen=True)
class Starter:
    """The search space that `init` wrote."""

    path: Path
    notices: list[str]
    """What the user should know about the file and the study."""


def init(
    file: Place | Sequence[Place],
    out: Place | None = None,
    *,
    labels_from: Sequence[str] | str = (),
    rows_where: Mapping[str, object] | Sequence[str] | str = (),
    positive: str | None = None,
    text: Sequence[str] | str | None = None,
    label: Sequence[str] | str | None = None,
    label_separator: str | None = None,
    test: Place | None = None,
    validation: Place | None = None,
    pair_id: str | None = None,
    group: str | None = None,
    no_group: bool = False,
    original: str | None = None,
    variants: Sequence[Place] | Place = (),
    encoding: str | None = None,
    no_header: bool = False,
    no_label: Sequence[str] | str = (),
    words: Words = "tokens",
) -> Starter:
    """Write a commented search space for a labelled file, with sizes and values that its data can reach.

    Args:
        file: The table, or several, such as the first and a file of picked rows.
        out: Where to write. By default the file's name with `.yaml`, here. No file is replaced.
        labels_from: Columns with a second label, such as a language model's. Each becomes an axis of its name.
        rows_where: Slices of the rows, as `"source=gpt-4"` or `{"source": "gpt-4"}`. Each becomes an axis named after
            its value. With no axis at all, the study is of size, and of near pairs if the file has enough.
        positive: The class to set against the rest. By default every class, if there are more than two.
        text, label, test, validation, original, variants, encoding, no_header, no_label: As in a task.
        label_separator, pair_id, group, no_group: Likewise.
        words: What a word is, as for `Nearness`.

    Example:
        >>> study.run(study.init("reviews.csv", labels_from="llm_label").path)
    """
    if not (tables := list(map(Path, _several(file)))):
        raise InputError("Give a labelled file.")
    out = Path(out or f"{tables[0].name.lstrip('.').partition('.')[0]}.yaml")
    if out.resolve().exists():
        raise InputError(f"{out} is already there. Remove it, or choose another name with --out.")
    check_file(out)
    space, notices = starter(
        tables,
        out.parent,
        labels_from=_several(labels_from),
        rows_where=_slices(rows_where),
        positive=positive,
        text=text or None,
        label=label,
        label_separator=label_separator,
        pair_id=pair_id,
        group=group,
        no_group=no_group,
        test=test and Path(test),
        validation=validation and Path(validation),
        original=original,
        variants=list(map(Path, _several(variants))),
        encoding=encoding,
        no_header=no_header,
        no_label=_several(no_label),
        words=words,
    )
    with writing_files() as files:
        files.write_text(out, space)
    return Starter(out, notices)


def starter(
    file: Path | Sequence[Path],
    folder: Path,
    *,
    positive: str | None,
    labels_from: Sequence[str] = (),
    rows_where: Sequence[tuple[str, str]] = (),
    words: Words = "tokens",
    **options: Any,
) -> tuple[str, list[str]]:
    """Make the YAML of a space that is to lie in `folder`, and notices for the user. `options` are the task's."""
    files = _several(file)
    columns = options["text"], options["label"], options.get("no_label", ()), options.get("label_separator")
    frames = read_tables(files, encoding=options["encoding"], header=not options.get("no_header"))
    table, train = labelled(frame := stack_tables(frames, *columns), *columns), files if len(files) > 1 else files[0]
    if len(table.text_columns) > 2:
        raise InputError("A study takes one text column, or two for text pairs.")
    labels_from = [str(find_column(frame, column)) for column in labels_from]
    rows_where = [(str(find_column(frame, column)), value) for column, value in rows_where]
    if own := [column for column in table.label_columns if column in labels_from]:
        raise InputError(
            f"{own[0]!r} is the column of your own labels. Give --labels-from a second column, or name "
            "your own with --label."
        )
    axes, (positive, notices) = declared_axes(labels_from, rows_where), _positive(table, positive)
    task = {**options, "text": list(table.text_columns), "label": table.label_option, "positive": positive}
    if table.form and table.form.separator:
        task["label_separator"] = table.form.separator
    task = {name: value for name, value in task.items() if value is not None}
    edited = bool(options.get("variants") or options.get("original"))

    def load(settings: Mapping[str, Any]) -> TaskData:
        """Load with a validation set, so that every profile can reach what is proposed."""
        given = Table(train=train, **task, **settings)
        return given.load_for(Folders(folder), Nearness(words=words), axes, edited or not axes)

    data = load(holding_out := _holding_out(task, len(table.rows)))
    if "test_folds" in holding_out:  # Edits, slices and picked rows are not among those that the folds divide.
        divided = len(next(iter(data.tests.values()))) * FOLDS // holding_out["test_folds"]
        if (more := _holding_out(task, divided)).get("test_folds", FOLDS) > holding_out["test_folds"]:
            data = load(holding_out := more)
    proposal, objective = _proposal(data, axes, files[0], edited), default_objective(positive is not None)
    small = [
        f"{warning} Label more rows, or name a larger test set as task.test."
        for warning in small_test_sets(data.tests, objective.name)
    ]
    used = [*labels_from, *(column for column, _ in rows_where), options.get("original"), options.get("pair_id")]
    used += [options["group"]] if options.get("group") in frame.columns else []
    hints = column_hints(frame, table, [find_column(frame, column) for column in used if column])
    seeds = proposal.seeds(len(data.each_fold()), len(data.classes()), len(table.text_columns))
    written = _seen_from(folder, {"train": train, **task, **holding_out})
    text = space_text(written, axes, proposal, tuned_form(objective).name, words, seeds)
    return text, [*data.notes, *notices, *proposal.notices, *small, *hints]


def _holding_out(task: Mapping[str, Any], rows: int) -> dict[str, Any]:
    """Choose how test and validation rows are cut from the file, where they have no file of their own."""
    settings: dict[str, Any] = {}
    if not task.get("test"):
        settings["folds"] = FOLDS
        if (scored := folds_to_score(rows)) < FOLDS:
            settings["test_folds"] = scored
    return settings if task.get("validation") else settings | {"validation_share": "auto"}


def _proposal(data: TaskData, axes: Sequence[Axis], file: Path, edited: bool) -> Proposal:
    """Study the size, the declared axes, and near pairs where there are edits, or many pairs and no such axes."""
    folds = data.each_fold()
    if edited or (not axes and has_near_pairs(data.pool)):
        start = propose_near_pairs([fold.pool for fold in folds], file, edited)
    else:
        start = propose_sizes([data.composer(fold=fold) for fold in folds], len(data.classes()))
        start = start if axes else without_near_pairs(start)
    if not axes:
        return start
    listed = {name for experiment in start.experiments.values() for name in experiment}
    axis_set = AxisSet({axis.name: axis for axis in axes}, bool(data.pool.classes), start.baseline, listed)
    return propose([data.composer(axes, start.baseline, fold) for fold in folds], axis_set, start)


def _positive(table: Labelled, given: str | None) -> tuple[str | None, list[str]]:
    """Choose the positive class of two, and say so. It is never a label that may mean none, if there is another."""
    if given is not None:
        return table.resolve(given), []
    counts = count_names(table.labels)
    if table.several:
        return None, [f"The study is of all {len(counts):,} labels. For one of them alone, give --positive."]
    if len(counts) > 2:
        return None, [f"The study is of all {len(counts):,} classes. For one against the rest, give --positive."]
    sure = [label for label in sorted(counts) if label_key(label) not in DOUBTFUL] or sorted(counts)
    named = [label for label in sure if label.casefold() in _POSITIVE_NAMES or f"not {label}" in counts]
    chosen = named[0] if named else min(sure, key=counts.__getitem__)
    return chosen, [f"The positive class is {chosen!r}. Choose another with --positive."]


def _seen_from(folder: Path, task: Mapping[str, Any]) -> dict[str, Any]:
    """Make the task's paths start from the folder, and leave out the settings that are empty."""

    def relative(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(relative, value))
        return os.path.relpath(value.resolve(), folder.resolve()) if isinstance(value, Path) else value

    return {name: relative(value) for name, value in task.items() if value or (name, value) == ("label_separator", "")}


def _several(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | Path) else list(given)


def _slices(given: Mapping[str, object] | Sequence[str] | str) -> list[tuple[str, str]]:
    if isinstance(given, Mapping):
        given = [f"{column}={cell_text(value)}" for column, value in given.items()]
    slices = []
    for each in _several(given):
        column, _, value = map(str.strip, each.partition("="))
        if not (column and value):
            raise InputError(f"--rows-where {each}: give a column and a value, as in --rows-where source=gpt-4.")
        slices.append((column, value))
    return slices
