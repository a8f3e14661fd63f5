import numpy as np
import pytest

from study.analysis.windows import safe_edge, window_edges
from tests.analysis.studies import curve_of, noisy

GRID = np.arange(6.0)
RATES = np.array([0, 0.1, 0.2, 0.3, 0.45, 0.6, 0.9])


def test_a_window_is_the_unbroken_range_around_the_peak():
    low, high = window_edges(GRID, np.array([[0, 10, 6, 0, 9, 9], [0, 1, 2, 3, 4, 5.0]]), 0.8)
    assert (*low, *high) == pytest.approx((0.8, 4, 1.5, 5))


def test_a_safe_range_ends_at_the_first_loss_too_large():
    assert safe_edge(GRID, np.array([[0, -1, -3, 0, 0, 0], [0, 0, 0, 0, -1, -1.0]]), 2) == pytest.approx([1.5, 5])


@pytest.mark.parametrize(("peak_share", "edges"), [(0.8, (0.24, 0.42)), (0.5, (0.15, 0.6))])
def test_intervals_hold_the_edges_of_a_tent(peak_share, edges):
    scores = noisy(np.interp(RATES, [0, 0.3, 0.9], [0.5, 0.7, 0.5]), noise=0.005)
    window = curve_of(scores, RATES, peak_share=peak_share).effects["f1"].window
    for edge, truth in zip((window.low, window.high), edges, strict=True):
        assert edge.min <= truth <= edge.max < edge.min + 0.15
    assert (window.open_ended, window.peak_gain.best) == (False, pytest.approx(0.2, abs=0.015))


def test_a_curve_that_is_still_high_at_the_last_rate_is_open_ended():
    window = curve_of(noisy(0.7 - 0.2 * np.exp(-5 * RATES)), RATES).effects["f1"].window
    assert (window.open_ended, window.high.best) == (True, 0.9)


@pytest.mark.parametrize("tolerated_loss", [0.02, 0.1])
def test_a_harm_has_a_safe_range(tolerated_loss):
    effect = curve_of(noisy(0.8 - 0.3 * RATES**2, noise=0.005), RATES, tolerated_loss=tolerated_loss).effects["f1"]
    assert (effect.verdict, effect.window.low.best) == ("harm", 0)
    assert effect.window.high.min <= (tolerated_loss / 0.3) ** 0.5 <= effect.window.high.max
    assert effect.window.peak_gain.best == pytest.approx(-0.243, abs=0.015)


def test_the_fit_follows_clear_data_that_its_family_lacks():
    zigzag = [0.5, 0.7, 0.5, 0.7, 0.5, 0.7, 0.5]
    fit = curve_of(noisy(zigzag, noise=0.005, offsets=0), RATES).effects["f1"].fit
    assert np.interp(RATES, fit.grid, fit.mean) == pytest.approx(zigzag, abs=0.02)


def test_an_axis_over_several_decades_is_read_by_ratios():
    window = curve_of(noisy([0.5, 0.6, 0.7, 0.6, 0.5]), [1e-6, 1e-5, 1e-4, 1e-3, 1e-2]).effects["f1"].window
    assert 1e-5 < window.low.best < 1e-4 < window.high.best < 1e-3
