"""Whether the tuned pass is the stock one on this machine's device, and how fast each is. Weights are random."""

import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import torch
from accelerate import Accelerator
from torch import nn
from transformers import BertConfig, BertForSequenceClassification

from study.learners.devices import choose_device
from study.learners.transformer import check, frozen, runtime
from study.learners.transformer.attention import Attention
from study.learners.transformer.batches import Batch
from study.learners.transformer.dropout import Dropout
from study.learners.transformer.packed import Packed
from study.learners.transformer.placed import Placed
from study.learners.transformer.stock import Stock

_SMALL = {"hidden_size": 128, "num_attention_heads": 2, "num_hidden_layers": 3, "intermediate_size": 256}
_VOCABULARY = 1000
_PADDING = SimpleNamespace(pad_token_id=0, padding_side="right")
_DRAWS = 800
_SPREAD_TOLERANCE = 0.2
"""Five standard errors of the ratio of two deviations over that many draws."""
_PRECISIONS = {"cpu": ("fp32", "bf16"), "mps": ("fp32",), "cuda": ("fp32", "bf16", "fp16")}
_TIMED = {"cpu": (4, 128, 2), "mps": (8, 128, 4), "cuda": (64, 384, 10)}
"""Samples, the most tokens in one, and timed steps."""


@dataclass(frozen=True)
class Comparison:
    """Two ways to the same results, for one precision or job.

    Attributes:
        differences: By check, the relative difference and the most that is allowed.
        error: Why ours could not be run, if it could not.
    """

    name: str
    differences: dict[str, tuple[float, float]]
    error: str = ""

    @property
    def agrees(self) -> bool:
        return not self.error and all(found <= allowed for found, allowed in self.differences.values())


def comparisons() -> Iterator[Comparison]:
    """For each precision that the device has."""
    device = choose_device()
    precisions = list(_PRECISIONS[device])
    if runtime.mixed_precision("auto", device) == "fp16":
        precisions.remove("bf16")
    for precision in precisions:
        try:
            yield Comparison(precision, _differences(runtime.fresh_accelerator(precision)))
        except (RuntimeError, TypeError) as error:
            yield Comparison(precision, {}, str(error).partition("\n")[0])


def timings() -> tuple[str, dict[str, float]]:
    """What was timed, and each pass's seconds for a step of training at BERT-base's shape."""
    accelerator = runtime.fresh_accelerator("auto")
    samples, longest, steps = _TIMED[accelerator.device.type]
    batch = _batch(np.linspace(longest // 4, longest, samples).astype(int).tolist())
    networks, seconds = _networks(accelerator), {}
    optimizer = torch.optim.AdamW(networks[0].parameters(), lr=1e-5, fused=True)
    for name, network in zip(("tuned", "stock"), networks, strict=True):
        times = []
        for _ in range(1 + steps):
            start = time.perf_counter()
            optimizer.zero_grad()
            with accelerator.autocast():
                loss = network.train()(batch).float().square().mean()
            loss.backward()
            optimizer.step()
            loss.item()  # Waits for the device.
            times.append(time.perf_counter() - start)
        seconds[name] = statistics.median(times[1:])
    precision = accelerator.mixed_precision.replace("no", "fp32")
    return f"{samples} samples of {longest // 4} to {longest} tokens, {precision}", seconds


def _differences(accelerator: Accelerator) -> dict[str, tuple[float, float]]:
    allowed = 1e-3 if accelerator.mixed_precision == "no" else check.TOLERANCE
    tuned, stock = _networks(accelerator, **_SMALL, initializer_range=0.05)
    batch = _batch([150, 70, 33, 5])
    logits, gradients = check.differences(tuned, stock, batch, accelerator)
    found = {"logits": (logits, allowed), "gradients": (gradients, allowed)}
    found["dropout"] = _spreads_differ(tuned, stock, accelerator), _SPREAD_TOLERANCE
    found["dropout's gradient"] = _masks_differ(batch, accelerator), allowed
    frozen.freeze(tuned.model, 1)
    tuned.frozen = frozen.FrozenStates(1, None, runtime.tokens_a_pass(accelerator.device))
    # Their output is rounded to half precision.
    return found | {"frozen layers": (max(check.differences(tuned, stock, batch, accelerator)), max(allowed, 0.01))}


@torch.no_grad()
def _spreads_differ(tuned: nn.Module, stock: nn.Module, accelerator: Accelerator) -> float:
    """Masks differ between the passes, so what is compared is how far they spread one sample's logits."""
    copies = _batch([8]).take(np.zeros(_DRAWS, int))
    with accelerator.autocast():
        ours, theirs = (network.train()(copies).float().std(0).mean() for network in (tuned, stock))
    return float(abs(ours / theirs - 1))


def _masks_differ(batch: Batch, accelerator: Accelerator) -> float:
    """Attention is linear in its values, so these two sums are equal only if both directions drop the same weights."""
    dtype = {"bf16": torch.bfloat16, "fp16": torch.float16}.get(accelerator.mixed_precision, torch.float32)
    qkv_T3W = torch.randn(len(batch.ids), 3, 128, dtype=dtype, device=accelerator.device, requires_grad=True)
    context_TW = Attention(Placed.of(batch, accelerator.device), 2, Dropout(0), 0.5).of_all_tokens(qkv_T3W.flatten(1))
    (gradient_T3W,) = torch.autograd.grad(context_TW, qkv_T3W, context_TW.detach())
    forward, backward = context_TW.float().square().sum(), (gradient_T3W.float() * qkv_T3W.float())[:, 2].sum()
    return abs((backward / forward).item() - 1)


def _networks(accelerator: Accelerator, **shape: float) -> tuple[Packed, Stock]:
    torch.manual_seed(0)
    model = BertForSequenceClassification(BertConfig.from_dict({"vocab_size": _VOCABULARY, **shape}))
    nn.Module.to(model, accelerator.device)
    return Packed(model, 0), Stock(model, _PADDING)


def _batch(lengths: list[int]) -> Batch:
    ids = np.random.default_rng(0).integers(1, _VOCABULARY, sum(lengths))
    return Batch(ids, None, np.array(lengths), np.zeros(len(lengths), int))
