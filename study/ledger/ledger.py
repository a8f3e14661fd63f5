"""Reading one study from Optuna storage. docs/architecture.md lists the attributes that make up the format."""

from typing import Any

import optuna
from optuna.storages import RDBStorage
from optuna.trial import FrozenTrial, TrialState

from study.errors import INTERRUPTED, InputError, suggest
from study.ledger.storage import open_storage, storage_exists, storage_name
from study.ledger.upgrade import with_arm_rates
from study.space.cells import Cell, Point, cells_of

FORMAT_VERSION = 1


class Ledger:
    """The trials of one study, and the design that they belong to."""

    def __init__(self, storage: RDBStorage, name: str) -> None:
        self.name, self._storage = name, storage
        self.study = optuna.load_study(study_name=name, storage=storage)

    @classmethod
    def all(cls, url: str) -> "list[Ledger]":
        """Open all of Nearpair's studies in a storage, oldest first. Other Optuna studies are passed over."""
        if not storage_exists(url):
            return []
        storage = open_storage(url)
        return [cls(storage, study.study_name) for study in storage.get_all_studies() if "design" in study.user_attrs]

    @classmethod
    def find(cls, url: str, name: str) -> "Ledger":
        """Open the study with this name, or the only one whose name starts with it."""
        ledgers = {ledger.name: ledger for ledger in cls.all(url)}
        matches = [name] if name in ledgers else [known for known in ledgers if known.startswith(name)]
        if len(matches) > 1:
            raise InputError(f"Several studies start with {name!r}. Choose from: {', '.join(matches)}.")
        if not matches:
            hint = suggest(name, ledgers) if ledgers else "Run `study launch`, or check --home and --storage."
            raise InputError(f"There is no study {name!r} in {storage_name(url)}. {hint}")
        return ledgers[matches[0]]

    @property
    def description(self) -> dict[str, Any]:
        """What the last launch said about the study, for its report."""
        return self._design()["description"]

    @property
    def points(self) -> list[Point]:
        """Every point that any launch has asked for."""
        stored = self._design().get("points", [])
        points = [Point(Cell(point["curve"]), point["axis"], Cell(point["cell"])) for point in stored]
        return with_arm_rates(points, lambda: self.outcomes().keys())

    def system_attributes(self) -> dict[str, Any]:
        """Read Optuna's own attributes of the study, which list its artifacts."""
        return self._storage.get_study_system_attrs(self._storage.get_study_id_from_name(self.name))

    def trials(self) -> list[tuple[Cell, FrozenTrial]]:
        """Every attempt at a cell, in order."""
        trials = self.study.get_trials(deepcopy=False)
        return [(Cell(trial.user_attrs["cell"]), trial) for trial in trials if "cell" in trial.user_attrs]

    def cell_of(self, number: int) -> Cell:
        """Look up the cell of the trial with this number."""
        return next(cell for cell, trial in self.trials() if trial.number == number)

    def outcomes(self) -> dict[Cell, FrozenTrial]:
        """Find the trial that counts for each cell: its complete one, or else its last failure.

        An interruption is no failure, and the draws of a search are no outcomes: they were chosen for their scores.
        """
        outcomes: dict[Cell, FrozenTrial] = {}
        for cell, trial in sorted(self.trials(), key=lambda pair: pair[1].state == TrialState.COMPLETE):
            counts = trial.user_attrs.get("error") != INTERRUPTED and not is_draw(trial)
            if counts and trial.state in (TrialState.COMPLETE, TrialState.FAIL):
                outcomes[cell] = trial
        return outcomes

    def states(self) -> dict[Cell, str]:
        """COMPLETE, FAIL or MISSING for each cell of the design."""
        outcomes = self.outcomes()
        return {cell: outcomes[cell].state.name if cell in outcomes else "MISSING" for cell in cells_of(self.points)}

    def progress(self) -> list[int]:
        """Count all cells, the complete ones and the failed ones. The finding changes only when these do."""
        states = list(self.states().values())
        return [len(states), states.count("COMPLETE"), states.count("FAIL")]

    def finding(self) -> str | None:
        """The stored finding, unless trials have ended since."""
        finding, progress = self.study.user_attrs.get("finding", (None, None))
        return finding if progress == self.progress() else None

    def delete(self) -> None:
        """Remove the study and its trials from the storage."""
        self._storage.delete_study(self._storage.get_study_id_from_name(self.name))

    def _design(self) -> dict[str, Any]:
        attributes = self.study.user_attrs
        if (version := attributes.get("format_version", FORMAT_VERSION)) > FORMAT_VERSION:
            raise InputError(
                f"The study {self.name} is in format {version}, from a later Nearpair. Upgrade to open it."
            )
        return attributes.get("design", {})


def is_draw(trial: FrozenTrial) -> bool:
    """Check whether a trial belongs to a search's first stage, and so to no curve."""
    return "draw" in trial.user_attrs
