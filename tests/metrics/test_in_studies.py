"""Metrics and the tuned rule from a search space to its report."""

import json
from dataclasses import replace
from functools import partial

import pytest
from sklearn.metrics import f1_score

import study
from study.analysis.bootstrap import Bootstrap
from study.ledger.ledger import Ledger
from study.ledger.storage import storage_url
from study.space.cells import cells_of
from study.space.loading import load_space
from study.tasks.base import Folders
from study.tasks.kdao.task import Kdao
from tests.axes import made_up
from tests.metrics import mine
from tests.released.make_8469f9a import FOLDER
from tests.released.test_8469f9a import assert_same, pinned, restore

BLUE = {"positive": "blue"}
NOISE = {"axes": ["noise"], "seeds": 3, "experiments": {"noise": {"noise": [0, 0.45]}}}


@pytest.fixture(autouse=True)
def no_figures(monkeypatch):
    monkeypatch.setenv("BROWSER_PATH", "/absent")


def run(home, **settings):
    return study.run(made_up.space(made_up.table(900, 0), whole_file=False, **settings), home=home)


def first_outcome(plan):
    cell = cells_of(plan.points)[0]
    return plan.prepare([cell], lambda step: None).run(cell, lambda *_: None)


def test_a_loss_is_minimised_and_a_rise_in_it_is_harm(tmp_path):
    found = run(tmp_path, objective="log_loss", metrics=["mcc", mine.ErrorRate], **NOISE)
    assert Ledger.all(storage_url(tmp_path))[0].study.direction.name == "MINIMIZE"
    verdicts = found.windows.set_index("metric").verdict
    assert verdicts["log_loss"] == "harm" and "gain" not in set(verdicts) and "worsen" in found.finding
    changes = found.summary.query("value > 0").set_index("metric")
    assert changes.delta["log_loss"] > 0 > changes.delta["mcc"]
    assert {"roc_auc", "error_rate"} <= set(changes.index)
    # The stored study needs none of the user's code, and resampled their metric on the same rows as ours.
    assert changes.delta_max["error_rate"] == pytest.approx(-changes.delta_min["accuracy"])
    bootstrap = Bootstrap(found.findings.results.predictions["test"])
    for trial in found.trials.itertuples():
        for metric in ("log_loss", "roc_auc", "mcc", "tuned_macro_f1", "tuned_accuracy"):
            assert bootstrap.scores(trial.trial, metric).mean() == pytest.approx(getattr(trial, metric), abs=0.01)


def test_a_search_confirms_the_recipe_with_the_lowest_loss(tmp_path):
    settings = {"mode": "search", "search": {"noise": [0, 0.6], "trials": 4}, "experiments": {}}
    trials = run(tmp_path, axes=["noise"], objective="log_loss", **settings).trials
    draws, confirmed = trials[trials.draw.notna()], trials[trials.draw.isna()]
    assert confirmed.noise.max() == draws.noise[draws.validation_score.idxmin()] < draws.noise.max()


def test_a_comparison_by_the_test_rows_alone_knows_the_direction(tmp_path):
    rows = made_up.table(700, 0)[["text", "label"]]
    found = study.compare(
        rows[:40], rows[:400], test=rows[500:], learner="maxent", set={"objective": "log_loss"}, home=tmp_path
    )
    assert found.windows.set_index("metric").verdict["log_loss"] == "gain"
    assert found.trials.log_loss.is_monotonic_decreasing


def test_no_rule_is_tuned_on_rows_that_were_trained_on(tmp_path):
    rows = made_up.table(700, 0)[["text", "label"]]
    compare = partial(study.compare, rows[:30], rows[:60], test=rows[500:], learner="maxent", home=tmp_path, **BLUE)
    without, given = (compare(set={"objective": "f1"}, validation=each) for each in (None, rows[300:500]))
    assert (without.trials.tuned_f1 == without.trials.f1).all() and "tuned_f1" not in set(without.summary.metric)
    assert (given.trials.tuned_f1 > given.trials.f1).all() and "tuned_f1" in set(given.summary.metric)
    with pytest.raises(study.TrainingError, match="Give a validation set"):
        compare(set={"objective": "tuned_f1"})


@pytest.mark.parametrize("folds", [False, True])
def test_a_learner_that_never_passes_a_half_gets_a_verdict_under_the_tuned_rule(tmp_path, folds):
    sizes = {"size": {"train_size": [50, 500]}}
    learner = {"kind": mine.Timid, "folds": folds}
    found = run(tmp_path, axes=[], task=BLUE, learner=learner, objective="tuned_f1", seeds=4, experiments=sizes)
    assert (found.trials.f1 == 0).all() and not found.trials.collapsed.any()
    assert found.windows.set_index("metric").verdict["tuned_f1"] == "gain" and len(found.changed)
    for trial, own in found.predictions().groupby("trial"):
        assert f1_score(own.label, own.tuned) == pytest.approx(found.trials.set_index("trial").tuned_f1[trial])


