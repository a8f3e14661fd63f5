"""Labelled texts as they pass from a task to a learner: Arrow tables, so that large sets stay on disk.

A table of samples has the columns `text`, `label` and, for text pairs, `text_pair`. The label is true for the positive
class or, in a study of all classes, a dictionary column whose dictionary lists every class of the study. Where rows
have several labels, it is a column of lists over such a dictionary.
"""

import hashlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike

from study.errors import InputError
from study.files import replacing
from study.label_sets import LabelSet, name_order, names_of

TEXT_COLUMNS = ("text", "text_pair")
GROUP = "group"
"""A column of numbers, where a study has groups. Rows that share one are held out and resampled together."""
BATCH_ROWS = 2048
TWO_CLASSES = ("negative", "positive")
Label = bool | str | LabelSet


class _Fields(NamedTuple):
    texts: tuple[str, ...]
    label: Label
    row: int | None = None


class Sample(_Fields):
    """One text, or a pair of texts, with its label.

    Args:
        texts: A text, or a tuple of them.
        label: True or 1 for the positive class and False or 0 for the other; in a study of all classes, a name.
            Where a row may have several labels or none, a list of names.
        row: Its position in a user's table, which tells identical rows apart.

    Example:
        >>> study.Sample("a good film", True).texts
        ('a good film',)
    """

    __slots__ = ()

    def __new__(cls, texts: str | Sequence[str], label: Label | Collection[str], row: int | None = None) -> Self:
        own = (texts,) if isinstance(texts, str) or not isinstance(texts, Iterable) else tuple(texts)
        if not own or not all(isinstance(text, str) for text in own):
            raise InputError(f"A sample needs a text or a pair of texts, not {texts!r:.60}.")
        if isinstance(label, str) and label:
            return super().__new__(cls, own, label, row)
        if isinstance(label, list | tuple | set | frozenset) or (isinstance(label, np.ndarray) and label.ndim):
            return super().__new__(cls, own, label if isinstance(label, LabelSet) else LabelSet(label), row)
        if label not in (True, False):
            raise InputError(f"A sample's label is True or False, or a class's name as text, not {label!r:.60}.")
        return super().__new__(cls, own, bool(label), row)

    @property
    def text(self) -> str:
        """The text on which nearness is judged."""
        return " ".join(self.texts)


def to_table(samples: Sequence[Sample], classes: Sequence[str] = ()) -> pa.Table:
    """The samples as the table that a learner's `encode` reads.

    Args:
        samples: All of one text, or all of two.
        classes: For named labels, every class, in the order of a learner's columns. By default, those that occur.

    Example:
        >>> study.to_table([study.Sample("a good film", True)]).column_names
        ['text', 'label']
    """
    if (widths := {len(sample.texts) for sample in samples}) not in (set(), {1}, {2}):
        raise InputError(f"Samples should all have one text or all have two, and these have {sorted(widths)}.")
    columns = zip(*(sample.texts for sample in samples), strict=True) if samples else [()]
    texts = {name: pa.array(column, pa.large_string()) for name, column in zip(TEXT_COLUMNS, columns, strict=False)}
    labels = [sample.label for sample in samples]
    if any(is_set := [isinstance(label, LabelSet) for label in labels]):
        if not all(is_set):
            raise InputError("Where some rows have several labels, every row's label should be a list.")
        table = pa.table({**texts, "label": pa.array(labels, pa.list_(pa.string()))})
        return with_classes(table, classes or in_order(labels))
    if not (classes := classes or in_order(labels)):
        return pa.table({**texts, "label": pa.array(labels, pa.bool_())})
    if any(isinstance(label, bool) for label in labels):
        raise InputError("Labels should all be True or False, or all be the names of classes.")
    return with_classes(pa.table({**texts, "label": pa.array(labels, pa.string())}), classes)


def in_order(labels: Iterable[Label]) -> list[str]:
    """The distinct names among these labels: whole numbers by their value, then the others by their letters."""
    return sorted({name for label in set(labels) for name in names_of(label) if isinstance(name, str)}, key=name_order)


