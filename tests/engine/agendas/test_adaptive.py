import json
import signal
import subprocess
import sys
from functools import partial

import joblib
import pandas as pd
import pytest

import study as nearpair
from tests.classes import families

SPACE = """\
task: {kind: table, train: rows.csv, original: is_original, pair_id: family}
learner: {kind: maxent, prior_variance: 0.02}
baseline: {train_size: 60}
seeds: 2
mode: adaptive
whole_file: false
max_trials: 30
edge_width: 0.01
analysis: {tolerated_loss: 0.0001}
experiments:
  adversarial: {adversarial_share: [0, 0.3]}
  affable: {affable_share: [0, 0.3]}
  arms: {train_size: [60, 75], arms: [random, adversarial-only]}
"""
CELL = ["seed", "train_size", "adversarial_share", "affable_share"]


@pytest.mark.skipif(joblib.cpu_count() < 2, reason="needs two cores")
def test_a_killed_study_resumes_to_the_same_trials_and_can_be_given_more(study, tmp_path, clean_env, monkeypatch):
    # Both executors plan for two trials at a time. Under Ray they then end in any order.
    monkeypatch.setitem(clean_env, "RAY_OVERRIDE_RESOURCES", '{"CPU": 2}')
    monkeypatch.setitem(clean_env, "LOKY_MAX_CPU_COUNT", "2")
    families(300).to_csv(tmp_path / "rows.csv", index=False)
    (tmp_path / "mine.yaml").write_text(SPACE)

    def launch(home, *arguments):
        done = study("launch", "mine.yaml", "--home", home, *arguments)
        assert done.returncode == 0, done.stderr
        found = nearpair.load("mine-adaptive", tmp_path / home)
        return (
            done,
            found,
            found.trials.query("state == 'COMPLETE'")[CELL].drop_duplicates().sort_values(CELL, ignore_index=True),
        )

    command = [sys.executable, "-m", "study", "launch", "mine.yaml", "--home", "killed"]
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    with subprocess.Popen(
        command, cwd=tmp_path, env=clean_env, stderr=subprocess.PIPE, text=True, preexec_fn=heeding
    ) as first:
        next(line for line in first.stderr if line.startswith("[10/"))
        first.send_signal(signal.SIGINT)
        first.communicate()
    assert first.returncode == 130
    assert "adaptive study ended" not in nearpair.load("mine", tmp_path / "killed").finding
    _, found, whole = launch("whole")
    pd.testing.assert_frame_equal(launch("killed", "--set", "executor=ray")[2], whole)
    assert 29 <= len(whole) <= 30
    assert "the budget ran out" in found.finding
    assert set(found.windows.query("metric == 'macro_f1' and axis != 'train_size'").ended) == {"budget"}
    assert found.summary.query("axis != 'train_size'").p.isna().all()
    classes = pd.read_csv(found.report.with_name("classes.csv"))
    assert classes.groupby(classes.axis == "train_size").p.count().gt(0).tolist() == [False, True]
    assert whole.query("train_size == 60 and adversarial_share + affable_share == 0").seed.tolist() == sorted(
        set(whole.seed)
    )

    done, found, more = launch("whole", "--set", "max_trials=36")
    assert 35 <= len(more) <= 36
    assert len(more.merge(whole)) == len(whole)

    assert f"--study {found.name} --out model --home whole" in done.stderr
    answer = json.loads(
        study(
            "budget", "mine", "--spend", 15, "--cost", "adversarial=0.5", "--json", "--report", "--home", "whole"
        ).stdout
    )
    bought = [(each["kind"], each["rows"]) for each in answer["options"]]
    assert bought[:3] == [("random", 15), ("adversarial", 30), ("affable", 15)]
    folder = tmp_path / "whole/reports" / found.name
    assert pd.read_csv(folder / "budget.csv").rows.tolist()[:2] == [15, 30]
    assert "Gain against spend" in (folder / "report.html").read_text()
    assert nearpair.budget(found, 15, {"adversarial": 0.5}).gain.tolist() == [
        each["gain"] for each in answer["options"]
    ]


def test_what_an_adaptive_study_cannot_do_is_refused_before_it_is_stored(study, tmp_path):
    families(300).to_csv(tmp_path / "rows.csv", index=False)
    (tmp_path / "mine.yaml").write_text(SPACE)
    for change, said in {
        "max_trials=10": "Raise it by",
        "experiments.affable.affable_share=[0,0.9]": "out of reach",
    }.items():
        done = study("launch", "mine.yaml", "--set", change)
        assert (done.returncode, said in done.stderr) == (2, True), done.stderr
    assert nearpair.status(home=tmp_path / "storage").empty
