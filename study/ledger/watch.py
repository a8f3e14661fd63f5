"""Following a storage from outside its launches: which studies it has, and which have changed."""

from collections import defaultdict
from dataclasses import dataclass
from threading import Lock

from optuna.storages import RDBStorage
from optuna.trial import TrialState
from sqlalchemy import text

from study.errors import InputError
from study.files import digest
from study.ledger.ledger import Ledger
from study.ledger.locks import launch_is_announced, study_lock

# Reading the trials themselves every few seconds would keep SQLite locked against the launch.
_TRIALS = text("SELECT study_id, state, count(*), max(trial_id), max(datetime_start) FROM trials GROUP BY 1, 2")


@dataclass(frozen=True)
class StudySnapshot:
    """A study at one moment."""

    name: str
    number: int
    """The study's id in Optuna."""
    killed: bool
    """Whether its driver died, and left trials running."""
    launched: bool
    """Whether a launch is under way, though it may have started no trial yet."""
    stamp: str
    """Changes whenever a launch or a trial starts or ends, or the design grows."""


class StorageWatcher:
    """Tells a server which studies have changed, through one pool of connections."""

    def __init__(self, url: str, storage: RDBStorage) -> None:
        self.url, self._storage = url, storage
        self._kills, self._asking = set[str](), Lock()

    def studies(self) -> list[StudySnapshot]:
        """Take a snapshot of each of Nearpair's studies, oldest first."""
        counts: dict[int, dict[str, str]] = defaultdict(dict)
        with self._storage.engine.connect() as connection:
            for number, state, *summary in connection.execute(_TRIALS):
                counts[number][state] = str(summary)
        found = []
        for study in self._storage.get_all_studies():
            if design := study.user_attrs.get("design"):
                name, number = study.study_name, self._storage.get_study_id_from_name(study.study_name)
                killed = "RUNNING" in counts[number] and self._was_killed(name, counts[number]["RUNNING"])
                with self._asking, self._storage.engine.connect() as connection:
                    launched = launch_is_announced(self.url, name, connection)
                stamp = digest(name, number, killed, launched, design, counts[number])
                found.append(StudySnapshot(name, number, killed, launched, stamp))
        return found

    def ledger(self, study: StudySnapshot) -> Ledger:
        """Open the study as it is now."""
        return Ledger(self._storage, study.name)

    def _was_killed(self, name: str, running: str) -> bool:
        """Check whether a launch died. The answer is kept, since trying the lock could block the next launch."""
        with self._asking:
            if (key := digest(name, running)) not in self._kills and not _is_locked(self.url, name):
                self._kills.add(key)
            return key in self._kills


def was_killed(url: str, ledger: Ledger) -> bool:
    """Check whether the study's launch died. It then left trials running, but its lock is free."""
    return any(trial.state == TrialState.RUNNING for _, trial in ledger.trials()) and not _is_locked(url, ledger.name)


def _is_locked(url: str, name: str) -> bool:
    try:
        with study_lock(url, name):
            return False
    except (InputError, OSError):  # In a folder that cannot be written there is no telling.
        return True
