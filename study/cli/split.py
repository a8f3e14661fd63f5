"""`study split`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from study import console
from study.cli.options import (
    AsJson,
    Encoding,
    Epsilon,
    Group,
    KeepCase,
    LabelColumn,
    LabelSeparator,
    NoGroup,
    NoHeader,
    NoLabel,
    Seed,
    TableFiles,
    TextColumns,
    Words,
)
from study.cli.outputs import Force, check_folder, check_same, next_command, print_outcome
from study.errors import InputError
from study.progress import progress_bar

if TYPE_CHECKING:
    import pandas as pd

_SHOWN_CLASSES = 12


def command(
    files: TableFiles,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where train, test and validation go, in FILE's format.")],
    test: Annotated[float, typer.Option(metavar="SHARE", help="The test set's share of the rows.")] = 0.2,
    validation: Annotated[float, typer.Option(metavar="SHARE", help="The validation set's share of the rows.")] = 0,
    group: Group = None,
    no_group: NoGroup = False,
    seed: Seed = 0,
    text: TextColumns = None,
    label: LabelColumn = None,
    label_separator: LabelSeparator = None,
    epsilon: Epsilon = 0.25,
    keep_case: KeepCase = False,
    words: Words = "tokens",
    encoding: Encoding = None,
    no_header: NoHeader = False,
    no_label: NoLabel = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Split a file into parts that each have their share of every label, with no near pair across them.

    Example: study split clean.csv --test 0.2 --validation 0.1 --out parts
    """
    from study.curation.split import split
    from study.formats.destinations import writing_files
    from study.formats.stacking import read_tables, stack_tables
    from study.formats.table_writer import add_table, suffix_like
    from study.formats.training_only import only_trains
    from study.reports.render.text import short

    check_folder(out, [f"train{files[0].suffix}"], files)  # The exact names are known only after the reading.
    frames = read_tables(files, encoding=encoding, typed=True, header=not no_header)
    paths = {part: out / f"{part}{suffix_like(files[0], frames[0])}" for part in ("train", "test", "validation")}
    check_folder(out, [path.name for path in paths.values()], files)
    if not validation and paths["validation"].exists():
        raise InputError(
            f"{paths['validation']} is from another split, and would leak. Remove it, or choose another --out."
        )
    with progress_bar() as progress:
        frame = stack_tables(frames, text or None, label, no_label or (), label_separator)
        if no_header and only_trains(frame).any():
            raise InputError(
                "Parts with no header would lose the mark of picked or generated rows. Split the first file alone."
            )
        if not force:
            for path in paths.values():
                check_same(path, partial(_is_part_of, frame), header=not no_header)
        parts = split(
            frame,
            text or None,
            label,
            test=test,
            validation=validation,
            group=group,
            no_group=no_group,
            seed=seed,
            epsilon=epsilon,
            words=words,
            keep_case=keep_case,
            no_label=no_label or (),
            label_separator=label_separator,
            progress=progress,
        )
    with writing_files(force=force) as written:
        for name in parts.counts:
            add_table(written, [getattr(parts, str(name))], paths[str(name)], header=not no_header)
    for notice in parts.notices:
        console.err.print(notice)
    lines, about = [], {}
    for name in map(str, parts.counts):
        rows, counts = len(getattr(parts, name)), {str(each): int(count) for each, count in parts.counts[name].items()}
        mix = ", ".join(f"{short(each)} {count / parts.rows[name]:.1%}" for each, count in counts.items())
        lines.append(f"{paths[name]}: {rows:,} rows" + (f" ({mix})" if len(counts) <= _SHOWN_CLASSES else ""))
        about[name] = {"out": paths[name], "rows": rows, "classes": counts}
    print_outcome(as_json, *lines, **about)
    held_out = {part: paths[part] for part in ("test", "validation") if part in parts.counts}
    console.err.print(
        "Next:\n"
        + next_command(
            "advise",
            paths["train"],
            **held_out,
            text=text,
            label=label,
            group=group,
            no_group=no_group,
            words=words,
            no_header=no_header,
            no_label=no_label,
            label_separator=label_separator,
        )
    )


def _is_part_of(whole: "pd.DataFrame", part: "pd.DataFrame") -> bool:
    """Whether most rows of an earlier part come from this table. A few may read back otherwise than they were read."""
    from study.formats.table import cell_text

    ours, theirs = (
        set(zip(*(map(cell_text, each[name].tolist()) for name in each), strict=True)) for each in (whole, part)
    )
    return 2 * len(theirs & ours) >= len(theirs)
