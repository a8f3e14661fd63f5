"""Studies as `study init` writes them, run once on many test rows and then drawn many times from their predictions.

The large study is the population. A draw takes half of its seeds and about 1,000 test rows, singly or by topic, with
replacement. To make it flat, each drawn row or topic hands its recipes' predictions out at random, alike in every seed.
The rows' disagreements stay real, and the true gains become 0. Leaving a share of the rows as they were gives that
share of the real gains.
"""

import os
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

import study
from benchmarks._simulated_studies import REPORTED, predictions_of, scored
from benchmarks._truths import share
from benchmarks._whole_studies import flat_figures, gain_figures
from study.analysis.findings import analyse
from study.analysis.results import Results
from study.files import home_folder
from study.labelling.model_scores import with_intervals
from study.metrics.decision import DecisionRule, Evidence
from study.reports.study.sheets import summary_sheet
from study.samples import Labels

TEST_ROWS, SEEDS = 1000, 20
_POINT = ["experiment", "arm", "axis", "value"]


def calibrate(studies: int, rng: np.random.Generator) -> dict[str, dict]:
    data = Path(os.environ.get("STUDY_DATA") or home_folder(None) / "data")
    news, tweets = news_study(data), tweets_study(data)
    largest = news.runs.query("axis == 'crowd_label'")["true_gain"].max()
    figures = {
        "AG News, flat": flat_figures(draws(news, 0, studies, rng)),
        "SemEval by topic, flat": flat_figures(draws(tweets, 0, studies, rng)),
        "SemEval by topic, one model's scores": scores_covered(tweets, studies, rng),
    }
    for points in (0.9, 3):
        figures[f"AG News, {points} points"] = gain_figures(draws(news, points / 100 / largest, studies, rng))
    return figures


def news_study(data: Path) -> Results:
    """Study the crowd's labels. The curve is read from right to left, so that the reference labels are a gain."""
    train, test = (study.read_table(data / "noisy-ag-news" / name) for name in ("train.csv", "test.csv"))
    results = _run(train.sample(1500, random_state=0), test.head(4000), labels_from="crowd_label")
    runs = results.runs.sort_values("axis", kind="stable")  # The labels' curve goes first.
    is_share = runs["axis"] == "crowd_label"
    runs["value"] = runs["value"].where(~is_share, runs.loc[is_share, "value"].max() - runs["value"])
    return _with_truths(replace(results, runs=runs))


def tweets_study(data: Path) -> Results:
    """Study the training size, on the tweets of other topics."""
    rows = study.read_table(next((data / "semeval2017-4b").glob("*.txt")), header=False).iloc[:, 1:4]
    rows.columns = ["topic", "label", "text"]
    topics = np.random.default_rng(0).permutation(rows["topic"].unique())
    train, test = rows[rows["topic"].isin(topics[:25])], rows[rows["topic"].isin(topics[25:95])]
    return _with_truths(_run(train, test, group="topic", text="text", label="label"))


def draws(population: Results, kept: float, studies: int, rng: np.random.Generator) -> Iterator[Results]:
    """Draw studies whose true gains are the share `kept` of the population's."""
    (name, whole), *_ = population.predictions.items()
    on_curves = population.runs.pivot_table("trial", "seed", _POINT, "first").T.drop_duplicates().T
    trial_SR = np.hstack([on_curves, population.whole_file.pivot_table("trial", "seed", "change", "first")]).astype(int)
    predicted_SRN = np.array([[whole.predicted(trial) for trial in own] for own in trial_SR])
    for _ in range(studies):
        seeds, (rows, clusters) = rng.permutation(SEEDS)[: SEEDS // 2], _drawn_rows(whole.labels, whole.groups, rng)
        in_order_RG = np.tile(np.arange(trial_SR.shape[1])[:, None], clusters.max() + 1)
        recipe_RG = np.where(rng.random(clusters.max() + 1) < kept, in_order_RG, rng.permuted(in_order_RG, axis=0))
        predicted = {
            int(trial): predicted_SRN[seed, recipe_RG[recipe, clusters], rows]
            for seed in seeds
            for recipe, trial in enumerate(trial_SR[seed])
        }
        runs, whole_file = (each[each["seed"].isin(seeds)] for each in (population.runs, population.whole_file))
        labels = Labels.of(whole.labels.numbers[rows], whole.labels.classes)
        results = replace(population, runs=runs.assign(true_gain=kept * runs["true_gain"]), whole_file=whole_file)
        yield scored(results, {name: predictions_of(labels, predicted, clusters)})


def scores_covered(population: Results, studies: int, rng: np.random.Generator) -> dict[str, float | None]:
    """Measure the intervals of `study train --test`, beside those that resample single rows."""
    (whole,), held = population.predictions.values(), dict[str, list[bool]]()
    labels = Labels.of(whole.labels.numbers, whole.labels.classes)
    probabilities = np.eye(len(labels.classes))[whole.predicted(int(population.runs["trial"].iloc[-1]))]
    truths = with_intervals(Evidence(labels, probabilities), DecisionRule())["score"]
    for _ in range(studies):
        rows, clusters = _drawn_rows(labels, whole.groups, rng)
        for name, groups in {"intervals_hold": clusters, "baseline_intervals_hold": None}.items():
            scores = with_intervals(Evidence(labels.take(rows), probabilities[rows]), DecisionRule(), groups)
            held.setdefault(name, []).extend(truths.between(scores["low"], scores["high"]))
    return {name: share(flags) for name, flags in held.items()}


def _run(train: pd.DataFrame, test: pd.DataFrame, **options: str) -> Results:
    """Run the study, and keep what a draw needs. Every class is scored, whether or not one is positive."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        train.to_csv(folder / "calibration.csv", index=False)
        test.to_csv(folder / "test.csv", index=False)
        space = study.init(folder / "calibration.csv", folder / "calibration.yaml", test=folder / "test.csv", **options)
        found = study.run(space.path, set={"seeds": SEEDS}).findings.results
    (name, whole), *_ = found.predictions.items()
    labels, runs = Labels.of(whole.labels.numbers, whole.labels.classes), found.runs.fillna({"arm": ""})
    results = Results(
        found.name,
        runs,
        found.keys,
        REPORTED,
        REPORTED[-1],
        arm=found.arm,
        baseline_arm=found.baseline_arm,
        classes=labels.classes,
        record={"space": {}},
        whole_file=found.whole_file,
    )
    predicted = {trial: whole.predicted(trial) for trial in whole.trials}
    return scored(results, {name: predictions_of(labels, predicted, whole.groups)})


def _with_truths(results: Results) -> Results:
    cells = summary_sheet(analyse(results)).query("metric == @results.objective")
    truths = (
        cells.astype({"arm": object}).fillna({"arm": ""})[[*_POINT, "delta"]].rename(columns={"delta": "true_gain"})
    )
    return replace(results, runs=results.runs.merge(truths, on=_POINT))


def _drawn_rows(labels: Labels, groups: np.ndarray | None, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Draw whole clusters until there are enough rows. Give the rows, and the number of each one's cluster."""
    every = np.arange(len(labels.numbers))
    members = list(pd.Series(every).groupby(every if groups is None else groups).indices.values())
    drawn = [members[place] for place in rng.choice(len(members), round(TEST_ROWS * len(members) / len(every)))]
    return np.concatenate(drawn), np.repeat(np.arange(len(drawn)), list(map(len, drawn)))
