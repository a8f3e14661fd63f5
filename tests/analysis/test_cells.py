import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from study.analysis.cells import Summary, holm
from study.analysis.findings import analyse
from tests.analysis.studies import HUMP, curve_of, noisy, results_of, runs_of


def test_cells_agree_with_scipy():
    scores = noisy(HUMP, noise=0.05)
    baseline, *cells = curve_of(scores).cells["f1"]
    paired = [stats.ttest_rel(column, scores[:, 0]) for column in scores.T[1:]]
    assert (baseline.delta, baseline.p, baseline.p_paper) == (0, None, None)
    assert [cell.p for cell in cells] == pytest.approx(holm([test.pvalue for test in paired]))
    for cell, column, test in zip(cells, scores.T[1:], paired, strict=True):
        assert (cell.mean, cell.se) == pytest.approx((column.mean(), stats.sem(column)))
        assert cell.delta + cell.margin == pytest.approx(test.confidence_interval().high)
        assert cell.p_paper == pytest.approx(stats.ttest_ind(column, scores[:, 0], alternative="greater").pvalue)


def test_unpaired_runs_get_welchs_test():
    scores = noisy([0.5, 0.6], noise=0.05) * [1, 3]
    cell = curve_of(scores, [0, 0.5], paired=False).cells["f1"][1]
    assert cell.p == pytest.approx(stats.ttest_ind(*scores.T, equal_var=False).pvalue)


def test_the_papers_test_looks_for_a_loss_from_affables():
    scores = noisy([0.6, 0.55])
    cell = analyse(results_of(runs_of(scores, [0, 0.5], "affable_positive_rate"))).curves[0].cells["f1"][1]
    assert cell.p_paper == pytest.approx(stats.ttest_ind(*scores.T, alternative="greater").pvalue)


def test_a_failed_run_is_counted_and_its_seed_leaves_the_comparison():
    cell = curve_of([[0.5, 0.6], [0.6, 0.8], [0.9, np.nan]], [0, 0.5]).cells["f1"][1]
    assert (cell.n, cell.failed, cell.mean, cell.delta) == pytest.approx((2, 1, 0.7, 0.15))


def test_differences_that_never_vary_have_no_p():
    cell = curve_of([[0.5, 0.6], [0.6, 0.7], [0.7, 0.8]], [0, 0.5]).cells["f1"][1]
    assert (cell.p, cell.stars) == (None, "")


def test_holm_by_eye():
    assert holm([0.01, None, 0.04, 0.03]) == pytest.approx([0.03, None, 0.06, 0.06])


@given(st.lists(st.floats(0, 1), min_size=1, max_size=8))
def test_holm_lies_between_no_correction_and_bonferroni(p_values):
    assert all(p <= q <= min(1, p * len(p_values)) for p, q in zip(p_values, holm(p_values), strict=True))


@pytest.mark.parametrize(("p", "stars"), [(0.0009, "***"), (0.001, "**"), (0.05, "*"), (0.1, ""), (None, "")])
def test_stars(p, stars):
    assert Summary(0, 3, 0, 0, 0, 0.5, 0.1, p=p).stars == stars
