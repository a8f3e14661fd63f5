"""What is tried again, within a launch and by the next. One trial runs at a time."""

import os
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from study.engine.runtime.cluster import confine_to_loopback
from tests.conftest import ONE_CORE


@pytest.fixture
def site(site):
    site.env |= ONE_CORE
    return site


def test_a_worker_that_dies_between_trials_fails_no_cell_and_one_that_a_cell_kills_does(site):
    site.hold("die-between-trials", "die-in-0.8-2")
    output = site.start("retries=1").ends(1)
    assert "1 at a time" in output and "1 cell failed" in output
    assert not (site.gates / "die-between-trials").exists()
    ((cell, trial),) = site.trials("FAIL")
    assert (cell["adversarial_rate"], cell["seed"], len(site.scores())) == (0.8, 2, 8)
    assert "died each time" in trial.user_attrs["error"]


def test_cells_that_always_fail_do_not_keep_another_from_its_retry(site):
    settings = "seeds=5", "experiments.adversarial.adversarial_rate=[0, 0.5]"
    site.hold(*(f"break-0.5-{seed}" for seed in range(5)), "break-0-4")
    assert "6 cells failed" in site.start(*settings).ends(1)
    site.release("break-0-4")
    assert "5 cells failed" in site.start(*settings).ends(1)
    assert len(site.scores()) == 5


def test_a_search_outlives_a_slow_stop_and_retries_draws_that_met_a_full_disk(site):
    settings = "mode=search", "search={trials: 8, adversarial_rate: [0, 0.8], grace_epochs: 1}", "seeds=2"

    def draws(state):
        return [trial.user_attrs["draw"] for _, trial in site.trials(state) if "draw" in trial.user_attrs]

    site.hold("full-disk-1", "full-disk-2", "stop-slowly")
    output = site.start(*settings).ends(1)
    assert "2 cells failed" in output and "may not be the best" in output
    assert not (site.gates / "stop-slowly").exists()
    assert draws("FAIL") == [0, 1]
    assert "may not be the best" not in site.start(*settings, "search.trials=9").ends(0)
    assert sorted(draws("COMPLETE") + draws("PRUNED")) == list(range(9))


def test_a_resumed_search_stops_a_trial_that_lags_behind_earlier_ones():
    with patch.dict(os.environ):
        confine_to_loopback()
        from study.engine.runtime.tuning import _asha

    def decision(earlier, best):
        scheduler, trial = _asha(2, 3, earlier), SimpleNamespace(trial_id="new")
        scheduler.on_trial_add(None, trial)
        return scheduler.on_trial_result(None, trial, {"epoch": 2, "best": best})

    earlier = [{1: 0.8, 2: 0.1}]
    assert [decision([], 0.5), decision(earlier, 0.5), decision(earlier, 0.9)] == ["CONTINUE", "STOP", "CONTINUE"]
