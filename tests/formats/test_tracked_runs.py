"""Runs as Optuna, MLflow and Weights & Biases export them."""

import re

import pandas as pd
import pytest

from study.analysis.findings import analyse
from study.analysis.results import Results
from study.errors import InputError
from study.formats.runs import read_runs
from study.reports.study.figures import figures
from study.reports.study.overview import headline
from tests.formats.test_as_brought import CASES


def findings_of(path, axis, metric, seed, **options):
    return analyse(Results.of_file(read_runs(CASES / path, axis, metric.split(), seed=seed, **options)))


@pytest.mark.parametrize(("column", "state"), [("state", "PRUNED"), ("State", "crashed"), ("status", "RUNNING")])
def test_a_run_that_did_not_finish_has_no_score(tmp_path, column, state):
    text = (CASES / "runs-pruned.csv").read_text()
    (tmp_path / "runs.csv").write_text(text.replace("state", column).replace("PRUNED", state))
    findings = findings_of(tmp_path / "runs.csv", "params_rate", "value", "params_seed")
    assert findings.curves[0].effects["value"].verdict == "none"
    assert sum(cell.n for cell in findings.curves[0].cells["value"]) == text.count("COMPLETE")
    assert f"{text.count('PRUNED')} {state.lower()}" in findings.results.notes[0]


def test_a_state_that_is_not_known_is_refused(tmp_path):
    (tmp_path / "runs.csv").write_text((CASES / "runs-pruned.csv").read_text().replace("PRUNED", "odd"))
    with pytest.raises(InputError, match="'odd' in column 'state'"):
        findings_of(tmp_path / "runs.csv", "params_rate", "value", "params_seed")


@pytest.mark.parametrize("score", ["", "0.81"])
def test_a_parent_row_is_left_out(tmp_path, score):
    text = (CASES / "runs-parent-row.csv").read_text().replace("p0,FINISHED,,", f"p0,FINISHED,{score},")
    (tmp_path / "runs.csv").write_text(text)
    findings = findings_of(tmp_path / "runs.csv", "params.rate", "metrics.f1", "params.seed")
    assert findings.curves[0].effects["metrics.f1"].verdict == "gain"
    assert "Left out 1 of the rows, such as data row 1" in findings.results.notes[0]


@pytest.mark.parametrize("scale", [1, 2.2, 300])
def test_a_falling_loss_is_a_gain(tmp_path, scale):
    runs = pd.read_csv(CASES / "runs-loss.csv").assign(eval_loss=lambda runs: runs.eval_loss * scale)
    runs.to_csv(path := tmp_path / "runs.csv", index=False)
    with pytest.raises(InputError, match="--lower-is-better"):
        findings_of(path, "rate", "eval_loss", "seed")
    findings, means = (
        findings_of(path, "rate", "eval_loss", "seed", lower_is_better=True),
        runs.groupby("rate").eval_loss.mean(),
    )
    effect, cells = findings.curves[0].effects["eval_loss"], findings.curves[0].cells["eval_loss"]
    assert effect.verdict == "gain" and re.search(r"improve eval_loss by up to \d", headline(findings))
    assert effect.window.peak_gain.best == pytest.approx(means.max() - means.min(), rel=0.1)
    assert [cell.mean for cell in cells] == pytest.approx(list(means))
    line = next(trace for trace in figures(findings)[0].plot["data"] if trace["mode"] == "lines")
    assert line["y"][0] == pytest.approx(100 * means[0] / findings.results.full_score, rel=0.05)


def test_beside_a_score_only_the_loss_is_turned(tmp_path):
    runs = pd.read_csv(CASES / "runs-loss.csv").assign(f1=lambda runs: 1 - runs.eval_loss)
    runs.to_csv(tmp_path / "runs.csv", index=False)
    effects = findings_of(tmp_path / "runs.csv", "rate", "f1 eval_loss", "seed", lower_is_better=True).curves[0].effects
    assert [effect.verdict for effect in effects.values()] == ["gain", "gain"]
