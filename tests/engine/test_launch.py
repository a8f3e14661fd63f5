"""Launches on one machine, with the maxent learner."""

import ipaddress
import re
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import optuna_dashboard
import pandas as pd
import pytest

from study.ledger.ledger import INTERRUPTED, Ledger
from study.ledger.predictions import Artifacts
from study.ledger.storage import storage_url
from study.ledger.tables import stored_results
from study.metrics import scoring
from tests.engine.launches import EXECUTORS, needs_full_disk, until
from tests.ledger.postgres import PASSWORD

SMALLER = ("seeds=2", "experiments.adversarial.adversarial_rate=[0, 0.5]")


def test_the_ledger_has_every_cell_seed_by_seed(undisturbed):
    trials = undisturbed[0].trials()
    order = [(cell["seed"], cell["adversarial_rate"]) for cell, _ in trials]
    assert order == [(seed, rate) for seed in range(3) for rate in (0, 0.5, 0.8)]
    assert len({trial.user_attrs["test/average_precision"] for _, trial in trials}) == 9
    for cell, trial in trials:
        assert (trial.state.name, trial.intermediate_values) == ("COMPLETE", {1: trial.value})
        assert trial.params["adversarial_rate"] == cell["adversarial_rate"]
        assert trial.user_attrs["measured_adversarial_rate"] == pytest.approx(cell["adversarial_rate"])
        assert {"test/precision", "test/recall", "test/f1", "test/accuracy"} <= trial.user_attrs.keys()


def test_the_stored_predictions_give_each_trials_scores(undisturbed):
    site = undisturbed[0]
    predictions = stored_results(site.url, "tiny", Artifacts(site.url, site.home)).predictions["test"]
    of_probabilities = "average_precision", "roc_auc", "log_loss"
    for _, trial in site.trials():
        stored = predictions.trials[trial.number]
        for name, value in scoring.score(predictions.labels.numbers, stored.probability).items():
            assert trial.user_attrs[f"test/{name}"] == pytest.approx(value, abs=0.005 * (name in of_probabilities))
    changed = pd.read_csv(site.report("changed.csv"))
    assert len(changed) and set(changed["text"]) <= set(pd.read_csv(site.folder / "rows.csv")["text"])
    assert "The test set has only 24 positives among 72 rows" in undisturbed[1].stderr.partition("cells to run")[0]


def test_both_executors_store_the_same(undisturbed, undisturbed_under_ray):
    (here, launch), (there, under_ray) = undisturbed, undisturbed_under_ray
    assert "Starting Ray" in under_ray.stderr and "Ray" not in launch.stderr
    assert Ledger.all(here.url)[0].name == Ledger.all(there.url)[0].name
    assert here.scores() == there.scores() and here.artifacts() == there.artifacts()


@pytest.mark.parametrize("fixture", ["undisturbed", "undisturbed_under_ray"])
def test_no_librarys_messages_reach_the_terminal(request, fixture):
    launch = request.getfixturevalue(fixture)[1]
    assert launch.stderr.count("cells done") == 9
    assert not re.search(r"INFO|WARNING|Warning|pid=|\w\.(py|cc):\d|\x1b", launch.output), launch.output


@pytest.mark.parametrize("fixture", ["undisturbed", "undisturbed_under_ray"])
def test_a_local_launch_stays_on_loopback(request, fixture):
    trace = request.getfixturevalue(fixture)[0].folder / "trace"
    if not trace.exists():
        pytest.skip("needs strace, and the right to use it")
    calls = [line for line in trace.read_text().splitlines() if "sa_family=AF_INET" in line]
    if fixture == "undisturbed_under_ray":
        assert any("bind(" in call for call in calls) and any("connect(" in call for call in calls)
    assert [call for call in calls if not on_loopback(call) or "htons(53)" in call] == []


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_a_launch_draws_its_figures_and_a_stopped_one_leaves_no_browser(site, undisturbed):
    pytest.importorskip("kaleido")
    assert "h-adversarial rate" in undisturbed[0].report("figures/report-figure-1.svg").read_text()
    assert undisturbed[0].report("figures/report-figure-1.pdf").read_bytes().startswith(b"%PDF")
    del site.env["BROWSER_PATH"]
    site.hold("0-0-1")
    for stop in (lambda launch: launch.interrupt(), lambda launch: launch.process.kill()):
        launch = site.start()
        site.held("0-0-1")
        until(lambda: len(site.processes()) > 1)
        stop(launch)
        until(lambda: not site.processes(), 30)


def test_quick_trials_import_no_ray_and_report_once_a_while_has_passed(site):
    site.hold("0-1-1", "0-2-1")
    launch = site.start()
    site.held("0-1-1")
    assert not list(site.home.glob("reports/*/*"))
    launch.interrupt()
    assert not {"ray", "torch"} & set((site.gates / "imported").read_text().split())
    site.release("0-1-1")
    site.start(REPORT_SECONDS="0")
    site.held("0-2-1")
    assert list(pd.read_csv(site.report("trials.csv")).state).count("COMPLETE") == 6


def on_loopback(call):
    address = ipaddress.ip_address(re.search(r'(?:inet_addr\(|AF_INET6, )"([^"]+)"', call)[1])
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


