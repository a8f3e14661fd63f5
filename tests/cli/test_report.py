import shutil
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest

from tests.reports.stored import NAME, store


@pytest.fixture
def clean_env(clean_env):
    """No browser: static figures have their own test, and take seconds."""
    return clean_env | {"BROWSER_PATH": "no-browser"}


def test_the_runs_behind_the_papers_figure_4(study, corpus, tmp_path):
    options = ["--axis", "train_size", "--metric", "f1", "--by", "arm", "--baseline", "random", "--out", "out"]
    done = study("report", corpus("published-runs/figure4.csv"), *options, "--tables")
    assert done.returncode == 0, done.stderr
    assert "in percent" in done.stdout
    summary = pd.read_csv(tmp_path / "out/summary.csv").set_index(["arm", "value"])
    cells = summary.loc[[("random", 2000), ("random", 10000), ("adversarial", 4000)], ["mean", "se"]]
    assert cells.round(2).to_numpy().tolist() == [[51.13, 0.49], [91.29, 1.27], [78.57, 3.27]]
    assert summary.loc["adversarial", "p_paper"].round(4).tolist() == [0.0193, 0.0646, 0.2147, 0.6203, 0.6048]


def test_a_stored_study_and_its_own_trials_file_give_the_same_window(study, tmp_path):
    store(tmp_path / "storage")
    done = study("report", "made", "--tables")
    assert done.returncode == 0, done.stderr
    assert "1 failed and 5 not yet run" in " ".join(done.stdout.split())
    folder = tmp_path / "storage/reports" / NAME
    study(
        "report",
        folder / "trials.csv",
        "--axis",
        "adversarial_rate",
        "--metric",
        "f1",
        "--seed",
        "seed",
        "--out",
        "out",
    )
    stored, again = (pd.read_csv(each / "windows.csv").query("metric == 'f1'") for each in (folder, tmp_path / "out"))
    edges = ["low", "high", "low_min", "high_max"]
    assert again[edges].to_numpy() == pytest.approx(stored[edges].to_numpy())
    page = (tmp_path / "out/report.html").read_text()
    assert f"<pre>study report {folder}/trials.csv --axis adversarial_rate --metric f1 --seed seed --out out<" in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["summary.csv"], "needs both --axis"),
        (["summary.csv", "--axis", "rate", "--metric", "f1", "--out", "."], "would overwrite"),
        (["nothing"], "There is no study 'nothing'"),
    ],
)
def test_a_mistake_gets_one_message_and_loses_nothing(study, tmp_path, arguments, message):
    (tmp_path / "summary.csv").write_text("rate,f1\n0,0.5\n")
    done = study("report", *arguments)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert message in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["rate,f1\n0,0.5\n"]


def test_control_characters_reach_neither_the_terminal_nor_a_figure(study, tmp_path, clean_env):
    del clean_env["BROWSER_PATH"]
    text = (Path(__file__).parents[1] / "cases/runs-dip.csv").read_text()
    (tmp_path / "runs.csv").write_text(text.replace("rate", "ra\x1b[2Jte\x07"))
    done = study("report", "runs.csv", "--axis", "ra\x1b[2Jte\x07", "--metric", "f1", "--seed", "seed", "--out", "out")
    assert done.returncode == 0 and not {"\x1b", "\x07"} & set(done.stdout + done.stderr)
    if shutil.which("chromium"):
        assert "Ra [2Jte" in "".join(
            ElementTree.parse(tmp_path / "out/figures/report-figure-1.svg").getroot().itertext()
        )
