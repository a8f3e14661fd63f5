"""`study train`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from study import console
from study.cli.devices import Device, using
from study.cli.options import (
    DEFAULT_HOME,
    AsJson,
    Encoding,
    Epsilon,
    Group,
    Home,
    LabelColumn,
    LabelSeparator,
    LearnerName,
    NoGroup,
    NoHeader,
    NoLabel,
    Positive,
    Seed,
    Storage,
    TableFiles,
    TextColumns,
    Words,
)
from study.cli.outputs import next_command, stored_at
from study.errors import InputError
from study.flags import file_argument, flags
from study.progress import progress_bar

if TYPE_CHECKING:
    from study.labelling.training import Trained

_WEAKEST, _WIDEST_NAME = 5, 40


def command(
    files: TableFiles,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The model's folder.")],
    learner: LearnerName = None,
    study: Annotated[str | None, typer.Option(metavar="NAME", help="Take this study's learner.")] = None,
    test: Annotated[Path | None, typer.Option(metavar="FILE", help="Score the model on it.")] = None,
    test_label: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="The test file's label column. [default: as for --label]")
    ] = None,
    positive: Positive = None,
    group: Group = None,
    no_group: NoGroup = False,
    as_json: AsJson = False,
    set_: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="A setting of the learner. Repeatable.")
    ] = None,
    seed: Seed = 0,
    text: TextColumns = None,
    label: LabelColumn = None,
    label_separator: LabelSeparator = None,
    epsilon: Epsilon = 0.25,
    words: Words = "tokens",
    encoding: Encoding = None,
    no_header: NoHeader = False,
    no_label: NoLabel = None,
    device: Device = "auto",
    home: Home = DEFAULT_HOME,
    storage: Storage = None,
) -> None:
    """Train a model on a file, and save it with the file's label names.

    Example: study train train.csv --test test.csv --out model
    """
    from study.api.models import train
    from study.formats.stacking import read_tables
    from study.formats.table import read_table

    settings = [each.partition("=") for each in set_ or ()]
    if not all(equals for _, equals, _ in settings):
        raise InputError("--set takes a setting and its value, as in --set max_epochs=3.")
    changes = {key.strip(): None if value == "null" else value for key, _, value in settings}
    reading = flags(text=text, label=label, encoding=encoding, no_header=no_header, no_label=no_label, words=words)
    reading += flags(label_separator=label_separator)
    holding_out = flags(test=test, test_label=test_label, group=group, no_group=no_group)
    training = flags(learner=learner, study=study, positive=positive, set=set_, seed=seed or None)
    near = flags(epsilon=None if epsilon == 0.25 else epsilon)
    with using(device), progress_bar() as progress:
        frames = read_tables(files, encoding=encoding, header=not no_header)
        held_out = test and read_table(test, encoding=encoding, header=not no_header)
        trained = train(
            frames,
            text or None,
            label,
            out=out,
            learner=learner,
            study=study,
            positive=positive,
            test=held_out,
            test_label=test_label,
            group=group,
            no_group=no_group,
            set=changes,
            seed=seed,
            epsilon=epsilon,
            words=words,
            no_label=no_label or (),
            label_separator=label_separator,
            home=home,
            storage=storage,
            command=[*map(file_argument, files), *reading, *holding_out, *training, *near, *stored_at(home, storage)],
            progress=progress,
        )
    for notice in trained.notices:
        console.err.print(notice)
    if as_json:
        print(json.dumps(_as_object(trained)))
    else:
        _print_summary(trained, test)
    console.err.print("Next:\n" + next_command("predict", out, "FILE", "--out", "predicted.csv"))


def _as_object(trained: "Trained") -> dict[str, Any]:
    scores = () if trained.scores is None else trained.scores.itertuples(index=False)
    return {
        "model": str(trained.folder),
        "rows": trained.rows,
        "classes": trained.classes,
        "scores": {metric: {"value": score, "min": low, "max": high} for metric, score, low, high in scores},
        "by_class": [] if trained.by_class is None else json.loads(trained.by_class.to_json(orient="records")),
    }


def _print_summary(trained: "Trained", test: Path | None) -> None:
    from study.metrics.kinds import info_of
    from study.reports.study.words import capital

    say = console.out.print
    classes = "labels" if trained.several else "classes"
    having = "that have any of" if trained.several else "of"
    rows_and_classes = f"{trained.rows:,} rows {having} {len(trained.classes):,} {classes}"
    say(f"Trained on {rows_and_classes}. The model is in {trained.folder}.")
    if trained.scores is not None:
        say(f"On {test}, in percent, with 95% intervals:")
        for metric, score, low, high in trained.scores.itertuples(index=False):
            title = "all labels right" if trained.several and metric == "accuracy" else info_of(metric).title
            say(f"  {capital(title):<18} {100 * score:5.1f}  ({100 * low:.1f} to {100 * high:.1f})")
    if trained.by_class is None or len(trained.by_class) < 3:
        return
    weakest = trained.by_class.head(min(_WEAKEST, len(trained.by_class) - 1))
    scored_on = "training rows that a fit left out" if trained.scores is None else test
    say(f"The weakest {classes}, by F1 on {scored_on}:")
    width = min(_WIDEST_NAME, weakest["class"].str.len().max())
    for name, rows, f1, other, low, high in weakest.itertuples(index=False):
        interval = f"{100 * low:.0f} to {100 * high:.0f}"
        mistake = f", most often mistaken for {other}" if isinstance(other, str) else ""
        say(f"  {name:<{width}} {100 * f1:5.1f}  ({interval}; {rows:,} {'row' if rows == 1 else 'rows'}{mistake})")
