"""The pages under /studies, on SQLite and on PostgreSQL."""

import re
import threading
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import optuna
import pytest

import study
from study.api import front_page
from study.ledger.storage import open_storage
from study.ledger.writer import Writer
from study.space.cells import Cell, Point
from tests.ledger.postgres import PASSWORD, postgres  # noqa: F401
from tests.reports.browser import needs_chromium, watched_page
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


@needs_chromium
def test_an_open_page_follows_a_launch_and_leads_to_a_trial(tmp_path):
    url = stored(tmp_path)
    with serving(tmp_path, url) as address, watched_page() as (page, errors, requests):
        page.set_viewport_size({"width": 390, "height": 800})
        page.goto(address)
        page.get_by_role("link", name=NAME).press("Enter")
        page.wait_for_selector("body[data-drawn='1']")
        page.locator("a.cell.failed").focus()
        with Writer.open(url, NAME) as writer:
            finish(writer, writer.start(cell(0.2, 4), {}), 0.654)
        page.locator(".kicker", has_text="25 finished, 1 failed, 4 missing").wait_for()
        page.wait_for_selector("body[data-drawn='1']")
        assert page.locator(".plot .scatterlayer .point").count() == 25 + 6
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert page.locator(":focus").get_attribute("class") == "cell failed"
        page.locator("a.cell", has_text="65.4").last.press("Enter")
        page.get_by_text("f1 0.654").first.wait_for()
    assert errors == []
    assert all(request.startswith(address) for request in requests)
