"""The dashboard changes nothing, and answers no other site. Every request goes to the test's own server."""

import json
import re
import sqlite3
from contextlib import closing
from http.client import HTTPConnection

import optuna_dashboard
import pytest
from optuna.storages import InMemoryStorage

from study.ledger.writer import Writer
from tests.api.test_front_page import serving, stored
from tests.reports.browser import needs_chromium, watched_page
from tests.reports.stored import NAME, cell

READS = ["/studies", f"/studies/{NAME}/trials.csv", "/api/studies", "/api/studies/1", "/csv/1", "/dashboard"]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """The home and address of a study with a running trial."""
    home = tmp_path_factory.mktemp("home")
    with Writer.open(url := stored(home), NAME) as writer, serving(home, url) as address:
        writer.start(cell(0.2, 4), {})
        yield home, address


def ask(address, method, path, body=None, **headers):
    with closing(HTTPConnection(address.removeprefix("http://"))) as connection:
        connection.request(method, path, body, {"Content-Type": "application/json", **headers})
        reply = connection.getresponse()
        return reply.status, reply.read().decode(errors="replace")


def dump(home):
    with closing(sqlite3.connect(home / "studies.db")) as database:
        return list(database.iterdump())


def test_no_route_of_optuna_dashboard_changes_the_storage(served):
    home, address = served
    before = dump(home)
    body = json.dumps({"study_name": "new", "directions": ["maximize"], "state": "Fail", "version": 1, "body": "x"})
    routes = optuna_dashboard.wsgi(InMemoryStorage()).routes
    assert {"POST", "PUT", "DELETE"} < {route.method for route in routes}
    for route in routes:
        path = re.sub("<[^>]*>", "1", route.rule)
        if route.method == "GET":
            ask(address, "GET", path)
        else:
            status, reason = ask(address, route.method, path, body)
            assert status == 405 and "study delete" in reason
    assert dump(home) == before


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.invalid"},
        {"Host": "localhost.other.invalid:8080"},
        {"Host": "127.0.0.1.other.invalid"},
        {"Host": ""},
        {"Origin": "http://other.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_another_site_reads_nothing(served, headers):
    for path in READS:
        status, text = ask(served[1], "GET", path, **headers)
        assert status == 403 and NAME not in text


@pytest.mark.parametrize("host", ["localhost:9000", "LOCALHOST", "127.0.0.1:9000", "[::1]:9000"])
def test_a_tunnel_may_change_the_port(served, host):
    assert {ask(served[1], "GET", path, Host=host, Origin=f"http://{host}")[0] for path in READS} == {200}


@needs_chromium
def test_the_buttons_that_write_are_hidden(served):
    address = served[1]
    edit_note = "button:has([data-testid=EditIcon])"
    controls = {
        "": ["[aria-label='rename study']", "[aria-label='delete study']", "button:has-text('Create')"],
        "/studies/1/note": [edit_note],
        "/studies/1/trials?numbers=26": ["button:has-text('Fail Trial')", edit_note],
    }
    with watched_page() as (page, errors, _):
        for path, selectors in controls.items():
            page.goto(f"{address}/dashboard{path}")
            for selector in selectors:
                page.locator(selector).first.wait_for(state="attached")
                assert page.locator(selector).locator("visible=true").count() == 0, selector
            assert page.locator("button:visible").count() > 0
    assert errors == []
