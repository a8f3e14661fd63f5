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
from study.axes.near_pairs.proposals import propose_near_pairs
from study.axes.proposal import Proposal
from study.axes.proposing import baseline_size, declared_axes, propose
from study.axes.words import SIZE
from study.curation.set_size import small_test_sets
from study.errors import InputError
from study.formats.destinations import check_file, writing_files
from study.formats.labelled import Labelled, labelled
from study.formats.labels import DOUBTFUL, label_key
from study.formats.table import cell_text, find_column, read_table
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
    file: Place,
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
        file: The table.
        out: Where to write. By default the file's name with `.yaml`, here. No file is replaced.
        labels_from: Columns with a second label, such as a language model's. Each becomes an axis of its name.
        rows_where: Slices of the rows, as `"source=gpt-4"` or `{"source": "gpt-4"}`. Each becomes an axis named after
            its value. With no axis at all, the study is of near pairs.
        positive: The class to set against the rest. By default every class, if there are more than two.
        text, label, test, validation, original, variants, encoding, no_header, no_label: As in a task.
        label_separator, pair_id, group, no_group: Likewise.
        words: What a word is, as for `Nearness`.

    Example:
        >>> study.run(study.init("reviews.csv", labels_from="llm_label").path)
    """
    file = Path(file)
    out = Path(out or f"{file.name.lstrip('.').partition('.')[0]}.yaml")
    if out.resolve().exists():
        raise InputError(f"{out} is already there. Remove it, or choose another name with --out.")
    check_file(out)
    space, notices = starter(
        file,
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
    file: Path,
    folder: Path,
    *,
    positive: str | None,
    labels_from: Sequence[str] = (),
    rows_where: Sequence[tuple[str, str]] = (),
    words: Words = "tokens",
    **options: Any,
) -> tuple[str, list[str]]:
    """Make the YAML of a space that is to lie in `folder`, and notices for the user. `options` are the task's."""
    frame = read_table(file, encoding=options["encoding"], header=not options.get("no_header"))
    table = labelled(
        frame, options["text"], options["label"], options.get("no_label", ()), options.get("label_separator")
    )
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
    data = Table(train=file, **task).load_for(Folders(folder), Nearness(words=words), axes, edited or not axes)
    proposal, objective = _proposal(data, axes, file, edited), default_objective(positive is not None)
    small = [
        f"{warning} Name a larger test set as task.test, or raise task.test_share."
        for warning in small_test_sets(data.tests, objective.name)
    ]
    used = [*labels_from, *(column for column, _ in rows_where), options.get("original"), options.get("pair_id")]
    used += [options["group"]] if options.get("group") in frame.columns else []
    hints = column_hints(frame, table, [find_column(frame, column) for column in used if column])
    text = space_text(_seen_from(folder, {"train": file, **task}), axes, proposal, tuned_form(objective).name, words)
    return text, [*data.notes, *notices, *proposal.notices, *small, *hints]


def _proposal(data: TaskData, axes: Sequence[Axis], file: Path, edited: bool) -> Proposal:
    """Study the declared axes, and near pairs where there are edits or no such axes."""
    if not axes:
        return propose_near_pairs(data.pool, file, edited)
    if edited:
        start = propose_near_pairs(data.pool, file, edited)
    else:
        start = Proposal({SIZE: baseline_size(data.composer(axes), len(data.classes()))}, {})
    listed = {name for experiment in start.experiments.values() for name in experiment}
    arms = {arm for experiment in start.experiments.values() for arm in experiment.get("arms", ())}
    axis_set = AxisSet({axis.name: axis for axis in axes}, bool(data.pool.classes), start.baseline, listed, arms)
    return propose(data.composer(axes, start.baseline), axis_set, start)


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
