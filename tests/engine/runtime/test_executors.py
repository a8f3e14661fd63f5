"""Which executor a launch takes, and what trials may do to the caller's process."""

import os
import signal
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_info

import study
from study.engine.runtime.executor import RAY_START_SECONDS, ray_is_sooner, starts_in_ray
from study.engine.runtime.placement import this_machine
from study.errors import InputError
from study.space.common import BaseSpace

TWO_CELLS = {"seeds": 1, "experiments.adversarial.adversarial_rate": [0, 0.5]}


@pytest.mark.parametrize(
    ("settings", "gpu_share", "address", "expected"),
    [
        ({}, 0, None, False),
        ({"resources": {"cpus": 2, "gpus": 0}}, 0, None, False),
        ({}, 0.25, None, True),
        ({}, 0, "auto", True),
        ({"resources": {"ranks": 2}}, 0, None, True),
        ({"resources": {"gpus": 1}}, 0, None, True),
        ({"executor": "ray"}, 0, None, True),
        ({"executor": "process"}, 1, None, False),
    ],
)
def test_fine_tunes_and_clusters_start_in_ray(settings, gpu_share, address, expected):
    assert starts_in_ray(BaseSpace(**settings), gpu_share, address) == expected


@pytest.mark.parametrize(("resources", "address"), [({"ranks": 2}, None), ({}, "auto")])
def test_what_only_ray_can_do_is_refused_in_the_process(resources, address):
    with pytest.raises(InputError, match="needs Ray, but executor is process"):
        starts_in_ray(BaseSpace(executor="process", resources=resources), 0, address)


def test_only_a_long_remainder_moves_to_ray():
    assert ray_is_sooner([60], left=8, slots=2)
    assert ray_is_sooner([2] * 10, left=200, slots=2)
    assert not ray_is_sooner([5, 5], left=200, slots=16)
    assert not ray_is_sooner([2] * 10, left=10, slots=2)
    assert not ray_is_sooner([25, 0.1, 0.1], left=1000, slots=16)


@given(st.lists(st.floats(0, 1e4)), st.integers(0, 10_000), st.integers(1, 64))
def test_ray_is_never_sooner_with_one_slot_or_one_trial(seconds, left, slots):
    assert not ray_is_sooner(seconds, left, 1) and not ray_is_sooner(seconds, 1, slots)


@pytest.mark.skipif(this_machine(with_gpus=False)["CPU"] < 2, reason="needs two cores")
def test_a_launch_that_moves_to_ray_gives_the_same_scores(site, undisturbed):
    output = site.start(EACH_TRIAL_SECONDS=str(RAY_START_SECONDS / 2)).ends(0)
    before, _, after = output.partition("the rest will run side by side under Ray")
    assert (before.count("cells done"), after.count("cells done")) == (2, 7)
    assert "Starting Ray" in after and "7 of 9 cells to run" in after
    assert site.scores() == undisturbed[0].scores()


class Prior(study.Learner):
    """Predicts the share of positives, after doing something to its process."""

    does: str = "nothing"

    def fit(self, train, validation, *, objective, seed, on_epoch, checkpointing=None):
        print("a learner's own line")
        Path("threads").write_text(str({pool["num_threads"] for pool in threadpool_info()}))
        on_epoch(1, 0.5)
        if self.does == "exit":
            sys.exit(3)
        if self.does.startswith("SIG"):
            try:
                signal.raise_signal(signal.Signals[self.does])
            except KeyboardInterrupt:  # As scikit-learn's MLP does.
                print("Training interrupted")
        return study.Fitted(lambda rows: np.full(len(rows), 0.5), 0.5, best_epoch=1, epochs=1)


@pytest.fixture
def run(site, monkeypatch):
    monkeypatch.chdir(site.folder)
    monkeypatch.setenv("BROWSER_PATH", "/absent")
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    yield lambda learner: study.run("tiny.yaml", set=TWO_CELLS | {"learner": learner}, home=site.home, storage=site.url)
    signal.signal(signal.SIGINT, before)


def test_trials_leave_the_process_and_its_standard_output_as_they_were(site, run, capsys):
    def state():
        handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
        threads = {pool["filepath"]: pool["num_threads"] for pool in threadpool_info()}
        return handlers, os.environ.get("OMP_NUM_THREADS"), sys.stdout, threads.items()

    *before, threads = state()
    assert run(Prior()).failed == 0
    *after, threads_after = state()
    assert after == before and threads <= threads_after
    assert (site.folder / "threads").read_text() == "{1}"
    assert capsys.readouterr().out == ""
    assert next(site.home.glob("logs/*")).read_text() == "a learner's own line\n" * 2


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_learner_that_swallows_an_interruption_has_no_score_stored(site, run, name):
    with pytest.raises(KeyboardInterrupt):
        run(Prior(does=name))
    assert [trial.state.name for _, trial in site.trials()] == ["FAIL"]


def test_a_learner_that_exits_fails_its_trial_and_not_the_caller(run):
    with pytest.raises(study.TrainingError, match=r"Every trial failed.*sys.exit\(3\)"):
        run(Prior(does="exit"))


def test_a_cache_that_trials_fill_makes_no_new_study_but_an_edit_does(run):
    cache = {}

    def words(text):
        return cache.setdefault(text, text.split())

    learner = {"kind": "sklearn", "estimator": make_pipeline(CountVectorizer(analyzer=words), LogisticRegression())}
    first = run(learner).name
    assert cache and run(learner).name == first
    cache["edited"] = []
    assert run(learner).name != first


def test_a_study_runs_from_another_thread(site, run):
    thread = threading.Thread(target=run, args=[Prior()])
    thread.start()
    thread.join()
    assert len(site.scores()) == 2
