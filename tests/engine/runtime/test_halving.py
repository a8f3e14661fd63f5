import os
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from study.engine.runtime.cluster import confine_to_loopback
from study.engine.runtime.halving import Halving


def test_a_resumed_search_stops_a_trial_that_lags_behind_earlier_ones():
    def goes_on(earlier, score):
        return Halving(2, 3, earlier).goes_on(0, 2, score)

    earlier = [{1: 0.8, 2: 0.1}]
    assert [goes_on([], 0.5), goes_on(earlier, 0.5), goes_on(earlier, 0.9)] == [True, False, True]


@pytest.fixture(scope="module")
def asha():
    with patch.dict(os.environ):
        undo = confine_to_loopback()
        from ray.tune.schedulers import ASHAScheduler

    undo()
    return ASHAScheduler


@given(
    st.integers(1, 3),
    st.integers(2, 4),
    st.booleans(),
    st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=10), max_size=12),
)
def test_it_decides_as_rays_asha_does(asha, grace, factor, lower_is_better, trials):
    ours = Halving(grace, factor, lower_is_better=lower_is_better)
    rays = asha("epoch", "best", "min" if lower_is_better else "max", 10**6, grace, factor)
    for number, scores in enumerate(trials):
        rays.on_trial_add(None, trial := SimpleNamespace(trial_id=number))
        for epoch, score in enumerate(scores, 1):
            best = (min if lower_is_better else max)(scores[:epoch])
            goes_on = rays.on_trial_result(None, trial, {"epoch": epoch, "best": best}) == "CONTINUE"
            assert ours.goes_on(number, epoch, score) == goes_on
            if not goes_on:
                break
