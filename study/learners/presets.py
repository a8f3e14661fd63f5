"""The settings behind `--learner maxent` and `--learner MODEL`."""

import json
from typing import Any

from study.learners.transformer import checkpoint

DEFAULT_LEARNER = "embedding"
_LEARNING_RATES = {256: 3e-4, 512: 1e-4}
"""By the most width. A wider model takes the usual rate of BERT-base."""
_QUIET = {
    "warmup_share": 0.1,
    "learning_rate_decay": "linear",
    "max_grad_norm": 1,
    "average_share": 0.75,
    "shuffle_by": "content",
}


def preset(name: str, words: str = "tokens", rows: int = 0) -> dict[str, Any]:
    """A `learner` block. An encoder gets the quieter recipe, which chooses no epoch and so needs no validation set."""
    if name == "embedding":
        return {"kind": "embedding", "words": words}
    if name == "maxent":
        return {"kind": "maxent", "words": words, "shared_words": True}
    config = json.loads((checkpoint.locate(name) / "config.json").read_bytes())
    width = config.get("hidden_size") or config.get("dim") or 768
    rate = next((rate for most, rate in _LEARNING_RATES.items() if width <= most), 3e-5)
    length = {"max_length": 256} if config.get("max_position_embeddings", 0) > 258 else {}
    return {"kind": "transformer", "model": name, "learning_rate": rate, "max_epochs": 6, **length, **_QUIET}
