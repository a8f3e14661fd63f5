"""The groups of a table task's rows."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from study.curation.groups import Groups, group_ids, read_groups, resampling_notes
from study.curation.likely_groups import ask_about_groups
from study.errors import InputError
from study.formats.doubts import DoubtError
from study.formats.table import find_column
from study.samples import Sample
from study.tasks.table_reader import Reader, Rows


def groups_in(reader: Reader, files: Sequence[Rows], split_or_resampled: Sequence[Rows]) -> Groups:
    """Read the groups of these files. If the task names none, ask about any file that is to be split or resampled."""
    task = reader.task
    for rows in [] if task.group or task.no_group else split_or_resampled:
        together, used = [], []
        with suppress(InputError):  # Only the training file must have the column.
            if task.pair_id:
                together, used = group_ids(rows.frame, task.pair_id), [find_column(rows.frame, task.pair_id)]
        try:
            ask_about_groups(rows.frame, rows.table, used, together)
        except DoubtError as error:
            raise DoubtError(
                f"{reader.name(rows.path)}: {error} In a search space, set task.group or task.no_group."
            ) from error
    return read_groups(task.group, [(rows.frame, rows.table) for rows in files])


def group_notes(tests: Mapping[str, Sequence[Sample]], train: Sequence[Sample], groups: Groups) -> list[str]:
    """Say how the groups bear on each test set. Only the first must have several, since a slice may be one group."""
    notes, seen = [], [sample.texts for sample in train]
    for place, (name, test) in enumerate(tests.items()):
        title = "the test set" if name == "test" else f"the test set {name!r}"
        try:
            notes += resampling_notes(title, [sample.texts for sample in test], seen, groups)
        except InputError:
            if not place:
                raise
            notes.append(f"All the rows of {title} are in one group, so its intervals hold for that group alone.")
    return notes
