import random
import re
import shlex
from pathlib import Path

import pandas as pd

from tests.axes import made_up

TUTORIAL = Path(__file__).parents[2] / "docs/tutorial.md"


def reviews(count):
    rng = random.Random(0)
    for number in range(count):
        words = " ".join(f"word{rng.randrange(300)}" for _ in range(12))
        yield "Positive", f"{words} good{rng.randrange(20)}"
        if number % 3 == 0:
            words = " ".join(f"word{rng.randrange(300)}" for _ in range(12))
        yield "Negative", f"{words} bad{rng.randrange(20)}"


def test_every_command_of_the_tutorial_runs(study, tmp_path):
    rows = list(reviews(150))
    untidy = [*rows, *rows[:9], ("Negative", rows[0][1]), ("positive ", "a lone one"), ("", "no label"), ("", "")]
    table = pd.DataFrame(untidy, columns=["Sentiment", "Text"]).to_csv(sep="\t", index=False)
    (tmp_path / "reviews.tsv").write_text(f"My reviews\n\n{table}")
    made_up.table(made=0).rename(columns={"cheap": "crowd_label"}).to_csv(tmp_path / "news.csv", index=False)
    commands = re.findall(r"^study (.+)$", TUTORIAL.read_text(), flags=re.MULTILINE)
    done = [study(*shlex.split(command)) for command in commands]
    assert [(each.returncode, each.stderr) for each in done if each.returncode] == []
    printed = dict(zip(commands, (each.stdout for each in done), strict=True))
    cells = re.search(r"(\d+) cells to run", printed["launch reviews.yaml --profile maxent --dry-run"])[1]
    assert f"{cells} finished, 0 failed, 0 missing" in printed["status"]
    (report,) = (tmp_path / "storage/reports").glob("reviews-*")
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
        printed[each] for each in printed if each.startswith("train")
    )
    assert "labels from crowd_label" in printed["launch news.yaml --profile maxent"]
    assert "rows labelled by crowd_label" in printed["budget news --spend 100 --cost crowd_label=0.5"]
    assert list(pd.read_csv(tmp_path / "news-best.csv")) == ["text", "label", "crowd_label", "source"]
