"""A checkpoint's tokenizer and model, loaded quietly and from the disk alone."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import torch
from tokenizers import Regex, models, pre_tokenizers
from transformers import (
    AutoConfig,
    AutoModel,
    AutoModelForCausalLM,
    AutoModelForSequenceClassification,
    AutoModelForTextEncoding,
    AutoTokenizer,
)
from transformers.utils import logging

from study.errors import InputError
from study.learners.transformer.architecture import config_fault, weights_fault
from study.learners.transformer.checkpoint import (
    config_folder,
    is_cased_unsaid,
    locate,
    tokenizer_fingerprint,
    unloadable,
)
from study.samples import TWO_CLASSES

_USUAL_POSITIONS = 512
_PRETRAINED_ABOVE = {"modernbert": "head."}
"""Modules above the encoder that were pretrained with it, and serve any labels."""


@contextmanager
def quiet() -> Iterator[None]:
    """Keep the progress bars and load reports of transformers off the terminal."""
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()


def load_config(model: str) -> Any:
    """The model's config.json. Nothing else is downloaded."""
    return _load(AutoConfig, model)


def check_architecture(model: str) -> None:
    """Raises `InputError` if the model's config.json shows that we would not run it as it was trained."""
    if fault := config_fault(config_folder(model)):
        raise unloadable(model, fault)


def load_tokenizer(model: str) -> Any:
    """The tokenizer. It reads `[SEP]` or `<pad>` inside a text as ordinary characters."""
    return _tokenizer(model, tokenizer_fingerprint(model))


def load_model(model: str, dropout: float | None = None, classes: Sequence[str] = (), trained: bool = False) -> Any:
    """The encoder in fp32, under a new head for these classes or for two, drawn from torch's global generator.

    A `trained` model keeps its own head.
    """
    if not trained:
        check_architecture(model)
    config = load_config(model)
    names = dict(enumerate(classes or TWO_CLASSES))
    config.update({"id2label": names, "label2id": {name: label for label, name in names.items()}})
    config.problem_type = None
    if dropout is not None:
        config.update({name: dropout for name, value in config.to_dict().items() if _is_dropout(name, value)})
    options = {"dtype": torch.float32, "ignore_mismatched_sizes": True, "output_loading_info": True}
    options["use_kernels"] = False  # On a GPU transformers would download kernels from the Hub, and run them.
    classifier, report = _load(AutoModelForSequenceClassification, model, config=config, **options)
    _check_weights(model, classifier, report)
    if not trained:
        _renew_head(classifier)
    elif report["missing_keys"] or report["mismatched_keys"]:
        raise unloadable(model, "its head is missing, or is for other classes")
    for weight in classifier.parameters():
        # Files converted from TensorFlow hold transposed views, and fused AdamW takes a gradient to lie as its weight.
        weight.data = weight.data.contiguous()
    return classifier


def load_encoder(model: str) -> Any:
    """The encoder alone, in fp32, for embeddings."""
    check_architecture(model)
    auto_class = AutoModelForTextEncoding if "t5" in load_config(model).model_type else AutoModel
    encoder, report = _load(auto_class, model, dtype=torch.float32, output_loading_info=True, use_kernels=False)
    _check_weights(model, encoder, report)
    return (encoder.get_encoder() if encoder.config.is_encoder_decoder else encoder).eval().requires_grad_(False)


def load_chat_tokenizer(model: str) -> Any:
    """The tokenizer, which reads the markers of its chat template as markers."""
    return _load(AutoTokenizer, model)


def load_language_model(model: str) -> Any:
    """A model that continues text, in its checkpoint's precision."""
    check_architecture(model)
    loaded, report = _load(AutoModelForCausalLM, model, dtype="auto", output_loading_info=True, use_kernels=False)
    _check_weights(model, loaded, report)
    if report["missing_keys"]:
        raise unloadable(model, "it has no head that continues text")
    return loaded.eval().requires_grad_(False)


