"""A model's replies, kept in a file as they come, so that none is written or paid for twice."""

import json
import re
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from study.errors import InputError, StudyError
from study.files import digest
from study.labelling.drafts.requests import Fault, Reply, Request, Writer

_LASTING = (Fault.REFUSED, Fault.NOT_NEAR, Fault.RAN_ON)
"""Asking again would give the same. Any other fault may pass, so it is not kept."""


class Replies:
    """Asks `writer` for those replies that the file lacks. It is JSON Lines, by a hash of the request."""

    def __init__(self, writer: Writer, path: Path | None) -> None:
        self._writer, self._path, self._lock = writer, path, threading.Lock()
        self._kept = _read(path) if path and path.exists() else {}
        self._append("")  # A place that cannot be written should fail before any work.

    def answer(self, requests: Sequence[Request], on_reply: Callable[[], None]) -> list[Reply]:
        """Give the reply to each request."""
        keys = [digest(self._writer.name, request.messages, request.attempt) for request in requests]
        replies = {key: self._kept[key] for key in keys if key in self._kept}
        missing = [
            (key, request) for key, request in dict(zip(keys, requests, strict=True)).items() if key not in replies
        ]

        def keep(number: int, reply: Reply) -> None:
            key = missing[number][0]
            with self._lock:
                replies[key] = reply
                if isinstance(reply, str) or reply in _LASTING:
                    self._kept[key] = reply
                    self._append("\n" + json.dumps({key: reply if isinstance(reply, str) else [reply.name]}))
                on_reply()

        try:
            if missing:
                self._writer.write([request for _, request in missing], keep)
        except StudyError as error:
            if not (self._path and self._kept):
                raise
            raise type(error)(
                f"{error} The {len(self._kept):,} replies so far are in {self._path}, and the same command goes on "
                "from them."
            ) from None
        return [replies[key] for key in keys]

    def _append(self, text: str) -> None:
        if self._path:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("a", encoding="ascii") as file:
                file.write(text)


def _read(path: Path) -> dict[str, Reply]:
    content = path.read_bytes().strip()
    if not re.match(rb'$|\{("[0-9a-f]{8}|[0-9a-f"]*$)', content):
        raise InputError(f"{path} holds something other than a model's replies, which would go there. Move it.")
    kept: dict[str, Reply] = {}
    for line in content.splitlines():
        with suppress(ValueError, TypeError, LookupError, AttributeError):  # A kill can cut the last line short.
            kept |= {key: own if isinstance(own, str) else Fault[own[0]] for key, own in json.loads(line).items()}
    return kept
