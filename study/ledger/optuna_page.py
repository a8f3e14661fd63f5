"""Adds our style sheet and script to Optuna Dashboard's page."""

import re
from collections.abc import Callable
from typing import Any

from bottle import Bottle, HTTPResponse, request, static_file

from study.files import shipped

_ADDED = '<link rel="stylesheet" href="/optuna.css"><script defer src="/optuna.js"></script>'


def restyle(app: Bottle) -> None:
    """Hide the buttons that would write and, for our studies, the charts that mislead. Put the finding first."""
    app.install(_with_our_files)
    app.get(r"/<file:re:optuna\.(?:css|js)>", callback=lambda file: static_file(file, str(shipped("dashboards"))))


def _with_our_files(view: Callable[..., Any]) -> Callable[..., Any]:
    def answer(**arguments: Any) -> Any:
        if request.method != "GET" or not re.fullmatch("/dashboard(/.*)?", request.path):
            return view(**arguments)
        # A browser may hold a copy of the page without our files.
        for header in ("HTTP_IF_NONE_MATCH", "HTTP_IF_MODIFIED_SINCE", "HTTP_RANGE"):
            request.environ.pop(header, None)
        reply = view(**arguments)
        with reply.body as file:
            page = file.read().decode()
        headers = {"Content-Security-Policy": reply.get_header("Content-Security-Policy"), "Cache-Control": "no-cache"}
        return HTTPResponse(page.replace("</head>", f"{_ADDED}</head>"), headers=headers)

    return answer
