"""A user's own labelled files: all their classes, or one label against the rest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain

from study.axes.base import Axis
from study.curation.groups import Groups
from study.curation.leaks import leaks_kept
from study.files import digest
from study.label_sets import LabelSet
from study.pairs.nearness import Nearness
from study.samples import Label, Sample, in_order, table_digest, to_table
from study.tasks import table_notes
from study.tasks.base import Folders, TaskData
from study.tasks.folds import Fold, HeldOut
from study.tasks.generator import Generator
from study.tasks.table_cuts import Cut, Cutter, Tests, named_tests
from study.tasks.table_groups import group_notes, groups_in
from study.tasks.table_reader import Reader
from study.tasks.table_settings import VALIDATION_SHARE, TableSettings

_WATCHED_ROWS = 64
"""A learner that needs no validation rows is given this many training rows in their place."""


class Table(TableSettings):
    """Labelled DataFrames, or files that `study audit` reads. Paths start from the search space's folder."""

    def load(self, folders: Folders, nearness: Nearness) -> TaskData:
        return self.load_for(folders, nearness, (), near_pairs=True)

    def load_for(
        self, folders: Folders, nearness: Nearness, axes: Sequence[Axis], near_pairs: bool = False
    ) -> TaskData:
        reader = Reader(self, folders)
        generator = Generator.load(self.generator, self._folder) if self.generator else None
        cutter = Cutter(reader, generator, axes, nearness, near_pairs)
        groups = self._groups(reader)
        splits = cutter.splits(VALIDATION_SHARE if self.validation_share == "auto" else self.validation_share)
        of_the_file, cuts = len(reader.notes), [cutter.cut(splits[0])]
        notes, of_one_cut = reader.notes[:of_the_file], reader.notes[of_the_file:]
        cuts += map(cutter.cut, splits[1:])
        owned, each_tests = reader.train.samples, _tests_of(cuts)
        tests = {name: [sample for own in each_tests for sample in own[name]] for name in each_tests[0]}
        if self.folds and not self.test:
            folds = self.folds if len(cuts) == self.test_folds else len(cuts)
            scored = sum(len(cut.originals) for cut in cuts)
            notes.append(table_notes.cross_validation(len(owned), folds, len(cuts), scored))
        notes += table_notes.of_first_fold(of_one_cut) if len(cuts) > 1 else of_one_cut
        notes += group_notes(tests, [*cuts[0].pool.samples, *cuts[0].pool.edits] if len(cuts) == 1 else [], groups)
        others = (samples for cut in cuts for samples in (cut.pool.edits, cut.held_out))
        classes = in_order(sample.label for sample in chain(owned, *others, *tests.values()))
        validations = [cut.validation or _watched(cut.pool.samples) for cut in cuts]
        is_held_out = bool(cuts[0].validation)
        by_name = {name: _ranges([own[name] for own in each_tests]) for name in tests}
        each_fold = [
            Fold(cut.pool, cut.rows, HeldOut(rows, {name: by_name[name][place] for name in tests}), cut.own)
            for place, (cut, rows) in enumerate(zip(cuts, _ranges(validations), strict=True))
        ]
        later = [(cut.made_from, table_digest(to_table(cut.pool.samples))) for cut in cuts[1:]]

        def uncut() -> Fold:
            with leaks_kept():  # Nothing is scored.
                whole = cutter.cut(cutter.uncut())
            return Fold(whole.pool, whole.rows, HeldOut(range(0), {}), replace(whole.own, samples=owned))

        return TaskData(
            cuts[0].pool,
            to_table(list(chain(*validations)), classes),
            {name: to_table(test, classes) for name, test in tests.items()},
            variants_digest=digest(*cuts[0].made_from, *later),
            notes=list(dict.fromkeys(notes)),
            as_rows=reader.as_rows,
            test_mix=None if is_held_out else _mix(cutter.fair or cutter.originals),
            validation_is_held_out=is_held_out,
            rows=cuts[0].rows,
            leaked=reader.leaked,
            groups=groups,
            folds=each_fold,
            owned=() if reader.is_published() else owned,
            uncut=uncut,
        )

    def _groups(self, reader: Reader) -> Groups:
        """Read the groups. A public corpus with its own test set is used as published, and so is asked nothing."""
        tests = self.held_out_files()[bool(self.validation) :]
        in_question = [] if self.test and (self.validation or reader.is_published(*tests)) else [reader.train]
        files = list(map(reader.held_out, tests))
        in_question += [rows for rows in files if not reader.is_published(rows.path)]
        return groups_in(reader, [reader.train, *files], in_question)


def _tests_of(cuts: Sequence[Cut]) -> list[Tests]:
    """Give each cut's test sets. Those cut from the training file are named by what all the folds hold together."""
    if cuts[0].tests:
        return [cut.tests for cut in cuts]
    originals, edited = chain(*(cut.originals for cut in cuts)), chain(*(cut.edited for cut in cuts))
    names = named_tests("test", list(originals), list(edited))
    return [dict(zip(names, (cut.originals, cut.edited), strict=False)) for cut in cuts]


def _ranges(parts: Sequence[Sequence[Sample]]) -> list[range]:
    """Find where each part lies, once they are put end to end."""
    return [range(end - len(part), end) for part, end in zip(parts, accumulate(map(len, parts)), strict=True)]


def _watched(samples: Sequence[Sample]) -> list[Sample]:
    one_of_each = {sample.label: sample for sample in samples}.values()
    return list(dict.fromkeys([*list(one_of_each)[:2], *samples[:: len(samples) // _WATCHED_ROWS + 1]]))


def _mix(samples: Sequence[Sample]) -> dict[Label, float] | None:
    """Give the class mix that the decision rule is tuned for, where no validation set shows it."""
    if isinstance(samples[0].label, LabelSet):
        return None
    return {label: rows / len(samples) for label, rows in Counter(sample.label for sample in samples).items()}
