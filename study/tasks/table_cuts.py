"""A table task's rows, sorted into what may be trained on and what is held out, for one cut of the training file."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from study.axes.base import Axis
from study.axes.rows import Row
from study.axes.words import DUPLICATES, EDITS
from study.curation.clean import places_to_drop
from study.curation.leaks import leaks, near_any
from study.curation.pool import Listed, Pool, thinned_notices
from study.errors import InputError
from study.pairs.nearness import Nearness
from study.pairs.survey import silent
from study.samples import Sample
from study.tasks import edits, table_notes
from study.tasks.folds import OwnRows
from study.tasks.generator import Generator
from study.tasks.holding_out import Parts, cross_validate, hold_out
from study.tasks.table_axes import AxisRows
from study.tasks.table_reader import Reader, Rows

Tests = dict[str, list[Sample]]
_TELLING_SHARE = 0.02
"""Dropping a smaller part of the rows is not worth a trial."""


@dataclass(frozen=True)
class Cut:
    """One cut, as samples."""

    pool: Pool
    rows: list[Row]
    own: OwnRows
    validation: list[Sample]
    tests: Tests
    """Those that have files."""
    originals: list[Sample]
    edited: list[Sample]
    """With `originals`, the test rows that were cut from the training file."""
    held_out: list[Sample]
    """Every row of a validation or test set, scored or not."""
    made_from: list[object]
    """What its variants depend on, for the fingerprint."""


class Cutter:
    """Cuts the training file. What the user should hear goes into the reader's notes.

    Args:
        reader: Has read the training file.
        generator: The task's maker of variants.
        axes: The declared axes.
        nearness: The study's.
        near_pairs: Whether notes on near pairs are wanted.
    """

    def __init__(
        self, reader: Reader, generator: Generator | None, axes: Sequence[Axis], nearness: Nearness, near_pairs: bool
    ) -> None:
        self._reader, self._task, self._generator = reader, reader.task, generator
        self._nearness, self._near_pairs = nearness, near_pairs
        self.originals, self._changed = reader.divided(reader.train)
        """The rows that training sets are drawn from, before any is held out."""
        self._in_file = set(self._changed)
        self._ids = reader.pair_ids(reader.train)
        self._for_axes = AxisRows(reader, axes, nearness) if axes else None
        if self._for_axes:
            self.originals, self._changed = self._for_axes.ordinary, self._for_axes.edits
        picked = reader.picked(reader.train)
        self.unpicked = [sample for sample in self.originals if sample not in picked]
        """Those that may be held out."""
        self._picked = [sample for sample in self.originals if sample in picked]
        self._group_of: Mapping[Sample, str] = {}
        self._variants = reader.variants()
        list(map(reader.held_out, reader.task.held_out_files()))  # Their notes concern every fold.

    def splits(self, validation_share: float) -> list[Parts]:
        """Divide the originals once, or once for each fold that is scored. Picked rows are only ever trained on."""
        task, nearness = self._task, self._nearness
        shares = {"test": 0 if task.test else task.test_share, "validation": 0 if task.validation else validation_share}
        if not any(shares.values()):
            return [self.uncut()]
        if self._picked and not self.unpicked:
            raise InputError(
                "Every row was chosen by `study pick`, and such rows are too hard to test on. Give the file that the "
                "model was first trained on too, or a test file."
            )
        self._group_of = self._reader.group_ids()
        ids = [self._ids, self._group_of]
        if task.folds and not task.test:
            scored = task.test_folds or task.folds
            splits = cross_validate(self.unpicked, ids, task.folds, scored, shares["validation"], nearness)
        else:
            splits = [hold_out(self.unpicked, ids, shares, nearness)]
        self._reader.notes += thinned_notices(len(self.unpicked) - sum(map(len, splits[0].values())))
        for parts in splits:
            parts["train"] += self._apart(self._picked, parts, [*parts["validation"], *parts["test"]])
        if self._picked:
            self._reader.notes.append(f"The {len(self._picked):,} picked rows are trained on, and never held out.")
        return splits

    def uncut(self) -> Parts:
        """Give the parts that hold nothing out."""
        return {"test": [], "validation": [], "train": list(self.originals)}

    def cut(self, parts: Parts) -> Cut:
        """Follow a division of the originals with their edits, the rows of the axes and the rest of the file."""
        task, reader, ids, nearness = self._task, self._reader, self._ids, self._nearness
        validation, tests, held_out = self._held_out(parts)
        made_from: list[object] = [self._generator and self._generator.digest, list(map(ids.get, parts["train"]))]
        originals, edited, new_edits = parts["test"], [], []
        if task.original or task.variants:
            listed = [edits.Edit(sample, ids.get(sample, "")) for sample in self._changed] + self._variants
            placed = edits.place(listed, parts, ids, held_out, nearness)
            pool = placed.pool
            edited = placed.test if task.folds or len({edit.label for edit in placed.test}) > 1 else []
            known = {sample.texts for sample in reader.train.samples}
            new_edits = [sample for sample in placed.train if sample.texts not in known]
            made_from.append([pool.known_variants(source) for source in pool.samples])
            made_from += [pool.tiers] if pool.tiers else []
            reader.notes += [placed.note] if self._near_pairs else []
        else:
            by_id = _same_id(parts["train"], ids) if task.pair_id else None
            pool = Pool(parts["train"], nearness, self._generator or by_id)
            if self._near_pairs:
                reader.notes += table_notes.paired_test(originals, nearness) if originals else []
                reader.notes += [] if self._generator else table_notes.pairing(pool)
        if task.validation and not task.test:
            seen = {"the validation set": validation}
            originals, edited = (
                own and reader.unleaked("the test set", own, seen, nearness) for own in (originals, edited)
            )
        unseen = [*held_out, *edited]
        rows = self._for_axes.for_training(pool.samples, unseen, ids, self._groups_in(parts)) if self._for_axes else []
        own = self._own_rows(parts, unseen, new_edits, rows)
        return Cut(pool, rows, own, validation, tests, originals, edited, held_out, made_from)

    def _own_rows(self, parts: Parts, unseen: Sequence[Sample], new_edits: list[Sample], rows: list[Row]) -> OwnRows:
        """Gather the file's rows that give away no held-out row, whether or not a drawn set can hold them."""
        every, placed = self._reader.train.samples, {sample for part in parts.values() for sample in part}
        kept = {*parts["train"], *self._apart([sample for sample in every if sample not in placed], parts, unseen)}
        added, dropped = {EDITS: new_edits}, {EDITS: self._in_file, DUPLICATES: self._duplicates}
        if self._for_axes:
            added |= {name: own for name, own in self._for_axes.second_labelled(rows).items() if own}
            dropped |= {name: own for name, own in self._for_axes.slices().items() if own}
        return OwnRows([sample for sample in every if sample in kept], added, dropped)

    @cached_property
    def _duplicates(self) -> set[Sample]:
        """The rows that `study clean` drops as duplicates and conflicts."""
        if self._reader.is_published():  # No trial trains on the whole of it.
            return set()
        every = self._reader.train.samples
        texts, labels = [sample.text for sample in every], [str(sample.label) for sample in every]
        found = places_to_drop(texts, labels, ["duplicates", "conflicts"], self._nearness, silent)
        dropped = {every[place] for place, _ in found}
        return dropped if len(dropped) >= _TELLING_SHARE * len(every) else set()

    def _apart(self, samples: Sequence[Sample], parts: Parts, unseen: Sequence[Sample]) -> list[Sample]:
        """Keep the rows that are near no unseen row, and share no id or group with one that was cut from the file."""
        if not samples:
            return []
        groups = self._groups_in(parts)
        pairs = {self._ids[sample] for sample in (*parts["validation"], *parts["test"]) if sample in self._ids}
        free = [each for each in samples if self._ids.get(each) not in pairs and self._group_of.get(each) not in groups]
        near = near_any([sample.text for sample in free], [sample.text for sample in unseen], self._nearness)
        return [sample for sample in free if sample.text not in near]

    def _groups_in(self, parts: Parts) -> set[str]:
        return {self._group_of[sample] for sample in (*parts["validation"], *parts["test"]) if sample in self._group_of}

    def _held_out(self, parts: Parts) -> tuple[list[Sample], Tests, list[Sample]]:
        """Give the validation set, the test sets that have files, and every row that training must not see."""
        task, reader, nearness = self._task, self._reader, self._nearness

        def by_slice(rows: Rows, samples: list[Sample]) -> dict[str, list[Sample]]:
            return self._for_axes.by_slice(rows, samples) if self._for_axes else {"": samples}

        validation, every = parts["validation"], [*parts["validation"], *parts["test"]]
        tests: Tests = {}
        if task.validation:
            rows = reader.held_out(task.validation)
            validation, every = by_slice(rows, reader.divided(rows)[0] or rows.samples)[""], every + rows.samples
            if not validation:
                raise InputError(f"Every row of {task.validation} is in a slice. Leave task.validation out.")
            reader.notes += leaks(task.validation.name, validation, {"training": parts["train"]}, nearness)
        for name, paths in task.test.items():
            originals, changed = defaultdict[str, list[Sample]](list), list[Sample]()
            for whole in map(reader.held_out, paths if isinstance(paths, list) else [paths]):
                rows = reader.scored(whole, parts["train"], validation, nearness)
                own = reader.divided(rows)
                for part, samples in by_slice(rows, own[0]).items():
                    originals[part] += samples
                changed, every = changed + by_slice(rows, own[1])[""], every + whole.samples
            outside = originals.pop("")
            named = named_tests(name, outside, changed) if outside or changed else {}
            for part, samples in originals.items():
                if len({sample.label for sample in samples}) > 1 or (samples and not named):
                    named[f"{name} {part}"] = samples
                elif samples:
                    reader.notes.append(f"The {part} rows of the test set {name!r} have one class, and are not scored.")
            if taken := tests.keys() & named:
                raise InputError(f"Two test sets would be named {taken.pop()!r}. Rename one in task.test.")
            tests |= named
        return validation, tests, every


def named_tests(name: str, originals: list[Sample], changed: list[Sample]) -> Tests:
    """Name a test set. One with edits is scored as two, if each has two classes."""
    if any(len({sample.label for sample in side}) < 2 for side in (originals, changed)):
        return {name: originals or changed}
    stem = "" if name == "test" else f"{name} "
    return {f"{stem}original": originals, f"{stem}edited": changed}


def _same_id(pool: Sequence[Sample], ids: Mapping[Sample, str]) -> Listed:
    members = defaultdict(list)
    for sample in pool:
        members[ids.get(sample, sample)].append(sample)
    return Listed({sample: members[ids[sample]] for sample in pool if sample in ids})
