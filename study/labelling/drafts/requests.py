"""What a model is asked and what it answers, whether it runs here or on a server."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Protocol

from study.samples import Label

Texts = tuple[str, ...]
Messages = list[dict[str, str]]


class Fault(Enum):
    """Why a request gave no draft. Each value is the end of "3 rows …"."""

    TOO_SHORT = "are too short for any edit to be near"
    TOO_LONG = "are too long for the model"
    REFUSED = "were refused by the model"
    REJECTED = "were rejected by the server"
    UNREADABLE = "got a reply that cannot be read"
    UNFINISHED = "got an empty or unfinished reply"
    RAN_ON = "got a reply that did not end"
    NOT_NEW = "gave a text that is not new"
    NOT_NEAR = "gave a text that is not near its source"
    GARBLED = "gave a garbled text"
    MISSED = "gave a text that plainly missed its class"


class PassedOver(Exception):
    """No draft came of a request."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.value)
        self.fault = fault


@dataclass(frozen=True)
class Request:
    """One text to write. Beside the messages, it has what a local model needs to steer its decoding."""

    messages: Messages
    target: Label
    examples: Sequence[Texts]
    """The row to edit, or the rows that a new one should be like."""
    label: Label | None = None
    """That of the row to edit. None asks for a new row."""
    attempt: str = ""
    """Tells apart requests with the same messages. If it is set, a local model samples with it as the seed."""


Reply = str | Fault
Keep = Callable[[int, Reply], None]


class Writer(Protocol):
    """A language model."""

    name: tuple[str, str]
    """Where it runs, and which it is."""

    def write(self, requests: Sequence[Request], keep: Keep) -> None:
        """Answer the requests in any order. As each reply comes, call `keep` with its request's number."""
