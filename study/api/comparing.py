"""Comparing versions of a training file."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import pandas as pd

from study.api.studies import home_and_storage, open_launch, run_to_end
from study.curation.groups import check_one_answer
from study.errors import InputError
from study.flags import flags, without_secrets
from study.formats.labelled import LabelColumns, NoLabel, no_labels
from study.formats.table import read_table
from study.learners.base import Learner
from study.learners.kinds import LEARNERS
from study.learners.presets import DEFAULT_LEARNER, preset
from study.metrics.kinds import default_objective, tuned_form
from study.pairs.words import Words
from study.space.loading import Loaded, Overrides, load_space
from study.space.request import LaunchRequest

if TYPE_CHECKING:
    from study.api.result import Result

Table: TypeAlias = pd.DataFrame | Path | str


def compare(
    *versions: Table | Sequence[Table],
    test: Table,
    learner: str | Learner = DEFAULT_LEARNER,
    seeds: int | None = None,
    validation: Table | None = None,
    positive: str | None = None,
    group: str | None = None,
    no_group: bool = False,
    text: Sequence[str] | str | None = None,
    label: LabelColumns = None,
    no_label: NoLabel = (),
    label_separator: str | None = None,
    words: Words = "tokens",
    encoding: str | None = None,
    no_header: bool = False,
    set: Overrides | None = None,
    home: Path | str | None = None,
    storage: str | None = None,
) -> "Result":
    """Train one learner on each whole version of a training set, and compare each with the first. It is a stored study.

    Args:
        versions: Two or more DataFrames or files.
        test: The test set.
        learner: `embedding`, `maxent`, an encoder to fine-tune by its name or folder, or a `Learner`.
        seeds: By default five, or one for a learner that ignores the seed.
        validation: For a learner that chooses its epoch, and to tune the decision rule. `embedding` needs none.
        positive: Score this class against the rest, by F1. By default every class counts, by macro-F1.
        group: A column. Its rows stay together in the test set's resamples, and in the learner's own folds.
        no_group: Go on without one, though a column looks like a group.
        text, label, no_label, label_separator, words: How to read the tables, as for `audit`.
        encoding, no_header: As for `read_table`.
        set, home, storage: As for `run`.

    Example:
        >>> print(study.compare(raw, fixed, test=test).finding)
    """
    tables = [table for each in versions for table in (each if isinstance(each, list | tuple) else [each])]
    if len(tables) < 2:
        raise InputError("Give two or more versions to compare. The first is the baseline.")
    check_one_answer(group, no_group)
    block: Any = learner
    if isinstance(learner, str):
        block = preset(learner, words, 0 if learner in LEARNERS else _rows(tables[0], encoding, no_header))
    kind = LEARNERS[block["kind"]] if isinstance(block, dict) else type(block)
    reading: dict[str, Any] = {
        "validation": validation,
        "positive": positive,
        "text": text,
        "label": label,
        "label_separator": label_separator,
        "encoding": encoding,
    }
    reading |= {"no_header": no_header or None, "no_label": no_labels(no_label)}
    reading |= {"group": group, "no_group": no_group or None}
    space = {
        "task": {"kind": "versions", "files": tables, "test": test, **reading},
        "learner": block,
        "near": {"words": words},
        "seeds": seeds or (1 if getattr(kind, "deterministic", False) else 5),
    }
    if getattr(kind, "cross_validates", False):
        space["objective"] = tuned_form(default_objective(positive is not None)).name
    found = LaunchRequest(Loaded("compare", load_space(space, None, set or ()).space), Path())
    command = "study.compare(...), from Python, with the settings that study.yaml records"
    given = (*tables, test, "" if validation is None else validation, learner)
    if all(isinstance(each, str | Path) for each in given) and not hasattr(set, "items"):
        options = {
            "test": test,
            "learner": learner,
            "seeds": seeds,
            **reading,
            "words": words,
            "set": without_secrets(set or ()),
        }
        command = shlex.join(["study", "compare", *map(str, tables), *flags(**options)])
    with open_launch(found, *home_and_storage(home, storage), None, command) as launch:
        return run_to_end(launch)


def _rows(table: Table, encoding: str | None, no_header: bool) -> int:
    """A fine-tune's epochs and rate follow the size of the first version."""
    return len(table if isinstance(table, pd.DataFrame) else read_table(table, encoding=encoding, header=not no_header))
