"""The choice of device, with stand-ins for what torch and the driver say."""

import os
import sys

import pytest
import torch

from study.engine.runtime.placement import ResourceRequest, this_machine
from study.errors import InputError
from study.learners import devices
from study.learners.transformer import Transformer, runtime
from study.space.common import Resources

pytestmark = pytest.mark.skipif(devices.has_gpu_in_sight(), reason="its GPUs are stand-ins")


@pytest.fixture
def working_gpu(monkeypatch):
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setattr(torch, "ones", lambda size, device: torch.zeros(size))
    monkeypatch.setattr(torch.version, "cuda", "13.0")
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda: "Card")
    monkeypatch.setattr(devices, "listed_gpus", lambda: ["Card"])


@pytest.mark.parametrize(("asked", "taken", "said"), [("auto", "cuda", "the GPU: Card"), ("cpu", "cpu", "the CPU")])
def test_the_device_is_said_once(working_gpu, capsys, asked, taken, said):
    with devices.using(asked):
        assert [devices.choose_device(), devices.choose_device()] == [taken, taken]
        with devices.without_gpus(True):
            assert devices.choose_device() == "cpu"
    assert capsys.readouterr().err == f"Using {said}.\n"


def test_a_gpu_that_fails_is_passed_over_unless_it_was_asked_for(working_gpu, monkeypatch, caplog):
    monkeypatch.setattr(torch.version, "cuda", None)
    with devices.using("auto"):
        assert devices.choose_device() == "cpu" and "Install a CUDA build" in caplog.text
    with devices.using("cuda"), pytest.raises(InputError, match="Install a CUDA build.*--device cpu"):
        devices.choose_device()
    with devices.using("gpu"), pytest.raises(InputError, match="STUDY_DEVICE cannot be 'gpu'"):
        devices.choose_device()


def test_a_launch_that_is_asked_for_the_cpu_takes_no_gpu():
    with devices.using("cpu"):
        assert ResourceRequest.of(Resources(), 1, [{"CPU": 8, "GPU": 1}]) == ResourceRequest(1, 0, 1, hides_gpus=True)


@pytest.mark.parametrize(("has_mps", "expected"), [(True, "mps"), (False, "cpu")])
def test_a_mac_takes_mps_or_else_its_cpu(working_gpu, monkeypatch, has_mps, expected):
    assert this_machine(with_gpus=True)["GPU"] == 0
    monkeypatch.setattr(devices, "listed_gpus", list)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: has_mps)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert Transformer().device(gpu=True) == devices.choose_device() == expected
    assert devices.gpu_count() == has_mps and runtime.mixed_precision("auto", expected) == "no"


def test_cards_without_peer_links_get_the_variables_that_accelerate_insists_on(monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(runtime, "choose_device", lambda: "cuda")
    monkeypatch.setattr(runtime, "_has_peer_links", lambda: False)
    monkeypatch.setattr(runtime, "Accelerator", lambda **_: dict(os.environ))
    assert runtime.fresh_accelerator("fp32").items() >= {"NCCL_P2P_DISABLE": "1", "NCCL_IB_DISABLE": "1"}.items()
