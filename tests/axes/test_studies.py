"""Whole studies along the declared axes, in every mode."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import study
from study.api.budgets import budgets_of
from study.axes.owned import Owned
from study.engine.plans.kinds import plan_of
from study.space.loading import load_space
from study.tasks.base import Folders
from tests.axes.made_up import AXES, space, table

DOCS = Path(__file__).parents[2] / "docs"
FRAME = table()


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (DOCS / page).read_text(), re.MULTILINE | re.DOTALL)


def test_a_grid_has_a_curve_and_an_arm_for_each_axis(tmp_path):
    experiments = {f"along {name}": {name: [0, 0.6]} for name in AXES}
    experiments["growth"] = {"train_size": [100, 140], "arms": ["random", *AXES]}
    trials = study.run(space(FRAME, experiments=experiments, whole_file=False), home=tmp_path).trials
    assert len(trials) == 2 * 10 and set(trials.state) == {"COMPLETE"}
    for name in ("train_size", "cheap", "made", "noise"):
        assert trials[f"measured_{name}"].tolist() == pytest.approx(trials[name].tolist(), abs=0.001)
    assert trials[trials.noise == 0.6].macro_f1.max() < trials[trials.noise == 0].macro_f1.min() - 0.2
    for page in tmp_path.glob("reports/*/*"):
        if page.suffix in (".html", ".md", ".csv", ".tex", ".svg"):
            assert not re.search("adversarial|affable", page.read_text()), page.name


def test_cheap_labels_grow_past_the_users_own_and_can_be_priced(tmp_path):
    frame = table(900, 0, weights=(1, 1, 1))
    frame.loc[40:, "label"] = None
    growth = {"train_size": [15, 25, 35, 200, 800], "arms": ["random", "cheap"]}
    settings = {"baseline": {"train_size": 25}, "seeds": 5, "experiments": {"growth": growth}}
    result = study.run(space(frame, ["cheap"], {"test": table(300, 0, (1, 1, 1), seed=1)}, **settings), home=tmp_path)
    assert (
        result.trials.query("cheap == 0").train_size.max() == 35
        and result.trials.query("cheap > 0").train_size.max() == 800
    )
    options = study.budget(result.name, spend=10, cost={"cheap": 0.02}, home=tmp_path)
    assert options["rows"].tolist() == [10, 500] and (options["gain"] > 0).all()
    labeller, said = options.attrs["labellers"][0], " ".join(options.attrs["advice"])
    assert (options.attrs["rows"], labeller["rows"]) == (40, 40) and "rows that only cheap labels" in said
    assert labeller["agreement"] == (frame["label"] == frame["cheap"])[:40].mean()


def test_a_large_spend_is_priced_by_the_experiment_that_went_far_enough(tmp_path):
    experiments = {
        "growth": {"train_size": [50, 70], "arms": ["random", "cheap", "made"]},
        "more": {"train_size": [50, 70, 400], "arms": ["random", "cheap"]},
    }
    settings = {"baseline": {"train_size": 50}, "seeds": 3, "experiments": experiments}
    found = study.run(space(FRAME, ["cheap", "made"], **settings), home=tmp_path).findings
    of_a_corpus = replace(found, results=replace(found.results, owned=Owned()))

    def rows(findings, **costs):
        return [option.rows for option in budgets_of(findings, 20, costs)[0].options]

    assert rows(of_a_corpus, cheap=0.5) == [20, 40, 20]
    assert rows(of_a_corpus, cheap=0.1) == [20, 200]
    assert rows(of_a_corpus, cheap=0.1, made=0.5) == [20, 90, 40]
    assert rows(found, cheap=0.1, made=0.5) == [20, 200, 40]
    assert budgets_of(found)[0].rows == len(FRAME) and budgets_of(found, experiment="more")[0].rows == 50


@pytest.mark.parametrize("axis", ["cheap", "noise"])
def test_a_set_for_one_class_against_several_trains_two_classes(tmp_path, axis):
    test = table(200, 0, seed=1)
    task, baseline = {"positive": "green", "test": test}, {"train_size": 300, axis: 0.1}
    result = study.run(space(FRAME, [axis], task, baseline=baseline, seeds=1), home=tmp_path)
    frame = study.compose(study=space(FRAME, [axis], task, baseline=baseline, seeds=1), home=tmp_path, size=300).frame
    assert set(frame.label) == {"green", "not green"}
    trained = study.train(frame, study=result.name, test=test, out=tmp_path / "model", home=tmp_path)
    assert trained.scores.set_index("metric").score["f1"] > 0.8 and not trained.notices


def test_an_adaptive_study_steers_a_declared_axis(tmp_path):
    settings = {"mode": "adaptive", "max_trials": 24, "experiments": {"a": {"noise": [0, 0.7]}}}
    result = study.run(space(FRAME, ["noise"], **settings), home=tmp_path)
    assert result.trials.noise.nunique() > 2 and result.trials.noise.count() <= min(24, len(result.trials) - 1)
    assert set(result.windows.query("metric == 'macro_f1'").verdict) == {"harm"}


def test_a_search_draws_the_declared_axes(tmp_path):
    ranges = {"trials": 5, **{name: [0, 0.5] for name in AXES}}
    trials = study.run(space(FRAME, mode="search", search=ranges), home=tmp_path).trials.dropna(subset="draw")
    assert len(trials) == trials.cheap.nunique() == 5
    for name in ("cheap", "made", "noise"):
        assert trials[f"measured_{name}"].tolist() == pytest.approx(trials[name].tolist(), abs=0.0051)


def test_a_later_launch_without_the_rates_keeps_their_columns(tmp_path):
    frame = pd.concat([FRAME, FRAME.assign(text=FRAME.text + " too")])
    first = study.run(space(frame, [], experiments={"a": {"affable_share": [0, 0.2]}}), home=tmp_path)
    later = study.run(space(frame, [], experiments={"b": {"train_size": [50, 100]}}), home=tmp_path)
    assert first.name == later.name and set(later.trials.measured_affable_share.dropna()) == {0, 0.2}


def test_a_stored_study_is_launched_again_with_another_baseline_or_axis(tmp_path):
    FRAME.to_csv(tmp_path / "rows.csv", index=False)
    first = study.run(space(tmp_path / "rows.csv", ["noise"], seeds=1), home=tmp_path).name
    changes = [{"baseline.noise": 0.1}, {"baseline.affable_share": 0}, {"axes.more": {"kind": "balance"}}]
    assert [study.dry_run(first, set=change, home=tmp_path).complete for change in changes] == [0, 2, 0]


def test_the_example_on_the_page_of_axes_can_be_drawn(tmp_path):
    frame = table(made=300).rename(columns={"cheap": "llm_label"}).replace({"gpt": "gpt-4"})
    frame.to_csv(tmp_path / "reviews.csv", index=False)
    table(100, 0, seed=1)[["text", "label"]].to_csv(tmp_path / "test.csv", index=False)
    (tmp_path / "space.yaml").write_text(blocks("axes.md", "yaml")[0])
    plan = plan_of(*load_space(tmp_path / "space.yaml"), Folders(tmp_path))
    assert len(plan.points) == 5 * 16 and all(plan.can_compose(point.cell) for point in plan.points)


def test_the_page_on_extending_runs(tmp_path, monkeypatch):
    (code,), (settings,) = blocks("extending.md", "python"), blocks("extending.md", "yaml")
    assert len((code + settings).splitlines()) < 40
    monkeypatch.chdir(tmp_path)
    table(300, 0, weights=(1, 1, 1)).to_csv("reviews.csv", index=False)
    Path("mine.py").write_text(code)
    Path("short.yaml").write_text(settings)
    result = study.run("short.yaml", home="home")
    assert "of cut texts" in result.finding and "worst recall" in result.finding
    assert result.trials.measured_short.dropna().tolist() == result.trials.short.dropna().tolist()
    means = result.trials.groupby("short").worst_recall.mean()
    assert means[1] < means[0] - 0.3
    assert study.run(result.name, home="home").name == result.name

    Path("mine.py").write_text(code.replace("[: self.keep]", "[-self.keep :]"))
    assert plan_of(*load_space("short.yaml"), Folders(tmp_path)).name != result.name
    Path("mine.py").unlink()
    shutil.rmtree("__pycache__", ignore_errors=True)
    assert study.load(result.name, home="home").finding == result.finding


class Long(study.Axis):
    def holds(self, row):
        return int(row["length"]) > 8

    def measure(self, rows, draw):
        return sum(map(self.holds, rows)) / len(rows)


class Lengths(study.Task):
    def load(self, folders, nearness):
        samples = [study.Sample(f"text {n} of {n % 2}", bool(n % 2), n) for n in range(200)]
        held_out, columns = study.to_table(samples[:20]), pd.DataFrame({"length": [n // 2 % 12 for n in range(200)]})
        return study.TaskData(study.Pool(samples[20:], nearness), held_out, {"test": held_out}, columns=columns)


def test_a_users_axis_reads_the_columns_of_a_users_task(tmp_path):
    settings = {"task": Lengths(), "axes": {"long": Long()}, "experiments": {"a": {"long": [0, 0.3]}}}
    plan = plan_of(*load_space(space(None) | settings), Folders(tmp_path))
    sets = [plan.compose(point.cell).samples for point in plan.points[:2]]
    assert [sum(sample.row // 2 % 12 > 8 for sample in samples) for samples in sets] == [0, 30]


def test_a_budget_says_to_drop_conflicting_copies_before_buying(tmp_path):
    frame = table(240, 0, weights=(1, 1, 1))
    wrong = frame[:150].replace({"label": {"red": "green", "green": "blue", "blue": "red"}})
    rows = pd.concat([frame, frame[-10:], wrong], ignore_index=True)
    settings = {"baseline": {"train_size": 60}, "seeds": 3, "experiments": {"size": {"train_size": [30, 60]}}}
    result = study.run(space(rows, [], {"test": table(400, 0, (1, 1, 1), seed=1)}, **settings), home=tmp_path)
    said = " ".join(study.budget(result).attrs["advice"])
    assert "Fix the duplicates first: the file has 10 duplicates and 300 rows whose text has another label too" in said
