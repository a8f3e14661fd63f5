"""A user's own labelled files, as one label against the rest."""

import random
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import pandas as pd
from pydantic import BeforeValidator, Field, InstanceOf, PlainSerializer, PrivateAttr, ValidationInfo, model_validator

from study.curation.compose_table import binary_samples
from study.curation.pool import Pool, Variants, thinned_notices
from study.curation.recipe import measure
from study.errors import InputError
from study.files import digest
from study.formats.labelled import Labelled, labelled
from study.formats.table import cell_text, find_column, read_table
from study.pairs.join import near_pairs
from study.pairs.nearness import Nearness
from study.samples import Sample, to_table
from study.settings import Share, wrong_key
from study.tasks.base import Folders, Task, TaskData
from study.tasks.generator import Generator
from study.tasks.holding_out import hold_out

_PLACES = {"train", "validation", "test", "encoding"}
_NOTED_TEST_RATE = 0.1


@dataclass(frozen=True, eq=False)
class Frame:
    """A DataFrame in the place of a file."""

    rows: pd.DataFrame
    name: str

    def __str__(self) -> str:
        return self.name


def _source(given: Any, info: ValidationInfo) -> Path | Frame:
    if isinstance(given, Frame):
        return given
    if isinstance(given, str | Path):
        return (info.context or {}).get("folder", Path()) / Path(given).expanduser()
    if not isinstance(given, pd.DataFrame):
        raise ValueError("it should be a file or a pandas DataFrame")
    return Frame(given, f"the {info.field_name} DataFrame")


def _named(tests: Any) -> Any:
    if isinstance(tests, list):
        if any(isinstance(test, pd.DataFrame) for test in tests):
            return {f"test {number}": test for number, test in enumerate(tests, 1)}
        names = [Path(str(path)).name.partition(".")[0] for path in tests]
        return dict(zip(names if len(set(names)) == len(names) else map(str, tests), tests, strict=True))
    return tests if isinstance(tests, dict) else {"test": tests}


File = Annotated[Path | InstanceOf[Frame], BeforeValidator(_source), PlainSerializer(str, when_used="json")]


