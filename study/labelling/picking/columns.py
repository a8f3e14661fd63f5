"""The columns of picked rows, named so that they can be labelled and then read beside the training table."""

import re
from collections.abc import Iterable, Sequence

import pandas as pd

from study.formats.picked import PICKED, PICKER
from study.formats.table import cell_text
from study.formats.table._columns import bare_name
from study.samples import TEXT_COLUMNS


def to_label(rows: pd.DataFrame, texts: Sequence[str], trained: Sequence[str]) -> tuple[pd.DataFrame, list[str]]:
    """Add an empty label and the mark, and name the text columns as the training table did. Give those names too."""
    if not trained or any(name.isdecimal() or bare_name(name) == "label" for name in trained):
        names = list(TEXT_COLUMNS[: len(texts)])
    else:
        names = [own if bare_name(own) == bare_name(name) else name for name, own in zip(trained, texts, strict=True)]
    return _with_names(rows, texts, names), names


def as_tasks(picked: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """Give the rows as Label Studio takes them, and their text columns. Its config can name only plain words."""
    texts = picked.attrs["texts"]
    names = [re.sub(r"[\s-]", "_", name) for name in texts]
    if not all(name.isascii() and name.isidentifier() for name in names):
        names = list(TEXT_COLUMNS[: len(texts)])
    rows = pd.DataFrame({str(name): list(map(cell_text, cells.tolist())) for name, cells in picked.items()})
    return _with_names(rows.drop(columns=["label", PICKED]), texts, names), names


def _with_names(rows: pd.DataFrame, texts: Sequence[str], names: Sequence[str]) -> pd.DataFrame:
    others = _out_of_the_way(rows.columns.drop(list(texts)), set(map(bare_name, [*names, "label", PICKED])))
    return rows.rename(columns=others | dict(zip(texts, names, strict=True))).assign(**{"label": "", PICKED: PICKER})


def _out_of_the_way(columns: Iterable[str], taken: set[str]) -> dict[str, str]:
    """Give new names to the columns whose names are taken."""
    used, renamed = taken | set(map(bare_name, columns)), {}
    for column in columns:
        if bare_name(name := column) in taken:
            while bare_name(name) in used:
                name = f"original_{name}"
            used.add(bare_name(name))
            renamed[column] = name
    return renamed
