"""Training one model."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from study.errors import InputError
from study.formats.labelled import NoLabel, no_labels
from study.labelling.training import Trained, train_model
from study.learners.base import Learner
from study.learners.kinds import LEARNERS
from study.learners.presets import preset
from study.pairs.nearness import Nearness
from study.pairs.survey import OnProgress, silent
from study.pairs.words import Words


def train(
    frame: pd.DataFrame,
    text: Sequence[str] | str | None = None,
    label: str | None = None,
    *,
    out: Path | str,
    learner: str | Learner | None = None,
    study: str | None = None,
    test: pd.DataFrame | None = None,
    set: Mapping[str, object] | None = None,
    seed: int = 0,
    words: Words = "tokens",
    no_label: NoLabel = (),
    home: Path | str | None = None,
    storage: str | None = None,
    progress: OnProgress = silent,
) -> Trained:
    """Train a model on every class of a table, and save it with the table's own label names.

    Args:
        frame, text, label: The table and its columns, as for `audit`.
        out: A new folder, or one that holds an earlier model.
        learner: `maxent`, which is the default; an encoder's name or folder; or a `Maxent` or `Transformer`.
        study: In its place, a stored study whose learner to take, and whose columns if the table has them.
        test: A table to score the model on. It chooses nothing.
        set: Settings of the learner to override, such as `{"max_epochs": 3}`.
        seed: Draws the head, the batches and the dropout.
        words, no_label: As for `audit`.
        home, storage: Where the study is, as for `run`.
        progress: Is called with the name of a step and the share of it that is done.

    Example:
        >>> study.train(frame, out="model", test=test).scores
    """
    if study and learner:
        raise InputError("Give a learner or a study to take one from, and not both.")
    block: Any = learner or "maxent"
    if study:
        block, task = _of_study(study, home, storage)
        if {*task.get("text", ()), task.get("label")} - {None} <= {*frame.columns}:
            text, label = text or task.get("text") or None, label or task.get("label")
            present = {"", *map(str, frame[label])} if label else {""}
            no_label = no_labels(no_label) or [each for each in task.get("no_label", ()) if each in present]
    block = preset(block, words) if isinstance(block, str) else dict(block)
    if (
        (kind := LEARNERS.get(block.get("kind", ""))) is None
        or not kind.can_save
        or isinstance(learner, Learner)
        and type(learner) is not kind
    ):
        raise InputError(
            f"The learner {block.get('kind') or 'of that study'} cannot be saved. Train maxent or a transformer."
        )
    chosen = kind(**block | {name.removeprefix("learner."): value for name, value in (set or {}).items()})
    chosen.fingerprint()  # Checks the model before the data are read.
    return train_model(
        chosen, frame, test, Path(out).expanduser(), (text, label, no_label), Nearness(words=words), seed, progress
    )


def _of_study(study: str, home: Path | str | None, storage: str | None) -> tuple[dict[str, Any], dict[str, Any]]:
    """Its learner, with any model and settings of the recipe that it recommends, and its task."""
    from study.analysis.recommendation import recommend
    from study.api.studies import home_and_storage, load
    from study.ledger.ledger import Ledger

    ledger = Ledger.find(home_and_storage(home, storage)[1], study)
    space, chosen = ledger.description["record"]["space"], dict[str, Any]()
    block = space.get("learner", {})
    has_choice = space.get("mode") == "search" or any(
        point.cell.get("model") != block["model"] for point in ledger.points if "model" in block
    )
    if has_choice and (best := recommend(load(ledger.name, home, storage).findings)):
        cell = best.cell(ledger.points)
        chosen = {name.removeprefix("learner."): value for name, value in cell.items() if name.startswith("learner.")}
        block = block | {name: cell[name] for name in block.keys() & {"model"}}
    return block | space.get("models", {}).get(block.get("model"), {}) | chosen, space["task"]
