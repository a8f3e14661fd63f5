"""A study that the release eae9944 stored: it reports as it did, and can be extended."""

import sqlite3
from contextlib import closing

import pandas as pd
import pytest

from study.analysis.findings import analyse
from study.ledger.predictions import Artifacts
from study.ledger.storage import storage_url
from study.ledger.tables import stored_results
from study.reports.study.overview import headline
from study.reports.study.write import write_report
from tests.released.pins import FOLDER


def restored(dump, home):
    with closing(sqlite3.connect(home / "studies.db")) as database:
        database.executescript((FOLDER / f"{dump}.sql").read_text())


def reported(home):
    url = storage_url(home)
    findings = analyse(stored_results(url, "pinned", Artifacts(url, home)))
    return findings, write_report(findings, home / "report", static_figures=False).parent


def test_it_reports_the_same_numbers(tmp_path):
    restored("study", tmp_path)
    findings, folder = reported(tmp_path)
    assert "h-adversarial rate" in headline(findings)
    with_rows = [path for path in FOLDER.glob("report/*") if len(pd.read_csv(path))]
    assert {path.name for path in folder.glob("*.csv")} == {"budget.csv", *(path.name for path in with_rows)}
    for path in with_rows:
        theirs, ours = pd.read_csv(path), pd.read_csv(folder / path.name)
        if path.name == "windows.csv":  # Verdicts now allow for the whole study, so they can only be fewer.
            assert ((ours.verdict == theirs.verdict) | (ours.verdict == "none")).all() and (ours.p >= theirs.p).all()
            theirs = theirs.loc[:, :"metric"]
        pd.testing.assert_frame_equal(ours.iloc[:, : theirs.shape[1]], theirs, rtol=1e-4)


def test_two_arm_rates_that_it_averaged_are_told_apart(tmp_path):
    restored("two-arm-rates", tmp_path)
    folder = reported(tmp_path)[1]
    summary = pd.read_csv(folder / "summary.csv").query("metric == 'f1' and arm == 'adversarial'")
    trials = pd.read_csv(folder / "trials.csv").groupby(["adversarial_rate", "train_size"])["f1"]
    assert list(zip(summary.arm_rate, summary.n, summary.against, strict=True)) == [
        (rate, n, "arm=random") for rate, n in ((0.3, 2), (0.3, 2), (0.1, 3), (0.1, 3))
    ]
    for row in summary.itertuples():
        assert row.mean == pytest.approx(trials.mean()[row.arm_rate, row.value])
    assert "the adversarial 0.3 arm" in (folder / "report.html").read_text()


def test_it_is_extended_under_its_name(tmp_path, study):
    restored("study", tmp_path)
    done = study("launch", FOLDER / "pinned.yaml", "--profile=table", "--set=seeds=4", f"--home={tmp_path}")
    assert done.returncode == 0 and "10 of 28 cells to run" in done.stderr, done.stderr
    assert "Of 28 trials, 18 were run before predictions were kept" in done.stderr
    trials, theirs = pd.read_csv(next(tmp_path.glob("reports/*/trials.csv"))), pd.read_csv(FOLDER / "report/trials.csv")
    pd.testing.assert_frame_equal(trials[theirs.columns][:18], theirs, check_dtype=False)
    assert list(trials["best_threshold_f1"].notna()) == [False] * 18 + [True] * 10


def test_a_launch_on_changed_data_names_it_and_what_differs(tmp_path, study):
    restored("study", tmp_path)
    (tmp_path / "pinned.yaml").write_text((FOLDER / "pinned.yaml").read_text())
    (tmp_path / "rows.csv").write_text((FOLDER / "rows.csv").read_text().replace("w45 w74", "w45 other"))
    done = study("launch", "pinned.yaml", "--profile=table", "--set=learner.ngrams=1", "--home=.", "--dry-run")
    said = done.stderr.partition("reuses no trial of pinned-table-66fe71dfff")[2].partition("\n")[0]
    assert said.count(";") == 1 and said.endswith("; learner.ngrams, from 2 to 1."), done.stderr


def test_it_goes_on_by_its_name_and_has_a_status(tmp_path, monkeypatch):
    import study

    restored("study", tmp_path)
    monkeypatch.chdir(FOLDER)
    (row,) = study.status(home=tmp_path).to_dict("records")
    assert (row["finished"], row["learner"]) == (18, "maxent") and row["finding"]
    more = study.dry_run(row["name"], set={"seeds": 4}, home=tmp_path)
    assert (more.complete, len(more.cells)) == (18, 10)
