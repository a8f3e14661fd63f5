"""What a GPU would meet, on the CPU and on the `meta` device."""

import gc
import os
import subprocess
import sys
import weakref

import numpy as np
import pytest
import torch

import study
from study.api.device_checks import compare_with_cpu
from study.errors import InputError
from study.learners.embedding import Embedding
from study.learners.transformer import Transformer, attention, doctor, frozen, pretrained, runtime
from study.learners.transformer.batches import Batch
from study.learners.transformer.dropout import Dropout
from study.learners.transformer.packed import Packed
from study.learners.transformer.placed import Placed
from study.learners.transformer.used_rows import UsedRows


@pytest.mark.parametrize("frozen_layers", [None, 0])
@pytest.mark.parametrize(
    ("dtype", "capability", "kernel"),
    [(torch.bfloat16, 9, "_flash"), (torch.float16, 7, "_padded"), (torch.float32, 9, "_padded")],
)
def test_the_branch_for_cuda_runs_forward_and_back(
    tiny, samples, tmp_path, monkeypatch, dtype, capability, kernel, frozen_layers
):
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda device: (capability, 0))
    monkeypatch.setattr(torch.backends.cuda, "is_flash_attention_available", lambda: True)
    calls, original = [], getattr(attention.Attention, kernel)
    monkeypatch.setattr(
        attention.Attention, kernel, lambda self, qkv: calls.append(self._probability) or original(self, qkv)
    )
    batch = Batch.from_table(Transformer(model=tiny()).encode(samples(5, pairs=True), tmp_path))
    model, states = pretrained.load_model(tiny(), dropout=0.2).to("meta", dtype), None
    if frozen_layers is None:
        model.set_input_embeddings(UsedRows(model.get_input_embeddings(), batch.ids))
    else:
        frozen.freeze(model, frozen_layers)
        states = frozen.FrozenStates(frozen_layers, None, 2048)
    logits = Packed(model, 0, states).train()(batch)
    logits.sum().backward()
    assert logits.shape == (5, 2) and calls == [0.2, 0.2]
    assert model.bert.encoder.layer[0].attention.self.key.weight.grad.is_meta


@pytest.mark.skipif(torch.cuda.is_available(), reason="describes a machine with no GPU")
@pytest.mark.parametrize(("build", "remedy"), [(None, "Install a CUDA build"), ("13.0", "driver 580.*cu126")])
def test_a_gpu_that_torch_cannot_use_is_refused(monkeypatch, build, remedy):
    def too_old(*_, **__):
        raise RuntimeError("The NVIDIA driver on your system is too old. Please update")

    monkeypatch.setattr(torch.version, "cuda", build)
    monkeypatch.setattr(torch, "ones", too_old)
    with pytest.raises(InputError, match=f"{remedy}.*resources.gpus=0"):
        Transformer().device(gpu=True)


