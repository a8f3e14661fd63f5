import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import study
from study.analysis.curve_posterior import SeedGains
from study.analysis.sequential import judge_in_sequence
from study.analysis.stages import AdaptiveCurve, candidates_between, next_stage
from study.analysis.window_rows import WINDOW_COLUMNS


def hump(rate):
    return 0.15 * np.interp(rate, [0, 0.3, 0.9], [0, 1, 0])


def made(asked, truth, noise=0.02, luck=0):
    def score(rate, seed):
        offset, own = (np.random.default_rng([luck, seed, *more]).normal() for more in ([], [1 + round(1000 * rate)]))
        return 0.5 + truth(rate) + 0.03 * offset + noise * own

    return asked.assign(f1=[score(rate, seed) for rate, seed in asked.itertuples(index=False)])


def finished(truth, noise=0.02, runs=None, **options):
    runs, sizes = pd.DataFrame() if runs is None else runs, []
    while len((step := study.next_runs(runs, **options)).runs):
        runs = pd.concat([runs, made(step.runs, truth, noise)], ignore_index=True)
        sizes.append(len(step.runs))
    return runs, step.window, sizes


def test_a_clear_hump_ends_early_with_its_window():
    runs, window, _ = finished(hump)
    assert list(window) == WINDOW_COLUMNS
    assert (window["verdict"], window["ended"]) == ("gain", "sure enough")
    assert window["low_min"] <= 0.24 <= window["low_max"]
    assert window["high_min"] <= 0.42 <= window["high_max"]
    assert len(runs) < 30
    assert (runs.groupby("seed").rate.min() == 0).all()


def test_a_quiet_flat_curve_is_given_up_and_a_noisy_one_uses_the_budget():
    runs, window, _ = finished(np.zeros_like, noise=0.002)
    assert (window["verdict"], window["ended"], len(runs)) == ("none", "no effect worth having", 15)
    runs, window, _ = finished(np.zeros_like, noise=0.05, max_trials=20)
    assert (window["verdict"], window["ended"], len(runs)) == ("none", "budget", 20)
    more, later, _ = finished(np.zeros_like, noise=0.05, runs=runs, max_trials=29)
    assert len(more) == 29
    assert later["p"] <= window["p"]


def test_a_loss_is_read_upside_down():
    runs = pd.DataFrame()
    while len((step := study.next_runs(runs, metric="loss", lower_is_better=True)).runs):
        runs = pd.concat([runs, made(step.runs, hump).eval("loss = 2 - f1")])
    assert step.window["verdict"] == "gain"
    pd.testing.assert_frame_equal(runs[["rate", "seed"]].reset_index(drop=True), finished(hump)[0][["rate", "seed"]])


@pytest.mark.parametrize("at_once", [1, 8])
def test_neither_the_order_of_runs_nor_a_half_made_step_changes_the_study(at_once):
    whole, _, sizes = finished(hump, noise=0.05, at_once=at_once, max_trials=32)
    assert not any(size % at_once for size in sizes)
    runs = pd.DataFrame()
    while len(asked := study.next_runs(runs, at_once=at_once, max_trials=32).runs):
        part = asked.sample(-(-len(asked) // 2), random_state=0)
        runs = pd.concat([runs, made(part, hump, 0.05)]).sample(frac=1, random_state=1)
    pd.testing.assert_frame_equal(runs.sort_values(["seed", "rate"], ignore_index=True), whole)


def test_failed_runs_count_against_the_budget_and_are_not_asked_for_again():
    runs = pd.DataFrame()
    while len((step := study.next_runs(runs, max_trials=18, values=[0.2, 0.4, 2])).runs):
        runs = pd.concat([runs, step.runs.assign(f1=np.nan)])
    assert len(runs.drop_duplicates()) == len(runs) <= 18
    assert set(runs.rate) == {0, 0.2, 0.4}
    assert step.window["reason"] == "no run has a score"


def test_looking_after_every_seed_keeps_the_error_rate_though_the_baseline_is_noisy():
    rng, places = np.random.default_rng(0), np.array([0.2, 0.5, 1])

    def false_verdict():
        blocks = [SeedGains(places, rng.normal(0, 1, 3) - rng.normal(0, 10)) for _ in range(12)]
        return judge_in_sequence(blocks).verdict != "none"

    assert 0.01 < np.mean([false_verdict() for _ in range(500)]) < 0.07


@settings(max_examples=60)
@given(curves=st.integers(1, 4), values=st.integers(1, 18), spare=st.integers(0, 60), at_once=st.integers(1, 20))
def test_a_first_stage_keeps_to_the_budget_and_gives_every_curve_three_seeds(curves, values, spare, at_once):
    tracks, budget = (
        [AdaptiveCurve(0, candidates_between(0, 0.9)[-values:], "shared")] * curves,
        3 * (1 + curves) + spare,
    )
    stage = next_stage(tracks, budget, at_once, 0)
    assert sum(1 + sum(map(len, seed.values())) for seed in stage) <= budget
    assert all(len(seed) == curves for seed in stage[:3])
    assert all(0.9 in chosen for chosen in stage[0].values())
    assert all(len(set(chosen)) == len(chosen) for seed in stage for chosen in seed.values())


@pytest.mark.parametrize(
    ("runs", "options", "said"),
    [
        (None, {"max_trials": 4}, "Raise it by 2"),
        (None, {"between": (0.5, 0.5)}, "from low to high"),
        (None, {"metric": "val_loss"}, "lower_is_better"),
        ({"rate": [0], "seed": [0], "F1": [0.5]}, {}, "Did you mean 'F1'"),
        ({"rate": [0, 0], "seed": [0, 0], "f1": [0.5, 0.6]}, {}, "Keep one row"),
        ({"rate": [0], "seed": ["a"], "f1": [0.5]}, {}, "should hold numbers"),
    ],
)
def test_mistakes_are_named(runs, options, said):
    with pytest.raises(study.InputError, match=said):
        study.next_runs(pd.DataFrame(runs), **options)


def test_a_report_of_such_runs_has_the_same_verdict(study, tmp_path):
    runs, window, _ = finished(hump, noise=0.06)
    assert runs.seed.max() >= 10
    runs.to_csv(tmp_path / "runs.csv", index=False)
    done = study("report", "runs.csv", "--axis", "rate", "--metric", "f1", "--seed", "seed", "--adaptive", "--out", "r")
    assert done.returncode == 0, done.stderr
    assert pd.read_csv(tmp_path / "r/windows.csv").p.item() == pytest.approx(window["p"])
    assert pd.read_csv(tmp_path / "r/summary.csv").stars.isna().all()


def test_scores_are_in_percent_by_the_rule_for_a_file_of_runs():
    runs = pd.DataFrame({"rate": [0, 0.3, 0.6, 0.9], "seed": 0, "f1": [0.0, 0, 61, None]})
    assert study.next_runs(runs)._results.full_score == 100
    with pytest.raises(
        study.InputError, match="Data row 3 has '61.0' in column 'f1', but most scores there are fractions"
    ):
        study.next_runs(runs.assign(f1=[0.5, 0.6, 61, None]))