def with_classes(table: pa.Table, classes: Sequence[str]) -> pa.Table:
    """The table with its named labels numbered by their place in `classes`."""
    if has_several(table):
        lists = table["label"].cast(pa.list_(pa.string())).combine_chunks()
        starts = pa.array(np.append(0, np.cumsum(lists.value_lengths())), pa.int32())
        labels = pa.ListArray.from_arrays(starts, _numbered(lists.flatten(), classes))
    else:
        labels = _numbered(table["label"].cast(pa.string()).combine_chunks(), classes)
    return table.set_column(table.column_names.index("label"), "label", labels)


def _numbered(names: pa.Array, classes: Sequence[str]) -> pa.DictionaryArray:
    import pyarrow.compute as pc

    known = pa.array(classes, pa.string())
    if (numbers := pc.index_in(names, known)).null_count:
        raise InputError(f"The label {names.filter(numbers.is_null())[0].as_py()!r} is not among the classes.")
    return pa.DictionaryArray.from_arrays(numbers, known)


def has_several(table: pa.Table) -> bool:
    """Whether a row of this table may have several labels."""
    return pa.types.is_list(table["label"].type)


def classes_of(*tables: pa.Table) -> list[str]:
    """The classes that these tables share, in order. Empty where labels are true or false."""
    firsts = [chunk.values if has_several(table) else chunk for table in tables for chunk in table["label"].chunks[:1]]
    found = {tuple(each.dictionary.to_pylist()) if pa.types.is_dictionary(each.type) else () for each in firsts}
    if len(found) > 1:
        raise InputError("These tables number their classes differently. Give each call of to_table the same classes.")
    return list(found.pop()) if found else []


def label_values(labels: pa.ChunkedArray | pa.Array) -> np.ndarray:
    """True for the positive class, or each row's place among the classes. For several labels, whether it has each."""
    whole = labels.combine_chunks() if isinstance(labels, pa.ChunkedArray) else labels
    if pa.types.is_list(whole.type):
        has = np.zeros((len(whole), len(whole.values.dictionary)), bool)
        has[np.repeat(np.arange(len(whole)), whole.value_lengths()), whole.flatten().indices.to_numpy()] = True
        return has
    return (whole.indices if pa.types.is_dictionary(whole.type) else whole).to_numpy(zero_copy_only=False)


