import json

import pytest
from rich.console import Console

import study
from study.analysis.findings import analyse
from study.cli import main
from study.reports.study import terminal
from study.reports.study.overview import overview
from tests.analysis.studies import HUMP, imdb_like, kdao_like, noisy, runs_of


@pytest.fixture
def runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STUDY_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("BROWSER_PATH", "/absent")
    return runs_of(noisy(HUMP)).rename(columns={"value": "rate"})[["rate", "seed", "f1"]]


@pytest.mark.parametrize("results", [kdao_like, imdb_like])
def test_an_answer_leaves_room_for_the_path_and_the_next_command(results):
    findings, console = analyse(results()), Console(width=80)
    with console.capture() as printed:
        console.print(terminal.answer(findings, overview(findings).advice(), 80, 21))
    lines = printed.get().splitlines()
    assert len(lines) <= 21 and lines[0].startswith("Use h-adversarial rate")
    assert "h-adversarial: a near copy" in " ".join(lines)


def test_a_table_of_runs_is_reported_from_python_and_nothing_is_written(runs, tmp_path):
    found = study.report(runs, axis="rate", metric="f1", seed="seed")
    assert found.windows["verdict"].tolist() == ["gain"] and not list(tmp_path.iterdir())
    assert study.report(runs, axis="rate", metric="f1", seed="seed", out="paper").report.exists()


def test_the_tables_and_json_come_with_options(runs, capsys):
    def printed(*options):
        with pytest.raises(SystemExit, match="0"):
            main(["report", "runs.csv", "--axis", "rate", "--metric", "f1", "--seed", "seed", *options])
        return capsys.readouterr().out

    runs.to_csv("runs.csv", index=False)
    assert printed().startswith("Use rate 0.2.") and "Mean (standard error)" not in printed()
    assert "Mean (standard error)" in printed("--tables")
    answer = json.loads(printed("--json"))
    assert answer["use"] == "Use rate 0.2." and answer["windows"][0]["verdict"] == "gain"
