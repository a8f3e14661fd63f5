"""An instruction model that runs on this machine. torch is imported only once a reply has to be written."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from study.errors import InputError
from study.labelling.drafts.requests import Keep, Request
from study.learners.devices import fitting_in_memory, importing_quickly
from study.learners.transformer import checkpoint
from study.pairs.nearness import Nearness
from study.pairs.survey import OnProgress
from study.samples import Sample

if TYPE_CHECKING:
    from study.labelling.drafts.local.chat import Chat

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
_WRITERS = ("ForCausalLM", "LMHeadModel", "ForConditionalGeneration")


class LocalModel:
    """Making one fetches the model, unless it is on the disk."""

    def __init__(self, model: str, samples: Sequence[Sample], nearness: Nearness, progress: OnProgress) -> None:
        self.name, self._samples, self._nearness, self._progress = ("", model), samples, nearness, progress
        try:
            _check_kind(model)
            checkpoint.locate(model)
        except checkpoint.UnloadableError as error:
            raise self._unusable(error) from error

    def write(self, requests: Sequence[Request], keep: Keep) -> None:
        with fitting_in_memory(f"the model {self.name[1]}"):
            self._chat.write(requests, keep)

    @cached_property
    def _chat(self) -> "Chat":
        self._progress("Loading the language model", 0)
        with importing_quickly():
            from study.labelling.drafts.local import chat, loading

        try:
            return chat.Chat(*loading.load(self.name[1]), self._samples, self._nearness)
        except checkpoint.UnloadableError as error:
            raise self._unusable(error) from error

    def _unusable(self, error: checkpoint.UnloadableError) -> InputError:
        return InputError(
            f"Cannot draft with the model {self.name[1]!r}: {error.reason}. Give --model the name of an instruction "
            f"model on the Hugging Face Hub, such as {DEFAULT_MODEL} (its first use needs the network), or its folder."
        )


def _check_kind(model: str) -> None:
    """Refuse an encoder by its config.json, before its weights are downloaded."""
    with suppress(ValueError, TypeError, LookupError):  # Loading says what is wrong with a damaged file.
        kind = str(json.loads((checkpoint.config_folder(model) / "config.json").read_bytes())["architectures"][0])
        if not kind.endswith(_WRITERS):
            raise checkpoint.unloadable(model, f"it is a {kind}, which writes no text")
