"""Finding a column that looks like a group: its values repeat, and rows that share one tend to share their label."""

import re
import shlex
from collections.abc import Collection, Hashable, Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from study.formats.doubts import ask
from study.formats.labelled import Labelled
from study.formats.labels import label_key
from study.formats.table import cell_text
from study.formats.table._cells import is_nested
from study.label_sets import count_names, names_of

_HANDFUL = 10
"""A column with no more repeated values than this is a source or a category."""
_LEAST_REPEATED = 0.3
"""The share of the rows whose value must recur."""
_LEAST_KAPPA = 0.2
_SHUFFLES, _DEVIATIONS = 20, 4
_GROUP_WORDS = re.compile(
    r"\b(id|doc|document|user|author|speaker|patient|topic|thread|conversation|session|group)s?\b", re.IGNORECASE
)
_LABEL_WORDS = re.compile(r"label|class\b|intent|predict|rating|score|votes", re.IGNORECASE)


def ask_about_groups(
    frame: pd.DataFrame, table: Labelled, used: Collection[object] = (), together: Sequence[str] = ()
) -> None:
    """Stop if a column looks like a group. Call it where rows are to be held out or resampled, and none is named.

    Args:
        frame, table: A table, and its labelled rows.
        used: Columns that have another purpose.
        together: An id for each row of the frame, where rows that share one stay together already.

    Raises:
        DoubtError: It names the column that predicts the label best.
    """
    found = []
    label_numbers, members = _numbered(table.labels)
    for column, cells in frame.items():
        if column in (*used, *table.text_columns, *table.label_columns) or is_nested(cells):
            continue
        rows = pd.DataFrame({"value": [cell_text(cell).strip() for cell in cells.iloc[table.rows].tolist()]})
        ids = [together[row] for row in table.rows] if together else ""
        rows = rows.assign(label=label_numbers, text=list(map(hash, table.texts)), id=ids)
        rows = rows[rows["value"] != ""].drop_duplicates(["value", "text"])  # Copies stay together anyway.
        if _could_be_group(str(column), rows, table) and (kappa := _strength(str(column), rows, members)):
            found.append((kappa, str(column), rows["value"].nunique()))
    if found:
        _, column, values = max(found)
        ask(
            f"The column {column!r} looks like a group, such as a document, user or topic: it has {values:,} values, "
            "and rows that share one tend to share their label. Taking such rows as independent flatters scores and "
            f"narrows intervals. Give --group {shlex.quote(column)} to keep them together, or --no-group if new rows "
            "will come from these same groups."
        )


def _numbered(labels: Sequence[Hashable]) -> tuple[list[int], sparse.csr_array]:
    """Number the distinct labels or sets of labels. The matrix says which labels each of those has."""
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    names = {name: number for number, name in enumerate(count_names(numbers))}
    cells = np.array([(number, names[name]) for label, number in numbers.items() for name in names_of(label)], int)
    members = sparse.csr_array((np.ones(len(cells)), tuple(cells.reshape(-1, 2).T)), (len(numbers), len(names)))
    return [numbers[label] for label in labels], members


def _could_be_group(column: str, rows: pd.DataFrame, table: Labelled) -> bool:
    """Rule out columns that seldom repeat, have a handful of values, or hold another label."""
    sizes = rows["value"].value_counts()
    repeated = sizes[sizes > 1]
    if len(repeated) <= _HANDFUL or repeated.sum() < _LEAST_REPEATED * len(set(table.texts)):
        return False
    if (rows["id"] != "").all() and rows.groupby("value")["id"].nunique().max() == 1:
        return False
    if _LABEL_WORDS.search(_as_words(column)) or rows["value"].str.match(r"[\[{]").mean() > 0.5:
        return False
    classes = table.spellings()
    if table.several:  # A second column of joined labels begins with one.
        sizes.index = sizes.index.str.replace(r"[#|;,].*", "", regex=True)
    return (
        bool(_GROUP_WORDS.search(_as_words(column)))
        or 2 * sum(size for value, size in sizes.items() if label_key(str(value)) in classes) < sizes.sum()
    )


def _strength(column: str, rows: pd.DataFrame, members: sparse.csr_array) -> float:
    """Give the column's kappa, or 0 if that is small, could be chance, or comes from its being a measurement."""
    values, labels = pd.factorize(rows["value"])[0], rows["label"].to_numpy()
    if not np.ptp(labels) or (kappa := _kappa(values, members[labels])) < _LEAST_KAPPA:
        return 0
    rng = np.random.default_rng(0)
    if kappa < _DEVIATIONS * np.std([_kappa(values, members[rng.permutation(labels)]) for _ in range(_SHUFFLES)]):
        return 0
    numbers = pd.to_numeric(rows["value"], errors="coerce").to_numpy(float)
    if np.isnan(numbers).mean() > 0.5 or _GROUP_WORDS.search(_as_words(column)):
        return kappa
    # Close values of a length or a confidence have like labels too, and those of an id do not.
    shuffled = rng.permutation(len(labels))
    one_each = labels[shuffled][np.unique(numbers[shuffled], return_index=True)[1]]
    return 0 if 2 * _kappa(np.arange(len(one_each)) // 2, members[one_each]) > kappa else kappa


def _kappa(values: np.ndarray, has: sparse.csr_array) -> float:
    """How often a label of a row is also that of another row with its value: 0 as by chance, and 1 always.

    `has` says which labels each row has.
    """
    rows, labels = has.nonzero()
    pairs = np.unique(values[rows] * has.shape[1] + labels, return_inverse=True)[1]
    others, shares = np.bincount(values)[values] - 1, np.bincount(labels) / len(values)
    agreeing = np.bincount(rows, np.bincount(pairs)[pairs] - 1, len(values))
    unshared = np.bincount(rows, minlength=len(values)) - agreeing / np.maximum(others, 1)
    by_chance = np.sum(shares * (1 - shares))
    return float(1 - np.mean(unshared[others > 0]) / by_chance) if by_chance else 1.0


def _as_words(column: str) -> str:
    """`user Id` for `userId` and `user_Id`."""
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", column)
