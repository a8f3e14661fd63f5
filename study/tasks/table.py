"""A user's own labelled files: all their classes, or one label against the rest."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import PrivateAttr, ValidationInfo, model_validator

from study.axes.base import Axis
from study.curation.leaks import leaks
from study.curation.pool import Listed, Pool, thinned_notices
from study.errors import InputError
from study.files import digest
from study.pairs.nearness import Nearness
from study.samples import Sample, in_order, to_table
from study.settings import Share, wrong_key
from study.tasks import edits, table_notes
from study.tasks.base import Folders, Task, TaskData
from study.tasks.generator import Generator
from study.tasks.holding_out import hold_out
from study.tasks.table_axes import AxisRows
from study.tasks.table_files import File, Files, Frame, Names, TestFiles, TextColumns, identity_without
from study.tasks.table_reader import Reader, Rows

_PLACES = {"corpus", "train", "validation", "test", "variants", "encoding"}


class Table(Task):
    """Labelled DataFrames, or files that `study audit` reads. Paths start from the search space's folder."""

    kind: Literal["table"] = "table"
    corpus: str | None = None
    """A folder within the data folder, from which paths then start."""
    train: File
    """The pool that training sets are drawn from."""
    validation: File | None = None
    """The validation set. Unset, a part of `train`."""
    test: TestFiles = {}
    """A test set, a list of them, or names, each with a file or a list of files. Unset, a part of `train`."""
    positive: str | None = None
    """The label of the positive class, against all the others. Unset, the study is of every class."""
    text: TextColumns = []
    """The text column, or two for text pairs. Unset, it is found by its name."""
    label: str | None = None
    """The label column. Unset, it is found by its name."""
    pair_id: str | None = None
    """A column of `train`. Variants then come only from rows with the same value, and such rows are never split up."""
    original: str | None = None
    """A column that is true for originals. The other rows are edits, and serve only as variants."""
    variants: Files = []
    """Files whose rows are edits of rows of `train`, such as labelled drafts, and serve only as variants."""
    generator: str | None = None
    """A `module:function` that makes variants. With no edits or `pair_id` either, they are the file's near pairs."""
    validation_share: Share = 0.1
    """The part of `train` that is held out where there is no `validation`."""
    test_share: Share = 0.2
    """The part of `train` that is held out where there is no `test`."""
    encoding: str | None = None
    """The files' encoding, where it is not UTF-8."""
    no_header: bool = False
    """Whether the files' first rows are data. `text` and `label` are then column numbers, from 1."""
    no_label: Names = []
    """Labels that mean a row is unlabelled, beyond an empty cell, a dash and N/A. `""` keeps the rest as classes."""
    _folder: Path = PrivateAttr(default=Path())

    @model_validator(mode="after")
    def _check(self, info: ValidationInfo) -> Self:
        self._folder = (info.context or {}).get("folder", self._folder)
        if self.validation_share + self.test_share >= 1:
            raise wrong_key("test_share", "together with validation_share it leaves nothing to train on.")
        if self.generator and (self.original or self.variants):
            raise wrong_key("generator", "with task.original or task.variants, the variants are those edits. Keep one.")
        return self

    def all_classes(self) -> bool:
        return self.positive is None

    def held_out_files(self) -> list[Path | Frame]:
        """List the validation and test files that it names."""
        tests = [path for paths in self.test.values() for path in (paths if isinstance(paths, list) else [paths])]
        return [self.validation, *tests] if self.validation else tests

    def files_read(self) -> list[Path]:
        """List every file that it names."""
        return [path for path in (self.train, *self.held_out_files(), *self.variants) if isinstance(path, Path)]

    def identity(self) -> dict[str, Any]:
        """Files count by their content, so moving one keeps the study."""
        return identity_without(_PLACES, super().identity())

    def load(self, folders: Folders, nearness: Nearness) -> TaskData:
        return self.load_for(folders, nearness, (), near_pairs=True)

    def load_for(
        self, folders: Folders, nearness: Nearness, axes: Sequence[Axis], near_pairs: bool = False
    ) -> TaskData:
        reader = Reader(self, folders)
        train, notes = reader.train, reader.notes
        originals, changed = reader.divided(train)
        ids = reader.pair_ids(train)
        if for_axes := AxisRows(reader, originals, axes, nearness) if axes else None:
            originals = for_axes.ordinary
        shares = {
            "test": 0 if self.test else self.test_share,
            "validation": 0 if self.validation else self.validation_share,
        }
        parts = hold_out(originals, ids, shares, nearness)
        notes += thinned_notices(len(originals) - sum(map(len, parts.values())))
        validation, tests, held_out = self._held_out(reader, parts, nearness, for_axes)
        generator = Generator.load(self.generator, self._folder) if self.generator else None
        made_from: list[object] = [generator and generator.digest, [ids.get(sample) for sample in parts["train"]]]
        if self.original or self.variants:
            listed = [edits.Edit(sample, ids.get(sample, "")) for sample in changed] + reader.variants()
            placed = edits.place(listed, parts, ids, held_out, nearness)
            pool, tests = placed.pool, tests or _named("test", parts["test"], placed.test)
            made_from.append([pool.known_variants(source) for source in pool.samples])
            made_from += [pool.tiers] if pool.tiers else []
            notes += [placed.note] if near_pairs else []
        else:
            pool = Pool(
                parts["train"], nearness, generator or (_same_id(parts["train"], ids) if self.pair_id else None)
            )
            if near_pairs:
                notes += [] if tests else table_notes.paired_test(parts["test"], nearness)
                notes += [] if generator else table_notes.pairing(pool)
            tests = tests or {"test": parts["test"]}
        scored = [sample for test in tests.values() for sample in test]
        rows = for_axes.for_training(pool.samples, [*held_out, *scored], ids) if for_axes else []
        classes = in_order(
            sample.label for each in (train.samples, pool.edits, held_out, *tests.values()) for sample in each
        )
        return TaskData(
            pool,
            to_table(validation, classes),
            {name: to_table(test, classes) for name, test in tests.items()},
            variants_digest=digest(*made_from),
            notes=list(dict.fromkeys(notes)),
            as_rows=reader.as_rows,
            rows=rows,
        )

    def _held_out(
        self, reader: Reader, parts: Mapping[str, list[Sample]], nearness: Nearness, for_axes: AxisRows | None
    ) -> tuple[list[Sample], dict[str, list[Sample]], list[Sample]]:
        """Give the validation set, the test sets that have files, and every row that training must not see."""

        def by_slice(rows: Rows, samples: list[Sample]) -> dict[str, list[Sample]]:
            return for_axes.by_slice(rows, samples) if for_axes else {"": samples}

        validation, every = parts["validation"], [*parts["validation"], *parts["test"]]
        tests: dict[str, list[Sample]] = {}
        if self.validation:
            rows = reader.held_out(self.validation)
            validation, every = by_slice(rows, reader.divided(rows)[0] or rows.samples)[""], every + rows.samples
            if not validation:
                raise InputError(f"Every row of {self.validation} is in a slice. Leave task.validation out.")
            reader.notes += leaks(self.validation.name, validation, {"training": parts["train"]}, nearness)
            reader.notes += leaks("the test set", parts["test"], {"validation": validation}, nearness)
        seen = {"training": parts["train"], "validation": validation}
        for name, paths in self.test.items():
            originals, changed = defaultdict[str, list[Sample]](list), list[Sample]()
            for rows in map(reader.held_out, paths if isinstance(paths, list) else [paths]):
                reader.notes += leaks(reader.name(rows.path), rows.samples, seen, nearness)
                own = reader.divided(rows)
                for part, samples in by_slice(rows, own[0]).items():
                    originals[part] += samples
                changed, every = changed + by_slice(rows, own[1])[""], every + rows.samples
            outside = originals.pop("")
            named = _named(name, outside, changed) if outside or changed else {}
            for part, samples in originals.items():
                if len({sample.label for sample in samples}) > 1 or (samples and not named):
                    named[f"{name} {part}"] = samples
                elif samples:
                    reader.notes.append(f"The {part} rows of the test set {name!r} have one class, and are not scored.")
            if taken := tests.keys() & named:
                raise InputError(f"Two test sets would be named {taken.pop()!r}. Rename one in task.test.")
            tests |= named
        return validation, tests, every


def _named(name: str, originals: list[Sample], changed: list[Sample]) -> dict[str, list[Sample]]:
    """A test set with edits is scored as two, if each has two classes."""
    if any(len({sample.label for sample in side}) < 2 for side in (originals, changed)):
        return {name: originals or changed}
    stem = "" if name == "test" else f"{name} "
    return {f"{stem}original": originals, f"{stem}edited": changed}


def _same_id(pool: Sequence[Sample], ids: Mapping[Sample, str]) -> Listed:
    members = defaultdict(list)
    for sample in pool:
        members[ids.get(sample, sample)].append(sample)
    return Listed({sample: members[ids[sample]] for sample in pool if sample in ids})
