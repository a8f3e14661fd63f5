"""Launches on a Ray that counts GPUs which are not there."""

import pandas as pd
import pytest
import torch

from tests.engine.launches import until
from tests.learners.conftest import tiny  # noqa: F401

pytestmark = pytest.mark.skipif(torch.cuda.is_available(), reason="its GPUs are stand-ins")


@pytest.fixture
def settings(site, tiny):  # noqa: F811
    site.env["RAY_OVERRIDE_RESOURCES"] = '{"CPU": 2, "GPU": 2}'
    learner = f"learner={{kind: transformer, model: {tiny()}, max_epochs: 2}}"
    return [learner, "seeds=1", "experiments.adversarial.adversarial_rate=[0, 0.5]"]


def test_a_gpu_that_torch_cannot_use_is_refused_before_any_trial(site, settings):
    output = site.start(*settings).ends(2)
    assert "a GPU that it cannot use" in output and "resources.gpus=0" in output
    assert not site.trials()


def test_no_gpu_means_none_and_a_spoiled_worker_is_given_up(site, settings):
    site.hold("spoil-in-0-0")
    output = site.start(*settings, "resources={gpus: 0, cpus: 2}").ends(0)
    assert output.count("lost its worker") == 1 and "s on cpu" in output
    assert {line["gpus"] for line in site.trained()} == {""}
    assert pd.read_csv(site.report("trials.csv"))["device"].tolist() == ["cpu", "cpu"]


def test_each_trial_has_new_followers_and_does_not_wait_for_a_dead_one(site, settings):
    site.hold("usable-gpu", "0.5-0-1")
    launch = site.start(*settings, "resources.ranks=2")
    waiting, follower = site.held("0.5-0-1", rank=0), site.held("0.5-0-1", rank=1)
    assert follower.pid != site.trained(1)[0]["pid"]
    follower.kill()  # Rank 0 stays at its gate, as it would in NCCL.
    until(lambda: not waiting.is_running() or waiting.status() == "zombie", 60)
    assert "lost its worker" in until(lambda: "lost its worker" in launch.stderr and launch.interrupt())
    assert site.trials("COMPLETE")[0][1].user_attrs["device"] == "stand-in"
