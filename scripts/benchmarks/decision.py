"""The tuned decision rule against the plain one, and against the best threshold on the validation rows.

maxent is trained once for each case. Validation sets of each size are then drawn from the rest of the training file,
and each rule is scored on the test file. The rule's constants were chosen on the development cases alone.
"""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from benchmarks import harness
from study.learners.maxent import Maxent, hashed
from study.metrics.base import Metric
from study.metrics.decision import DecisionRule, Evidence, tune
from study.metrics.kinds import ACCURACY, default_objective
from study.metrics.prediction import Prediction
from study.samples import Labels, Sample, to_table

SIZES = (20, 50, 100, 200, 500)
TRAINING_ROWS = (300, 1000)


class Case(NamedTuple):
    name: str
    supply: Evidence
    test: Evidence


def development(data: Path) -> Iterator[tuple[str, pd.DataFrame, pd.DataFrame, str | None]]:
    train, test = _pair(data / "ten-dim")
    for positive in (None, "conflict", "trust", "respect"):
        yield "ten-dim", train[train["source"] == "people"], test, positive
    for positive in (None, "Sports", "Business"):
        yield "noisy-ag-news", *_pair(data / "noisy-ag-news"), positive
    yield "amazon-domains", *_pair(data / "amazon-domains"), "positive"


def held_out(data: Path) -> Iterator[tuple[str, pd.DataFrame, pd.DataFrame, str | None]]:
    for positive in (None, "negative"):
        yield "phrasebank", *_pair(data / "phrasebank"), positive
    train, test = (_single_emotions(data / f"goemotions/{split}.jsonl.gz") for split in ("train", "test"))
    for positive in (None, "admiration", "anger"):
        yield "goemotions", train[:10_000], test, positive
    lines = next((data / "semeval2017-4b").glob("*.txt")).read_text().splitlines()
    tweets = pd.DataFrame([line.split("\t")[2:4] for line in lines], columns=["label", "text"])
    tweets = tweets.drop_duplicates("text").sample(frac=1, random_state=0)
    yield "semeval2017-4b", tweets[:3000], tweets[3000:], "positive"


def _pair(folder: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    return pd.read_csv(folder / "train.csv"), pd.read_csv(folder / "test.csv")


def _single_emotions(path: Path) -> pd.DataFrame:
    with gzip.open(path, "rt") as lines:
        rows = [row for row in map(json.loads, lines) if len(row["labels"]) == 1]
    return pd.DataFrame({"text": [row["text"] for row in rows], "label": [row["labels"][0] for row in rows]})


def cases(corpus: str, train: pd.DataFrame, test: pd.DataFrame, positive: str | None) -> Iterator[Case]:
    learner, classes = Maxent(), () if positive else sorted({*train["label"], *test["label"]})
    whole, scored = (
        hashed(
            to_table(list(map(Sample, rows.text, rows.label == positive if positive else rows.label)), classes), learner
        )
        for rows in (train.sample(frac=1, random_state=0)[:5000], test)
    )
    for rows in TRAINING_ROWS:
        fitted = learner.fit(whole[:rows], whole[:2], objective="accuracy", seed=0, on_epoch=lambda *_: None)
        labels = [(Labels.of(table["label"]), fitted.predict(table)) for table in (whole[rows:], scored)]
        name = f"{corpus}, {positive or 'all classes'}, {rows} rows"
        yield Case(name, *(Evidence(own, own.columns(predicted)) for own, predicted in labels))


def score(metric: Metric, rule: DecisionRule, rows: Evidence) -> float:
    labels, probabilities = rows.labels, rows.probabilities
    prediction = Prediction(probabilities, rule.predict(probabilities), labels.classes, labels.positive)
    return 100 * metric.score(labels.numbers, prediction, np.ones(len(probabilities)))


def searched(metric: Metric, rows: Evidence) -> DecisionRule:
    """The usual way: the rule with the best validation score, over thresholds or over powers of the class mix."""
    if len(rows.labels.classes) == 2:
        tried = np.outer(np.linspace(-6, 6, 97), [0, 1])
    else:
        tried = np.outer(np.linspace(0, 1.5, 25), -np.log(rows.probabilities.mean(axis=0) + 1e-6))
    rules = map(DecisionRule, sorted(tried, key=np.ptp))
    return max(rules, key=lambda rule: score(metric, rule, rows))


def gains(case: Case, draws: int, baseline: bool = True) -> Iterator[dict[str, object]]:
    labels, rng = case.supply.labels, np.random.default_rng(0)
    for name, metric in {"F1": default_objective(labels.positive is not None), "accuracy": ACCURACY}.items():
        plain = score(metric, DecisionRule(), case.test)
        for size in np.repeat(SIZES, draws):
            rows = rng.choice(len(labels.numbers), size, replace=False)
            drawn = Evidence(
                Labels(labels.numbers[rows], labels.classes, labels.positive), case.supply.probabilities[rows]
            )
            rules = {"tuned": tune(metric, drawn)} | ({"searched": searched(metric, drawn)} if baseline else {})
            for rule_name, rule in rules.items():
                where = {"case": case.name, "metric": name, "rule": rule_name, "validation_rows": int(size)}
                yield where | {"plain": plain, "gain": score(metric, rule, case.test) - plain}


def main() -> None:
    options = harness.parser(__doc__)
    options.add_argument("--development", action="store_true", help="the cases on which the constants were chosen")
    options.add_argument("--draws", type=int, default=20, help="validation sets of each size")
    chosen = options.parse_args()
    corpora = (development if chosen.development else held_out)(chosen.data)
    found = pd.DataFrame([row for corpus in corpora for case in cases(*corpus) for row in gains(case, chosen.draws)])
    means = found.groupby(["metric", "rule", "validation_rows", "case"])["gain"].mean().round(2)
    result: dict[str, object] = {"unit": "points over the plain rule", "validation_rows": SIZES}
    for (metric, rule), own in means.groupby(["metric", "rule"]):
        by_size = own.groupby("validation_rows")
        result[f"{metric}, {rule}"] = {"mean": by_size.mean().round(2).tolist(), "worst case": by_size.min().tolist()}
    result["F1, tuned, by case"] = {case: own.tolist() for case, own in means["F1", "tuned"].groupby("case")}
    harness.emit(result, chosen.json)


if __name__ == "__main__":
    main()
