"""The unlabelled rows that are most worth labelling: those that a model is least sure of, and unlike each other."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from study.errors import InputError
from study.files import CACHE, home_folder
from study.formats.labelled import LabelColumns, NoLabel
from study.formats.table import read_parts, read_table
from study.labelling.known_rows import KnownRows
from study.labelling.picking.picker import Picker
from study.labelling.predicting import Predictor
from study.pairs.survey import OnProgress, silent

__all__ = ["pick"]

Table: TypeAlias = pd.DataFrame | Path | str
MAX_PICKED = 100_000
_PART_ROWS = 10_000
_MOST_CACHED_ROWS, _MOST_CACHED_BYTES = 100_000, 20_000_000
"""The embeddings of a larger table would fill the home, at 0.8 kB a row."""


def pick(
    model: Path | str,
    table: Table,
    n: int,
    *,
    text: Sequence[str] | str | None = None,
    label: LabelColumns = None,
    no_label: NoLabel = (),
    exclude: Sequence[Table] | Table = (),
    encoding: str | None = None,
    no_header: bool = False,
    seed: int = 0,
    home: Path | str | None = None,
    progress: OnProgress = silent,
) -> pd.DataFrame:
    """Pick the unlabelled rows of a table that are most worth labelling. None repeats another or a training row.

    Args:
        model: A folder that `train` wrote.
        table: A DataFrame, or a file, which is read a part at a time.
        n: How many rows. There are fewer if the table has no more.
        text: The text column, or two, as for `predict`.
        label: The column of labels that some rows have already. By default `label`, or the training table's.
        no_label: Labels that mean a row is unlabelled, beyond an empty cell and the likes of a dash or N/A.
        exclude: Tables whose texts are not to be picked, such as a test set, or picked rows that are being labelled.
        encoding, no_header: How to read `table` if it is a file, as for `read_table`.
        seed: Draws the clusters.
        home: Where embeddings are cached, as for `run`.
        progress: Is called with the name of a step and the share of it that is done.

    Returns:
        The rows, the most useful first, with all their columns, an empty `label`, and `picked_by`. The index is their
        place in the table. `attrs` has `choices` (the model's classes), `several` (whether a row may have several),
        `texts` (the text columns), `rows` (all that were read), `passed_over` (counts by reason) and `notices`.

    Example:
        >>> study.pick("model", "unlabelled.csv", 300).to_excel("picked.xlsx", index=False)
    """
    if not 1 <= n <= MAX_PICKED:
        raise InputError(f"Ask for 1 to {MAX_PICKED:,} rows.")
    folder = Path(model).expanduser()
    predictor = Predictor(folder, home_folder(home) / CACHE if _is_small(table) else None)
    picker = Picker(predictor, KnownRows.read(predictor.manifest, folder), n, text, label, no_label)
    for other in [exclude] if isinstance(exclude, Table) else exclude:
        picker.exclude(other if isinstance(other, pd.DataFrame) else read_table(other))
    for part, done in _parts(table, encoding, not no_header, first_column=text in ("1", ["1"])):
        picker.read(part)
        progress("Reading the rows with the model", done)
    return picker.picked(seed)


def _is_small(table: Table) -> bool:
    if isinstance(table, pd.DataFrame):
        return len(table) <= _MOST_CACHED_ROWS
    return Path(table).is_file() and Path(table).stat().st_size <= _MOST_CACHED_BYTES


def _parts(
    table: Table, encoding: str | None, header: bool, first_column: bool
) -> Iterator[tuple[pd.DataFrame, float]]:
    if not isinstance(table, pd.DataFrame):
        yield from read_parts(Path(table), encoding, header, first_column)
        return
    if table.empty:
        raise InputError("The table has no rows to pick from.")
    for start in range(0, len(table), _PART_ROWS):
        yield table.iloc[start : start + _PART_ROWS], min(1, (start + _PART_ROWS) / len(table))
