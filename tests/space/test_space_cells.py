import pytest

from study.axes.near_pairs.recipe import recipe_of
from study.curation.mix import two_classes
from study.errors import InputError
from study.space.cells import cells_of, points_of
from study.space.loading import load_space

PAPER = load_space("kdao", "paper").space


def test_shared_cells_run_once_and_seed_by_seed():
    points = points_of(PAPER)
    seeds = [cell["seed"] for cell in cells_of(points)]
    # The baseline lies on five curves, and the h-adversarial rate 0.1 on two.
    assert (len(points), len(seeds)) == (5 * 31, 5 * 26)
    assert seeds == sorted(seeds)


def test_the_three_arms():
    at_8000 = {
        point.curve["arm"]: recipe_of(point.cell, two_classes(0.25)).counts()
        for point in points_of(PAPER, ["size"])
        if point.cell["train_size"] == 8000
    }
    assert at_8000 == {
        "random": (2000, 6000, 0, 0, 0),
        "affable": (2000, 6000, 0, 1500, 4500),
        "adversarial": (2000, 6000, 200, 0, 0),
    }


def test_models_and_sizes_tell_rate_curves_apart():
    points = points_of(load_space("imdb", "paper").space, largest_size=1600)
    assert {point.axis for point in points} == {"adversarial_rate"}
    assert sorted(curve["train_size"] for curve in {point.curve for point in points}) == [500, 500, 1600, 1600]


def test_a_misspelt_experiment_gets_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'adversarial'"):
        points_of(PAPER, ["adverserial"])


def test_a_huge_grid_is_refused():
    rates = [number / 100 for number in range(100)]
    overrides = [f"experiments.adversarial.{axis}={rates}" for axis in ("adversarial_rate", "affable_positive_rate")]
    with pytest.raises(InputError, match="the limit is 100,000"):
        points_of(load_space("kdao", None, [*overrides, "seeds=1000"]).space)