class Table(Task):
    """Labelled DataFrames, or files that `study audit` reads. Paths start from the search space's folder."""

    kind: Literal["table"] = "table"
    train: File
    """The pool that training sets are drawn from."""
    validation: File | None = None
    """The validation set. Unset, a part of `train`."""
    test: Annotated[dict[str, File], BeforeValidator(_named)] = {}
    """A test set, a list of them, or names with their files. Unset, a part of `train`."""
    positive: str
    """The label of the positive class. Every other label is negative."""
    text: Annotated[
        list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given), Field(max_length=2)
    ] = []
    """The text column, or two for text pairs. Unset, it is found by its name."""
    label: str | None = None
    """The label column. Unset, it is found by its name."""
    pair_id: str | None = None
    """A column of `train`. Variants then come only from rows with the same value, and such rows are never split up."""
    generator: str | None = None
    """A `module:function` that makes variants. With neither this nor `pair_id`, they are the file's own near pairs."""
    validation_share: Share = 0.1
    """The part of `train` that is held out where there is no `validation`."""
    test_share: Share = 0.2
    """The part of `train` that is held out where there is no `test`."""
    encoding: str | None = None
    """The files' encoding, where it is not UTF-8."""
    no_header: bool = False
    """Whether the files' first rows are data. `text` and `label` are then column numbers, from 1."""
    no_label: Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)] = []
    """Labels that mean a row is unlabelled, beyond an empty cell, a dash and N/A."""
    _folder: Path = PrivateAttr(default=Path())

    @model_validator(mode="after")
    def _check(self, info: ValidationInfo) -> Self:
        self._folder = (info.context or {}).get("folder", self._folder)
        if self.validation_share + self.test_share >= 1:
            raise wrong_key("test_share", "together with validation_share it leaves nothing to train on.")
        return self

    def identity(self) -> dict[str, Any]:
        """Files count by their content, so moving one keeps the study."""
        return {name: value for name, value in super().identity().items() if name not in _PLACES}

    def load(self, folders: Folders, nearness: Nearness) -> TaskData:
        notes: list[str] = []
        frame, table, samples = self._read(self.train, notes)
        ids = self._pair_ids(frame, samples)
        shares = {
            "test": 0 if self.test else self.test_share,
            "validation": 0 if self.validation else self.validation_share,
        }
        parts = hold_out(samples, ids, shares, nearness)
        pool = parts["train"]
        notes += thinned_notices(len(samples) - sum(map(len, parts.values())))
        validation = self._held_out(self.validation, table, notes) if self.validation else parts["validation"]
        tests = {name: self._held_out(path, table, notes) for name, path in self.test.items()}
        if self.validation:
            notes += _leak_notes(self.validation.name, validation, {"training": pool}, nearness)
        for name, path in self.test.items():
            notes += _leak_notes(path.name, tests[name], {"training": pool, "validation": validation}, nearness)
        if not tests:
            tests = {"test": parts["test"]}
            notes += _paired_test_notes(parts["test"], nearness)
            if self.validation:
                notes += _leak_notes("the test set", parts["test"], {"validation": validation}, nearness)
        generator = Generator.load(self.generator, self._folder) if self.generator else None
        return TaskData(
            Pool(pool, nearness, generator or (_same_id(pool, ids) if self.pair_id else None)),
            to_table(validation),
            {name: to_table(test) for name, test in tests.items()},
            variants_digest=digest(generator and generator.digest, [ids.get(sample) for sample in pool]),
            notes=list(dict.fromkeys(notes)),
        )

    def _read(self, path: Path | Frame, notes: list[str]) -> tuple[pd.DataFrame, Labelled, list[Sample]]:
        try:
            frame = path.rows if isinstance(path, Frame) else self._file(path)
            table = labelled(frame, self.text or None, self.label, self.no_label)
            notes += [f"{path.name}: {_as_settings(notice)}" for notice in table.notices]
            return frame, table, binary_samples(table, self.positive)
        except InputError as error:
            message = _as_settings(str(error))
            raise InputError(message if path.name in message else f"{path}: {message}") from error

    def _file(self, path: Path) -> pd.DataFrame:
        return read_table(path, encoding=self.encoding, header=not self.no_header)

    def _held_out(self, path: Path | Frame, train: Labelled, notes: list[str]) -> list[Sample]:
        _, table, samples = self._read(path, notes)
        if len(table.text_columns) != len(train.text_columns):
            raise InputError(f"{path} and {self.train} differ in their number of text columns. Set task.text.")
        if unseen := {label.casefold() for label in table.labels} - {label.casefold() for label in train.labels}:
            notes.append(
                f"{path.name} has labels that the training file lacks; they are negative: {sorted(unseen)[:5]}."
            )
        return samples

    def _pair_ids(self, frame: pd.DataFrame, samples: Sequence[Sample]) -> dict[Sample, str]:
        if self.pair_id is None:
            return {}
        column = list(map(cell_text, frame[find_column(frame, self.pair_id)].tolist()))
        return {sample: name for sample in samples if sample.row is not None and (name := column[sample.row].strip())}


def _as_settings(message: str) -> str:
    """A launch has none of the options that a reader's message names."""
    message = message.replace("--encoding ", "--set task.encoding=")
    message = message.replace("--no-header", "--no-header (in a task, `no_header: true`)")
    return re.sub(r"with --no-label (\S+)\.$", r"with --no-label \1, or `no_label: [\1]` in the task.", message)


def _leak_notes(
    name: str, held_out: Sequence[Sample], seen: Mapping[str, Sequence[Sample]], nearness: Nearness
) -> list[str]:
    """One note, if any. A validation set counts as seen, since it chooses the best epoch."""
    texts, leaks = [sample.text for sample in held_out], []
    for role, samples in seen.items():
        pairs = near_pairs([sample.text for sample in samples], texts, nearness=nearness, limit=10**6)
        if leaked := len(set(pairs.other.tolist())):
            leaks.append(
                f"{'At least ' * pairs.cut}{leaked:,} of the {len(texts):,} rows of {name} are near a {role} row, "
                "which can flatter scores."
            )
    return [" ".join([*leaks, "`study audit --against` lists them."])] if leaks else []


def _paired_test_notes(test: Sequence[Sample], nearness: Nearness) -> list[str]:
    rate = measure(test, nearness).rates()["adversarial_rate"]
    note = (
        f"The test set is held out from the training file, and has an h-adversarial rate of {rate:.0%} itself, which "
        "favours training on such pairs. If the texts that you will classify have fewer, name some as task.test."
    )
    return [note] if rate >= _NOTED_TEST_RATE else []


def _same_id(pool: Sequence[Sample], ids: Mapping[Sample, str]) -> Variants:
    members = defaultdict(list)
    for sample in pool:
        members[ids.get(sample, sample)].append(sample)

    def variants(source: Sample, label: bool, rng: random.Random) -> list[Sample]:
        others = [sample for sample in members[ids.get(source, source)] if sample.label == label and sample != source]
        return rng.sample(others, len(others))

    return variants
