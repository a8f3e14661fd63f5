"""Optuna Dashboard: what a study shows in it, and its server."""

import json
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from socketserver import ThreadingMixIn
from threading import Lock
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server
from wsgiref.types import StartResponse, WSGIEnvironment

import optuna
import optuna_dashboard
from bottle import Bottle, HTTPResponse, request
from optuna.exceptions import ExperimentalWarning, StorageInternalError
from optuna.storages import RDBStorage
from plotly.graph_objects import Figure
from sqlalchemy.exc import SQLAlchemyError

from study.analysis.results import Results
from study.errors import InputError
from study.ledger import cell_status, tables
from study.ledger.ledger import Ledger
from study.ledger.optuna_page import restyle
from study.ledger.read_only import read_only
from study.ledger.replies import OBJECTIVE, readable_study
from study.ledger.storage import has_studies, open_storage, storage_name
from study.ledger.watch import StorageWatcher


def publish(optuna_study: optuna.Study, note: str, figures: Sequence[Mapping[str, Any]]) -> None:
    """Replace the study's note, in Markdown, and its figures, each plotly's `data` and `layout`."""
    with warnings.catch_warnings(action="ignore", category=ExperimentalWarning):
        optuna_study.set_metric_names([OBJECTIVE])
    optuna_dashboard.save_note(optuna_study, note)
    for number, figure in enumerate(figures, 1):
        plot = Figure(figure).update_layout(template="none")
        optuna_dashboard.save_plotly_graph_object(optuna_study, plot, graph_object_id=f"figure-{number:03}")


def republish(url: str, results: Results, write: Callable[[optuna.Study], None]) -> str | None:
    """Write from outside a launch, unless one has got further than these results. Gives the reason if it cannot."""
    try:
        ledger = Ledger.find(url, results.name)
        if list(tables.results(ledger).runs["state"]) != list(results.runs["state"]):
            return "its launch has gone on since, and keeps them current"
        write(ledger.study)
    except (SQLAlchemyError, StorageInternalError):
        return f"the storage {storage_name(url)} cannot be written"
    return None


def cell_counts(optuna_study: optuna.Study) -> Counter[str]:
    """Count the cells in each state, as `study status` does."""
    storage: Any = optuna_study._storage  # Optuna's cache around ours, which has read the trials already.
    return Counter(each.state for each in cell_status.cells(Ledger(storage, optuna_study.study_name)))


def dashboard_server(
    url: str, host: str, port: int, pages: Callable[[Bottle, StorageWatcher], None], while_empty: Bottle
) -> WSGIServer:
    """Make a read-only server, which answers once `serve_forever` is called.

    Args:
        url: The storage. It need not exist yet, and is never created.
        host, port: Where to listen.
        pages: Adds routes of our own to Optuna Dashboard's.
        while_empty: Answers until the storage has a study.
    """
    app = _Dashboard(url, pages, while_empty)
    try:
        return make_server(host, port, read_only(app, host), _Server, _QuietHandler)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --port or --host."
        ) from None


class _Dashboard:
    """The dashboard's app. It opens the storage once that has a study, since Optuna would write to a half-made one."""

    def __init__(self, url: str, pages: Callable[[Bottle, StorageWatcher], None], while_empty: Bottle) -> None:
        self._url, self._pages, self._while_empty = url, pages, while_empty
        self._opening = Lock()
        self._app = self._open()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with self._opening, suppress(InputError):  # A launch may be creating the storage just now.
            self._app = self._app or self._open()
        return (self._app or self._while_empty)(environ, start_response)

    def _open(self) -> Bottle | None:
        if not has_studies(self._url):
            return None
        app: Any = optuna_dashboard.wsgi(storage := open_storage(self._url))
        app.install(partial(_report_outages, self._url))
        app.install(_with_whole_figures)
        app.install(partial(_rewrite_replies, storage))
        restyle(app)
        self._pages(app, StorageWatcher(self._url, storage))
        return app


def _request_matches(pattern: str) -> bool:
    return bool(re.fullmatch(pattern, f"{request.method} {request.path}"))


def _report_outages(url: str, view: Callable[..., Any]) -> Callable[..., Any]:
    """Answer 503 while the storage cannot be read, so that an open page tries again."""

    def answer(**arguments: Any) -> Any:
        try:
            return view(**arguments)
        except (SQLAlchemyError, StorageInternalError):
            reason = f"The storage {storage_name(url)} cannot be read just now."
        except InputError as error:
            reason = str(error)
        return HTTPResponse(reason, 503, {"Content-Type": "text/plain; charset=utf-8"})

    return answer


def _rewrite_replies(storage: RDBStorage, view: Callable[..., Any]) -> Callable[..., Any]:
    """Rewrite the replies about our studies, whichever release stored them."""

    def answer(**arguments: Any) -> Any:
        if _request_matches(r"GET /api/studies/\d+/param_importances") and _is_ours(storage, arguments["study_id"]):
            return {"param_importances": [[]]}  # They take noise, or the size of a set, for an effect.
        reply = view(**arguments)
        if _request_matches(r"GET /api/studies/\d+") and "trials" in reply:
            return readable_study(reply)
        return reply

    return answer


def _is_ours(storage: RDBStorage, number: int) -> bool:
    try:
        return "design" in storage.get_study_user_attrs(number)
    except KeyError:
        return False


def _with_whole_figures(view: Callable[..., Any]) -> Callable[..., Any]:
    """Sort a reply's figures, and leave out any that is half written, which would break the page."""

    def answer(**arguments: Any) -> Any:
        reply = view(**arguments)
        if isinstance(reply, dict) and (figures := reply.get("plotly_graph_objects")):
            reply["plotly_graph_objects"] = sorted(filter(_is_whole, figures), key=lambda figure: figure["id"])
        return reply

    return answer


def _is_whole(figure: Mapping[str, str]) -> bool:
    try:
        return bool(json.loads(figure["graph_object"]))
    except ValueError:
        return False


class _Server(ThreadingMixIn, WSGIServer):
    """A browser holds idle connections open, which would stall a server with one thread."""

    daemon_threads = True


class _QuietHandler(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """An open page asks for news every few seconds."""
