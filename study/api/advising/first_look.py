"""What a table holds, and whether that is enough to advise on."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from inspect import signature
from itertools import compress
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from study.api.starter import init
from study.errors import InputError, suggest
from study.formats.labelled import Labelled, labelled
from study.formats.stacking import read_tables, stack_tables
from study.formats.training_only import only_trains
from study.label_sets import count_names
from study.pairs.nearness import Nearness
from study.pairs.survey import survey

Table: TypeAlias = pd.DataFrame | Path | str

_FEWEST_ROWS = 100
"""A learning curve needs three sizes, and a score on fewer rows is uncertain by over ten points."""
_FEWEST_A_CLASS = 5
"""On average. Each fold must test every class, and half of the rest must still teach it."""
_FEWEST_OF_THE_RARER = 10


@dataclass(frozen=True)
class FirstLook:
    """The audit that comes before a study."""

    table: Labelled
    classes: int
    duplicates: int
    """The rows that repeat an earlier row and its label."""
    conflicts: int
    """The rows that repeat an earlier row under another label."""
    usable: int
    """The different rows that can be tested on."""
    scarce: tuple[str, int]
    """Words for the positive class, or else for all but the largest, and how many usable rows have it."""

    @property
    def rows(self) -> int:
        """Count the rows that have a label."""
        return len(self.table.rows)

    @property
    def rows_needed(self) -> int | None:
        """How many rows like these it would take to say anything. None if there are enough."""
        needed = max(_FEWEST_ROWS, _FEWEST_A_CLASS * self.classes, self._needed_for_the_scarce_class())
        if self.usable >= needed:
            return None
        return 10 * math.ceil((needed + self.rows - self.usable) / 10)

    def summary(self) -> str:
        """Say in a line what the table holds."""
        faults = {"repeat another row": self.duplicates, "repeat a text under another label": self.conflicts}
        found = " and ".join(f"{rows:,} {fault}" for fault, rows in faults.items() if rows)
        kinds = f"{self.classes:,} labels" if self.table.several else f"{self.classes:,} classes"
        return f"{self.rows:,} labelled rows of {kinds}." + (f" Of those, {found}." if found else "")

    def too_few(self) -> list[str]:
        """Give the answer for a table that is too small."""
        needed, (name, of_scarce) = self.rows_needed or 0, self.scarce
        if self._needed_for_the_scarce_class() > max(_FEWEST_ROWS, _FEWEST_A_CLASS * self.classes):
            why = f"At least {_FEWEST_OF_THE_RARER} must have {name}, and you have {of_scarce}. With your mix"
        else:
            why = f"With {self.classes:,} classes"
        unusable = [f"Copies, picked rows and generated rows do not count, and you have {self.rows - self.usable:,}."]
        return [
            f"Label about {needed - self.rows:,} more rows, drawn at random, and ask again.",
            f"Your {self.rows:,} rows are too few to tell what more would give. {why} it takes about {needed:,}.",
            *(unusable if self.usable < self.rows else ()),
        ]

    def as_object(self) -> dict[str, Any]:
        """Give the answer for a table that is too small, as `--json` prints it."""
        nothing = dict.fromkeys(["study", "report", "best", "advised", "score"])
        return {"options": [], **nothing, "rows": self.rows, "rows_needed": self.rows_needed, "advice": self.too_few()}

    def _needed_for_the_scarce_class(self) -> int:
        return math.ceil(self.usable * _FEWEST_OF_THE_RARER / max(self.scarce[1], 1))


def first_look(tables: Sequence[Table], options: Mapping[str, Any]) -> FirstLook:
    """Read the tables as `init` will, by its options."""
    known = [name for name in signature(init).parameters if name not in ("file", "out")]
    if wrong := [name for name in options if name not in known]:
        raise InputError(f"advise has no argument {wrong[0]!r}. {suggest(wrong[0], known)}")
    reading = options.get("text") or None, options.get("label"), options.get("no_label", ())
    frame = stack_tables(_frames(tables, options), *reading, options.get("label_separator"))
    table = labelled(frame, *reading, options.get("label_separator"))
    texts = [" ".join(own) for own in table.texts]
    copies = survey(texts, [0] * len(texts), Nearness(words=options.get("words", "tokens")), 0).copies.tolist()
    distinct, classes = len(set(zip(copies, table.labels, strict=True))), count_names(table.labels)
    if len(classes) < 2:
        raise InputError(f"Every row has the same label in {table.label_column!r}. Check that column, or add rows.")
    tested = ~only_trains(frame)[table.rows] | (options.get("test") is not None)
    usable = dict(compress(zip(copies, table.labels, strict=True), tested))
    sizes = Counter(dict.fromkeys(classes, 0) | count_names(usable.values()))
    largest, _ = sizes.most_common(1)[0]
    scarce = f"a label other than {largest!r}", sizes.total() - sizes[largest]
    if (positive := options.get("positive")) is not None:
        scarce = f"the label {table.resolve(positive)!r}", sizes[table.resolve(positive)]
    kinds = len(classes) if positive is None else 2
    return FirstLook(table, kinds, len(texts) - distinct, distinct - len(set(copies)), len(usable), scarce)


def _frames(tables: Sequence[Table], options: Mapping[str, Any]) -> list[pd.DataFrame]:
    paths = [Path(each) for each in tables if isinstance(each, Path | str)]
    if not paths:
        return list(tables)
    if len(paths) < len(tables):
        raise InputError("Give files or DataFrames, and not some of each. `study.read_table` reads a file as one.")
    return read_tables(paths, encoding=options.get("encoding"), header=not options.get("no_header"))
