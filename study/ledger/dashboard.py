"""Optuna Dashboard: what a study shows in it, and its server."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from socketserver import ThreadingMixIn
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

import optuna
import optuna_dashboard
from bottle import request, response
from optuna.storages import RDBStorage
from plotly.graph_objects import Figure

from study.errors import InputError
from study.ledger.locks import sole_driver
from study.ledger.storage import open_storage


def publish(optuna_study: optuna.Study, note: str, figures: Sequence[Mapping[str, Any]]) -> None:
    """Replace the study's note, in Markdown, and its figures, each plotly's `data` and `layout`."""
    optuna_dashboard.save_note(optuna_study, note)
    for number, figure in enumerate(figures, 1):
        plot = Figure(figure).update_layout(template="none")
        optuna_dashboard.save_plotly_graph_object(optuna_study, plot, graph_object_id=f"figure-{number:03}")


def dashboard_server(url: str, host: str, port: int) -> WSGIServer:
    """A server that is listening, and answers once `serve_forever` is called."""
    app: Any = optuna_dashboard.wsgi(storage := open_storage(url))
    app.install(_with_whole_figures)
    app.install(partial(_sparing_launches, url, storage))
    try:
        return make_server(host, port, app, _Server, _QuietHandler)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --port or --host."
        ) from None


def _sparing_launches(url: str, storage: RDBStorage, view: Callable[..., Any]) -> Callable[..., Any]:
    """The dashboard asks nobody's lock before it deletes a study, and a rename deletes one too."""

    def answer(**arguments: Any) -> Any:
        with ExitStack() as held:
            if re.fullmatch(
                r"DELETE /api/studies/\d+|POST /api/studies/\d+/rename", f"{request.method} {request.path}"
            ):
                try:
                    held.enter_context(sole_driver(url, storage.get_study_name_from_id(arguments["study_id"])))
                except KeyError:  # The view says that there is no such study.
                    pass
                except InputError as refusal:
                    response.status = 409
                    return {"reason": str(refusal)}
            return view(**arguments)

    return answer


def _with_whole_figures(view: Callable[..., Any]) -> Callable[..., Any]:
    """A figure is stored in pieces, and one caught half written would break the page. Also puts them in order."""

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
