"""How a sentence encoder asks to be used: its pooling, its prefix and its length limit.

sentence-transformers keeps these in small files beside the weights. A model without them is mean-pooled.
"""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from study.learners.transformer import checkpoint

Pooling = Literal["mean", "cls", "max", "lasttoken", "weightedmean"]

_POOLING_FLAGS = {
    "pooling_mode_cls_token": "cls",
    "pooling_mode_max_tokens": "max",
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_mean_sqrt_len_tokens": "mean",  # The same direction, and we scale each vector to length 1.
    "pooling_mode_weightedmean_tokens": "weightedmean",
    "pooling_mode_lasttoken": "lasttoken",
}
_E5 = re.compile(r"(^|[/-])e5-(small|base|large)(?!.*instruct)")


@dataclass(frozen=True)
class Dense:
    """A linear layer after the pooling, as LaBSE has."""

    weights: Path
    activation: str


@dataclass(frozen=True)
class Usage:
    """What an encoder's own files say."""

    pooling: tuple[str, ...] = ("mean",)
    """Several are joined end to end."""
    prefix: str = ""
    pools_prefix: bool = True
    max_length: int | None = None
    lower_case: bool = False
    dense: tuple[Dense, ...] = ()


def usage_of(model: str) -> Usage:
    """Read an encoder's sentence-transformers files. Raises `InputError` if it has a step that we cannot compute."""
    try:
        usage = _read(model)
    except (KeyError, TypeError, AttributeError, json.JSONDecodeError) as error:
        raise checkpoint.unloadable(model, f"its sentence-transformers settings are damaged ({error!r})") from error
    checkpoint.locate(model)  # Only now are its weights worth downloading.
    return usage


def _read(model: str) -> Usage:
    pooling: dict[str, Any] = {}
    dense = []
    for module in _settings(model, "modules.json"):
        kind, folder = module["type"].rpartition(".")[2], module["path"]
        if kind == "Pooling":
            pooling = _settings(model, f"{folder}/config.json")
        elif kind == "Dense":
            dense.append(_dense(model, folder))
        elif kind not in ("Transformer", "Normalize"):
            raise checkpoint.unloadable(model, f"it has a {kind} step, and we compute only pooling and dense layers")
    modes = pooling.get("pooling_mode") or [mode for flag, mode in _POOLING_FLAGS.items() if pooling.get(flag)]
    modes = [modes] if isinstance(modes, str) else modes or ["mean"]
    if unknown := set(modes) - set(get_args(Pooling)):
        raise checkpoint.unloadable(model, f"it pools by {unknown.pop()!r}, which we do not compute")
    limits = _settings(model, "sentence_bert_config.json")
    return Usage(
        pooling=tuple(modes),
        prefix=_prefix(model),
        pools_prefix=pooling.get("include_prompt", True),
        max_length=limits.get("max_seq_length"),
        lower_case=bool(limits.get("do_lower_case")),
        dense=tuple(dense),
    )


def _prefix(model: str) -> str:
    """The prompt for classification, or else the default one. E5 models name theirs only in their description."""
    settings = _settings(model, "config_sentence_transformers.json")
    prompts = {name.lower(): prompt for name, prompt in (settings.get("prompts") or {}).items()}
    named = prompts.get("classification") or prompts.get((settings.get("default_prompt_name") or "").lower())
    return named or ("query: " if _E5.search(model.lower()) else "")


def _dense(model: str, folder: str) -> Dense:
    activation = _settings(model, f"{folder}/config.json")["activation_function"].rpartition(".")[2]
    for name in ("model.safetensors", "pytorch_model.bin"):
        if weights := checkpoint.extra_file(model, f"{folder}/{name}"):
            return Dense(weights, activation)
    raise checkpoint.unloadable(model, f"{folder} has no weights")


def _settings(model: str, name: str) -> Any:
    path = checkpoint.extra_file(model, name)
    return json.loads(path.read_bytes()) if path else {}
