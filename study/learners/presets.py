"""The settings behind `--learner embedding`, `--learner maxent` and `--learner MODEL`."""

import json
import math
from typing import Any

from study.learners.transformer import Transformer, checkpoint

DEFAULT_LEARNER = "embedding"
_NARROW, _NARROW_RATE, _WIDE_RATE = 512, 3e-4, 5e-5
"""A model up to that width takes the higher rate. A wider one takes the usual rate of BERT-base."""
_STEPS = 500
_FEWEST_EPOCHS, _MOST_EPOCHS = 4, 25
_QUIET = {
    "warmup_share": 0.1,
    "learning_rate_decay": "linear",
    "max_grad_norm": 1,
    "average_share": 0.75,
    "shuffle_by": "content",
}


def preset(name: str, words: str = "tokens", rows: int = 0) -> dict[str, Any]:
    """The `learner` block for a name, and for a fine-tune also for this many training rows.

    A fine-tune gets the quieter recipe, which chooses no epoch and so needs no validation set.
    """
    if name == "embedding":
        return {"kind": "embedding", "words": words}
    if name == "maxent":
        return {"kind": "maxent", "words": words, "shared_words": True}
    config = json.loads((checkpoint.config_folder(name) / "config.json").read_bytes())
    length = {"max_length": 256} if config.get("max_position_embeddings", 0) > 258 else {}
    width = config.get("hidden_size") or config.get("dim") or 768
    return {"kind": "transformer", "model": name, **_schedule(rows, width), **length, **_QUIET}


def _schedule(rows: int, width: int) -> dict[str, float]:
    """A new head needs some hundreds of steps, so a small set gets many epochs. A long run gets a lower rate."""
    steps_an_epoch = max(1, math.ceil(rows / Transformer().batch_size))
    epochs = min(max(math.ceil(_STEPS / steps_an_epoch), _FEWEST_EPOCHS), _MOST_EPOCHS)
    slowing = min(max(math.sqrt(epochs * steps_an_epoch / (2 * _STEPS)), 1), 3)
    rate = (_NARROW_RATE if width <= _NARROW else _WIDE_RATE) / slowing
    return {"max_epochs": epochs, "learning_rate": float(f"{rate:.2g}")}
