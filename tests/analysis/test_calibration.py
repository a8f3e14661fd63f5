"""Quick versions of `scripts/bench calibration`. The bounds leave room for the sampling error of few studies."""

from dataclasses import replace

import numpy as np
import pytest
from benchmarks._simulated_studies import Design, simulate
from benchmarks._whole_studies import FINE_TUNE, flat_figures

from study.analysis.findings import analyse
from study.analysis.levels import LEVEL, look_share, next_look, share_level
from study.analysis.study_tests import StudyTests
from study.reports.study.overview import headline
from tests.analysis.studies import curve_of, noisy, results_of, runs_of

DESIGNS = {
    "one curve": (Design(seeds=3, rows=200), 12),
    "several curves and arms": (Design(curves=2, arms=1, test_sets=2, seeds=3, rows=200), 4),
    "clustered rows": (Design(versions=3, seeds=3, rows=600, cluster=20), 25),
    "two versions of a fine-tune": (Design(versions=2, seeds=5, rows=200, **FINE_TUNE), 20),
}


def test_flat_studies_seldom_get_a_verdict_and_their_intervals_hold():
    rng = np.random.default_rng(0)
    found = [flat_figures(simulate(design, rng) for _ in range(count)) for design, count in DESIGNS.values()]
    counts = [count for _, count in DESIGNS.values()]
    overall = {name: np.average([each[name] for each in found], weights=counts) for name in found[0]}
    assert overall["false_verdicts"] <= 0.07 and overall["baseline_false_verdicts"] > 0.15
    assert 0.93 <= overall["intervals_hold"] <= 0.995


def test_adding_seeds_keeps_the_error_rate():
    def errs(scores, level):
        tests = (StudyTests(results_of(runs_of(scores[:seeds], [0, 1]))) for seeds in (3, 11, 41))
        return any(each.curves[0].tests["f1"].test.p <= (level or each.level(each.curves[0], "f1")) for each in tests)

    studies = [noisy([0.5, 0.5], 41, seed=seed) for seed in range(150)]
    assert (
        np.mean([errs(scores, None) for scores in studies]) <= 0.07 < np.mean([errs(each, LEVEL) for each in studies])
    )


def test_the_seeds_that_are_advised_lie_in_a_later_band():
    effect = curve_of(noisy([0.5, 0.53, 0.53], 3, noise=0.02), [0, 0.5, 1]).effects["f1"]
    assert effect.too_early and effect.missed.seeds >= next_look(3) == 11
    assert look_share([1, 10, 11, 40, 41]).tolist() == pytest.approx([0.6, 0.6, 0.24, 0.24, 0.096])
    assert look_share([10 * 4**band for band in range(20)]).sum() == pytest.approx(1)


def test_a_test_that_passes_hands_its_level_on():
    assert share_level([0.5, 0.5, 0.5], [True, True, False]) == pytest.approx([0.0225, 0.0225, 0.005])
    assert share_level([0.001, 0.3, 0.5], [True, True, False]) == pytest.approx([0.0225, 0.0225 / 0.55, 0.005 / 0.55])


def test_an_effect_is_ruled_out_only_by_enough_seeds():
    def finding(seeds):
        return headline(analyse(results_of(runs_of(noisy([0.5] * 3, seeds, noise=0.015), [0, 0.5, 1]))))

    assert "too early to tell" in finding(3) and "no clear effect" in finding(30)


@pytest.mark.parametrize("seed", range(6))
def test_two_versions_have_a_verdict_just_where_their_interval_leaves_out_zero(seed):
    design = replace(Design(versions=3, seeds=1, rows=600, wobble=0, luck=0), gain=0.03)
    findings = analyse(simulate(design, np.random.default_rng(seed)))
    for curve in findings.curves:
        cell, effect = curve.cells["tuned_macro_f1"][1], curve.effects["tuned_macro_f1"]
        assert (abs(cell.delta) > cell.margin) == (effect.verdict != "none") == cell.clear
