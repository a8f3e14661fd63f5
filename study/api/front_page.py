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


def server(host: str, port: int, home: Path | str | None = None, storage: str | None = None) -> WSGIServer:
    """Make the server of `study dashboard`: Optuna Dashboard, with our pages beside it."""
    home, url = home_and_storage(home, storage)
    return dashboard_server(url, host, port, lambda app, watch: FrontPage(watch, home).add_to(app))


class FrontPage:
    """Serves the pages. Each is made from the storage alone, and again only when its study has changed."""

    def __init__(self, watch: StorageWatcher, home: Path) -> None:
        self._watch, self._home = watch, home
        self._rows: dict[StudySnapshot, dict[str, Any]] = {}
        self._report = lru_cache(_REPORTS_KEPT)(self._make_report)
        self._working = Lock()  # Tabs share one analysis, and leave the other cores to the launch.

    def add_to(self, app: Bottle) -> None:
        """Add our routes to the app, and make the list of studies its home page."""
        app.get("/", callback=lambda: redirect("/studies"))
        app.get("/studies", callback=self._list)
        app.get("/studies/plotly.js", callback=lambda: _reply("plotly.js", digest(len(get_plotlyjs())), get_plotlyjs))
        app.get("/studies/<folder>", callback=lambda folder: redirect(_address(folder)))
        app.get("/studies/<folder>/<file>", callback=self._file)

    def _list(self) -> HTTPResponse:
        studies = self._watch.studies()
        stamp = digest([study.stamp for study in studies])

        def page() -> str:
            with self._working:
                every = [self._watch.ledger(study) for study in studies]
                same = {study.name for study in self._rows} == {study.name for study in studies}
                known = self._rows if same else {}  # A row names the study that it is like.
                self._rows = rows = {
                    study: known.get(study) or self._row(study, ledger, every)
                    for study, ledger in zip(studies, every, strict=True)
                }
            newest = sorted(rows.items(), key=lambda pair: pair[1].get("updated") or "~", reverse=True)
            return render(
                "studies.html", studies=newest, storage=storage_name(self._watch.url), stamp=stamp, counts=counts
            )

        return _reply("studies.html", stamp, page)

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
            running=any(each.activity == "running" for each in (*cells, *draws)),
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