@pytest.mark.parametrize("executor", EXECUTORS)
def test_a_growing_study_outlives_ctrl_c_a_kill_and_a_locked_database(site, undisturbed, executor):
    under = f"executor={executor}"

    def scratch():
        return list(Path(site.env["TMPDIR"]).glob(".nprun-*"))

    site.hold("0.5-1-1")
    first = site.start(*SMALLER, under)
    site.held("0.5-1-1")
    assert "already being run by another launch" in site.start(*SMALLER, under).ends(2)
    until(lambda: len(site.trials("COMPLETE")) == 3)
    assert "Finished cells are kept" in first.interrupt()
    until(lambda: not site.processes(), 30)
    assert (len(site.scores()), scratch()) == (3, [])
    assert "3 finished, 0 failed, 1 missing" in optuna_dashboard.get_note(Ledger.all(site.url)[0].study)

    second = site.start(*SMALLER, under)
    site.held("0.5-1-1")
    second.process.kill()
    until(lambda: not site.processes(), 30)
    assert "1 of 4 cells to run" in second.output
    assert len(scratch()) == (executor == "ray")

    third = site.start(under)
    lock_the_database_under(third, site, "0.5-1-1")
    assert "6 of 9 cells to run" in third.ends(0)
    assert site.scores() == undisturbed[0].scores()
    assert site.artifacts() == undisturbed[0].artifacts() and len(site.artifacts()) == 1 + 9
    assert [trial.user_attrs["error"] for _, trial in site.trials("FAIL")] == [INTERRUPTED] * 2
    assert INTERRUPTED not in site.report("report.html").read_text()
    assert "FileNotFoundError" not in next(site.home.glob("logs/*.log")).read_text()
    assert scratch() == []


def lock_the_database_under(launch, site, gate):
    site.held(gate)
    with closing(sqlite3.connect(site.home / "studies.db", timeout=60)) as other:
        other.execute("BEGIN EXCLUSIVE")
        site.release(gate)
        until(lambda: "Waiting for the storage: database is locked" in launch.stderr, 60)
        time.sleep(2)


def test_a_restarted_postgresql_is_waited_for_and_its_password_kept_secret(site, undisturbed, postgres):
    import psycopg

    given = postgres.database()
    site.url = storage_url(site.home, given)
    site.hold("0.8-2-1")
    launch = site.start(f"--storage={given}")
    site.held("0.8-2-1")
    until(lambda: len(site.trials("COMPLETE")) == 8)
    postgres.stop()
    postgres.start()
    with psycopg.connect(given, autocommit=True) as server:  # The lock is taken again with no write to prompt it.
        until(lambda: server.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'").fetchall(), 60)
    postgres.stop()
    try:
        site.release("0.8-2-1")
        until(lambda: "Waiting for the storage" in launch.stderr, 60)
        time.sleep(2)
    finally:
        postgres.start()
    launch.ends(0)
    assert site.scores() == undisturbed[0].scores()
    assert site.report("changed.csv").read_text() == undisturbed[0].report("changed.csv").read_text()
    assert PASSWORD not in repr([Ledger.all(site.url)[0].study.user_attrs, site.trials()])
    assert site.report("report.html").exists()
    assert not [path for path in site.folder.rglob("*") if path.is_file() and PASSWORD.encode() in path.read_bytes()]


@pytest.mark.parametrize("executor", EXECUTORS)
def test_the_same_error_in_the_first_trials_stops_the_launch(site, executor):
    site.hold("break")
    assert "first 4 trials failed alike" in site.start("seeds=4", f"executor={executor}").ends(1)
    errors = [trial.user_attrs["error"] for _, trial in site.trials("FAIL")]
    assert sum(error.startswith("ValueError: broken on purpose (at gated.py, line") for error in errors) == 4
    assert len(site.trials()) == len(errors) < 12
    assert "Traceback" in next(site.home.glob("logs/*.log")).read_text()


@pytest.mark.parametrize("executor", EXECUTORS)
def test_a_request_that_no_node_can_meet_is_refused(site, executor):
    assert "Lower resources.cpus" in site.start("resources.cpus=4096", f"executor={executor}").ends(2)
    assert site.trials() == []


def test_a_storage_path_that_cannot_be_written_is_refused_before_any_trial(site):
    assert "storage_path cannot be written" in site.start("storage_path=rows.csv/below").ends(2)
    assert site.trials() == []


@needs_full_disk
def test_a_full_disk_spoils_neither_cache_nor_report(site, undisturbed):
    assert "No space left on device" in site.start(FULL_DISK_AT="ngrams-*").ends(2)
    assert not list(site.home.rglob("*ngrams-*"))

    page = site.home / undisturbed[0].report("report.html").relative_to(undisturbed[0].home)
    shutil.copytree(undisturbed[0].report("report.html").parent, page.parent)
    earlier = {path: path.read_bytes() for path in page.parent.glob("*.*")}
    output = site.start(FULL_DISK_AT=page.name, REPORT_SECONDS="0").ends(2)
    assert "The report could not be written this time" in output
    assert "No space left on device" in output.splitlines()[-1]
    assert {path: path.read_bytes() for path in page.parent.glob("*.*")} == earlier

    assert "cells to run" not in site.start().ends(0)
    assert site.scores() == undisturbed[0].scores()
    assert "<html" in page.read_text() and page.read_bytes() != earlier[page]
