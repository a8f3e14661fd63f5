"""The settings of the task `table`."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PositiveInt, PrivateAttr, ValidationInfo, model_validator

from study.errors import InputError
from study.settings import Share, wrong_key
from study.tasks.base import Task
from study.tasks.table_files import (
    File,
    Files,
    Frame,
    LabelColumns,
    Names,
    OneOrSeveral,
    TestFiles,
    TextColumns,
    identity_without,
)

_PLACES = {"corpus", "train", "validation", "test", "variants", "encoding"}
VALIDATION_SHARE = 0.1


class TableSettings(Task):
    """Which files a table task reads, and how. `Table` does the reading."""

    kind: Literal["table"] = "table"
    corpus: str | None = None
    """A folder within the data folder, from which paths then start."""
    train: OneOrSeveral
    """The file that training sets are drawn from, or a list of files, such as the first and a file of picked rows."""
    validation: File | None = None
    """The validation set. Unset, a part of `train`."""
    test: TestFiles = {}
    """A test set, a list of them, or names, each with a file or a list of files. Unset, a part of `train`."""
    positive: str | None = None
    """The label of the positive class, against all the others. Unset, the study is of every class."""
    text: TextColumns = []
    """The text column, or two for text pairs. Unset, it is found by its name."""
    label: LabelColumns = None
    """The label column, or a list with a yes-or-no column for each label. Unset, it is found by its name."""
    label_separator: str | None = None
    """What joins several labels in a cell. `""` says that each cell is one class."""
    pair_id: str | None = None
    """A column of `train`. Variants then come only from rows with the same value, and such rows are never split up."""
    group: str | None = None
    """A column, such as a document or user. Rows with the same value are held out and resampled together."""
    no_group: bool = False
    """Whether to go on without `group`, though a column looks like one."""
    original: str | None = None
    """A column that is true for originals. The other rows are edits, and serve only as variants."""
    variants: Files = []
    """Files whose rows are edits of rows of `train`, such as labelled drafts, and serve only as variants."""
    generator: str | None = None
    """A `module:function` that makes variants. With no edits or `pair_id` either, they are the file's near pairs."""
    folds: Annotated[int, Field(ge=2, le=20)] | None = None
    """Where there is no `test`, cross-validate over this many folds of `train`, in place of `test_share`."""
    test_folds: PositiveInt | None = None
    """Score only this many of the folds. A trial fits one model for each. Unset, all."""
    validation_share: Annotated[float, Field(ge=0, lt=1)] | Literal["auto"] = VALIDATION_SHARE
    """The part of `train` that is held out where there is no `validation`. `auto` is 0 for `embedding`, else 0.1."""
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
        if self.test_folds and not self.test and self.test_folds > (self.folds or 1):
            raise wrong_key("test_folds", "it is more than task.folds. Set that, or lower this.")
        if self.validation_share != "auto" and self.validation_share + self.test_share >= 1:
            raise wrong_key("test_share", "together with validation_share it leaves nothing to train on.")
        if len(set(self.train_files())) < len(self.train_files()):
            raise wrong_key("train", "a file is given twice, and its rows would count double. Give it once.")
        if self.group and self.no_group:
            raise wrong_key("no_group", "task.group names a group. Keep one of the two.")
        if self.generator and (self.original or self.variants):
            raise wrong_key("generator", "with task.original or task.variants, the variants are those edits. Keep one.")
        return self

    def all_classes(self) -> bool:
        return self.positive is None

    def fitted_to(self, needs_validation: bool, one_fit: bool) -> Self:
        share = self.validation_share
        if share == "auto":
            share = VALIDATION_SHARE if needs_validation else 0
        if needs_validation and not (share or self.validation):
            raise InputError("This learner or mode needs validation rows. Set task.validation_share to auto, or 0.1.")
        return self.model_copy(update={"validation_share": share, "test_folds": 1 if one_fit else self.test_folds})

    def train_files(self) -> list[Path | Frame]:
        """List the training files that it names."""
        return self.train if isinstance(self.train, list) else [self.train]

    def held_out_files(self) -> list[Path | Frame]:
        """List the validation and test files that it names."""
        tests = [path for paths in self.test.values() for path in (paths if isinstance(paths, list) else [paths])]
        return [self.validation, *tests] if self.validation else tests

    def files_read(self) -> list[Path]:
        """List every file that it names."""
        return [
            path for path in (*self.train_files(), *self.held_out_files(), *self.variants) if isinstance(path, Path)
        ]

    def identity(self) -> dict[str, Any]:
        """Files count by their content, so moving one keeps the study."""
        return identity_without(_PLACES, super().identity())
