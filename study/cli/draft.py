"""`study draft`: near edits for people to label."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from study.cli.inputs import read_labelled
from study.cli.options import (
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
from study.cli.outputs import Force, check_same, next_command
from study.cli.to_label import Form, check_destination, write_to_label
from study.console import err, out
from study.errors import StudyError
from study.progress import progress_bar

if TYPE_CHECKING:
    import pandas as pd


def command(
    file: TableFile,
    n: Annotated[int, typer.Option("-n", min=1, metavar="N", help="How many drafts.")],
    destination: Annotated[Path, typer.Option("--out", metavar="FILE", help="The file to write.")],
    kind: Annotated[
        Literal["adversarial", "affable"], typer.Option(help="Aim at another label, or at the same one.")
    ] = "adversarial",
    model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="A masked language model, or the server's. [default: FacebookAI/roberta-base]"
        ),
    ] = None,
    endpoint: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Send texts to this OpenAI-compatible server. Key: OPENAI_API_KEY."),
    ] = None,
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
    force: Force = False,
) -> None:
    """Have a model propose near edits of a file's rows, for people to label.

    The columns are source (the first row of data is 1), text, and an empty label.

    Example: study draft reviews.csv -n 500 --out drafts.xlsx
    """
    from study.labelling.drafts import draft
    from study.labelling.drafts.endpoint import host_of
    from study.samples import in_order

    check_destination(destination, [file], form)
    if not force:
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
    with progress_bar() as progress:
        found = draft(
            table,
            n,
            kind=kind,
            model=model,
            endpoint=endpoint,
            replies=replies,
            epsilon=epsilon,
            words=words,
            seed=seed,
            progress=progress,
        )
    reasons = "; ".join(f"{rows:,} {reason}" for reason, rows in found.attrs["passed_over"].items())
    err.print(f"Passed over {sum(found.attrs['passed_over'].values()):,} rows{f': {reasons}' * bool(reasons)}.")
    if found.empty:
        raise StudyError("No row gave a draft. Try another --model, or for short texts a larger --epsilon.")
    destination, back, how = write_to_label(found, destination, form, in_order(table.labels), force)
    if form == "table":
        how += " They may mend a text, and leave a bad one blank."
    short = f", of the {n:,} asked for," * (len(found) < n)
    out.print(f"{len(found):,} model-written drafts{short} are in {destination}. They have no labels yet.")
    err.print(f"{how} Then run:")
    options = {"text": text, "label": label, "encoding": encoding, "no_header": no_header, "no_label": no_label}
    err.print(next_command("init", file, "--variants", back, **options, words=words))
    if epsilon != 0.25:
        err.print(f"In the search space that it writes, set near.epsilon to {epsilon} too.")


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
