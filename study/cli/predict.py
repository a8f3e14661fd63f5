"""`study predict`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from study import console
from study.cli.devices import Device, using
from study.cli.options import (
    AsJson,
    Encoding,
    NoHeader,
    TableFile,
    TextColumns,
)
from study.cli.outputs import check_file, print_outcome
from study.progress import progress_bar

_UNUSED = "Accepted as by the other commands. The model has its own, so it changes nothing."
_WITH_LISTS = (".json", ".jsonl", ".ndjson", ".parquet")


def command(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="A model that `study train` or keep_models wrote.")],
    file: TableFile,
    out: Annotated[Path, typer.Option(metavar="FILE", help="FILE's columns, then predicted and probability.")],
    text: TextColumns = None,
    encoding: Encoding = None,
    no_header: NoHeader = False,
    device: Device = "auto",
    label: Annotated[list[str] | None, typer.Option(metavar="COLUMN", help=_UNUSED)] = None,
    label_separator: Annotated[str | None, typer.Option(metavar="S", help=_UNUSED)] = None,
    no_label: Annotated[list[str] | None, typer.Option(metavar="VALUE", help=_UNUSED)] = None,
    words: Annotated[Literal["tokens", "whitespace", "characters"], typer.Option(help=_UNUSED)] = "tokens",
    as_json: AsJson = False,
) -> None:
    """Label the rows of a file with a saved model.

    Example: study predict model new.csv --out predicted.csv
    """
    from study.formats.streams import format_suffix
    from study.formats.table import read_parts
    from study.formats.table_writer import check_format, write_parts
    from study.labelling.predicting import Predictor, with_lists_joined

    check_file(out, [file, *model.glob("*")])
    check_format(out)
    predictor, counts, notices = Predictor(model), Counter[bool](), dict[str, None]()
    joins = predictor.manifest.several and format_suffix(out) not in _WITH_LISTS
    with using(device), progress_bar() as progress:

        def parts() -> Iterator[Any]:
            for frame, done in read_parts(file, encoding, not no_header, first_column=text == ["1"]):
                labelled = predictor(frame, text or None)
                yield with_lists_joined(labelled, predictor.manifest.classes) if joins else labelled
                counts.update(labelled["predicted"].notna().tolist())
                notices.update(dict.fromkeys(frame.attrs.get("notices", ())))
                progress("Predicting", done)

        write_parts(parts(), out, header=not no_header)
    for notice in notices:
        console.err.print(notice)
    if counts[False]:
        console.err.print(f"There is no text, and so no prediction, in {counts[False]:,} of the rows.")
    rows = counts.total()
    print_outcome(as_json, f"Wrote {rows:,} rows to {out}.", out=out, rows=rows, rows_without_text=counts[False])
