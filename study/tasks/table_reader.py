"""Reading the files of a table task, all with its columns and the training file's labels."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from study.corpora import fetch_advice, is_published
from study.curation.leaks import leaks, without_leaks
from study.curation.table_samples import binary_samples, class_samples
from study.errors import InputError
from study.formats import drafts
from study.formats.doubts import DoubtError
from study.formats.labelled import Labelled, labelled
from study.formats.labels import is_true, label_key
from study.formats.picked import is_picked, without_picked
from study.formats.stacking import read_tables, stack_tables
from study.formats.table import cell_text, find_column, read_table
from study.formats.table._columns import bare_name
from study.formats.training_only import only_trains
from study.label_sets import LabelSet, count_names, names_of
from study.pairs.nearness import Nearness
from study.samples import Label, Sample
from study.tasks import edits
from study.tasks.base import Folders
from study.tasks.table_files import Frame
from study.tasks.table_settings import TableSettings


class Rows(NamedTuple):
    """One file, read."""

    path: Path | Frame
    frame: pd.DataFrame
    table: Labelled
    samples: list[Sample]
    of_drafts: bool = False


class Reader:
    """Reads a task's files alike, and gathers what the user should hear about them."""

    def __init__(self, task: TableSettings, folders: Folders) -> None:
        self.task, self._root = task, folders.data / task.corpus if task.corpus else Path()
        self.notes: list[str] = []
        self.leaked = 0
        """How many test rows `unleaked` has left out."""
        self._of_variants: list[Rows] = []
        self._held_out: dict[Path | Frame, Rows] = {}
        self.train = self._read(task.train_files()[0], first=True)

    def name(self, path: Path | Frame) -> str:
        """A corpus may have several files of one name."""
        return str(path) if self.task.corpus else path.name

    def is_published(self, *paths: Path | Frame) -> bool:
        """Whether these files and the training file are a public corpus's own, whose split is used as published."""
        inside = (isinstance(path, Path) and not path.is_absolute() for path in (*self.task.train_files(), *paths))
        return is_published(self.task.corpus or "") and all(inside)

    def unleaked(
        self, name: str, test: Sequence[Sample], seen: Mapping[str, Sequence[Sample]], nearness: Nearness
    ) -> list[Sample]:
        """Leave out the test rows that are near a seen row, and note how many they are."""
        kept, notes = without_leaks(name, test, seen, nearness, "near.epsilon with --set")
        self.notes += notes
        self.leaked += len(test) - len(kept)
        return kept

    def scored(self, rows: Rows, train: Sequence[Sample], validation: Sequence[Sample], nearness: Nearness) -> Rows:
        """Give the rows of a test file that are scored. Those of a published test set all are."""
        name = self.name(rows.path)
        if self.is_published(rows.path):
            self.notes += leaks(name, rows.samples, {"training": train, "validation": validation}, nearness)
            return rows
        seen = {"the training set": train, "the validation set": validation}
        return rows._replace(samples=self.unleaked(name, rows.samples, seen, nearness))

    def held_out(self, path: Path | Frame) -> Rows:
        """Read a validation or test file, once."""
        if path in self._held_out:
            return self._held_out[path]
        rows = self._held_out[path] = self._unpicked(self._read(path, first=self.task.positive is not None))
        if unknown := self._unknown_labels(rows):
            unseen = [label for label in rows.table.labels if unknown.intersection(names_of(label))]
            lacking = f"{self.name(path)} has labels that the training file lacks"
            named = sorted({label.casefold() for label in unknown})[:5]
            if self.task.positive is not None:
                self.notes.append(f"{lacking}; they are negative: {named}.")
            elif 2 * len(unseen) > len(rows.samples):
                raise InputError(f"{lacking}, on most of its rows: {named}. Give both files the same labels.")
            else:
                self.notes.append(f"{lacking}, so no model can get {len(unseen):,} of its rows right: {named}.")
        return rows

    def _unknown_labels(self, rows: Rows) -> set[str]:
        known = set(map(label_key, count_names(set(self.train.table.labels))))
        return {name for name in count_names(set(rows.table.labels)) if label_key(name) not in known}

    def never_held_out(self) -> set[Sample]:
        """Find the training rows that were picked or generated."""
        marks = only_trains(self.train.frame)
        return {sample for sample in self.train.samples if marks[sample.row or 0]}

    def _unpicked(self, rows: Rows) -> Rows:
        marks = is_picked(rows.frame)
        if not (picked := {sample for sample in rows.samples if marks[sample.row or 0]}):
            return rows
        table = without_picked(rows.frame, rows.table)
        self.notes.append(f"{self.name(rows.path)}: {table.notices[-1]}")
        return rows._replace(table=table, samples=[sample for sample in rows.samples if sample not in picked])

    def note_second_labels(self, used: int, unused: int) -> None:
        """Correct the notes on training rows with no label, since an axis has labels for some of them."""
        name = self.name(self.train.path)
        left_out = re.compile(rf"{re.escape(name)}: Left out [\d,]+ rows? (with no label|that nobody|labelled )")
        self.notes[:] = [note for note in self.notes if not left_out.match(note)]
        rest = f" Another {unused:,} have no label at all, and are left out." if unused else ""
        self.notes.append(f"{name}: {used:,} of the rows have no label of yours, and serve with a second label.{rest}")

    def version(self, path: Path | Frame) -> Rows:
        """Another training file, in the first one's spelling of labels."""
        rows = self._read(path)
        if len({sample.label for sample in rows.samples}) < 2:
            raise InputError(f"{path} has only one of the classes. Check its label column.")
        return rows

    def variants(self) -> list[edits.Edit]:
        """The rows of the task's files of variants."""
        found = []
        for rows in (self._read(path, variants=True) for path in self.task.variants):
            if unseen := sorted(self._unknown_labels(rows)):
                raise InputError(
                    f"{rows.path} has labels that the training file lacks: {unseen[:5]}. Correct them, or leave their "
                    "rows out with task.no_label."
                )
            self._of_variants.append(rows)
            ids, sources = self.pair_ids(rows), self._sources(rows)
            drafted = any(sources.values())
            found += [edits.Edit(sample, ids.get(sample, ""), sources.get(sample), drafted) for sample in rows.samples]
        return found

    def _sources(self, rows: Rows) -> dict[Sample, Sample | None]:
        """For each draft, the training row that it names. Empty for any other file."""
        if not rows.of_drafts:
            return {}
        numbers, at = drafts.source_rows(rows.frame), {(sample.row or 0) + 1: sample for sample in self.train.samples}
        return {edit: at.get(numbers[edit.row or 0] or 0) for edit in rows.samples}

    def divided(self, rows: Rows) -> tuple[list[Sample], list[Sample]]:
        """Originals and edits. A file without the column has only originals."""
        if (marks := self._column(rows, self.task.original)) is None:
            return rows.samples, []
        sides: tuple[list[Sample], list[Sample]] = [], []
        for sample, mark in marks.items():
            if (original := is_true(mark)) is None:
                raise InputError(
                    f"{rows.path}: task.original names the column {self.task.original!r}, which should hold true or "
                    f"false, and data row {(sample.row or 0) + 1} has {mark!r:.40}."
                )
            sides[not original].append(sample)
        if rows is self.train and not sides[0]:
            raise InputError(f"{rows.path}: no row is true in {self.task.original!r}. It should mark the originals.")
        return sides

    def pair_ids(self, rows: Rows) -> dict[Sample, str]:
        return {sample: name for sample, name in (self._column(rows, self.task.pair_id) or {}).items() if name}

    def group_ids(self) -> dict[Sample, str]:
        """Give the group of each training row that has one."""
        return {sample: name for sample, name in (self._column(self.train, self.task.group) or {}).items() if name}

    def as_rows(self, samples: Sequence[Sample]) -> pd.DataFrame:
        """The training file's columns. A generated or drafted row has only its texts and label."""
        table, frame, positive = self.train.table, self.train.frame, self.task.positive
        names: dict[Label, str] = {name: name for name in table.labels}
        if positive is not None and not table.several:
            others = names.keys() - {name := table.resolve(positive)}
            names = {True: name, False: str(others.pop()) if len(others) == 1 else f"not {name}"}
        origins = {}
        for rows in (*self._of_variants, self.train):
            for known, label in zip(rows.samples, rows.table.labels, strict=True):
                origins[known.texts, known.row if rows is self.train else None] = rows, known, label
                origins.setdefault((known.texts, None), (rows, known, label))
        records: list[dict] = []
        sets = {}
        for sample in samples:
            source, read, own = origins.get((sample.texts, sample.row), (None, sample, ""))
            record = source.frame.iloc[read.row].to_dict() if source and not source.of_drafts else {}
            if source is None and sample.row is not None:  # An axis gave it a label, or changed its text.
                record = frame.iloc[sample.row].to_dict()
            if source is not self.train:
                record |= dict(zip(table.text_columns, sample.texts, strict=True))
            if table.several:
                if source is not self.train or read.label != sample.label or table.outvoted:
                    sets[len(records)] = self._as_set(sample, own)
            elif source is not self.train or read.label != sample.label:
                record[table.label_column] = own if own and read.label == sample.label else names[sample.label]
            records.append(record)
        frame = pd.DataFrame(records, columns=frame.columns, dtype=object)
        if table.form:
            return table.form.write(frame, sets)
        if (rest := names.get(False)) and rest not in table.labels and rest in set(frame[table.label_column]):
            # Some rows are known only to be negative. Beside the file's other classes, they would be one more.
            frame.loc[[not sample.label for sample in samples], table.label_column] = rest
        return frame

    def _as_set(self, sample: Sample, own: Iterable[str]) -> LabelSet:
        """A study of one label against the rest decides that label, and the row keeps its others."""
        if isinstance(sample.label, LabelSet):
            return sample.label
        name = self.train.table.resolve(self.task.positive or "")
        return LabelSet({*own, name} if sample.label else {*own} - {name})

    def _column(self, rows: Rows, name: str | None) -> dict[Sample, str] | None:
        """Read one column for each sample. Only the training file must have that column."""
        try:
            cells = None if name is None else rows.frame[find_column(rows.frame, name)].tolist()
        except InputError:
            if rows is self.train:
                raise
            return None
        return cells and {sample: cell_text(cells[sample.row or 0]).strip() for sample in rows.samples}

    def _read(self, path: Path | Frame, first: bool = False, variants: bool = False) -> Rows:
        """A `first` file must hold the classes by itself. Any other takes the training file's."""
        task, later = self.task, hasattr(self, "train")
        if task.corpus and isinstance(path, Path) and not (self._root / path).exists():
            raise InputError(f"There is no {self._root / path}. {fetch_advice(task.corpus)}")
        try:
            of_drafts = self._drafts(path) if variants else None
            frame, text, label = of_drafts or (self._frame(path) if later else self._stacked(), task.text, task.label)
            like = self.train.table if later else None
            table = labelled(frame, text or None, label, task.no_label, task.label_separator, like)
            notices = [notice for notice in table.notices if not (later and notice.startswith("No row has the label"))]
            self.notes += [f"{self.name(path)}: {_as_settings(notice)}" for notice in notices]
            if first:
                samples = class_samples(table) if task.positive is None else binary_samples(table, task.positive)
            else:
                table, samples = self._like_train(table)
        except InputError as error:
            message = _as_settings(str(error))
            kind = DoubtError if isinstance(error, DoubtError) else InputError
            raise kind(message if path.name in message else f"{path}: {message}") from error
        if later and len(table.text_columns) != len(self.train.table.text_columns):
            raise InputError(f"{path} and {self.train.path} differ in their number of text columns. Set task.text.")
        return Rows(path, frame, table, samples, bool(of_drafts))

    def _frame(self, path: Path | Frame) -> pd.DataFrame:
        if isinstance(path, Frame):
            return path.rows
        return read_table(self._root / path, encoding=self.task.encoding, header=not self.task.no_header)

    def _stacked(self) -> pd.DataFrame:
        """Read the training files as one table."""
        task, given = self.task, self.task.train_files()
        paths = [self._root / path for path in given if isinstance(path, Path)]
        read = iter(read_tables(paths, encoding=task.encoding, header=not task.no_header) if paths else ())
        frames = [path.rows if isinstance(path, Frame) else next(read) for path in given]
        return stack_tables(frames, task.text or None, task.label, task.no_label, task.label_separator)

    def _drafts(self, path: Path | Frame) -> tuple[pd.DataFrame, list[str], str] | None:
        """`study draft` writes a header and UTF-8 and has its own columns, whatever the training file is like."""
        try:
            frame = path.rows if isinstance(path, Frame) else read_table(self._root / path)
        except InputError:
            frame = self._frame(path)
        if not (columns := drafts.draft_columns(frame)) or len(columns[0]) != len(self.train.table.text_columns):
            return None
        own = set(map(bare_name, (*self.train.table.text_columns, *self.train.table.label_columns)))
        if own != set(map(bare_name, (*columns[0], columns[1]))) and own <= set(map(bare_name, frame)):
            return None  # It has the task's own columns too.
        return drafts.as_drafted(frame), *columns

    def _like_train(self, table: Labelled) -> tuple[Labelled, list[Sample]]:
        table, positive = table.spelt_as(self.train.table), self.task.positive
        name = positive and self.train.table.resolve(positive)
        labels = [label if name is None else name in names_of(label) for label in table.labels]
        return table, list(map(Sample, table.texts, labels, table.rows))


def _as_settings(message: str) -> str:
    """A launch has none of the options that a reader's message names."""
    message = message.replace("--encoding ", "--set task.encoding=")
    message = message.replace("--no-header", "--no-header (in a task, `no_header: true`)")
    return re.sub(r"with --no-label (\S+)\.$", r"with --no-label \1, or `no_label: [\1]` in the task.", message)
