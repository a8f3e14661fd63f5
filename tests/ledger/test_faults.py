"""Damage, strangers' files, locks at the end of a launch, and a study that is deleted under one."""

import sqlite3
import threading
import urllib.error
import urllib.request
from contextlib import closing

import optuna
import pytest

from study.api import front_page
from study.errors import InputError, StudyError
from study.ledger.ledger import Ledger
from study.ledger.storage import open_storage, storage_url
from study.ledger.writer import Writer
from tests.reports.stored import DESCRIPTION, NAME, cell, store


@pytest.mark.parametrize("keep", [-100, -8192, 50])
def test_a_database_that_is_cut_short_is_called_damaged_at_once(tmp_path, keep):
    url, path = store(tmp_path), tmp_path / "studies.db"
    path.write_bytes(content := path.read_bytes()[:keep])
    for use in (lambda: Ledger.all(url), lambda: Writer.open(url, NAME).__enter__()):
        with pytest.raises(InputError, match="restore a backup"):
            use()
    assert path.read_bytes() == content


@pytest.mark.parametrize("script", ["", "CREATE TABLE mine (x)"])
def test_reading_writes_nothing_into_another_file(tmp_path, script):
    with closing(sqlite3.connect(path := tmp_path / "studies.db")) as database:
        database.executescript(script)
    before, url = path.read_bytes(), storage_url(tmp_path)
    assert Ledger.all(url) == []
    front_page.server("127.0.0.1", 0, tmp_path).server_close()
    assert path.read_bytes() == before


def test_a_reader_that_holds_the_database_at_ctrl_c_is_waited_for(tmp_path):
    url = store(tmp_path)
    reader = sqlite3.connect(tmp_path / "studies.db", check_same_thread=False)
    with closing(reader), pytest.raises(KeyboardInterrupt), Writer.open(url, NAME) as writer:
        writer.start(cell(0.2, 4), {})
        reader.execute("BEGIN EXCLUSIVE")
        threading.Timer(3, reader.rollback).start()
        raise KeyboardInterrupt
    assert "RUNNING" not in {trial.state.name for _, trial in Ledger.find(url, NAME).trials()}


def test_a_launch_whose_study_is_deleted_says_so_and_leaves_the_next_alone(tmp_path):
    url = store(tmp_path)
    with Writer.open(url, NAME) as writer:
        number = writer.start(cell(0.2, 4), {})
        optuna.delete_study(study_name=NAME, storage=open_storage(url))
        other = optuna.create_study(study_name="next", storage=open_storage(url))
        for write in (lambda: writer.record_epoch(number, 1, 0.5), lambda: writer.start(cell(0.3, 4), {})):
            with pytest.raises(StudyError, match="deleted or renamed during its launch"):
                write()
    assert other.trials == []


def test_a_new_study_inherits_no_trial_of_a_deleted_one(tmp_path):
    url = store(tmp_path)
    with closing(sqlite3.connect(tmp_path / "studies.db")) as database:
        tables = ("studies", "study_user_attributes", "study_directions")
        database.executescript("".join(f"DELETE FROM {table};" for table in tables))
    with Writer.open(url, "next") as writer:
        writer.extend([], DESCRIPTION)
        assert (writer.ledger.trials(), writer.start(cell(0, 0), {})) == ([], 0)


def test_the_dashboard_deletes_no_study_during_its_launch_or_after(tmp_path):
    url = store(tmp_path)
    with front_page.server("127.0.0.1", 0, tmp_path) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address, headers = f"http://127.0.0.1:{server.server_port}/api/studies/1", {"Content-Type": "application/json"}
        delete = urllib.request.Request(address, b"{}", headers, method="DELETE")
        with Writer.open(url, NAME), pytest.raises(urllib.error.HTTPError, match="405"):
            urllib.request.urlopen(delete)
        with pytest.raises(urllib.error.HTTPError, match="405"):
            urllib.request.urlopen(delete)
        server.shutdown()
    assert len(Ledger.all(url)) == 1
