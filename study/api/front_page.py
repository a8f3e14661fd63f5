"""The pages under /studies: a list of the stored studies, and each one's report as it stands."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any
from urllib.parse import quote
from wsgiref.simple_server import WSGIServer

from bottle import Bottle, HTTPResponse, redirect, request
from plotly.offline import get_plotlyjs

from study.analysis.findings import analyse
from study.api.housekeeping import status_row
from study.api.studies import home_and_storage
from study.errors import InputError
from study.files import digest, file_name
from study.ledger import cell_status
from study.ledger.dashboard import dashboard_server
from study.ledger.ledger import Ledger
from study.ledger.predictions import Artifacts
from study.ledger.storage import storage_name
from study.ledger.tables import results
from study.ledger.watch import StorageWatcher, StudySnapshot
from study.reports.render.templates import render
from study.reports.study import cell_grid, counts
from study.reports.study.page import Page
from study.reports.study.words import name
from study.reports.study.write import files_beside

_TYPES = {".html": "text/html", ".csv": "text/csv", ".js": "text/javascript"}
_REPORTS_KEPT = 4

_Row = tuple[StudySnapshot, dict[str, Any]]


def server(host: str, port: int, home: Path | str | None = None, storage: str | None = None) -> WSGIServer:
    """Make the server of `study dashboard`: Optuna Dashboard, with our pages beside it."""
    home, url = home_and_storage(home, storage)
    return dashboard_server(url, host, port, lambda app, watch: FrontPage(watch, home).add_to(app), _while_empty(url))


def _while_empty(url: str) -> Bottle:
    """Make the app that answers before the first launch: an empty list, to which every other address leads."""
    app = Bottle()
    app.get("/studies", callback=lambda: _reply("studies.html", "empty", lambda: _list_page([], url, "empty")))
    app.get("/<:re:.*>", callback=lambda: redirect("/studies"))
    return app


def _list_page(studies: list[_Row], url: str, stamp: str) -> str:
    return render("studies.html", studies=studies, storage=storage_name(url), stamp=stamp, counts=counts)


class FrontPage:
    """Serves the pages. Each is made from the storage alone, and again only when its study has changed."""

    def __init__(self, watch: StorageWatcher, home: Path) -> None:
        self._watch, self._home = watch, home
        self._rows: dict[StudySnapshot, dict[str, Any]] = {}
        self._names = set[str]()
        self._report = lru_cache(_REPORTS_KEPT)(self._make_report)
        self._working = Lock()  # Tabs share one analysis, and leave the other cores to the launch.

    def add_to(self, app: Bottle) -> None:
        """Add our routes to the app, and make the list of studies its home page."""
        app.get("/", callback=lambda: redirect("/studies"))
        app.get("/studies", callback=self._list)
        app.get("/findings", callback=self._findings)
        app.get("/studies/plotly.js", callback=lambda: _reply("plotly.js", digest(len(get_plotlyjs())), get_plotlyjs))
        app.get("/studies/<folder>", callback=lambda folder: redirect(_address(folder)))
        app.get("/studies/<folder>/<file>", callback=self._file)

    def _list(self) -> HTTPResponse:
        studies = self._watch.studies()
        stamp = digest([study.stamp for study in studies])

        def page() -> str:
            rows = self._rows_of(studies, studies)
            rows.sort(key=lambda pair: pair[1].get("updated") or "~", reverse=True)
            return _list_page(rows, self._watch.url, stamp)

        return _reply("studies.html", stamp, page)

    def _findings(self) -> HTTPResponse:
        """Send what stands above Optuna's charts of the studies with these `ids`. It is empty if none is ours."""
        studies, numbers = self._watch.studies(), request.query.get("ids", "").split(",")
        chosen = [study for study in studies if str(study.number) in numbers]
        return _reply(
            "findings.html",
            digest([study.stamp for study in chosen]),
            lambda: render("findings.html", studies=self._rows_of(chosen, studies), counts=counts),
        )

    def _rows_of(self, chosen: list[StudySnapshot], studies: list[StudySnapshot]) -> list[_Row]:
        """Describe the `chosen` among all `studies`, and reuse what is known of those that have not changed."""
        with self._working:
            names = {study.name for study in studies}
            known = self._rows if names == self._names else {}  # A row names the study that it is like.
            self._names, self._rows = names, {study: known[study] for study in studies if study in known}
            if changed := [study for study in chosen if study not in self._rows]:
                every = {study: self._watch.ledger(study) for study in studies}
                self._rows |= {study: self._row(study, every[study], list(every.values())) for study in changed}
            return [(study, self._rows[study]) for study in chosen]

    def _row(self, study: StudySnapshot, ledger: Ledger, every: list[Ledger]) -> dict[str, Any]:
        try:
            row = status_row(ledger, every, self._home, self._watch.url, study.killed)
        except InputError as error:  # One study in a later format should not hide the rest.
            return {"error": str(error)}
        return row | {"address": _address(file_name(study.name))}

    def _file(self, folder: str, file: str) -> HTTPResponse:
        study = next((each for each in self._watch.studies() if file_name(each.name) == folder), None)
        if study is None:
            return _missing(f"There is no study {folder}. It may have been deleted.")

        def content() -> str:
            with self._working:
                files = self._report(study)
            if file not in files:
                raise _missing(f"The report of {study.name} has no {file}.")
            return files[file]

        return _reply(file, study.stamp, content)

    def _make_report(self, study: StudySnapshot) -> dict[str, str]:
        ledger = self._watch.ledger(study)
        page = Page(analyse(results(ledger, Artifacts(self._watch.url, self._home))))
        cells, draws = cell_status.cells(ledger, study.killed), cell_status.draws(ledger, study.killed)
        active = (sum(each.activity == activity for each in cells) for activity in ("running", "interrupted"))
        files = files_beside(page)
        html = page.html(
            list(files),
            template="study.html",
            study=study,
            stamp=study.stamp,
            running=study.launched or any(each.activity == "running" for each in (*cells, *draws)),
            searched=counts.searched(Counter(each.trial.state.name for each in draws if each.trial)) if draws else "",
            tally=counts.tally(Counter(each.state for each in cells)) if cells else "",
            activities=counts.activities(*active),
            grid=cell_grid.grid(ledger.points, cells, draws, page.findings.results),
            objective=name(page.findings.results.objective, page.findings.results),
            tests=ledger.description["test_sets"],
        )
        return files | {"report.html": html}


def _address(folder: str) -> str:
    return f"/studies/{quote(folder, safe='')}/report.html"


def _reply(file: str, stamp: str, content: Callable[[], str]) -> HTTPResponse:
    """Send a file, or 304 if the page that asks has this version already."""
    kind = _TYPES.get(Path(file).suffix, "text/plain")
    headers = {"Content-Type": f"{kind}; charset=utf-8", "X-Content-Type-Options": "nosniff"}
    headers |= {"ETag": f'"{stamp}"', "Cache-Control": "no-cache"}
    if request.get_header("If-None-Match") == headers["ETag"]:
        return HTTPResponse(status=304, headers=headers)
    return HTTPResponse(content(), headers=headers)


def _missing(reason: str) -> HTTPResponse:
    return HTTPResponse(render("no_study.html", reason=reason), status=404)
