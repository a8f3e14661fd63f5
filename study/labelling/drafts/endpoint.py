"""A chat model behind an OpenAI-compatible server."""

import os
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from itertools import count
from multiprocessing.pool import ThreadPool
from typing import Any
from urllib.parse import urlsplit

from study.console import err
from study.errors import InputError, StudyError
from study.labelling.drafts.reading import without_thinking
from study.labelling.drafts.requests import Fault, Keep, Reply, Request
from study.progress import duration

KEY = "OPENAI_API_KEY"
_REPLY_SECONDS = 300
_FIRST_WAIT, _LONGEST_BACKOFF, _WORTH_A_NOTICE = 0.25, 30, 5
_RETRIES = 6
"""After a fault of the server or the network."""
_PATIENCE, _LONGEST_WAIT = 600, 3600
"""A rate limit ends the run once a request has waited the first, or is asked to wait the second. In seconds."""
_MOST_FAULTS = 8
"""So many requests in a row with no usable reply are no fault of their texts."""


def host_of(endpoint: str) -> str:
    """Refuses what is no web address, since the client would put its own default in the place of an empty one."""
    with suppress(ValueError):
        if (parts := urlsplit(endpoint)).scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.hostname
    raise InputError("--endpoint should be the server's base address, such as http://localhost:8000/v1.")


class Server:
    """Sends `concurrency` requests at once. A rate limit that one of them meets holds back all."""

    def __init__(self, endpoint: str, model: str, concurrency: int) -> None:
        from openai import OpenAI

        self.name, self._concurrency = (host_of(endpoint), model), concurrency
        key = os.environ.get(KEY) or "none"  # A server of one's own needs no key, and the client insists on one.
        # The client's own retries end before a limit per minute does.
        self._client = OpenAI(base_url=endpoint, api_key=key, max_retries=0, timeout=_REPLY_SECONDS)
        self._stop, self._lock = threading.Event(), threading.Lock()
        self._resume_at, self._faults = 0.0, 0

    def write(self, requests: Sequence[Request], keep: Keep) -> None:
        """Send the requests and keep each reply. If one fails for good, those under way are still finished and kept."""

        def answer(number: int) -> None:
            try:
                if (reply := self._reply(requests[number])) is not None:
                    keep(number, reply)
            except Exception:
                self._stop.set()
                raise

        # Its threads are daemons, so Ctrl-C does not wait for the server.
        with ThreadPool(min(self._concurrency, len(requests))) as pool:
            try:
                pool.map(answer, range(len(requests)), chunksize=1)
            except KeyboardInterrupt:
                self._stop.set()
                raise

    def _reply(self, request: Request) -> Reply | None:
        """Get the reply to one request, or None if the run was stopped meanwhile."""
        import openai

        failures, start = count(1), time.monotonic()
        backoff = _FIRST_WAIT
        while self._wait_for_turn():
            try:
                return self._ask(request.messages)
            except openai.RateLimitError as error:
                asked = _retry_after(error.response.headers)
                if asked > _LONGEST_WAIT:
                    raise self._stopped(f"its rate limit lasts another {duration(asked)}") from None
                if "insufficient_quota" in error.response.text:
                    raise self._stopped("the key's quota is used up (429)") from None
                if time.monotonic() - start > _PATIENCE:
                    raise self._stopped(f"its rate limit (429) has lasted over {duration(_PATIENCE)}") from None
                self._pause(max(asked, backoff), "limits the rate of requests")
            except (openai.APIConnectionError, openai.InternalServerError) as error:
                if next(failures) > _RETRIES:
                    raise self._stopped(error) from None
                self._pause(backoff, "does not answer")
            except (openai.AuthenticationError, openai.PermissionDeniedError) as error:  # It may quote the key.
                raise self._stopped(f"it refuses the key ({error.status_code}). Set {KEY}") from None
            except openai.OpenAIError as error:
                raise self._stopped(error) from None
            backoff = min(2 * backoff, _LONGEST_BACKOFF)
        return None

    def _ask(self, messages: Any) -> Reply:
        import openai

        try:
            choice = self._client.chat.completions.create(model=self.name[1], messages=messages).choices[0]
            if choice.message.refusal or choice.finish_reason == "content_filter":
                return Fault.REFUSED
            text = without_thinking(_text_of(choice.message.content))
        except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
            return self._counted(Fault.REJECTED, error)
        except (AttributeError, LookupError, TypeError, ValueError):
            return self._counted(Fault.UNREADABLE, "its replies are not chat completions")
        if not text or choice.finish_reason == "length":
            return self._counted(
                Fault.UNFINISHED, "its replies are empty or cut. Raise its limit on tokens, or turn thinking off"
            )
        self._faults = 0
        return text

    def _counted(self, fault: Fault, cause: object) -> Fault:
        with self._lock:
            self._faults += 1
            if self._faults >= _MOST_FAULTS:
                raise self._stopped(cause)
        return fault

    def _pause(self, seconds: float, reason: str) -> None:
        with self._lock:
            if time.monotonic() + seconds - max(self._resume_at, time.monotonic()) >= _WORTH_A_NOTICE:
                err.print(f"{self.name[0]} {reason}. Waiting {duration(seconds)}.")
            self._resume_at = max(self._resume_at, time.monotonic() + seconds)

    def _wait_for_turn(self) -> bool:
        """Sit out any pause, and say whether the run goes on."""
        while not self._stop.is_set() and (seconds := self._resume_at - time.monotonic()) > 0:
            self._stop.wait(seconds)
        return not self._stop.is_set()

    def _stopped(self, cause: object) -> StudyError:
        said = str(cause).replace(os.environ.get(KEY) or KEY, KEY)[:300].rstrip(".")
        return StudyError(f"Drafting with {self.name[1]!r} at {self.name[0]} failed: {said}.")


def _text_of(content: Any) -> str:
    """A message's content is a text, null, or a list of parts of which some may be thoughts."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part["type"] == "text")
    return content or ""


def _retry_after(headers: Mapping[str, str]) -> float:
    """The seconds that a server asks for. It gives them as a number or as a date."""
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return 0