def test_a_hidden_gpu_is_not_used_though_cuda_has_started(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    assert runtime.fresh_accelerator("fp32").device.type == "cpu"


def test_a_driver_without_a_gpu_leaves_fp16_to_the_workers(tiny, samples, tmp_path):
    learner = Transformer(model=tiny(), precision="fp16")
    encoded = learner.encode(samples(8), tmp_path)
    assert learner.fingerprint() and learner.estimate_seconds(encoded, encoded, [])[0] > 0


@pytest.mark.parametrize("frozen_layers", [None, 1])
def test_a_model_ends_with_its_trial_under_mixed_precision(tiny, fit, frozen_layers):
    learner = Transformer(model=tiny(), precision="bf16", max_epochs=1, frozen_layers=frozen_layers)
    fit(learner)  # The first fit imports, and an import can keep its callers' frames.
    gc.disable()
    try:
        weight = weakref.ref(fit(learner)[0].save.__self__._model.classifier.weight)
        assert weight() is None
    finally:
        gc.enable()


def test_ranks_that_a_batch_job_hands_down_are_ignored():
    code = "from study.learners.transformer import runtime; print(runtime.fresh_accelerator('fp32').num_processes)"
    inherited = {"PMI_SIZE": "4", "PMI_RANK": "1", "MASTER_ADDR": "127.0.0.1", "GLOO_SOCKET_IFNAME": "lo"}
    done = subprocess.run([sys.executable, "-c", code], env=os.environ | inherited, capture_output=True, timeout=120)
    assert done.stdout == b"1\n", done.stderr


def test_the_doctor_reports_on_a_sound_machine(monkeypatch):
    monkeypatch.setitem(doctor._TIMED, "cpu", (1, 8, 1))
    monkeypatch.setattr(doctor, "_DRAWS", 400)
    networks = doctor._networks
    monkeypatch.setattr(
        doctor, "_networks", lambda accelerator, **shape: networks(accelerator, **shape or doctor._SMALL)
    )
    lines = []
    assert study.doctor(lines.append), lines
    parts = torch.__version__, "fp32: agree", "bf16: agree", "frozen layers: agree", "embedding: agree", "BERT-base"
    assert all(part in "\n".join(lines) for part in parts)


def no_dropout(monkeypatch):
    monkeypatch.setattr(Dropout, "__call__", lambda self, values, probability: values)


def another_mask_on_the_way_back(monkeypatch):
    attend = attention.Attention.of_all_tokens

    def twice(self, qkv):
        other = attend(self, qkv)
        return attend(self, qkv).detach() + other - other.detach()

    monkeypatch.setattr(attention.Attention, "of_all_tokens", twice)


def no_positions(monkeypatch):
    monkeypatch.setattr(Batch, "positions", property(lambda batch: np.zeros_like(batch.ids)))


@pytest.mark.parametrize(
    ("fault", "check"),
    [(no_dropout, "dropout"), (another_mask_on_the_way_back, "dropout's gradient"), (no_positions, "logits")],
)
def test_the_doctor_finds_a_faulty_pass(monkeypatch, fault, check):
    fault(monkeypatch)
    compared = next(doctor.comparisons())
    found, allowed = compared.differences[check]
    assert found > allowed and not compared.agrees


def test_the_doctor_finds_each_job_that_a_faulty_pass_spoils(monkeypatch):
    no_positions(monkeypatch)
    monkeypatch.setattr("study.learners.embedding.encoder._MOST_ERROR", np.inf)
    differing = {compared.name for compared in compare_with_cpu("cpu") if not compared.agrees}
    assert differing == {"fine-tuning", "frozen layers", "embedding"}


def test_a_head_that_flash_attention_does_not_take_is_padded(monkeypatch):
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda device: (9, 0))
    monkeypatch.setattr(torch.backends.cuda, "is_flash_attention_available", lambda: True)
    monkeypatch.setattr(attention.Attention, "_flash", None)
    tokens = Placed.of(doctor._batch([5, 2]), torch.device("meta"))
    qkv = torch.empty(7, 3 * 2 * 26, dtype=torch.bfloat16, device="meta")
    assert attention.Attention(tokens, 2, Dropout(0), 0).of_all_tokens(qkv).shape == (7, 52)


def full(*_, **__):
    raise RuntimeError("MPS backend out of memory")


@pytest.mark.parametrize("place", ["transformers.PreTrainedModel.to", "torch.optim.AdamW.step"])
def test_a_gpu_that_is_full_in_loading_or_in_the_step_is_a_clear_error(tiny, fit, monkeypatch, place):
    monkeypatch.setattr(place, full)
    with pytest.raises(InputError, match="too little free memory for training .*--device cpu"):
        fit(Transformer(model=tiny()))


def test_an_encoder_that_does_not_fit_is_a_clear_error(tiny, samples, tmp_path, monkeypatch):
    monkeypatch.setattr("transformers.PreTrainedModel.to", full)
    with pytest.raises(InputError, match="too little free memory"):
        Embedding(encoder=tiny(), max_length=9).encode(samples(2), tmp_path)


def test_the_frozen_cache_is_filled_in_passes_that_fit(tiny, samples, tmp_path, monkeypatch):
    learner, lower = Transformer(model=tiny(), frozen_layers=1, precision="fp32"), Packed.lower
    encoded = learner.encode(samples(20), tmp_path)

    def states():
        return next(learner.compute_frozen([encoded]))["states"].combine_chunks().flatten().to_numpy().astype(float)

    expected = states()
    monkeypatch.setattr(Packed, "lower", lambda self, batch: lower(self, batch) if len(batch) < 5 else full())
    assert states() == pytest.approx(expected, abs=4e-3)
    monkeypatch.setattr(Packed, "lower", full)
    with pytest.raises(InputError, match="too little free memory"):
        states()
