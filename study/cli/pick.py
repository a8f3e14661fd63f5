"""`study pick`: the unlabelled rows that are most worth labelling."""

from itertools import takewhile
from pathlib import Path
from typing import Annotated

import typer

from study.cli.devices import Device, using
from study.cli.options import DEFAULT_HOME, AsJson, Encoding, Home, NoHeader, NoLabel, Seed, TableFile, TextColumns
from study.cli.outputs import Force, check_same, next_command, print_outcome, stored_at
from study.cli.to_label import Form, check_destination, write_to_label
from study.console import err
from study.progress import progress_bar


def command(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="A folder that `study train` wrote.")],
    file: TableFile,
    n: Annotated[int, typer.Option("-n", min=1, metavar="N", help="How many rows.")],
    destination: Annotated[Path, typer.Option("--out", metavar="FILE", help="The file to write.")],
    exclude: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Pick none of its texts, as of a test set or an earlier pick. Repeatable."),
    ] = None,
    form: Form = "table",
    text: TextColumns = None,
    label: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Rows that have a label in it are not picked.")
    ] = None,
    no_label: NoLabel = None,
    encoding: Encoding = None,
    no_header: NoHeader = False,
    seed: Seed = 0,
    force: Force = False,
    device: Device = "auto",
    home: Home = DEFAULT_HOME,
    as_json: AsJson = False,
) -> None:
    """Pick the unlabelled rows of a file that are most worth labelling.

    They are those that the model is least sure of, unlike each other and new to it. They come with all their columns
    and an empty label, the most useful first.

    Example: study pick model unlabelled.csv -n 300 --out picked.xlsx
    """
    from study.formats.drafts import has_labels
    from study.labelling.picking import pick
    from study.labelling.picking.columns import as_tasks

    check_destination(destination, [file, *(exclude or ()), *model.glob("*")], form)
    if not force:
        check_same(destination, lambda earlier: len(earlier) <= n and not has_labels(earlier))
    with using(device), progress_bar() as progress:
        picked = pick(
            model,
            file,
            n,
            text=text or None,
            label=label,
            no_label=no_label or (),
            exclude=exclude or (),
            encoding=encoding,
            no_header=no_header,
            seed=seed,
            home=home,
            progress=progress,
        )
    about = picked.attrs
    for notice in about["notices"]:
        err.print(notice)
    if reasons := "; ".join(f"{rows:,} that {reason}" for reason, rows in about["passed_over"].items()):
        err.print(f"Rows passed over: {reasons}.")
    rows, texts = as_tasks(picked) if form == "label-studio" else (picked, about["texts"])
    written, back, how = write_to_label(rows, destination, form, about["choices"], force, texts, about["several"])
    if len(picked) < n:
        err.print(f"The file has only {len(picked):,} different rows that are new, and not {n:,}.")
    line = f"Picked {len(picked):,} of the {about['rows']:,} rows. They are in {written}, the most useful first."
    print_outcome(
        as_json, line, out=written, rows=len(picked), rows_read=about["rows"], passed_over=dict(about["passed_over"])
    )
    err.print(f"{how} Rows that stay blank are left out.")
    _print_next(model, back, home)


def _print_next(model: Path, labelled: Path, home: Path) -> None:
    """Print the command that made the model, with one more file, if the files that it names are here."""
    from study.labelling.known_rows import KnownRows
    from study.learners.saved import Manifest

    known = KnownRows.read(Manifest.read(model), model)
    words = known.command if known else ()
    files = [*map(Path, takewhile(lambda word: not word.startswith("--"), words))]
    if files and all(map(Path.is_file, files)):
        err.print("Next, train on them beside your other rows:")
        err.print(next_command("train", *dict.fromkeys([*files, labelled]), *words[len(files) :], "--out", model))
    else:
        err.print("Next, train on them beside FILE, which the model was trained on:")
        err.print(next_command("train", "FILE", labelled, "--out", model, *stored_at(home, None)))
