"""`study draft`: near edits for people to label, or whole new rows."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from study.cli.devices import Device, using
from study.cli.inputs import read_labelled
from study.cli.options import (
    AsJson,
    Encoding,
    Epsilon,
    LabelColumn,
    LabelSeparator,
    NoHeader,
    NoLabel,
    Seed,
    TableFile,
    TextColumns,
    Words,
)
from study.cli.outputs import Force, check_same, next_command, print_outcome
from study.cli.to_label import Form, check_destination, write_costly_rows, write_to_label
from study.console import err
from study.errors import InputError, StudyError
from study.progress import progress_bar

if TYPE_CHECKING:
    import pandas as pd

    from study.formats.labelled import Labelled


def command(
    file: TableFile,
    n: Annotated[int, typer.Option("-n", min=1, metavar="N", help="How many drafts.")],
    destination: Annotated[Path, typer.Option("--out", metavar="FILE", help="The file to write.")],
    kind: Annotated[
        Literal["adversarial", "affable", "new"],
        typer.Option(help="Edits that aim at another label, edits that keep it, or whole new rows."),
    ] = "adversarial",
    classes: Annotated[
        list[str] | None,
        typer.Option("--class", metavar="LABEL", help="Write new rows of this class. Repeat it. [default: all]"),
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="An instruction model, or the server's. [default: HuggingFaceTB/SmolLM2-1.7B-Instruct]"
        ),
    ] = None,
    endpoint: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Send texts to this OpenAI-compatible server. Key: OPENAI_API_KEY."),
    ] = None,
    concurrency: Annotated[int, typer.Option(min=1, metavar="N", help="Requests to the server at once.")] = 4,
    form: Form = "table",
    text: TextColumns = None,
    label: LabelColumn = None,
    label_separator: LabelSeparator = None,
    epsilon: Epsilon = 0.25,
    seed: Seed = 0,
    encoding: Encoding = None,
    no_header: NoHeader = False,
    no_label: NoLabel = None,
    words: Words = "tokens",
    device: Device = "auto",
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Have a model write near edits of a file's rows for people to label, or new rows.

    Edits have the columns source (the first row of data is 1), text, and an empty label. New rows have the file's
    text and label columns, and are marked as generated.

    Example: study draft reviews.csv -n 500 --out drafts.xlsx
    """
    from study.formats.drafts import is_generated
    from study.labelling.drafts import draft
    from study.labelling.drafts.endpoint import host_of

    if kind == "new" and form != "table":
        raise InputError("New rows come with the model's label, so they are written as a table. Leave out --format.")
    check_destination(destination, [file], form)
    if kind == "new" and not force:
        check_same(destination, lambda earlier: all(is_generated(earlier)) and len(earlier) <= n)
    elif not force:
        _check_earlier_drafts(destination, form, n)
    table = read_labelled(
        file,
        text=text,
        label=label,
        encoding=encoding,
        no_header=no_header,
        no_label=no_label,
        label_separator=label_separator,
    )
    replies = destination.with_name(f"{destination.name}.replies")
    if endpoint is not None:
        err.print(
            f"Texts and labels of {file} will be sent to {host_of(endpoint)}: "
            "they leave this machine, unless the server runs on it."
        )
    with using(device), progress_bar() as progress:
        found = draft(
            table,
            n,
            kind=kind,
            classes=classes or (),
            model=model,
            endpoint=endpoint,
            concurrency=concurrency,
            replies=replies,
            epsilon=epsilon,
            words=words,
            seed=seed,
            progress=progress,
        )
    if passed_over := found.attrs["passed_over"]:
        reasons = "; ".join(f"{rows:,} {reason}" for reason, rows in passed_over.items())
        err.print(f"Passed over {sum(passed_over.values()):,} {'tries' if kind == 'new' else 'rows'}: {reasons}.")
    if found.empty:
        remedy = "" if kind == "new" else ", or for short texts a larger --epsilon"
        raise StudyError(f"No row gave a draft. Try another --model{remedy}.")
    short = f", of the {n:,} asked for," if len(found) < n else ""
    if kind == "new":
        arguments = _write_new_rows(found, table, destination, force, short, as_json)
    else:
        arguments = _write_edits(found, table, destination, form, force, short, as_json)
    options = {"text": text, "label": label, "encoding": encoding, "no_header": no_header, "no_label": no_label}
    err.print(next_command("init", file, *arguments, **options, label_separator=label_separator, words=words))
    if epsilon != 0.25 and kind != "new":
        err.print(f"In the search space that it writes, set near.epsilon to {epsilon} too.")


def _write_edits(
    found: "pd.DataFrame", table: "Labelled", destination: Path, form: str, force: bool, short: str, as_json: bool
) -> list[object]:
    """Write the edits, say how to label them, and give the arguments with which `init` takes them."""
    from study.samples import in_order

    destination, back, how = write_to_label(found, destination, form, in_order(table.labels), force)
    if form == "table":
        how += " They may mend a text, and leave a bad one blank."
    line = f"{len(found):,} model-written drafts{short} are in {destination}. They have no labels yet."
    print_outcome(as_json, line, out=destination, rows=len(found), passed_over=dict(found.attrs["passed_over"]))
    err.print(f"{how} Then run:")
    return ["--variants", back]


def _write_new_rows(
    found: "pd.DataFrame", table: "Labelled", destination: Path, force: bool, short: str, as_json: bool
) -> list[object]:
    """Write the new rows, and give the arguments with which `init` takes them."""
    from study.formats.drafts import GENERATED, origin_column

    destination = write_costly_rows(found, destination, force, for_review=False)
    line = f"{len(found):,} new rows{short} are in {destination}. They are model-written and model-labelled."
    print_outcome(as_json, line, out=destination, rows=len(found), passed_over=dict(found.attrs["passed_over"]))
    err.print("Nobody has checked them, so keep them out of test sets. To measure whether they help, run:")
    return [destination, "--rows-where", f"{origin_column(table)}={GENERATED}"]


def _check_earlier_drafts(destination: Path, form: str, n: int) -> None:
    """Refuse at once a file that has labels, or that another program has saved. Other edits show only afterwards."""
    from study.formats.destinations import has_content, holds_other_work, same_content
    from study.formats.drafts import config_path, drafts_table, is_untouched
    from study.formats.table_writer import write_table

    def is_as_written(earlier: "pd.DataFrame") -> bool:
        if "source" not in earlier or not all(map(str.isdecimal, earlier["source"])):
            return False
        rows = [(int(source) - 1, tuple(texts)) for source, *texts, _ in earlier.to_numpy()]
        drafts = drafts_table(rows, len(earlier.columns) - 2)
        with TemporaryDirectory() as scratch:
            write_table(drafts, copy := Path(scratch, destination.name), for_review=True)
            return same_content(destination, copy)

    check_same(destination, lambda earlier: is_untouched(earlier) and len(earlier) <= n)
    if form == "table":
        check_same(destination, is_as_written)
    elif has_content(config := config_path(destination)) and not config.read_bytes().startswith(b"<View>"):
        raise holds_other_work(config)
