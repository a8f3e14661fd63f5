"""The same tests on SQLite and on PostgreSQL."""

import optuna
import pytest
from optuna.exceptions import StorageInternalError

from study.errors import InputError, StudyError
from study.ledger import writer as writing
from study.ledger.ledger import INTERRUPTED, Ledger
from study.ledger.storage import open_storage, storage_name, storage_url
from study.ledger.writer import Writer
from study.space.cells import Cell, Point
from tests.ledger.postgres import PASSWORD, postgres  # noqa: F401

TESTS = {"test": {"f1": 0.1 + 0.2, "collapsed": False}}


def cell(rate=0.0, size=100, seed=0):
    return Cell(model="maxent", train_size=size, adversarial_rate=rate, seed=seed)


def points(*cells):
    return [Point(Cell(experiment="a", train_size=one["train_size"]), "adversarial_rate", one) for one in cells]


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    server = request.getfixturevalue("postgres") if request.param == "postgresql" else None
    return storage_url(tmp_path, server and server.database())


def test_a_started_trial_is_what_optuna_itself_would_store(url):
    with Writer.open(url, "one") as writer:
        writer.extend(points(cell(0.3), cell(0.5, size=200)), {})
        assert writer.start(cell(0.3), {"class_counts": '{"naïve": 1}', "measured": float("inf")}) == 0
        optuna_study = optuna.load_study(study_name="one", storage=open_storage(url))
        optuna_study.add_trial(optuna_study.trials[0])
        assert writer.start(cell(0.5, size=200), {}) == 2
        ours, theirs, _ = optuna_study.trials
    theirs.number, theirs._trial_id = ours.number, ours._trial_id
    assert ours == theirs and ours.datetime_start and ours.distributions["train_size"].high == 200


def test_a_trial_is_read_back_as_it_was_written(url):
    with Writer.open(url, "one") as writer:
        writer.extend(points(cell(0.3)), {"notes": ["naïve 'text'"]})
        number = writer.start(cell(0.3), {"measured_adversarial_rate": 0.28})
        for epoch, score in [(1, 0.5), (2, 0.7), (1, 0.5)]:
            writer.record_epoch(number, epoch, score)
        writer.complete(number, 0.7, TESTS, epochs=2)
    ledger = Ledger.find(url, "on")
    trial = ledger.outcomes()[cell(0.3)]
    assert (trial.value, trial.intermediate_values) == (0.7, {1: 0.5, 2: 0.7})
    assert trial.params == {"train_size": 100, "adversarial_rate": 0.3, "seed": 0}
    facts = {"measured_adversarial_rate": 0.28, "epochs": 2, "test/f1": 0.1 + 0.2, "test/collapsed": False}
    assert trial.user_attrs == {"cell": cell(0.3), **facts}
    assert ledger.description == {"notes": ["naïve 'text'"]}


def test_only_complete_and_failed_trials_are_outcomes(url):
    cells = [cell(rate / 10) for rate in range(5)]
    with Writer.open(url, "one") as writer:
        writer.extend(points(*cells), {})
        writer.fail(writer.start(cells[0], {}), "at first")
        writer.complete(writer.start(cells[0], {}), 0.5, TESTS)
        writer.fail(writer.start(cells[1], {}), "for good")
        writer.prune(writer.start(cells[2], {}), "behind")
        writer.start(cells[3], {})
    ledger = Ledger.find(url, "one")
    assert list(ledger.states().values()) == ["COMPLETE", "FAIL", "MISSING", "MISSING", "MISSING"]
    assert ledger.trials()[-1][1].user_attrs["error"] == INTERRUPTED


def test_the_design_can_grow(url):
    cells = [cell(), cell(0.9, size=5000, seed=7)]
    for one in cells:
        with Writer.open(url, "one") as writer:
            writer.extend(points(one), {})
            writer.complete(writer.start(one, {}), 0.5, TESTS)
    assert Ledger.find(url, "one").states() == dict.fromkeys(cells, "COMPLETE")


def test_a_study_has_one_driver_and_a_refused_one_changes_nothing(url):
    with Writer.open(url, "one") as writer, Writer.open(url, "another"):
        writer.extend(points(cell()), {})
        writer.start(cell(), {})
        with pytest.raises(InputError, match="another launch"), Writer.open(url, "one"):
            pass
        assert writer.ledger.trials()[0][1].state.name == "RUNNING"
    with Writer.open(url, "one") as writer:
        assert len(writer.ledger.trials()) == 1


def test_a_write_whose_answer_is_lost_counts_once(url, monkeypatch):
    with Writer.open(url, "one") as writer:
        writer.extend(points(cell()), {})
        number, write, waits = writer.start(cell(), {}), writer._storage.set_trial_state_values, []

        def unanswered(*arguments):
            write(*arguments)
            raise StorageInternalError("connection lost")

        monkeypatch.setattr(writer._storage, "set_trial_state_values", unanswered)
        writer.on_wait = waits.append
        writer.complete(number, 0.5, TESTS)
    assert waits == ["Waiting for the storage: connection lost."]
    assert [trial.value for _, trial in Ledger.find(url, "one").trials()] == [0.5]


def test_a_later_format_is_refused(url):
    with Writer.open(url, "one") as writer:
        writer.ledger.study.set_user_attr("format_version", 99)
    with pytest.raises(InputError, match="later Nearpair"), Writer.open(url, "one"):
        pass


def test_the_lock_is_taken_again_after_a_restart(postgres, tmp_path):  # noqa: F811
    url = storage_url(tmp_path, postgres.database())
    with Writer.open(url, "one") as writer:
        postgres.stop()
        postgres.start()
        writer.extend(points(cell()), {})
        with pytest.raises(InputError, match="another launch"), Writer.open(url, "one"):
            pass


def test_a_long_outage_ends_with_a_message(postgres, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setattr(writing, "OUTAGE_SECONDS", 0)
    url = storage_url(tmp_path, postgres.database())
    try:
        with pytest.raises(StudyError, match="Finished trials are safe") as raised, Writer.open(url, "one") as writer:
            postgres.stop()
            writer.extend(points(cell()), {})
    finally:
        postgres.start()
    assert PASSWORD not in str(raised.value)


def test_a_wrong_password_is_not_repeated(postgres, tmp_path):  # noqa: F811
    with pytest.raises(InputError, match="authentication failed") as raised:
        open_storage(storage_url(tmp_path, postgres.database().replace(PASSWORD, "mistyped")))
    assert "mistyped" not in str(raised.value)


@pytest.mark.parametrize("given", ["postgres://me:secret@db/x", "postgresql://me@db/x?password=secret"])
def test_messages_name_a_storage_without_its_password(given, tmp_path):
    assert "secret" not in storage_name(storage_url(tmp_path, given))


def test_a_password_that_would_be_taken_for_a_host_is_refused(tmp_path):
    with pytest.raises(InputError, match="%40") as raised:
        storage_url(tmp_path, "postgresql://me:top@secret@db/x")
    assert "secret" not in str(raised.value)
