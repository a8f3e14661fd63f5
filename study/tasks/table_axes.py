"""What declared axes need of a user's table: rows with all their columns, and held-out rows that stay clean."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from study.axes.base import Axis
from study.axes.rows import Columns, MissingColumnError, Row, SetColumns
from study.curation.leaks import near_any
from study.errors import InputError
from study.formats.labelled import no_labels, texts_of
from study.formats.labels import is_true, label_key
from study.label_sets import count_names
from study.pairs.nearness import Nearness
from study.samples import Label, Sample
from study.tasks.table_reader import Reader, Rows

T = TypeVar("T", Sample, Row)


class AxisRows:
    """Sorts the training file's rows into the ordinary ones, and those that only an axis can bring into a set.

    Args:
        reader: Has read the training file.
        axes: The declared axes.
        nearness: The study's.
    """

    def __init__(self, reader: Reader, axes: Sequence[Axis], nearness: Nearness) -> None:
        self._reader, self._axes, self._nearness = reader, axes, nearness
        self._given = list(map(reader.held_out, reader.task.held_out_files()))
        self._columns = self._columns_of(reader.train)
        labelled = [Row.of(sample, self._columns) for sample in reader.train.samples]
        try:
            unlabelled = self._unlabelled()
            reader.notes += [note for axis in axes for note in axis.check([*labelled, *unlabelled])]
            self._reserve = [row for row in labelled if self._in_slice(row)]
            offered = [row for row in unlabelled if any(axis.offer(row) for axis in axes)]
        except InputError as error:
            raise InputError(f"{reader.train.path}: {error}") from error
        if offered:
            reader.note_second_labels(len(offered), len(unlabelled) - len(offered))
        sliced = {row.place for row in self._reserve}
        self._reserve += offered
        self._dropped = 0
        sides = reader.divided(reader.train)
        outside, self.edits = ([sample for sample in side if sample.row not in sliced] for side in sides)
        """The edits outside the slices."""
        if len({sample.label for sample in outside}) < 2:
            raise InputError(
                f"{reader.train.path} has fewer than two classes outside the slices, among the rows with your own "
                "label. The baseline is drawn from those rows: leave one source undeclared."
            )
        scored = {sample.label for each in (outside, *(rows.samples for rows in self._given)) for sample in each}
        every = count_names(sample.label for sample in reader.train.samples)
        if unscored := sorted(map(str, every.keys() - count_names(scored).keys())):
            reader.notes.append(
                f"Only rows of a slice have the labels {unscored[:5]}, so no held-out row has them, and learning them "
                "cannot raise the score. Give a test file that has them."
            )
        self.ordinary = self._apart(outside, [sample for rows in self._given for sample in rows.samples])
        """The rows that can be held out. None is near a row of a given validation or test file."""
        if len({sample.label for sample in self.ordinary}) < 2:
            raise InputError(
                f"{self._dropped:,} of the {len(outside):,} rows with your own label in {reader.train.path} repeat or "
                "nearly repeat a validation or test row, which leaves too few to train on. Give held-out files with "
                "other texts. If the texts differ enough to be separate examples, lower near.epsilon."
            )

    def for_training(
        self, train: Sequence[Sample], held_out: Sequence[Sample], ids: Mapping[Sample, str], groups: Collection[str]
    ) -> list[Row]:
        """List every row that training may use, once the ordinary rows are split. `groups` are those held out."""
        reserve = self._reserve
        if groups and (group := self._reader.task.group):
            reserve = [row for row in reserve if row[group] not in groups]
            if left_out := len(self._reserve) - len(reserve):
                self._reader.notes.append(f"Left out {left_out:,} of the training rows, whose group is held out.")
        if column := self._reader.task.pair_id:
            taken = {ids[sample] for sample in held_out if sample in ids}
            self._dropped += sum(row[column] in taken for row in reserve)
            reserve = [row for row in reserve if row[column] not in taken]
        reserve = self._apart(reserve, held_out)
        if self._dropped:
            self._reader.notes.append(
                f"Left out {self._dropped:,} of the training rows, which repeat or nearly repeat a validation or test "
                "row" + (", or share its pair_id." if column else ".")
            )
        return [*(Row.of(sample, self._columns) for sample in train), *reserve]

    def second_labelled(self, rows: Sequence[Row]) -> dict[str, list[Sample]]:
        """Give, for each axis, the rows among these that have its label and none of the user's own."""
        unlabelled = [row for row in rows if row.own_label is None]
        offers = {axis.name: map(axis.offer, unlabelled) for axis in self._axes}
        return {name: [row.sample() for row in own if row and row.label is not None] for name, own in offers.items()}

    def slices(self) -> dict[str, set[Sample]]:
        """Give the labelled rows of each axis's slice."""
        labelled = [row for row in self._reserve if row.own_label is not None]
        return {axis.name: {row.sample() for row in labelled if axis.holds(row)} for axis in self._axes}

    def by_slice(self, rows: Rows, samples: Sequence[Sample]) -> dict[str, list[Sample]]:
        """Divide a held-out file's samples: those outside every slice under "", and each slice's under its name."""
        columns, slices = self._columns_of(rows), {}
        for axis in self._axes:
            try:
                slices[axis.name] = [sample for sample in samples if axis.holds(Row.of(sample, columns))]
            except MissingColumnError:
                continue
        inside = {sample for own in slices.values() for sample in own}
        return {"": [sample for sample in samples if sample not in inside], **slices}

    def _in_slice(self, row: Row) -> bool:
        return any(axis.holds(row) for axis in self._axes)

    def _columns_of(self, rows: Rows) -> Columns:
        """Gather the columns that axes read.

        With few labels of the user's own, a class may occur only in a held-out file.
        """
        classes: dict[str, Label] = {}
        train, task = self._reader.train, self._reader.task
        for each in (*self._given, train):
            label_of = dict(zip(each.table.labels, (sample.label for sample in each.samples), strict=True))
            if each.table.several:
                positive = task.positive and label_key(train.table.resolve(task.positive))
                label_of = {name: label_key(name) == positive if positive else name for name in count_names(label_of)}
            classes |= {key: label_of[name] for key, name in each.table.spellings().items()}
        return (SetColumns if train.table.several else Columns)(rows.frame, classes, no_labels(task.no_label))

    def _unlabelled(self) -> list[Row]:
        train, original = self._reader.train, self._reader.task.original
        read = {*train.table.rows, *train.table.outvoted}
        rows = [
            Row(texts, None, None, place, columns=self._columns)
            for place, texts in enumerate(texts_of(train.frame, train.table.text_columns))
            if place not in read and any(map(str.strip, texts))
        ]
        return [row for row in rows if not original or is_true(row[original])]

    def _apart(self, rows: Sequence[T], held_out: Iterable[Sample]) -> list[T]:
        near = near_any([row.text for row in rows], [sample.text for sample in held_out], self._nearness)
        kept = [row for row in rows if row.text not in near]
        self._dropped += len(rows) - len(kept)
        return kept
