"""Versions of one training file, each to be trained on whole."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import Field

from study.curation.pool import Pool
from study.pairs.nearness import Nearness
from study.samples import Sample, in_order, to_table
from study.tasks.base import Folders, Task, TaskData
from study.tasks.table import Table
from study.tasks.table_files import File, Files, Frame, LabelColumns, Names, TextColumns, identity_without
from study.tasks.table_groups import group_notes, groups_in
from study.tasks.table_reader import Reader

_PLACES = {"files", "validation", "test", "encoding"}
_WATCHED_ROWS = 200


@dataclass(frozen=True)
class VersionsData(TaskData):
    """The pool is the first version."""

    versions: Mapping[str, Sequence[Sample]] = field(default_factory=dict)


class Versions(Task):
    """Labelled files or DataFrames. Settings that `table` has too mean the same."""

    kind: Literal["versions"] = "versions"
    files: Files = Field(min_length=2)
    """The versions. The first is the baseline."""
    test: File
    validation: File | None = None
    """Unset, some rows of the first version, which will do only for a learner that chooses nothing by them."""
    positive: str | None = None
    text: TextColumns = []
    label: LabelColumns = None
    label_separator: str | None = None
    group: str | None = None
    no_group: bool = False
    encoding: str | None = None
    no_header: bool = False
    no_label: Names = []

    def all_classes(self) -> bool:
        return self.positive is None

    def identity(self) -> dict[str, Any]:
        return identity_without(_PLACES, super().identity())

    def load(self, folders: Folders, nearness: Nearness) -> VersionsData:
        shared = {name: value for name, value in self if name not in ("kind", "files")}
        reader = Reader(Table(train=self.files[0], **shared), folders)
        files, test_file = [reader.train, *map(reader.version, self.files[1:])], reader.held_out(self.test)
        groups = groups_in(reader, [*files, test_file], [test_file])
        every = [rows.samples for rows in files]
        versions, test = dict(zip(self._names(), every, strict=True)), test_file.samples
        validation = every[0][:: len(every[0]) // _WATCHED_ROWS + 1]
        notes = [f"Version {number} is {name}." for number, name in enumerate(versions, 1)]
        seen = dict(versions)
        if self.validation:
            validation = seen["the validation set"] = reader.held_out(self.validation).samples
        else:
            notes.append("There is no validation set: validation scores are on training rows, and choose nothing.")
        earlier_notes = len(reader.notes)
        test = reader.unleaked(self.test.name, test, seen, nearness)
        caveat = ""
        if reader.leaked:
            caveat = f"Left out {reader.leaked:,} of the {len(test) + reader.leaked:,} test rows, which leak."
        elif len(reader.notes) > earlier_notes:  # A stored study keeps its leaks.
            caveat = "Test rows leak into training, which flatters the scores."
        reader.notes += group_notes({"test": test}, [sample for own in every for sample in own], groups)
        classes = in_order(sample.label for each in (*every, validation, test) for sample in each)
        return VersionsData(
            Pool(every[0], nearness),
            to_table(validation, classes),
            {"test": to_table(test, classes)},
            notes=[" ".join(notes), *dict.fromkeys(reader.notes)],
            caveat=caveat,
            leaked=reader.leaked,
            groups=groups,
            validation_is_held_out=bool(self.validation),
            versions=versions,
        )

    def _names(self) -> list[str]:
        """The shortest that tell the files apart."""
        for names in ([path.name for path in self.files], list(map(str, self.files))):
            if len(set(names)) == len(names) and not any(isinstance(path, Frame) for path in self.files):
                return names
        return [f"table {number}" for number in range(1, len(self.files) + 1)]
