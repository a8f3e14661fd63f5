"""One model on its device: a step of training, and scoring."""

import copy
import logging
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import pyarrow as pa
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from study.errors import TrainingError
from study.learners.base import base_log_odds
from study.learners.devices import is_out_of_memory
from study.learners.saved import Manifest
from study.learners.transformer import check, frozen, packed, pretrained, runtime
from study.learners.transformer.averaging import Average
from study.learners.transformer.batches import Batch, Indices, micro_batches
from study.learners.transformer.placed import on_device
from study.learners.transformer.ranks import Ranks
from study.learners.transformer.stock import Stock
from study.learners.transformer.used_rows import UsedRows
from study.samples import TWO_CLASSES

if TYPE_CHECKING:
    from study.learners.transformer import Transformer

_Result = TypeVar("_Result")
_log = logging.getLogger(__name__)

_LONGER_PASS = 4
"""With one layer left to train, a token takes so little memory that a pass can hold this many times more."""
_SORTED_ROWS = 4096
SEVERAL_LABELS = "multi_label_classification"
"""The `problem_type` under which transformers gives each label a probability of its own."""


class Classifier:
    """A pretrained encoder under a new head, with its optimiser. The seed draws the head and the dropout."""

    def __init__(
        self, settings: "Transformer", train: Batch, seed: int, classes: Sequence[str] = (), trained: bool = False
    ) -> None:
        self._settings, self._classes = settings, classes
        self._accelerator = runtime.fresh_accelerator(settings.precision)
        self._ranks = Ranks(self._accelerator)
        self._tokenizer = pretrained.load_tokenizer(settings.model)
        self._max_tokens = runtime.tokens_a_pass(self._accelerator.device)
        self._running = 0
        torch.manual_seed(seed)
        self._model = pretrained.load_model(settings.model, settings.dropout, classes, trained).to(
            self._accelerator.device
        )
        if train.labels.ndim == 2:
            self._start_several(train.labels)
        if self._ranks.index:  # The same head on every rank, but other masks.
            torch.manual_seed(self._ranks.own_seed(seed))
        self._frozen: frozen.FrozenStates | None = None
        # accelerate does not prepare it: `Ranks` does the work of DistributedDataParallel, and its wrapper for mixed
        # precision makes a cycle of references that would keep the model on the device after the trial.
        self._network = self._choose_network(settings, train, self._ranks.own_seed(seed)).train()
        self._max_samples = settings.micro_batch_size or self._max_tokens
        self._weights = [weight for weight in self._network.parameters() if weight.requires_grad]
        self._optimizer = self._accelerator.prepare_optimizer(_adamw(self._weights, settings))
        self._max_grad_norm = settings.max_grad_norm
        self.average = Average(self._weights)

    @runtime.flushing_denormals()
    def accumulate(self, batch: Batch) -> Tensor:
        """Set the gradients to those of the batch's mean loss, and give that loss without waiting for the device."""
        self._set_mode(training=True)
        loss = self._within_memory(self._accumulate, batch)
        return self._ranks.add_gradients(self._weights, loss)

    @runtime.flushing_denormals()
    def update(self, learning_rate: float | None = None) -> None:
        """One step of the optimiser, by default at the last learning rate."""
        for group in self._optimizer.param_groups if learning_rate else ():
            group["lr"] = learning_rate
        if self._max_grad_norm:  # accelerate first undoes the scaling of fp16.
            self._accelerator.clip_grad_norm_(self._weights, self._max_grad_norm)
        self._optimizer.step()

    @runtime.flushing_denormals()
    def margins(self, encoded: pa.Table) -> NDArray[np.float64]:
        """Each row's logit for each class. Rows are read a part at a time."""
        self._set_mode(training=False)
        margins = np.zeros((len(encoded), len(self._classes or TWO_CLASSES)))
        for start in range(0, len(encoded), _SORTED_ROWS):
            rows, own = self._ranks.share(Batch.from_table(encoded.slice(start, _SORTED_ROWS)))
            if len(rows):
                margins[start + rows] = self._within_memory(self._margins, own)
        margins = self._ranks.add(margins)
        if not np.isfinite(margins).all():
            raise TrainingError("The model's output is not finite. Lower learner.learning_rate.")
        return margins

    def snapshot(self) -> list[Tensor]:
        """A copy of the weights in main memory."""
        return [weight.detach().to("cpu", copy=True) for weight in self._weights]

    def state(self) -> dict[str, Any]:
        """What `restore` needs, for all ranks. Every rank must call it."""
        scaler, on_gpu = self._accelerator.scaler, self._accelerator.device.type != "cpu"
        own = {
            "cpu": torch.get_rng_state(),
            "gpu": torch.get_device_module(self._accelerator.device).get_rng_state() if on_gpu else None,
            "masks": self._network.dropout.state if isinstance(self._network, packed.Packed) else None,
            "max_samples": self._max_samples,
        }
        return {
            "network": self._network.state_dict(),
            "optimizer": self._optimizer.state_dict(),
            "average": self.average.means,
            "scaler": scaler.state_dict() if scaler else None,
            "ranks": self._ranks.gather(own),
        }

    def restore(self, state: dict[str, Any]) -> None:
        """Go back to a state that as many ranks have saved."""
        if len(state["ranks"]) != self._ranks.count:
            raise ValueError(f"it was written with resources.ranks at {len(state['ranks'])}")
        self._network.load_state_dict(state["network"])
        self._optimizer.load_state_dict(state["optimizer"])
        self.average.restore(state.get("average", []))
        if self._accelerator.scaler and state["scaler"]:
            self._accelerator.scaler.load_state_dict(state["scaler"])
        own = state["ranks"][self._ranks.index]
        self._max_samples = own["max_samples"]
        torch.set_rng_state(own["cpu"])
        if own["gpu"] is not None and self._accelerator.device.type != "cpu":
            torch.get_device_module(self._accelerator.device).set_rng_state(own["gpu"])
        if isinstance(self._network, packed.Packed):
            self._network.dropout.state = own["masks"]

    @torch.no_grad()
    def finish(self, snapshot: list[Tensor]) -> None:
        """Go back to a snapshot, and free what only training needs."""
        self._optimizer.zero_grad()
        self._optimizer.state.clear()
        self.average.means.clear()
        if self._frozen:
            self._frozen.stop_remembering()
        for weight, saved in zip(self._weights, snapshot, strict=True):
            weight.copy_(saved)
        if isinstance(table := self._model.get_input_embeddings(), UsedRows):
            self._model.set_input_embeddings(table.whole())

    def save(self, folder: Path) -> None:
        """Write the model and its tokenizer as transformers does. The tokenizer's limit is the one of training."""
        several = self._model.config.problem_type == SEVERAL_LABELS
        manifest = Manifest(self._settings.model_dump(mode="json"), self._classes or TWO_CLASSES, several=several)
        tokenizer = copy.deepcopy(self._tokenizer)
        tokenizer.model_max_length = pretrained.token_limit(self._settings.model, self._settings.max_length)
        with manifest.saving(folder) as scratch, pretrained.quiet():
            try:
                self._model.save_pretrained(scratch)
                tokenizer.save_pretrained(scratch)
            except Exception as error:  # On a full disk, safetensors and tokenizers raise no OSError.
                if number := re.search(r"os error (\d+)", str(error)):
                    raise OSError(int(number[1]), str(error)) from error
                raise

    @property
    def biases(self) -> Tensor | None:
        """Those of the layer that gives the logits, if it has any."""
        return [module for module in self._model.modules() if isinstance(module, torch.nn.Linear)][-1].bias

    @torch.no_grad()
    def save_with_offsets(self, folder: Path, offsets: Sequence[float]) -> None:
        """Save the model with these added to its logits."""
        biases = self.biases
        assert biases is not None
        trained = biases.clone()
        try:
            biases += biases.new_tensor(offsets)
            self.save(folder)
        finally:
            biases.copy_(trained)

    @torch.no_grad()
    def _start_several(self, labels: np.ndarray) -> None:
        """Start each label at its share of the rows. From a half, a short fine-tune would learn little else."""
        self._model.config.problem_type = SEVERAL_LABELS
        if (biases := self.biases) is not None:
            biases.copy_(biases.new_tensor(base_log_odds(labels)))

    def _choose_network(self, settings: "Transformer", train: Batch, seed: int) -> torch.nn.Module:
        stock, layers = Stock(self._model, self._tokenizer), settings.frozen_layers
        if layers is not None:
            packed.check_frozen_layers(settings.model, self._model.config, layers)
            frozen.freeze(self._model, layers)
            self._frozen = frozen.FrozenStates(layers, settings._cached, self._max_tokens)
        if settings.forward == "stock" or not packed.supports(self._model.config, layers is not None):
            return stock
        tuned = packed.Packed(self._model, seed, self._frozen)
        if not all(self._ranks.gather(check.trusted(tuned, stock, train, self._accelerator))):
            return stock
        if layers is None:
            self._model.set_input_embeddings(UsedRows(self._model.get_input_embeddings(), train.ids))
        elif layers >= self._model.config.num_hidden_layers - 1:
            self._max_tokens *= _LONGER_PASS
        return tuned

    def _logits(self, batch: Batch) -> Tensor:
        with self._accelerator.autocast():
            return self._network(batch).float()

    def _set_mode(self, training: bool) -> None:
        if self._network.training != training:  # Setting it visits every module.
            self._network.train(training)

    def _accumulate(self, batch: Batch) -> Tensor:
        self._optimizer.zero_grad()
        losses = []
        for _, part in self._passes(self._ranks.share(batch)[1]):
            labels = on_device(part.labels, self._accelerator.device)
            loss = _summed_loss(self._logits(part), labels) / len(batch)
            self._accelerator.backward(loss)
            losses.append(loss.detach())
        if not losses:  # A rank without a sample still steps, and the fp16 scaler starts only at a backward pass.
            losses.append(torch.zeros((), device=self._accelerator.device))
            self._accelerator.backward(losses[0].clone().requires_grad_())
        return torch.stack(losses).sum()

    @torch.no_grad()
    def _margins(self, batch: Batch) -> NDArray[np.float64]:
        rows, logits = zip(*((rows, self._logits(part)) for rows, part in self._passes(batch)), strict=True)
        return torch.cat(logits).cpu().double().numpy()[np.argsort(np.concatenate(rows))]  # Waits for the device.

    def _passes(self, batch: Batch) -> Iterator[tuple[Indices, Batch]]:
        for rows in micro_batches(batch.lengths, self._max_samples, self._max_tokens):
            self._running = len(rows)
            yield rows, batch.take(rows)

    def _within_memory(self, work: Callable[[Batch], _Result], batch: Batch) -> _Result:
        """Do the work, starting again with half the micro-batch whenever the device runs out of memory."""
        while True:
            try:
                return work(batch)
            except RuntimeError as error:
                if not is_out_of_memory(error):
                    raise
                if self._running <= 1:
                    raise TrainingError(
                        "One sample does not fit in the GPU's memory. Lower learner.max_length or use a smaller model."
                    ) from None
            self._max_samples = self._running // 2
            _log.warning("The GPU ran out of memory; going on with micro-batches of %d.", self._max_samples)


def _summed_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """The sum over the samples. With several labels a row, each label is a yes or a no."""
    if labels.ndim == 2:
        return binary_cross_entropy_with_logits(logits, labels.float(), reduction="sum")
    return cross_entropy(logits, labels, reduction="sum")


def _adamw(weights: list[Any], settings: "Transformer") -> torch.optim.Optimizer:
    groups = [
        {"params": [weight for weight in weights if weight.ndim > 1], "weight_decay": settings.weight_decay},
        {"params": [weight for weight in weights if weight.ndim <= 1], "weight_decay": 0.0},
    ]
    return torch.optim.AdamW(groups, lr=settings.learning_rate, fused=True)
