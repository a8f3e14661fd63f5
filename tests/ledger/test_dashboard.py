import json
import signal
import subprocess
import sys
import time
from urllib.request import ProxyHandler, build_opener

import optuna
import pytest
from optuna.distributions import FloatDistribution

from study.analysis.findings import analyse
from study.api import front_page
from study.errors import InputError
from study.ledger.ledger import Ledger
from study.ledger.tables import results
from study.ledger.writer import Writer
from study.reports.study.dashboard import publish_findings
from study.space.cells import Cell, Point
from tests.reports.browser import needs_chromium, watched_page
from tests.reports.stored import DESCRIPTION, NAME, cell, finish, store

MISLEADING = ["History", "Hyperparameter Importance"]


@pytest.fixture(scope="module")
def served(tmp_path_factory, clean_env):
    """`study dashboard` on a study with a failed and an interrupted trial: its storage and its address."""
    home = tmp_path_factory.mktemp("home")
    url = store(home)
    command = [sys.executable, "-m", "study", "dashboard", "--port", "0", "--home", home]
    with subprocess.Popen(command, env=clean_env, stdout=subprocess.PIPE, text=True) as server:
        try:
            ours, optunas = (server.stdout.readline().strip() for _ in range(2))
            assert optunas == ours.replace("/studies", "/dashboard") != ours
            yield url, ours.removesuffix("/studies")
        finally:
            server.send_signal(signal.SIGTERM)


def publish(ledger):
    publish_findings(analyse(results(ledger)), ledger.study)


def detail(address, path=1):
    with build_opener(ProxyHandler({})).open(f"{address}/api/studies/{path}") as reply:
        return json.load(reply)


@needs_chromium
def test_it_shows_trials_epochs_our_curve_and_the_finding(served):
    url, address = served
    publish(Ledger.find(url, NAME))
    with watched_page() as (page, errors, requests):
        page.set_viewport_size({"width": 1024, "height": 800})
        page.goto(f"{address}/dashboard/studies/1")
        title = page.locator(".gtitle", has_text="F1 by h-adversarial rate")
        assert "Unfinished when this was drawn: 24 finished, 1 failed, 5 missing" in title.text_content()
        page.locator("#finding", has_text="Finding so far").wait_for()
        page.locator("#graph-intermediate-values .scatterlayer .trace").nth(23).wait_for(state="attached")
        figure = page.locator("[id^=user-defined-plot]").bounding_box()
        assert page.locator("#finding").bounding_box()["y"] < figure["y"] < 400
        for text in (title, page.locator(".annotation-text", has_text="Small dots are runs")):
            box = text.bounding_box()
            assert figure["x"] <= box["x"] and box["x"] + box["width"] <= figure["x"] + figure["width"] <= 1024
        visible = page.inner_text("main")
        assert "Timeline" in visible and not any(text in visible for text in [*MISLEADING, "Best Trial", '"points"'])
        page.locator("li[title=Analytics] a").dispatch_event("click")
        (charts := page.get_by_text("Hyperparameter Relationships")).wait_for(state="attached")
        assert not charts.is_visible() and not page.locator("li[title=Analytics]").is_visible()
        page.get_by_role("link", name="Open the report").wait_for()

        other = optuna.create_study(study_name="not ours", storage=url)
        page.goto(f"{address}/dashboard/studies/{other._study_id}")
        page.locator("li[title=Analytics]").wait_for()
        assert all(text in page.inner_text("main") for text in MISLEADING)
        page.goto(f"{address}/dashboard/studies/1/trials?numbers=24")
        page.get_by_text("the loss is not finite").first.wait_for()
        page.goto(f"{address}/dashboard/studies/1/note")
        page.get_by_text("24 finished, 1 failed, 5 missing").first.wait_for()
        assert page.inner_text("blockquote").strip() == DESCRIPTION["notes"][0]
    assert errors == []
    assert address.startswith("http://127.0.0.1:")
    assert all(request.startswith(address) for request in requests)


def test_it_follows_a_launch_without_disturbing_it(served):
    url, address = served
    with Writer.open(url, NAME) as writer:
        trial = writer.start(cell(0.2, 4), {})
        deadline = time.monotonic() + 30
        while len(trials := detail(address)["trials"]) <= trial and time.monotonic() < deadline:
            time.sleep(0.2)  # The dashboard keeps its list of trials for a few seconds.
        assert [each["state"] for each in trials[-3:]] == ["Fail", "Fail", "Running"]
        finish(writer, trial, 0.65)
        publish(writer.ledger)
    assert "25 finished, 1 failed, 4 missing" in detail(address)["note"]["body"]


def test_a_figure_caught_half_written_is_left_out(served):
    url, address = served
    ledger = Ledger.find(url, NAME)
    publish(ledger)
    assert len(detail(address)["plotly_graph_objects"]) == 1
    ledger.study._storage.set_study_system_attr(1, "dashboard:plot_data:figure-001:1", '"}')
    assert detail(address)["plotly_graph_objects"] == []


def test_an_axis_that_never_varies_has_no_range_and_no_axis_has_an_importance(served):
    url, address = served
    ranges = {"adversarial_rate": FloatDistribution(0, 1), "affable_positive_rate": FloatDistribution(0, 1)}
    cells = [Cell(cell(rate, seed), affable_positive_rate=0.0) for seed in range(3) for rate in (0, 0.3, 0.6)]
    with Writer.open(url, "constant") as writer:
        writer.extend([Point(Cell(experiment="a"), "adversarial_rate", each) for each in cells], DESCRIPTION)
        for each in cells:  # With the ranges that the first release declared.
            finish(writer, writer.start(each, {}, ranges), 0.5 + each["adversarial_rate"] / 2 + each["seed"] / 100)
        writer.start(cells[0], {})
        declared = writer.ledger.trials()[-1][1].distributions
    assert [name for name in declared if not declared[name].single()] == ["adversarial_rate", "seed"]
    assert detail(address, f"{writer.ledger.study._study_id}/param_importances") == {"param_importances": [[]]}


def test_a_report_renews_the_note(served, study):
    url, address = served
    with Writer.open(url, "old") as writer:
        writer.extend([Point(Cell(experiment="a"), "adversarial_rate", cell(0, 0))], DESCRIPTION)
        publish(writer.ledger)
        finish(writer, writer.start(cell(0, 0), {}), 0.5)
    assert study("report", "old", "--storage", url).returncode == 0
    assert "1 finished, 0 failed, 0 missing" in detail(address, writer.ledger.study._study_id)["note"]["body"]


def test_a_port_in_use_is_named(served):
    url, address = served
    with pytest.raises(InputError, match="Choose another --port"):
        front_page.server("127.0.0.1", int(address.rpartition(":")[2]), storage=url)
