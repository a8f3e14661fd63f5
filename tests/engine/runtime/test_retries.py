"""What is tried again, within a launch and by the next. One trial runs at a time."""

import pytest

from tests.conftest import ONE_CORE
from tests.engine.launches import Site


@pytest.fixture
def site(site):
    site.env |= ONE_CORE
    return site


def test_a_worker_that_dies_between_trials_fails_no_cell_and_one_that_a_cell_kills_does(site):
    site.hold("die-between-trials", "die-in-0.8-2")
    output = site.start("retries=1", "executor=ray").ends(1)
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


def test_a_search_prunes_alike_under_both_executors_and_retries_draws_that_met_a_full_disk(site, tmp_path_factory):
    settings = "mode=search", "search={trials: 8, adversarial_rate: [0, 0.8], grace_epochs: 1}", "seeds=2"
    other = Site(tmp_path_factory.mktemp("in-process"), site.env)

    def draws(state):
        return [trial.user_attrs["draw"] for _, trial in site.trials(state) if "draw" in trial.user_attrs]

    def history(of):
        return [(cell, trial.state, trial.intermediate_values, trial.values) for cell, trial in of.trials()]

    site.hold("stop-slowly")
    for each, executor in ((site, "ray"), (other, "process")):
        each.hold("full-disk-1", "full-disk-2")
        output = each.start(*settings, f"executor={executor}").ends(1)
        assert "2 cells failed" in output and "may not be the best" in output
    assert not (site.gates / "stop-slowly").exists()
    assert draws("FAIL") == [0, 1] and draws("PRUNED")
    assert history(site) == history(other)
    assert "may not be the best" not in site.start(*settings, "search.trials=9").ends(0)
    assert sorted(draws("COMPLETE") + draws("PRUNED")) == list(range(9))
