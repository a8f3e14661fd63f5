"""Fine-tuning of a pretrained Hugging Face encoder."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Literal

import numpy as np
import pyarrow as pa
from pydantic import Field, PrivateAttr

from study.errors import InputError
from study.learners import devices
from study.learners.base import Checkpointing, Learner, OnEpoch
from study.learners.devices import fitting_in_memory, importing_quickly
from study.learners.transformer.cached_states import CachedStates

if TYPE_CHECKING:
    from study.learners.transformer.frozen_cache import FrozenCache
    from study.learners.transformer.training import FittedTransformer

__all__ = ["Transformer"]

_SMALL_MODEL_BYTES = 100_000_000


class Transformer(Learner):
    """An encoder with a new head, trained by AdamW. Its arguments are the fields below.

    Example:
        >>> learner = study.Transformer(model="google-bert/bert-base-cased", max_epochs=3, average_share=0.5)
    """

    all_classes: ClassVar[bool] = True
    several_labels: ClassVar[bool] = True
    can_save: ClassVar[bool] = True
    kind: Literal["transformer"] = "transformer"
    model: str = Field(default="google/bert_uncased_L-2_H-128_A-2", min_length=1)
    """The encoder: its name on the Hugging Face Hub, or a folder."""
    learning_rate: float = Field(default=2e-5, gt=0, le=1)
    """AdamW's step size."""
    frozen_layers: int | None = Field(default=None, ge=0)
    """The embeddings and this many of the lowest layers are not trained, and run once for each text of a study."""
    batch_size: int = Field(default=16, ge=1)
    """The samples behind each step of the optimiser."""
    micro_batch_size: int | None = Field(default=None, ge=1)
    """The most samples in one forward pass. Gradients add up to the whole batch's. Unset, it follows the device."""
    max_epochs: int = Field(default=10, ge=1)
    """The most passes over the training set."""
    patience: int | None = Field(default=None, ge=1)
    """Stop after this many epochs without progress on the validation set. Unset, every epoch is run."""
    max_length: int | None = Field(default=None, ge=8)
    """The most tokens kept of a sample. Unset, as many as the model reads."""
    dropout: float | None = Field(default=None, ge=0, lt=1)
    """Every dropout probability of the encoder and the head. Unset, the checkpoint's own."""
    weight_decay: float = Field(default=0.0, ge=0, le=1)
    """AdamW's decay of all weights but biases and layer norms."""
    warmup_share: float = Field(default=0.0, ge=0, lt=1)
    """The first part of all steps, over which the learning rate rises in a line to `learning_rate`."""
    learning_rate_decay: Literal["none", "linear"] = "none"
    """`linear` lowers the learning rate in a line after the warm-up, toward 0 at the end of `max_epochs`."""
    max_grad_norm: float | None = Field(default=None, gt=0)
    """A batch's gradient is scaled down to this length if it is longer. Unset, it is never clipped."""
    average_share: float = Field(default=0.0, ge=0, le=1)
    """The last part of all steps, whose weights are averaged into the model that is kept. At 0, the best epoch is."""
    shuffle_by: Literal["position", "content"] = "position"
    """By `content`, samples that two cells of one seed share come in the same order in both."""
    precision: Literal["auto", "fp32", "bf16", "fp16"] = "auto"
    """`auto` is bf16 on a GPU that has it, fp16 on older GPUs, and fp32 on a CPU or an Apple GPU."""
    forward: Literal["auto", "stock"] = "auto"
    """`auto` takes the tuned forward pass for BERT and RoBERTa; `stock` always takes that of transformers."""
    _cached: CachedStates | None = PrivateAttr(default=None)

    def method_version(self) -> int:
        from study.learners.transformer import pretrained

        return pretrained.method_version(self.model)

    def fingerprint(self) -> str:
        from study.learners.transformer import checkpoint, packed, pretrained

        pretrained.check_architecture(self.model)
        if self.frozen_layers is not None:
            packed.check_frozen_layers(self.model, pretrained.load_config(self.model), self.frozen_layers)
        pretrained.token_limit(self.model, self.max_length)
        pretrained.load_tokenizer(self.model)
        pretrained.load_model(self.model)
        return checkpoint.fingerprint(self.model)

    def encode(self, samples: pa.Table, cache: Path, markers: Sequence[str] = ()) -> pa.Table:
        from study.learners.transformer import tokens

        return tokens.encode(samples, self.model, self.max_length, markers, cache)

    def frozen_cache(self, encoded: Sequence[pa.Table], cache: Path, max_bytes: int) -> "FrozenCache | None":
        """What trials on these tables can share, the most used table first. None if there is nothing."""
        from study.learners.transformer.frozen_cache import FrozenCache

        return FrozenCache(self, encoded, cache, max_bytes) if self.frozen_layers and self.forward == "auto" else None

    def compute_frozen(self, parts: Sequence[pa.Table]) -> Iterator[pa.Table]:
        """For each of a cache's missing parts, what it should keep."""
        with importing_quickly():
            from study.learners.transformer.frozen_cache import compute

        return compute(self, parts)

    def fit(
        self,
        train: pa.Table,
        validation: pa.Table,
        *,
        objective: str,
        seed: int,
        on_epoch: OnEpoch,
        checkpointing: Checkpointing | None = None,
    ) -> "FittedTransformer":
        with importing_quickly():
            from study.learners.transformer import training

        with fitting_in_memory(f"training {self.model}"):
            return training.fit(self, train, validation, objective, seed, on_epoch, checkpointing)

    def chooses_by_validation(self) -> bool:
        return self.patience is not None or not self.average_share

    def load(self, folder: Path, classes: Sequence[str]) -> Callable[[pa.Table], np.ndarray]:
        with importing_quickly():
            from study.learners.transformer import trained

        return trained.predictor(self, folder, classes)

    def estimate_seconds(self, train: pa.Table, validation: pa.Table, tests: Sequence[pa.Table]) -> tuple[float, float]:
        from study.learners.transformer import estimate

        with fitting_in_memory(f"training {self.model}"):
            return estimate.trial_seconds(self, train, validation, tests)

    def gpu_share(self) -> float:
        from study.learners.transformer import checkpoint

        size = sum(path.stat().st_size for path in checkpoint.weight_files(checkpoint.locate(self.model)))
        return 0.25 if size < _SMALL_MODEL_BYTES else 1.0

    def device(self, gpu: bool) -> str:
        with importing_quickly():
            from study.learners.transformer import runtime

        device = devices.kind_of_gpu() if gpu and devices.asked_device() != "cpu" else "cpu"
        if device == "mps" and not devices.gpu_count():  # Ray counts Apple's GPU whether torch has it or not.
            device = "cpu"
        if device != "cpu" and (fault := devices.gpu_fault(device)):
            raise InputError(
                f"A trial was given a GPU that it cannot use: {fault}, or set resources.gpus=0 for the CPU."
            )
        if self.precision == "fp16" and device == "cpu":
            raise InputError(runtime.FP16_NEEDS_A_GPU)
        return devices.device_name(device)

    def notes(self) -> list[str]:
        from study.learners.transformer import pretrained

        if self.frozen_layers is None:
            return []
        layers = pretrained.load_config(self.model).num_hidden_layers
        return [
            f"The embeddings and the lowest {self.frozen_layers} of the {layers} layers of {self.model} are frozen. "
            "A full fine-tune can respond to the data in another way."
        ]
