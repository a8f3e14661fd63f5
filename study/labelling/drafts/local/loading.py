"""Loading an instruction model, on the chosen device and in the precision that is fastest there."""

from collections.abc import Callable
from typing import Any

from jinja2 import TemplateError

from study.labelling.drafts.local import int8
from study.learners.devices import choose_device
from study.learners.transformer import pretrained
from study.learners.transformer.checkpoint import unloadable


def load(model: str) -> tuple[Any, Any]:
    """Give the tokenizer and the model. The tokenizer is checked first, since it is quick to load."""
    tokenizer, device = pretrained.load_chat_tokenizer(model), choose_device()
    if not tokenizer.chat_template:
        raise unloadable(model, "it has no chat template, so it is no instruction model")
    try:
        tokenizer.apply_chat_template([{"role": role, "content": "Hello."} for role in ("system", "user")])
    except TemplateError as error:
        raise unloadable(model, f"its chat template says: {error}") from error
    return tokenizer, placed(lambda: pretrained.load_language_model(model), device)


def placed(load: Callable[[], Any], device: str) -> Any:
    """Give the model that `load` gives: in int8 on an x86 CPU, and elsewhere in its checkpoint's precision."""
    return int8.quantised(load) if device == "cpu" and int8.is_fast_here() else load().to(device)
