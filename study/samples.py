"""Labelled texts as they pass from a task to a learner: Arrow tables, so that large sets stay on disk.

A table of samples has the columns `text`, `label` (true for the positive class) and, for text pairs, `text_pair`.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, Self

import pyarrow as pa

from study.errors import InputError
from study.files import replacing

TEXT_COLUMNS = ("text", "text_pair")
BATCH_ROWS = 2048


class _Fields(NamedTuple):
    texts: tuple[str, ...]
    label: bool
    row: int | None = None


class Sample(_Fields):
    """One text, or a pair of texts, and whether it belongs to the positive class.

    Args:
        texts: A text, or a tuple of them.
        label: True or 1 for the positive class, False or 0 for the other.
        row: Its position in a user's table, which tells identical rows apart.

    Example:
        >>> study.Sample("a good film", True).texts
        ('a good film',)
    """

    __slots__ = ()

    def __new__(cls, texts: str | Sequence[str], label: bool, row: int | None = None) -> Self:
        own = (texts,) if isinstance(texts, str) or not isinstance(texts, Iterable) else tuple(texts)
        if not own or not all(isinstance(text, str) for text in own):
            raise InputError(f"A sample needs a text or a pair of texts, not {texts!r:.60}.")
        if label not in (True, False):
            raise InputError(f"A sample's label is True or False, not {label!r:.60}. Compare it with the positive one.")
        return super().__new__(cls, own, bool(label), row)

    @property
    def text(self) -> str:
        """The text on which nearness is judged."""
        return " ".join(self.texts)


def to_table(samples: Sequence[Sample]) -> pa.Table:
    """The samples as the table that a learner's `encode` reads.

    Args:
        samples: All of one text, or all of two.

    Example:
        >>> study.to_table([study.Sample("a good film", True)]).column_names
        ['text', 'label']
    """
    if (widths := {len(sample.texts) for sample in samples}) not in (set(), {1}, {2}):
        raise InputError(f"Samples should all have one text or all have two, and these have {sorted(widths)}.")
    columns = zip(*(sample.texts for sample in samples), strict=True) if samples else [()]
    texts = {name: pa.array(column, pa.large_string()) for name, column in zip(TEXT_COLUMNS, columns, strict=False)}
    return pa.table({**texts, "label": pa.array([sample.label for sample in samples], pa.bool_())})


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