def test_a_users_metric_can_be_the_objective_of_a_users_learner(tmp_path):
    plan = made_up.plan(tmp_path, made_up.table(), [], BLUE, learner={"kind": mine.Timid}, objective=mine.ErrorRate)
    outcome = first_outcome(plan)
    assert plan.description.lower_is_better and outcome.validation_score == pytest.approx(0.16, abs=0.05)
    assert outcome.tests["test"]["error_rate"] == pytest.approx(1 - outcome.tests["test"]["accuracy"])


def test_the_rule_ignores_the_test_labels_and_follows_a_stated_mix(tmp_path):
    plan = made_up.plan(tmp_path, made_up.table(), [], BLUE, learner={"kind": mine.Timid})
    tuned, test = first_outcome(plan).predictions["test"].tuned, plan.data.tests["test"]
    flipped = test.set_column(test.column_names.index("label"), "label", [~test["label"].to_numpy()])
    plan.data = replace(plan.data, tests={"test": flipped})
    assert first_outcome(plan).predictions["test"].tuned.tolist() == tuned.tolist()
    plan.scoring = plan.scoring.of(plan.space, replace(plan.data, test_mix={True: 0.7, False: 0.3}))
    assert first_outcome(plan).predictions["test"].tuned.sum() > tuned.sum()


@pytest.mark.parametrize("task", [BLUE, {}])
def test_a_kept_model_predicts_by_the_tuned_rule(tmp_path, task):
    found = run(tmp_path, axes=[], task=task, seeds=1, baseline={"train_size": 50}, keep_models=True)
    stored, (model,) = found.predictions(texts=True), tmp_path.glob("checkpoints/*/trial-0")
    expected = stored.tuned.map({True: "positive", False: "negative"}) if task else stored.tuned
    assert (stored.tuned != stored.predicted).any()
    assert study.predict(model, stored[["text"]])["predicted"].tolist() == expected.tolist()
    manifest = json.loads((model / "nearpair.json").read_text())
    (model / "nearpair.json").write_text(json.dumps(manifest | {"offsets": [0]}))
    with pytest.raises(study.InputError, match="damaged"):
        study.predict(model, stored[["text"]])


def test_an_extended_study_leaves_out_what_its_older_trials_lack(tmp_path, monkeypatch):
    restore("two-classes", tmp_path)
    monkeypatch.chdir(FOLDER)
    theirs = pinned("two-classes", "trials")
    settings = {"seeds": theirs.seed.nunique() + 1, "metrics": ["roc_auc"], "whole_file": False}
    found = study.run("two-classes.yaml", set=settings, home=tmp_path)
    assert_same(found.trials[: len(theirs)], theirs)
    assert found.trials.tuned_f1.notna().tolist() == (found.trials.seed == theirs.seed.nunique()).tolist()
    assert set(found.summary.metric) == set(pinned("two-classes", "summary").metric)
    assert found.summary.query("value > 0").delta_min.notna().any() and found.changed is not None
    assert any("leaves out tuned_f1, roc_auc" in note for note in found.findings.results.notes)
    assert found.predictions().tuned.isna().sum() == len(pinned("two-classes", "predictions"))


def test_only_a_users_own_metrics_change_the_fingerprint(tmp_path):
    lists = [], ["log_loss"], [mine.ErrorRate]
    plain, ours, theirs = (made_up.plan(tmp_path, made_up.table(), [], metrics=each or None).name for each in lists)
    assert plain == ours != theirs


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"objective": "roc_au"}, "no such metric.*roc_auc"),
        ({"objective": "tuned_f1"}, "tuned_f1 does not apply"),
        ({"metrics": ["recall"]}, "recall does not apply"),
        ({"objective": "best_threshold_f1", "task": BLUE}, "chosen by the test labels"),
        ({"metrics": ["absent:Metric"]}, "cannot be loaded"),
        ({"metrics": ["json:loads"]}, "not a subclass of study.Metric"),
        ({"metrics": [study.Metric]}, "must define score"),
        ({"metrics": [mine.Accuracy]}, "'accuracy' is taken"),
        ({"metrics": [mine.Unweighted]}, "ignores `weights`"),
    ],
)
def test_a_metric_that_cannot_serve_is_refused_before_training(tmp_path, settings, message):
    with pytest.raises(study.InputError, match=message):
        made_up.plan(tmp_path, made_up.table(), [], **settings)


def test_a_space_records_a_users_metric_as_it_was_named():
    named = "tests.metrics.mine:ErrorRate"
    space = load_space(made_up.space(made_up.table(), [], objective=named, metrics=["mcc", named])).space
    assert (space.objective, space.recorded()["objective"]) == ("error_rate", named)
    assert space.recorded()["metrics"] == ["mcc", named]


def test_kdao_states_its_test_sets_class_mix(tmp_path):
    sizes = {"pool_size": 100, "validation_size": 20, "test_size": 40, "test_positive_share": 0.1}
    task = Kdao(unit="sentence", allow_generated=True, **sizes)
    assert task.load(Folders(tmp_path), study.Nearness()).test_mix == {True: 0.1, False: 0.9}