@dataclass(frozen=True, eq=False)
class Labels:
    """Rows' labels in the one form that learners, metrics and the analysis work with.

    This is also the adapter for labels that are True or False. They become the classes `negative` and `positive`,
    and a single probability of the positive class becomes two columns.
    """

    numbers: np.ndarray
    """Each row's place in `classes`. For several labels a row, a Boolean matrix with a column for each class."""
    classes: Sequence[str]
    positive: int | None = None
    """The place of the positive class, if there is one."""

    @classmethod
    def of(cls, labels: ArrayLike, classes: Sequence[str] = ()) -> "Labels":
        """Read a table's `label` column, Booleans, places in `classes`, or a matrix with a column for each."""
        if isinstance(labels, pa.Array | pa.ChunkedArray):
            classes, labels = classes or classes_of(pa.table({"label": labels})), label_values(labels)
        given, count = np.asarray(labels), len(classes) or 2
        if given.ndim == 2:
            if given.shape[1] != len(classes) or not (given.dtype == bool or np.isin(given, (0, 1)).all()):
                raise InputError("Several labels a row are a matrix of 0 and 1, with the shape of the probabilities.")
            return cls(given.astype(bool, copy=False), classes)
        if given.dtype.kind not in "biufO" or not np.isin(given, range(count)).all():
            if not classes:
                raise InputError("Named labels need a column of probabilities for each class.")
            raise InputError(f"With {count} columns of probabilities, labels are numbers from 0 to {count - 1}.")
        return cls(given.astype(np.intp), classes or TWO_CLASSES, None if classes else 1)

    def columns(self, probabilities: ArrayLike) -> np.ndarray:
        """A learner's probabilities with a column for each class."""
        given = np.asarray(probabilities, float)
        return np.column_stack([1 - given, given]) if given.ndim == 1 and self.positive is not None else given

    def as_given(self, columns: np.ndarray) -> np.ndarray:
        """What `Fitted.predict` gives: for labels that are True or False, the positive class's column alone."""
        return columns if self.positive is None else columns[:, self.positive]

    @property
    def several(self) -> bool:
        """Whether a row may have several labels, or none."""
        return self.numbers.ndim == 2

    def counts(self) -> np.ndarray:
        """The rows of each class."""
        return self.numbers.sum(axis=0) if self.several else np.bincount(self.numbers, minlength=len(self.classes))

    def strata(self) -> np.ndarray:
        """One class for each row, to sample by: its rarest. Rows with no label get the number after the last class."""
        if not self.several:
            return self.numbers
        rarest_first = np.argsort(self.counts(), kind="stable")
        found = rarest_first[self.numbers[:, rarest_first].argmax(axis=1)]
        return np.where(self.numbers.any(axis=1), found, len(self.classes))

    def indicators(self) -> np.ndarray:
        """Whether each row has each class."""
        return self.numbers if self.several else self.numbers[:, None] == np.arange(len(self.classes))

    def take(self, rows: np.ndarray | slice) -> "Labels":
        """The labels of these rows."""
        return Labels(self.numbers[rows], self.classes, self.positive)

    def names(self, numbers: np.ndarray | None = None) -> np.ndarray:
        """Each row's class by name, or its `LabelSet`. `numbers`, such as a prediction, stand in for the rows' own."""
        known, numbers = np.array(self.classes, object), self.numbers if numbers is None else numbers
        if numbers.ndim == 1:
            return known[numbers]
        return np.fromiter((LabelSet(known[has]) for has in numbers), object, len(numbers))

    def confusions(self, predicted: np.ndarray) -> np.ndarray:
        """For each true class and each other class, the rows that miss the first and are wrongly given the second."""
        from scipy import sparse

        own, given = self.indicators(), Labels(predicted, self.classes).indicators()
        return (sparse.csr_array(own & ~given, dtype=int).T @ sparse.csr_array(given & ~own, dtype=int)).toarray()

    def is_right(self, predicted: np.ndarray) -> np.ndarray:
        """Whether each row is given just its own labels. `predicted` may hold several models along a first axis."""
        same = predicted == self.numbers
        return same.all(axis=-1) if self.several else same


def to_parts(samples: Iterable[Sample]) -> Iterator[pa.Table]:
    """A stream of samples as one or more small tables."""
    stream = iter(samples)
    yield to_table(list(islice(stream, BATCH_ROWS)))
    while part := list(islice(stream, BATCH_ROWS)):
        yield to_table(part)


def to_samples(table: pa.Table) -> list[Sample]:
    """The rows of a table of samples."""
    columns = [table[name].to_pylist() for name in TEXT_COLUMNS if name in table.column_names]
    return list(map(Sample, zip(*columns, strict=True), table["label"].to_pylist()))


def table_digest(table: pa.Table) -> str:
    """A hash of a table's values, however they are chunked."""
    total = hashlib.sha256(repr(table.column_names).encode())
    if "label" in table.column_names and (classes := classes_of(table)):
        total.update(ascii(classes).encode())
    for start in range(0, len(table), BATCH_ROWS):
        for column in table.slice(start, BATCH_ROWS).columns:
            total.update(ascii(column.to_pylist()).encode())
    return total.hexdigest()


def cached_table(path: Path, build: Callable[[], Iterable[pa.Table]]) -> pa.Table:
    """The table at `path`, memory-mapped. If it is absent or cut off, it is first written from the parts built."""
    with suppress(OSError, pa.ArrowException):
        return _mapped(path)
    parts = iter(build())
    first = next(parts)
    with replacing(path) as scratch, pa.ipc.new_file(str(scratch), first.schema) as writer:
        for part in chain([first], parts):
            writer.write_table(part)
    return _mapped(path)


def _mapped(path: Path) -> pa.Table:
    return pa.ipc.open_file(pa.memory_map(str(path))).read_all()
