# ruff: noqa: F811
import random
import re
import shlex
from pathlib import Path

import pandas as pd

import study
from study.axes.proposal import Proposal
from tests.cli.running import run  # noqa: F401

TUTORIAL = Path(__file__).parents[2] / "docs/tutorial.md"


def reviews(count):
    rng = random.Random(0)
    for number in range(count):
        words = " ".join(f"word{rng.randrange(300)}" for _ in range(12))
        yield "Positive", f"{words} good{rng.randrange(20)}"
        if number % 3 == 0:
            words = " ".join(f"word{rng.randrange(300)}" for _ in range(12))
        yield "Negative", f"{words} bad{rng.randrange(20)}"


def test_every_command_of_the_tutorial_runs(run, tmp_path, monkeypatch):
    monkeypatch.setattr(Proposal, "seeds", lambda *_: 2)
    rows, new = list(reviews(170))[:300], dict(map(reversed, list(reviews(170))[300:]))
    untidy = [*rows, *rows[:9], ("Negative", rows[0][1]), ("positive ", "a lone one"), ("", "no label"), ("", "")]
    table = pd.DataFrame(untidy, columns=["Sentiment", "Text"])
    table["llm_label"] = table["Sentiment"].mask(table.index % 10 == 5, "Positive")
    Path("reviews.csv").write_text(f"My reviews\n\n{table.to_csv(sep=';', index=False)}")
    pd.DataFrame({"Text": list(new)}).to_csv("unlabelled.csv", index=False)
    printed = {}
    for command in re.findall(r"^study (.+)$", TUTORIAL.read_text(), flags=re.MULTILINE):
        done = run(shlex.split(f"{command} --learner maxent" if command.startswith("advise") else command))
        assert done.code == 0, (command, done.err)
        printed[command] = done.out
        if command.startswith("pick"):
            picked = study.read_table("picked.xlsx")
            study.write_table(picked.assign(label=picked["Text"].map(new)), "picked.xlsx")
    first, second = (out for command, out in printed.items() if command.startswith("advise"))
    assert "Your 311 rows give" in first and "rows labelled by llm_label" in first and "Your 351 rows give" in second
    cells = re.search(r"(\d+) cells to run", printed["launch mine.yaml --profile maxent --dry-run"])[1]
    assert f"{cells} finished, 0 failed, 0 missing" in printed["status"]
    (report,) = (tmp_path / "storage/reports").glob("mine-*")
    trials = pd.read_csv(report / "trials.csv")
    assert len(trials) == int(cells)
    assert ((trials.adversarial_rate - trials.measured_adversarial_rate).abs() * trials.train_size / 2).max() <= 1
    assert pd.read_csv(tmp_path / "clean-changes.csv")["change"].value_counts().to_dict() == {
        "duplicate": 9,
        "conflict": 1,
    }
    best, predicted = (pd.read_csv(tmp_path / name) for name in ("best.csv", "predicted.csv"))
    assert len(best) > trials.train_size.min() and not set(best["Text"]) & set(predicted["Text"])
    accuracy = (predicted["predicted"] == predicted["Sentiment"].str.strip().str.title()).mean()
    assert accuracy > 0.7 and f"{100 * accuracy:.1f}" in next(
        printed[each] for each in printed if each.startswith("train best")
    )
