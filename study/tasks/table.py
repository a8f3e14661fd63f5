"""A user's own labelled files: all their classes, or one label against the rest."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from study.axes.base import Axis
from study.curation.groups import Groups
from study.curation.leaks import leaks
from study.curation.pool import Listed, Pool, thinned_notices
from study.errors import InputError
from study.files import digest
from study.pairs.nearness import Nearness
from study.samples import Sample, in_order, to_table
from study.tasks import edits, table_notes
from study.tasks.base import Folders, TaskData
from study.tasks.generator import Generator
from study.tasks.holding_out import hold_out
from study.tasks.table_axes import AxisRows
from study.tasks.table_groups import group_notes, groups_in
from study.tasks.table_reader import Reader, Rows
from study.tasks.table_settings import TableSettings


class Table(TableSettings):
    """Labelled DataFrames, or files that `study audit` reads. Paths start from the search space's folder."""

    def load(self, folders: Folders, nearness: Nearness) -> TaskData:
        return self.load_for(folders, nearness, (), near_pairs=True)

    def load_for(
        self, folders: Folders, nearness: Nearness, axes: Sequence[Axis], near_pairs: bool = False
    ) -> TaskData:
        reader = Reader(self, folders)
        train, notes = reader.train, reader.notes
        originals, changed = reader.divided(train)
        ids = reader.pair_ids(train)
        if for_axes := AxisRows(reader, axes, nearness) if axes else None:
            originals, changed = for_axes.ordinary, for_axes.edits
        shares = {
            "test": 0 if self.test else self.test_share,
            "validation": 0 if self.validation else self.validation_share,
        }
        groups = self._groups(reader)
        group_of = reader.group_ids() if any(shares.values()) else {}
        parts = hold_out(originals, [ids, group_of], shares, nearness)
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
        if self.validation and not self.test:
            seen = {"the validation set": validation}
            tests = {name: reader.unleaked("the test set", test, seen, nearness) for name, test in tests.items()}
        taken = {group_of[sample] for sample in (*parts["validation"], *parts["test"]) if sample in group_of}
        scored = [sample for test in tests.values() for sample in test]
        rows = for_axes.for_training(pool.samples, [*held_out, *scored], ids, taken) if for_axes else []
        notes += group_notes(tests, [*pool.samples, *pool.edits], groups)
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
            leaked=reader.leaked,
            groups=groups,
        )

    def _groups(self, reader: Reader) -> Groups:
        """Read the groups. A public corpus with its own test set is used as published, and so is asked nothing."""
        tests = self.held_out_files()[bool(self.validation) :]
        in_question = [] if self.test and (self.validation or reader.is_published(*tests)) else [reader.train]
        files = list(map(reader.held_out, tests))
        in_question += [rows for rows in files if not reader.is_published(rows.path)]
        return groups_in(reader, [reader.train, *files], in_question)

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
        for name, paths in self.test.items():
            originals, changed = defaultdict[str, list[Sample]](list), list[Sample]()
            for whole in map(reader.held_out, paths if isinstance(paths, list) else [paths]):
                rows = reader.scored(whole, parts["train"], validation, nearness)
                own = reader.divided(rows)
                for part, samples in by_slice(rows, own[0]).items():
                    originals[part] += samples
                changed, every = changed + by_slice(rows, own[1])[""], every + whole.samples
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