def method_version(model: str) -> int:
    """Version 1 lower-cased texts for a cased vocabulary with no settings, and drew ModernBERT's `head.dense` anew."""
    return 2 if is_cased_unsaid(model) or load_config(model).model_type in _PRETRAINED_ABOVE else 1


def token_limit(model: str, max_length: int | None) -> int:
    """The most tokens that a sample keeps."""
    config = load_config(model)
    positions = getattr(config, "max_position_embeddings", 0)
    positions = positions if positions > 0 else _USUAL_POSITIONS
    with quiet(), torch.device("meta"):
        embeddings = getattr(_load_shell(model, config).base_model, "embeddings", None)
    # RoBERTa and its kin count positions from just past their padding index.
    padding = getattr(getattr(embeddings, "position_embeddings", None), "padding_idx", None)
    limit = positions if padding is None else positions - padding - 1
    if max_length and max_length > limit:
        raise InputError(f"learner.max_length is {max_length}, but {model!r} reads {limit} tokens at most. Lower it.")
    return max_length or limit


@cache
def _tokenizer(model: str, content: str) -> Any:
    """`content` keeps a tokenizer whose files have changed out of the cache."""
    case = {"do_lower_case": False} if is_cased_unsaid(model) else {}
    tokenizer = _load(AutoTokenizer, model, split_special_tokens=True, **case)
    if tokenizer.pad_token_id is None or len(tokenizer) <= len(tokenizer.all_special_ids):
        raise unloadable(model, "its tokenizer has no vocabulary or no padding token")
    if tokenizer.is_fast and isinstance(tokenizer.backend_tokenizer.model, models.Unigram):
        _break_up_special_tokens(tokenizer)
    return tokenizer


def _break_up_special_tokens(tokenizer: Any) -> None:
    """SentencePiece has `</s>` among its ordinary pieces too. No piece spans a cut after its first character."""
    backend = tokenizer.backend_tokenizer
    starts = "|".join(
        f"{re.escape(token[0])}(?={re.escape(token[1:])})" for token in tokenizer.all_special_tokens if token[1:]
    )
    cut = pre_tokenizers.Split(Regex(starts), "merged_with_previous")
    backend.pre_tokenizer = pre_tokenizers.Sequence([backend.pre_tokenizer, cut]) if backend.pre_tokenizer else cut


def _load(auto_class: Any, model: str, **options: object) -> Any:
    # Given a name, transformers would ask the Hub for updates and for a conversion.
    folder = config_folder(model) if auto_class is AutoConfig else locate(model)
    try:
        with quiet():
            return auto_class.from_pretrained(folder, local_files_only=True, trust_remote_code=False, **options)
    except Exception as error:  # Each file's reader has errors of its own.
        raise unloadable(model, error) from error


def _load_shell(model: str, config: Any) -> Any:
    try:
        return AutoModelForSequenceClassification.from_config(config, trust_remote_code=False)
    except ValueError as error:
        raise unloadable(model, error) from error


def _is_dropout(name: str, value: object) -> bool:
    return "dropout" in name and (value is None or type(value) in (int, float))


def _check_weights(model: str, network: Any, report: dict[str, Any]) -> None:
    """transformers fills absent weights at random, and a study would pass them off as pretrained."""
    if fault := weights_fault(network, report):
        raise unloadable(model, fault)


def _renew_head(classifier: Any) -> None:
    """A head that came with the checkpoint was trained for other labels."""
    encoder = set(classifier.base_model.modules())
    kept = _PRETRAINED_ABOVE.get(classifier.config.model_type, ())
    for name, module in classifier.named_modules():
        if isinstance(module, torch.nn.Linear) and module not in encoder and not name.startswith(kept):
            torch.nn.init.normal_(module.weight, std=getattr(classifier.config, "initializer_range", 0.02))
            if module.bias is not None:
                torch.nn.init.zeros_(module.bias)
