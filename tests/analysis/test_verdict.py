import numpy as np
import pytest

from study.analysis import verdict
from study.analysis.design import design_of
from study.analysis.verdict import changes_from_baseline, judge, missed_gain, seeds_to_find


def studies(means, sd, seeds, count=2000):
    """A design and `count` studies' scores, with large differences between seeds."""
    rng = np.random.default_rng(1)
    scores = np.array(means) + sd * rng.normal(size=(count, seeds, len(means))) + rng.normal(0, 5, (count, seeds, 1))
    design = design_of(np.tile(np.arange(len(means)), seeds), np.repeat(np.arange(seeds), len(means)))
    return design, scores.reshape(count, -1)


def share(verdict, design, scores):
    return np.mean([judge(design, study).verdict == verdict for study in scores])


@pytest.mark.parametrize("seeds", [2, 3, 5])
@pytest.mark.parametrize("sd", [[1, 1, 1, 1, 1], [3, 1, 1, 1, 1], [1, 1, 3, 1, 1], [1, 1.5, 2, 2.5, 3]])
def test_a_flat_curve_gets_a_verdict_at_most_one_time_in_twenty(seeds, sd):
    sampling_error = (0.05 * 0.95 / 2000) ** 0.5
    assert share("none", *studies([0] * 5, np.array(sd), seeds)) >= 0.95 - 3 * sampling_error


def test_a_hump_is_found():
    assert share("gain", *studies([0, 10, 15, 8, 0], 3, seeds=5)) >= 0.99


def test_a_plateau_before_a_fall_is_not_taken_for_a_gain():
    assert share("harm", *studies([0, 0, 0, -10, -30], 3, seeds=5)) >= 0.97


def test_a_gain_followed_by_a_loss_is_a_gain_that_says_so():
    design, scores = studies([0, 15, 15, 0, -30], 1, seeds=5, count=1)
    test = judge(design, scores[0])
    assert (test.verdict, test.also_harms) == ("gain", True)


def test_the_missed_gain_bounds_the_true_one():
    design, scores = studies([0, 3, 0, 0, 0], 3, seeds=3)
    assert 0.95 <= np.mean([missed_gain(changes_from_baseline(design, study)) >= 3 for study in scores]) < 1


def test_the_seeds_that_it_asks_for_settle_it_about_four_times_in_five():
    design, scores = studies([0] * 5, 3, seeds=3, count=200)
    seeds = int(np.median([seeds_to_find(design, study, gain=6, at_least=3, level=0.05 / 0.6) for study in scores]))
    assert 0.7 <= share("gain", *studies([0, 0, 6, 0, 0], 3, seeds)) <= 0.9


def test_a_missing_run_of_a_lucky_seed_does_not_move_the_means():
    design = design_of(np.array([0, 1, 0, 1, 0]), np.array([0, 0, 1, 1, 2]))
    assert np.diff(design.means_VR @ [1, 2, 3, 4, 90]) == pytest.approx([1])


def test_seeds_that_no_two_values_share_are_not_blocks():
    design = design_of(np.array([0, 0, 1, 1]), np.array([0, 1, 2, 3]))
    assert (design.freedom, *design.means_VR @ [1, 3, 5, 9]) == pytest.approx((2, 2, 7))


@pytest.mark.parametrize("values", [4, 7])
def test_three_seeds_keep_the_error_rate_with_a_baseline_ten_times_as_noisy(values):
    positions = np.repeat(np.arange(values), 3)
    design = design_of(positions, np.tile(np.arange(3), values))
    noise = np.random.default_rng(1).standard_normal((40_000, len(positions))) * np.where(positions == 0, 10, 1)
    largest = np.abs(verdict._statistics(design, noise)).max(axis=1)
    assert (
        verdict._p_value(design, np.quantile(largest, 0.95))
        > 0.05
        > verdict._p_value(design, np.quantile(largest, 0.97))
    )
