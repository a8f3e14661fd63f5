"""A frozen sentence encoder on this machine's device: texts in, vectors of length 1 out.

Shapes: T tokens, B texts, W a vector's width.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from study.errors import InputError
from study.learners.devices import choose_device, fitting_in_memory, is_out_of_memory
from study.learners.embedding import int8
from study.learners.embedding.passes import PackedTokens, StockTokens
from study.learners.embedding.pooling import Dense, Usage
from study.learners.transformer import checkpoint, packed, pretrained, runtime, tokens
from study.learners.transformer.batches import Batch, micro_batches
from study.learners.transformer.placed import on_device

_log = logging.getLogger(__name__)

_TOKENS_A_PASS = {"cpu": 384, "mps": 8192, "cuda": 65536}
_MOST_ERROR = 0.25
"""How far the fast pass may move the probes' vectors, as a share of how far they lie from their mean."""
_PROBES = (
    "The parcel came two days late, and the box was wet.",
    "Shares rose 4% after the company raised its forecast for the year.",
    "how do i reset my password",
    "The kinase binds the receptor, but only at a high dose.",
    "What a wonderful film!",
    "They lost the final in extra time, although they had led for most of an hour and had the better chances.",
)


class Encoder:
    """Takes the tuned pass in the device's fastest precision, if that agrees with the stock pass on a few sentences."""

    def __init__(self, model: str, usage: Usage, exact: bool, device: str) -> None:
        self.device, self._usage = torch.device(device), usage
        self._tokenizer = pretrained.load_tokenizer(model)
        longest = pretrained.token_limit(model, None)
        self._limit = min(longest, usage.max_length or 512)
        self._max_tokens = _TOKENS_A_PASS[self.device.type]
        self._pooled_on = torch.device("cpu" if device == "mps" else device)  # Apple's backend has no segment_reduce.
        self._dense = nn.Sequential(*(_dense(model, each) for each in usage.dense)).to(self._pooled_on)
        loaded = pretrained.load_encoder(model).to(self.device)
        self._pass: nn.Module = StockTokens(loaded, self._tokenizer)
        self.precision = "fp32"
        if packed.supports(loaded.config, frozen=True):
            stock, expected = self._pass, self(_PROBES)
            for precision, dtype in self._precisions(exact).items():
                self.precision, self._pass = precision, PackedTokens(loaded, dtype, self._tokenised(_PROBES))
                if self._agrees(expected):
                    return
            self._pass = stock

    def __call__(self, texts: Sequence[str], markers: Sequence[str] = ()) -> np.ndarray:
        """A row for each text. One that is too long keeps its markers."""
        batch = self._tokenised(texts, markers)
        while True:
            try:
                return self._embedded(batch)
            except RuntimeError as error:
                if not is_out_of_memory(error):
                    raise
                if self._max_tokens <= self._limit:
                    raise InputError(
                        "One text does not fit in the GPU's memory. Lower learner.max_length, use a smaller model, or "
                        "use --device cpu."
                    ) from None
            self._max_tokens //= 2

    def _tokenised(self, texts: Sequence[str], markers: Sequence[str] = ()) -> Batch:
        prefix, lower = self._usage.prefix, self._usage.lower_case
        whole = [(prefix + text).strip().lower() if lower else (prefix + text).strip() for text in texts]
        return tokens.batch_of(whole, self._tokenizer, self._limit, markers)

    def _embedded(self, batch: Batch) -> np.ndarray:
        groups = list(micro_batches(batch.lengths, len(batch), self._max_tokens))
        with _workers(self.device) as each:
            vectors = list(each(self._vectors, map(batch.take, groups)))
        return torch.cat(vectors).cpu().numpy()[np.argsort(np.concatenate(groups))]

    def _vectors(self, batch: Batch) -> Tensor:
        with torch.inference_mode(), runtime.flushing_denormals():
            hidden_TW = self._pass(batch).to(self._pooled_on, torch.float32)
            pooled = torch.cat([self._pooled(hidden_TW, batch, mode) for mode in self._usage.pooling], 1)
            return nn.functional.normalize(self._dense(pooled))

    def _pooled(self, hidden_TW: Tensor, batch: Batch, mode: str) -> Tensor:
        if mode in ("cls", "lasttoken"):
            return hidden_TW[on_device(batch.starts + (0 if mode == "cls" else batch.lengths - 1), self._pooled_on)]
        if mode == "weightedmean" or not self._usage.pools_prefix:
            weights_T = batch.positions + 1.0 if mode == "weightedmean" else np.ones(len(batch.ids))
            if self._usage.prefix and not self._usage.pools_prefix:
                weights_T[batch.positions < len(self._tokenised([""]).ids) - 1] = 0
            weights_T /= np.repeat(np.add.reduceat(weights_T, batch.starts) / batch.lengths, batch.lengths)
            hidden_TW = hidden_TW * torch.from_numpy(weights_T).to(hidden_TW)[:, None]
        lengths = on_device(batch.lengths, self._pooled_on)
        return torch.segment_reduce(hidden_TW, "max" if mode == "max" else "mean", lengths=lengths, unsafe=True)

    def _precisions(self, exact: bool) -> dict[str, torch.dtype]:
        """List the precisions to try, the fastest first."""
        if not exact and self.device.type == "cuda":
            return {"fp16": torch.float16, "fp32": torch.float32}
        if not exact and self.device.type == "cpu" and int8.is_fast_here():
            return {"int8": torch.int8, "fp32": torch.float32}
        return {"fp32": torch.float32}

    def _agrees(self, expected: np.ndarray) -> bool:
        try:
            error = np.linalg.norm(self(_PROBES) - expected) / np.linalg.norm(expected - expected.mean(0))
        except (RuntimeError, TypeError) as fault:  # A kernel is missing, or does not take this model's shapes.
            _log.info("The tuned pass does not run in %s here: %s", self.precision, fault)
            return False
        return bool(error <= _MOST_ERROR)


def load(model: str, usage: Usage, exact: bool, content: str) -> Encoder:
    """The encoder, on the chosen device. The last one is kept. `content` is a hash of the model's files."""
    return _kept(model, usage, exact, content, choose_device())


@lru_cache(1)
def _kept(model: str, usage: Usage, exact: bool, content: str, device: str) -> Encoder:
    with fitting_in_memory(model):
        return Encoder(model, usage, exact, device)


@contextmanager
def _workers(device: torch.device) -> Iterator[Callable]:
    """Yield a `map`. On a CPU each core takes whole batches, since the products are too small to share out."""
    threads = torch.get_num_threads()
    if device.type != "cpu" or threads == 1:
        yield map
        return
    try:
        with ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            yield pool.map
    finally:
        torch.set_num_threads(threads)


def _dense(model: str, dense: Dense) -> nn.Module:
    if dense.activation not in ("Identity", "Tanh", "ReLU", "GELU"):
        raise checkpoint.unloadable(model, f"its dense layer ends in {dense.activation}, which we do not compute")
    path = dense.weights
    saved = load_file(path) if path.suffix == ".safetensors" else torch.load(path, "cpu", weights_only=True)
    outputs, inputs = saved["linear.weight"].shape
    linear = nn.Linear(inputs, outputs, bias="linear.bias" in saved)
    linear.load_state_dict({name.removeprefix("linear."): value for name, value in saved.items()})
    return nn.Sequential(linear, getattr(nn, dense.activation)())
