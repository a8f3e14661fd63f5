import random
import shlex

import pandas as pd
import pytest

from study.api.models import _of_study

SPACE = """\
task: {kind: table, train: rows.csv, positive: a, validation_share: 0.3}
learner: {model: google/bert_uncased_L-2_H-128_A-2, batch_size: 16, max_epochs: 3}
objective: average_precision
baseline: {train_size: 40}
seeds: 2
mode: search
whole_file: false
executor: process
search:
  trials: 8
  adversarial_rate: [0, 1]
  learner: {learning_rate: [1e-6, 2e-3]}
  grace_epochs: 1
"""


def rows():
    rng = random.Random(0)
    for number in range(80):
        first, second = (" ".join(str(rng.randrange(99)) for _ in range(8)) for _ in range(2))
        yield from [(f"{first} good", "a"), (f"{first if number < 22 else second} bad", "b")]


def test_a_search_prunes_and_confirms(study, tmp_path):
    pd.DataFrame(rows(), columns=["text", "label"]).to_csv(tmp_path / "rows.csv", index=False)
    (tmp_path / "find.yaml").write_text(SPACE)

    done = study("launch", "find.yaml")
    assert done.returncode == 0, done.stderr
    (report,) = (tmp_path / "storage/reports").iterdir()
    printed, trials, summary = done.stdout, pd.read_csv(report / "trials.csv"), pd.read_csv(report / "summary.csv")
    draws, confirming = trials[trials.draw.notna()], trials[trials.draw.isna()]
    infeasible = draws.error.str.contains("not trained", na=False)
    assert (~infeasible).sum() == 8
    assert infeasible.any()
    assert draws[infeasible].measured_adversarial_rate.isna().all()
    stopped = draws[draws.error.str.contains("stopped after epoch", na=False)]
    assert set(stopped.state) == {"PRUNED"}
    assert stopped.f1.isna().all()

    best = draws.loc[draws.validation_score.idxmax()]
    assert sorted(confirming.seed) == [2, 2, 3, 3]
    assert set(confirming.adversarial_rate) == {0, best.adversarial_rate}
    assert set(summary.n) == {2}
    command = next(line for line in printed.splitlines() if "study compose" in line)
    assert f"--adversarial-rate {best.adversarial_rate}" in command
    assert study(*shlex.split(command)[1:]).returncode == 0

    learner = _of_study("find", tmp_path / "storage", None)[0]
    chosen = not any(each in printed for each in ("Keep your training set as it is", "on your file as it is"))
    assert (learner["learning_rate"] == pytest.approx(best["learner.learning_rate"])) == chosen


def test_stopping_trials_of_two_ranks_loses_no_worker(site):
    search = "search={trials: 20, adversarial_rate: [0, 0.8], grace_epochs: 1, reduction_factor: 5}"
    output = site.start("mode=search", search, "seeds=1", "resources.ranks=2").ends(0)
    assert len(site.trials("PRUNED")) >= 5 and "lost its worker" not in output
