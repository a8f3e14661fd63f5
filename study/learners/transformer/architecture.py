"""Telling a checkpoint that transformers would load, without a word, as another model."""

import inspect
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

_OLDER_THAN_REMOTE_CODE = ("bert", "roberta", "xlm-roberta", "distilbert", "electra", "mpnet")
"""Other families may name their own code from the time before transformers had them."""


def config_fault(folder: Path) -> str | None:
    """Say why the architecture in this folder's config.json cannot be run as it is. None if it can."""
    import transformers

    try:
        config = dict(json.loads((folder / "config.json").read_bytes()))
    except (ValueError, TypeError):
        return "its config.json is damaged"
    family = config.get("model_type")
    has_own_code = bool({"AutoConfig", "AutoModel", "AutoModelForMaskedLM"} & {*(config.get("auto_map") or ())})
    is_known = isinstance(family, str) and family in transformers.CONFIG_MAPPING
    if has_own_code and (not is_known or family in _OLDER_THAN_REMOTE_CODE):
        return "its architecture is defined by code of its own, which we never run"
    if not family:
        return "its config.json has no model_type"
    if not is_known:
        return f"transformers {transformers.__version__} does not know its architecture, {family!r}"
    positions = config.get("position_embedding_type") or "absolute"
    settings = inspect.signature(transformers.CONFIG_MAPPING[family]).parameters
    if positions != "absolute" and family in _OLDER_THAN_REMOTE_CODE and "position_embedding_type" not in settings:
        return f"its positions are {positions!r}, and transformers would run it with absolute ones"
    return None


def weights_fault(network: Any, report: dict[str, Any]) -> str | None:
    """Say which of the encoder's weights were drawn at random or left unread, given the report of its loading."""
    absent = [*report["missing_keys"], *(name for name, *_ in report["mismatched_keys"])]
    if network is not network.base_model:
        absent = [name for name in absent if name.startswith(f"{network.base_model_prefix}.")]
    if found := sorted(name for name in absent if "pooler" not in name.split(".")[:2]):
        return f"its weights do not fit its config.json, starting with {found[0]}"
    if found := sorted(_of_encoder(network, report["unexpected_keys"])):
        return f"a {network.config.model_type} model of its config.json would leave out its weight {found[0]}"
    return None


def _of_encoder(network: Any, names: Iterable[str]) -> list[str]:
    """Heads, buffers and stray copies are none of the encoder's weights."""
    parts = dict(network.base_model.named_children()).keys() - {"pooler"}
    prefix = f"{network.base_model_prefix}."
    return [name for name in names if name.endswith(".weight") and name.removeprefix(prefix).split(".")[0] in parts]
