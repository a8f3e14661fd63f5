"""`study clean`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from study import console
from study.cli.options import (
    AsJson,
    Encoding,
    Epsilon,
    KeepCase,
    LabelColumn,
    LabelSeparator,
    NoHeader,
    NoLabel,
    TableFile,
    TextColumns,
    Words,
)
from study.cli.outputs import check_file, next_command, print_outcome
from study.errors import InputError
from study.progress import progress_bar

_SHOWN = 10


def command(
    file: TableFile,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The cleaned table. Its extension names the format.")],
    fixes: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="What `study relabel` wrote for FILE, once you have reviewed it."),
    ] = None,
    drop: Annotated[
        list[str] | None, typer.Option(metavar="duplicates|near-copies|conflicts", help="Rows to drop. Repeatable.")
    ] = None,
    fixes_encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The encoding of --fixes, if not UTF-8.")
    ] = None,
    text: TextColumns = None,
    label: LabelColumn = None,
    label_separator: LabelSeparator = None,
    epsilon: Epsilon = 0.25,
    keep_case: KeepCase = False,
    words: Words = "tokens",
    encoding: Encoding = None,
    no_header: NoHeader = False,
    no_label: NoLabel = None,
    as_json: AsJson = False,
) -> None:
    """Apply reviewed label fixes, and drop duplicates, near copies or conflicts.

    Every change is listed in a file beside --out, whose name ends in -changes.csv.

    Example: study clean raw.csv --fixes suspects.csv --drop duplicates --drop conflicts --out clean.csv
    """
    from study.curation.clean import clean
    from study.formats.destinations import writing_files
    from study.formats.table import read_table
    from study.formats.table_writer import add_table, check_format

    log = out.with_name(f"{Path(out.name.removesuffix('.gz')).stem}-changes.csv")
    for written in (out, log):
        check_file(written, [file, fixes] if fixes else [file])
    check_format(out)
    if not _is_a_list_of_changes(log):
        raise InputError(
            f"The list of changes would overwrite {log}, which holds something else. Move that file, or choose "
            "another --out."
        )
    try:
        reviewed = fixes and read_table(fixes, encoding=fixes_encoding)
    except InputError as error:
        if "has no rows of data" not in str(error):
            raise InputError(str(error).replace("--encoding", "--fixes-encoding")) from error
        raise InputError(f"{fixes} holds no fix. If you rejected them all, leave --fixes out.") from error
    with progress_bar() as progress:
        frame = read_table(file, encoding=encoding, typed=True, header=not no_header)
        cleaned = clean(
            frame,
            text or None,
            label,
            fixes=reviewed,
            drop=drop or (),  # type: ignore[arg-type]
            epsilon=epsilon,
            words=words,
            keep_case=keep_case,
            no_label=no_label or (),
            label_separator=label_separator,
            progress=progress,
        )
    with writing_files() as files:
        add_table(files, [cleaned.frame], out, header=not no_header)
        add_table(files, [cleaned.changes], log, for_review=True)
    for notice in cleaned.notices:
        console.err.print(notice)
    changes = {str(kind): int(count) for kind, count in cleaned.changes["change"].value_counts().items()}
    counts = ", ".join(f"{kind} {count:,}" for kind, count in changes.items())
    print_outcome(
        as_json,
        *map(_describe_change, cleaned.changes.head(_SHOWN).to_dict("records")),
        f"Wrote {len(cleaned.frame):,} of {len(frame):,} rows to {out}. Changes: {counts or 'none'}; {log} lists each.",
        out=out,
        rows=len(cleaned.frame),
        rows_read=len(frame),
        changes=changes,
        changes_file=log,
    )
    step = ("compare", file, out, "--test", "TEST") if fixes else ("advise", out)
    options = {"text": text, "label": label, "words": words, "no_header": no_header, "no_label": no_label}
    following = next_command(*step, **options, label_separator=label_separator)
    console.err.print(f"{'To learn whether it helped' if fixes else 'Next'}:\n{following}")


def _describe_change(change: dict[Any, Any]) -> str:
    from study.reports.render.text import short

    detail = ""
    if change["new_label"]:
        detail = f" to {short(change['new_label'])!r}"
    elif change["kept_row"] is not None:
        detail = f" of row {change['kept_row']}"
    return f"  row {change['row']}: {change['change']}{detail}: {short(change['text'], 50)}"


def _is_a_list_of_changes(path: Path) -> bool:
    """Say whether the file is absent or an earlier list of changes. One with a reviewer's own column is neither."""
    from study.curation.clean import CHANGE_COLUMNS

    if not path.exists():
        return True
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.readline().strip().replace('"', "") in ("", ",".join(CHANGE_COLUMNS))
