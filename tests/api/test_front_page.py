"""The pages under /studies, on SQLite and on PostgreSQL."""

import json
import re
import threading
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import optuna
import pytest

import study
from study.api import front_page
from study.ledger.locks import announcing_launch
from study.ledger.storage import open_storage, storage_exists, storage_url
from study.ledger.writer import Writer
from study.space.cells import Cell, Point
from tests.ledger.postgres import PASSWORD, postgres  # noqa: F401
from tests.reports.browser import needs_chromium, printed, watched_page
from tests.reports.stored import DESCRIPTION, NAME, cell, finish, store

AWKWARD = "<img src=x> a/b 50% 中"
ONE_METRIC = DESCRIPTION | {"metrics": ["f1"]}


def stored(home, storage=None):
    """With one metric, since every change is analysed again."""
    with Writer.open(url := store(home, storage), NAME) as writer:
        writer.extend([], ONE_METRIC)
    return url


@contextmanager
def serving(home, url):
    with front_page.server("127.0.0.1", 0, home, url) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def get(address):
    with build_opener(ProxyHandler({})).open(address) as reply:
        return reply.read().decode()


def tiles(page):
    looks = re.findall(r'class="cell (\w+)"', page)
    return [looks.count(look) for look in ("finished", "failed", "running", "interrupted", "missing")]


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_the_cells_agree_with_status_through_a_launch_a_kill_and_a_rename(kind, tmp_path, request):
    url = stored(tmp_path, request.getfixturevalue("postgres").database() if kind == "postgresql" else None)

    def status():
        return study.status(home=tmp_path, storage=url).loc[0, ["finished", "failed", "missing", "running"]].tolist()

    with serving(tmp_path, url) as address:
        report = f"{address}/studies/{NAME}/report.html"
        assert "24 finished, 1 failed, 5 missing" in (listed := get(address)) and PASSWORD not in listed
        assert "h-adversarial rates from" in listed
        with Writer.open(url, NAME) as writer:
            writer.extend([Point(Cell(experiment="adversarial"), "adversarial_rate", cell(0.45, 0))], ONE_METRIC)
            writer.start(cell(0.2, 4), {})
            assert (tiles(page := get(report)), status()) == ([24, 1, 1, 1, 4], [24, 1, 6, 1])
            assert "Seed 4 failed: the loss is not finite" in page
        # As a killed driver leaves it: running in the storage, with no lock held.
        Writer(open_storage(url), NAME, lambda: None, None, "maximize").start(cell(0.3, 4), {})
        assert (tiles(get(report)), status()) == ([24, 1, 0, 3, 3], [24, 1, 6, 0])

        optuna.copy_study(from_study_name=NAME, from_storage=url, to_storage=url, to_study_name=AWKWARD)
        optuna.delete_study(study_name=NAME, storage=url)
        (link,) = re.findall(r'href="(/studies/[^"]+)"', listed := get(address))
        assert "<img" not in listed and "<img" not in get(address + link)
        assert get(address + link.replace("report.html", "summary.csv")).startswith("experiment,arm,test_set")
        with pytest.raises(HTTPError, match="404"):
            get(report)


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_it_starts_on_an_empty_storage_and_shows_a_search_from_its_first_moments(kind, tmp_path, request):
    url = storage_url(tmp_path, request.getfixturevalue("postgres").database() if kind == "postgresql" else None)
    with serving(tmp_path, url) as address:
        assert "no studies here yet" in get(f"{address}/dashboard")
        assert not storage_exists(url) and list(tmp_path.iterdir()) == []
        with Writer.open(url, NAME) as writer:
            writer.extend([], ONE_METRIC | {"record": {"space": {"mode": "search", "analysis": {}}, "command": ""}})
            finish(writer, writer.start(cell(0.2, 0), {"draw": 1}), 0.654)
        pages = [address, f"{address}/studies/{NAME}/report.html", f"{address}/findings?ids=1"]
        for page in map(get, pages):
            assert "Search: 1 finished" in page and "no runs yet" not in page and "under way" not in page
        with announcing_launch(url, NAME):
            assert all("A launch is under way" in get(page) for page in pages)
        assert "under way" not in get(address)

        optunas = json.loads(get(f"{address}/api/studies/1"))
        assert optunas["best_trials"] == [] and "f1 0.654" in optunas["trials"][0]["note"]["body"]
        assert "/optuna.js" in get(f"{address}/dashboard") and get(f"{address}/findings?ids=2").strip() == ""


@needs_chromium
def test_the_report_and_the_list_print_the_same_whole_pages_from_any_window(tmp_path):
    with serving(tmp_path, store(tmp_path)) as address, watched_page() as (page, _, _):
        for path, ready in (("", "h1"), (f"/{NAME}/report.html", "body[data-drawn]")):
            page.goto(f"{address}/studies{path}")
            prints = []
            for width in (390, 740, 1400):
                page.set_viewport_size({"width": width, "height": 800})
                page.wait_for_selector(ready)
                prints.append(printed(page))
            last_line = page.locator("main > p").last.inner_text()
            assert all(sheets == prints[0] for sheets in prints)
            assert prints[0][-1].replace(" ", "").endswith(last_line.replace(" ", ""))


@needs_chromium
def test_an_open_page_follows_a_launch_and_leads_to_a_trial(tmp_path):
    url = stored(tmp_path)
    with serving(tmp_path, url) as address, watched_page() as (page, errors, requests):
        page.set_viewport_size({"width": 390, "height": 800})
        page.goto(address)
        page.get_by_role("link", name=NAME).press("Enter")
        page.wait_for_selector("body[data-drawn='1']")
        page.locator("a.cell.failed").focus()
        page.evaluate("getSelection().selectAllChildren(document.querySelector('h1'))")
        with Writer.open(url, NAME) as writer:
            finish(writer, writer.start(cell(0.2, 4), {}), 0.654)
        page.get_by_text("This page waits while text is selected").wait_for()
        page.evaluate("getSelection().removeAllRanges()")
        page.locator(".kicker", has_text="25 finished, 1 failed, 4 missing").wait_for()
        page.wait_for_selector("body[data-drawn='1']")
        assert page.locator(".plot .scatterlayer .point").count() == 25 + 6
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert page.locator(":focus").get_attribute("class") == "cell failed"
        page.locator("a.cell", has_text="65.4").last.press("Enter")
        page.get_by_text("f1 0.654").first.wait_for()
    assert errors == []
    assert all(request.startswith(address) for request in requests)
