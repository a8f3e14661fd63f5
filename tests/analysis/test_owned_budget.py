"""Budgets over all of a user's rows, on runs with a known truth."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from study.analysis.findings import analyse
from study.analysis.results import Results
from study.api.budgets import budget_json, budgets_of
from study.axes.labels import Labels
from study.axes.owned import Agreement, ClassCounts, Owned
from study.axes.size import TrainSize
from study.axes.words import Vocabulary
from study.cli.budget import print_budget
from study.errors import InputError
from study.metrics.doubts import Doubts

OWNED = 1000
CHEAP = Labels(column="cheap").named("cheap")
WORDS = Vocabulary(
    {"train_size": TrainSize().words(), "cheap": CHEAP.words()}, {"random": TrainSize().arm(), "cheap": CHEAP.arm()}
)


def truth(worth=0.5, penalty=0.0, rise=0.2):
    def score(own, cheap=0):
        return 0.95 - rise * ((own + worth * cheap) / OWNED) ** -0.3 - penalty * (cheap / (own + cheap)) ** 2

    return score


def findings(score, noise=0.003, seed=0, shares=(0, 0.25, 0.5, 0.75), changes=(), doubts=None, **owned):
    rng, runs, whole = np.random.default_rng(seed), [], []
    cells = [("train_size", size, size, 0) for size in (90, 180, 360, 720)]
    for number in range(3):
        for axis, value, size, share in cells + [("cheap", share, 720, share) for share in shares]:
            tuned = score(size * (1 - share), size * share) + rng.normal(0, noise)
            runs.append((axis, value, size, share, number, tuned))
        for change, gain in {"": 0, **dict(changes)}.items():
            whole.append(
                {"learner": "", "change": change, "value": 800, "seed": number, "tuned_macro_f1": score(800) + gain}
            )
    about = {"test_set": "test", "state": "COMPLETE", "collapsed": False}
    runs = pd.DataFrame(runs, columns=["axis", "value", "train_size", "cheap", "seed", "tuned_macro_f1"])
    runs = runs.assign(experiment=lambda own: own["axis"], trial=range(len(runs)), **about)
    runs["macro_recall"] = runs["macro_f1"] = (
        runs["tuned_macro_f1"] - 30 / runs["train_size"]
    )  # The plain rule has more to gain.
    whole = pd.DataFrame(whole).assign(trial=range(100, 100 + len(whole)), macro_f1=0.5, macro_recall=0.5, **about)
    sources = {"cheap": {"cheap": 1}} if shares else {}
    results = Results(
        "mine",
        runs,
        ["experiment", "test_set"],
        ["macro_f1", "tuned_macro_f1", "macro_recall"],
        "macro_f1",
        trials=runs,
        record={"space": {"baseline": {"train_size": 720}}},
        classes=["a", "b", "c"],
        vocabulary=WORDS,
        whole_file=whole,
        owned_rows=OWNED,
        owned=Owned(sources, {change: {} for change in ("", *dict(changes))}, **owned),
        doubts=doubts,
    )
    return analyse(results)


def answer(found, spend=None, target=None, **costs):
    record = budget_json(budgets_of(found, spend, costs, target=target)[0], found)
    json.dumps(record, allow_nan=False)
    return record | {"by_kind": {row["kind"]: row for row in record["options"]}, "said": " ".join(record["advice"])}


@pytest.fixture(scope="module")
def usual():
    return findings(truth())


def test_gains_are_over_all_the_owned_rows_under_the_tuned_rule(usual):
    found, score = answer(usual, cheap=0.5), truth()
    assert (found["rows"], found["spend"], found["metric"]) == (OWNED, OWNED, "tuned_macro_f1")
    assert found["score"] == pytest.approx(score(800))
    assert found["by_kind"]["random"]["gain"] == pytest.approx(score(2000) - score(1000), abs=0.01)
    assert found["by_kind"]["cheap"]["gain"] == pytest.approx(score(1000, 2000) - score(1000), abs=0.015)


@pytest.mark.parametrize("seed", range(4))
def test_intervals_hold_a_random_truth(seed):
    rng = np.random.default_rng(seed)
    score = truth(rng.uniform(0.1, 1), rng.uniform(0, 0.04), rng.uniform(0.05, 0.25))
    own, cheap = answer(findings(score, seed=seed), rng.uniform(100, 1500), cheap=0.5)["options"][:2]
    assert own["gain_min"] < score(OWNED + own["rows"]) - score(OWNED) < own["gain_max"]
    assert cheap["gain_min"] < score(OWNED, cheap["rows"]) - score(OWNED) < cheap["gain_max"]


def test_the_price_decides_what_to_buy(usual):
    assert answer(usual, 300, cheap=0.1)["buy"] == {"cheap": 3000}
    assert answer(usual, 300, cheap=0.9)["buy"] == {"random": 300}
    assert answer(usual, 300)["by_kind"]["cheap"]["break_even"] == pytest.approx(0.5, abs=0.15)


def test_harmful_rows_are_not_bought_however_cheap():
    found = answer(findings(truth(worth=0.3, penalty=0.2)), 300, cheap=0.1)
    assert found["by_kind"]["cheap"]["gain"] < 0 < found["buy"]["random"] and found["buy"].get("cheap", 0) < 500


def test_a_spend_past_four_times_the_rows_is_answered_in_part(usual):
    found = answer(usual, 1e9)
    assert (found["by_kind"]["random"]["rows"], found["by_kind"]["random"]["spent"]) == (3000, 3000)
    assert sum(found["buy"].values()) <= 3000 and "spends only 3,000 on rows with your own labels" in found["said"]


def test_what_cheap_rows_leave_of_the_spend_goes_to_own_rows(usual):
    found = answer(usual, 1200, cheap=0.05)
    bought, split = found["buy"], found["by_kind"]["random + cheap"]
    assert found["best"] == "random + cheap" and found["advice"][0].startswith("Split the spend")
    assert bought["random"] + 0.05 * bought["cheap"] <= 1200 and split["rows"] == sum(bought.values()) <= 3000
    assert truth()(OWNED + bought["random"], bought["cheap"]) > max(truth()(2200), truth()(OWNED, 3000))


def test_a_flat_curve_says_stop_and_a_small_spend_says_keep_it(usual):
    flat = answer(findings(truth(rise=0.002), shares=()))
    assert (flat["best"], flat["buy"]) == (None, {}) and flat["advice"][0].startswith("Stop buying rows")
    small = answer(usual, 5)
    assert small["best"] is None and small["advice"][0].startswith("Keep your money, or spend more")


def test_a_target_gets_a_range_of_spends_or_is_called_unlikely(usual):
    score = truth()
    wanted = score(800) + score(2000) - score(1000)
    target = answer(usual, target=100 * wanted)["target"]
    assert target["kind"] == "random" and target["spend_min"] < 1000 < (target["spend_max"] or np.inf)
    assert target["spend"] == pytest.approx(1000, rel=0.35) == answer(usual, target=wanted)["target"]["spend"]
    far = answer(usual, target=94)
    assert (far["target"]["likely"], far["target"]["spend"]) == (False, None) and "unlikely to reach 94.0" in far[
        "said"
    ]
    assert "reached 50.0 already" in answer(usual, target=50)["said"]
    for wrong in (0, 101, float("nan")):
        with pytest.raises(InputError, match="The target is"):
            answer(usual, target=wrong)


def test_suspects_are_checked_first_only_where_a_sure_model_disagrees():
    noisy, hard = (findings(truth(rise=0.05), shares=(), doubts=each) for each in (Doubts(0.3, 0.2), Doubts(0.4, 0.13)))
    assert answer(noisy, 200)["buy"] == {"relabel": 200} and "study relabel -k 200" in answer(noisy, 200)["said"]
    assert answer(noisy, 200, relabel=50)["best"] != "relabel"
    assert answer(hard, 1000)["best"] == "random" and "Nothing shows that" in answer(hard, 1000)["said"]
    assert "is not certain: -" not in answer(hard, 1000)["said"]


def test_a_model_that_agrees_where_it_is_sure_does_not_rule_out_wrong_labels():
    found = answer(findings(truth(), shares=(), doubts=Doubts(0.25, 0.02)), 500)
    checks = found["by_kind"]["relabel"]
    assert found["best"] == "random" and checks["gain"] < 0.005 and checks["gain_max"] > 0.04


def test_free_changes_are_named():
    changes, counts = {"-duplicates": 0.03, "+cheap": 0.01}, {"repeats": 60, "conflicts": 40, "spare": {"cheap": 70}}
    said = answer(findings(truth(), changes=changes, **counts))["said"]
    assert "The file has 60 duplicates and 40 rows" in said and "no clear gain, at +3.0" in said
    assert "70 rows that only cheap labels" in said
    assert "1 duplicate, too few" in answer(findings(truth(), repeats=1))["said"]


@pytest.mark.parametrize(("both", "directly"), [(285, True), (210, False)])
def test_a_labeller_that_beats_the_model_is_to_be_used_directly(both, directly):
    classes = {
        "a": ClassCounts(300, 300, both),
        "b": ClassCounts(300, 300, both),
        "c": ClassCounts(400, 400, both + 100),
    }
    found = answer(findings(truth(), labellers={"cheap": Agreement(1000, 3 * both + 100, classes)}))
    (labeller,) = found["labellers"]
    assert [each["f1"] for each in labeller["classes"]] == pytest.approx([both / 300, both / 300, (both + 100) / 400])
    assert labeller["score"] == pytest.approx(np.mean([each["f1"] for each in labeller["classes"]]))
    assert ("use it directly" in found["said"]) == directly


def test_a_study_with_no_whole_file_projects_the_score_too(usual):
    found = answer(replace(usual, results=replace(usual.results, whole_file=None)))
    assert found["score"] == pytest.approx(truth()(OWNED), abs=0.01)


def test_the_action_is_printed_first_and_the_best_option_tops_the_table(usual, capsys):
    print_budget(budgets_of(usual, 300, {"cheap": 0.1})[0], usual)
    lines = [line.strip() for line in capsys.readouterr().out.splitlines() if line.strip()]
    assert lines[:2] == [
        "Buy rows labelled by cheap, not more of your own.",
        "Your 1,000 rows give a macro-F1 of 73.6. For a spend of 300:",
    ]
    assert lines[3].startswith("rows labelled by cheap") and lines[4].startswith("rows with your own labels")


def test_no_gain_leads_past_a_perfect_score():
    found = answer(findings(lambda own, cheap=0: 0.97, shares=(), doubts=Doubts(0.3, 0.2)), 1000)
    assert max(each["gain_max"] for each in found["options"]) == pytest.approx(1 - found["score"])
