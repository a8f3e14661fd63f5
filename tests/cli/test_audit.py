import json
import subprocess
import sys

import pandas as pd
import pytest

from tests.reports.browser import needs_chromium, watched_page
from tests.reports.stored import NAME, store

ROWS = [
    ("=1+1 is <b>sum</b> and it was Good", "<i>up</i>"),
    ("=1+1 is <b>sum</b> and it was dreadful", "down"),
    ("an unrelated remark", "down"),
]


@pytest.fixture
def file(tmp_path):
    pd.DataFrame(ROWS, columns=["text", "label"]).to_csv(tmp_path / "pairs.csv", index=False)
    return tmp_path / "pairs.csv"


def test_json_and_no_heavy_imports(file):
    command = [sys.executable, "-X", "importtime", "-m", "study", "audit", file, "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert {"source": "down", "target": "<i>up</i>", "count": 1, "of": 2, "rate": 0.5} in json.loads(done.stdout)[
        "adversarial"
    ]
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "pandas" in imported and not imported & {"torch", "ray", "optuna"}


def test_it_never_overwrites_its_input(study, file):
    before, done = file.read_bytes(), study("audit", file, "--out", ".")
    assert (done.returncode, "would overwrite" in done.stderr, file.read_bytes()) == (2, True, before)


@needs_chromium
def test_the_page_marks_differing_words_and_keeps_text_as_text(study, file, tmp_path):
    done = study("audit", file, "--against", file, "--out", "audit")
    assert "near a row of this file: 3 of 3" in done.stdout
    assert pd.read_csv(tmp_path / "audit/pairs.csv")["reference_text"][0] == f"'{ROWS[0][0]}"
    with watched_page() as (page, errors, requests):
        page.goto(address := (tmp_path / "audit/audit.html").as_uri())
        assert page.locator(".pair").first.locator("mark").all_inner_texts() == ["Good", "dreadful"]
        assert page.locator(".words").first.inner_text() == ROWS[0][0]
        page.wait_for_selector(".legendtext")
        assert "down → <i>up</i>" in page.locator(".legendtext").all_text_contents()
        assert page.locator("li code").all_inner_texts() == ["study init"]
        assert (errors, requests) == ([], [address])


def test_an_earlier_audits_overlap_goes_and_a_file_of_the_users_stays(study, file, tmp_path):
    overlap = tmp_path / "audit/against.csv"
    study("audit", file, "--against", file, "--out", "audit")
    assert overlap.exists()
    study("audit", file, "--out", "audit")
    assert not overlap.exists()
    overlap.write_text("mine")
    assert (study("audit", file, "--out", "audit").returncode, overlap.read_text()) == (0, "mine")


def test_advice_from_a_stored_study(study, file, tmp_path):
    store(tmp_path / "home")
    lines = json.loads(study("audit", file, "--study", "made-up", "--home", "home", "--json").stdout)["advice"]
    assert lines[0].startswith(f"In {NAME}, F1 gained most at h-adversarial rates of")
    assert lines[-1].startswith(f"About {NAME}: The text is <b>generated</b>")
