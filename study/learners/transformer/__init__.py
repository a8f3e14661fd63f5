"""Fine-tuning of a pretrained Hugging Face encoder."""

import gc
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import pyarrow as pa
from pydantic import Field

from study.learners.base import Checkpointing, Learner, OnEpoch

if TYPE_CHECKING:
    from study.learners.transformer.training import FittedTransformer

__all__ = ["Transformer"]

_SMALL_MODEL_BYTES = 100_000_000


class Transformer(Learner):
    """An encoder with a new two-class head, trained by AdamW. Its arguments are the fields below.

    Example:
        >>> learner = study.Transformer(model="google-bert/bert-base-cased", max_epochs=3, average_share=0.5)
    """

    kind: Literal["transformer"] = "transformer"
    model: str = Field(default="google/bert_uncased_L-2_H-128_A-2", min_length=1)
    """The encoder: its name on the Hugging Face Hub, or a folder."""
    learning_rate: float = Field(default=2e-5, gt=0, le=1)
    """AdamW's step size."""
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
    """`auto` is bf16 on a GPU that has it, fp16 on other GPUs and fp32 on a CPU."""
    forward: Literal["auto", "stock"] = "auto"
    """`auto` takes the tuned forward pass for BERT and RoBERTa; `stock` always takes that of transformers."""

    def fingerprint(self) -> str:
        from study.learners.transformer import checkpoint, pretrained, runtime

        runtime.mixed_precision(self.precision)
        pretrained.token_limit(self.model, self.max_length)
        pretrained.load_tokenizer(self.model)
        pretrained.load_model(self.model)
        return checkpoint.fingerprint(self.model)

    def encode(self, samples: pa.Table, cache: Path, markers: Sequence[str] = ()) -> pa.Table:
        from study.learners.transformer import tokens

        return tokens.encode(samples, self.model, self.max_length, markers, cache)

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
        # In a new worker this import makes a million lasting objects, and searching them for cycles takes seconds.
        collecting = gc.isenabled()
        gc.disable()
        try:
            from study.learners.transformer import training
        finally:
            if collecting:
                gc.enable()

        return training.fit(self, train, validation, objective, seed, on_epoch, checkpointing)

    def estimate_seconds(self, train: pa.Table, validation: pa.Table, tests: Sequence[pa.Table]) -> tuple[float, float]:
        from study.learners.transformer import estimate

        return estimate.trial_seconds(self, train, validation, tests)

    def gpu_share(self) -> float:
        from study.learners.transformer import checkpoint

        size = sum(path.stat().st_size for path in checkpoint.weight_files(checkpoint.locate(self.model)))
        return 0.25 if size < _SMALL_MODEL_BYTES else 1.0
