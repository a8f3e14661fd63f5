import subprocess
import sys

import pytest

from study.errors import InputError
from study.pairs.nearness import Nearness


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, ["it's", "il-2", ",", "café", "!"]),
        ({"keep_case": True}, ["It's", "IL-2", ",", "café", "!"]),
        ({"words": "whitespace"}, ["it's", "il-2,", "café!"]),
        ({"words": "characters"}, list("it's il-2, café!")),
    ],
)
def test_words(settings, words):
    assert Nearness(**settings).split("It's IL-2, cafe\u0301!") == words


def test_the_papers_sentiment_pair_is_near():
    assert Nearness().near(
        "The lasagne was awesome, so was the spagetti.", "The lasagne was under cooked, so was the spagetti."
    )


def test_the_boundary_is_strict_and_the_relation_not_symmetric():
    assert not Nearness().near("a b c d", "a b c d e")
    assert Nearness().near("a b c d e", "a b c d")


def test_epsilon_is_the_decimal_that_was_written():
    assert 0.07 * 100 > 7
    assert Nearness(epsilon=0.07).budget(100) == 6


def test_an_empty_reference_is_near_nothing():
    assert not Nearness(epsilon=1).near(" ", " ")


@pytest.mark.parametrize("epsilon", [0, -0.1, 1.01, float("nan")])
def test_epsilon_out_of_range_is_refused(epsilon):
    with pytest.raises(InputError):
        Nearness(epsilon=epsilon)


def test_importing_it_is_cheap():
    code = "import sys, study.pairs.nearness; print({'scipy', 'pandas', 'pyarrow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
