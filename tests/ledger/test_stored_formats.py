"""Every later version must open the studies in `formats`. Add a dump for each new format, and never edit one."""

import sqlite3
from contextlib import closing
from pathlib import Path

import optuna
import pytest

from study.analysis.findings import analyse
from study.ledger.ledger import FORMAT_VERSION, Ledger
from study.ledger.storage import storage_url
from study.ledger.tables import results
from study.ledger.writer import Writer
from study.reports.study.write import write_report
from study.space.cells import seeded


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def url(request, tmp_path):
    with closing(sqlite3.connect(tmp_path / "studies.db")) as database:
        database.executescript((Path(__file__).parent / "formats" / f"{request.param}.sql").read_text())
    return storage_url(tmp_path)


def test_a_stored_study_is_reported(url, tmp_path):
    found = results(Ledger.find(url, "tiny"))
    assert list(found.runs["state"]) == ["COMPLETE"] * 9
    assert found.runs["average_precision"].mean() == pytest.approx(0.626702, abs=1e-6)
    assert write_report(analyse(found), tmp_path / "report", static_figures=False).exists()


def test_a_stored_study_takes_new_trials(url):
    ledger = Ledger.find(url, "tiny")
    added = seeded(ledger.points[:1], [9])
    with Writer.open(url, ledger.name) as writer:
        writer.extend(added, ledger.description)
        writer.complete(writer.start(added[0].cell, {}), 0.5, {})
    assert list(Ledger.find(url, "tiny").states().values()) == ["COMPLETE"] * 10


def test_a_study_in_a_later_format_hides_no_other_from_the_status(url, tmp_path, study):
    optuna.create_study(storage=url, study_name="later").set_user_attr("format_version", 2)
    optuna.load_study(storage=url, study_name="later").set_user_attr("design", {})
    lines = study("status", "--home", tmp_path).stdout.splitlines()
    assert lines[0].endswith(": 9 finished, 0 failed, 0 missing") and "later: " in "".join(lines)


def test_a_home_may_start_with_a_tilde(url, tmp_path, study, clean_env, monkeypatch):
    monkeypatch.setitem(clean_env, "HOME", str(tmp_path))
    assert study("report", "tiny", "--home", "~").returncode == 0
    assert (tmp_path / "reports").is_dir() and not (tmp_path / "~").exists()
