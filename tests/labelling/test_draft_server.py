# ruff: noqa: F811
"""Drafting through an OpenAI-compatible server."""

import random
import re
import subprocess
import sys
import threading
import time
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest

import study
from study.labelling.drafts import endpoint
from tests.classes import FILLER
from tests.cli.running import run  # noqa: F401
from tests.labelling.chat_server import ROWS, chat_server, completion, edited, source_and_edit


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture
def draft(home, monkeypatch):
    """Gives the drafts, and the requests that the server got."""
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    monkeypatch.setattr(endpoint, "_FIRST_WAIT", 0.001)

    def drafted(reply, n, rows=ROWS, **options):
        with chat_server(reply) as (url, requests):
            return study.draft(rows, n, endpoint=url, model="m", home=home, **options), requests

    return drafted


def test_drafts_are_shuffled_unlabelled_and_in_equal_shares(draft):
    drafts, requests = draft(edited, 12)
    sources = ROWS.iloc[drafts.source - 1]
    assert list(drafts) == ["source", "text", "label"] and set(drafts.label) == {""}
    assert Counter(sources.label) == {"cold": 4, "mild": 4, "warm": 4} and len(requests) == drafts.attrs["tried"] == 12
    assert len({tuple(sources.label[start : start + 3]) for start in (0, 3, 6, 9)}) > 1
    assert all(a.split()[:-1] == b.split()[:-1] and a != b for a, b in zip(sources.text, drafts.text, strict=True))
    shown = re.findall(r"^(\w+): (w.*)$", requests[0]["messages"][0]["content"], re.MULTILINE)
    assert {label for label, text in shown if text in set(ROWS.text[ROWS.label == label])} == set(ROWS.label)
    assert all(request["messages"][:-1] == requests[0]["messages"][:-1] for request in requests)


def test_bad_replies_are_passed_over_and_only_lasting_ones_are_kept(draft, tmp_path):
    def reply(number, prompt):
        source, edit = source_and_edit(prompt)
        parts = [{"type": "thinking", "thinking": source}, {"type": "text", "text": f"{edit.title()} (neg)"}]
        return {
            1: completion(None, refusal="No."),
            2: completion(f'Original: "{source}"'),
            3: completion("Something else altogether."),
            4: completion(source.replace(" ", " indeed ", 1)),
            5: (200, "<html>"),
            6: (400, {"error": {"message": "too long"}}),
            7: completion(edit, "length"),
            8: completion(None),
            9: completion(f"<think>{edit}</think>"),
        }.get(number) or completion(parts)

    drafts, first = draft(reply, 9, concurrency=1, replies=tmp_path / "replies")
    assert sorted(drafts.attrs["passed_over"].values()) == [1] * 6 + [3]
    assert set(drafts.text) == {source_and_edit(request["messages"][-1]["content"])[1] for request in first[9:]}
    assert {request["key"] for request in first} == {"Bearer secret"}
    assert draft(edited, 9, concurrency=1, replies=tmp_path / "replies")[1] == first[4:9]


def test_a_draft_that_the_classifier_gets_wrong_is_kept_unless_it_is_sure(draft):
    labels = random.Random(0).sample(list(ROWS.label), len(ROWS))
    drafts, _ = draft(lambda _, prompt: completion(f"{source_and_edit(prompt)[0]} too"), 6, ROWS.assign(label=labels))
    assert len(drafts) == 6 and drafts.attrs["tried"] < 9


def test_only_rows_that_gave_nothing_count_as_passed_over(draft):
    drafts, requests = draft(edited, 60, ROWS[:15])
    assert (len(drafts), drafts.attrs["passed_over"], len(requests)) == (30, {}, 45)


def test_so_many_requests_are_under_way_at_once(draft):
    barrier = threading.Barrier(3, timeout=60)

    def reply(number, prompt):
        barrier.wait()
        return edited(number, prompt)

    assert draft(reply, 6, concurrency=3)[0].equals(draft(edited, 6, concurrency=1)[0])


@pytest.mark.parametrize(("headers", "limited", "least"), [([], 9, 61), ([("Retry-After", "900")], 1, 900)])
def test_a_rate_limit_is_waited_out_however_long(draft, monkeypatch, headers, limited, least):
    waited = []

    def wait(server):
        waited.append(max(server._resume_at - time.monotonic(), 0))
        server._resume_at = 0
        return True

    monkeypatch.setattr(endpoint, "_FIRST_WAIT", 0.25)
    monkeypatch.setattr(endpoint.Server, "_wait_for_turn", wait)
    drafts, _ = draft(lambda number, prompt: (429, {}, *headers) if number <= limited else edited(number, prompt), 1)
    assert len(drafts) == 1 and sum(waited) > least - 5


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        *(((status, {"error": {"message": "secret"}}), str(status)) for status in (400, 401, 404, 503)),
        ((429, {"error": {"code": "insufficient_quota"}}), "quota"),
        ((429, {}, ("Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT")), "lasts another"),
        (completion("<think>", "length"), "limit on tokens"),
    ],
)
def test_a_server_that_keeps_failing_stops_the_drafting(draft, reply, said):
    numbers = []
    with pytest.raises(study.StudyError, match=said) as raised:
        draft(lambda number, _: numbers.append(number) or reply, 50)
    assert len(numbers) < 30 and "secret" not in str(raised.value)


def test_a_pair_keeps_its_first_text(draft):
    rows = ROWS.rename(columns={"text": "hypothesis"}).assign(premise="It is 5.")
    drafts, _ = draft(lambda _, prompt: completion(f"It is 5. || {source_and_edit(prompt)[1]}"), 3, rows)
    assert not drafts.text_pair.str.contains("It is").any()
    assert list(drafts) == ["source", "text", "text_pair", "label"] and set(drafts.text) == {"It is 5."}
    assert len(set(drafts.text_pair) - set(ROWS.text)) == 3


def test_a_row_with_several_labels_gains_or_loses_one(draft):
    rows = ROWS.assign(label=[[label, "odd"] if row % 2 else [label] for row, label in enumerate(ROWS.label)])
    drafts, requests = draft(lambda _, prompt: completion(f"{source_and_edit(prompt)[0]} too"), 4, rows)
    for request in requests:
        old, new = re.fullmatch(r"(.*): .*\n(.*):", request["messages"][-1]["content"]).groups()
        assert len((set(old.split(" and ")) ^ set(new.split(" and "))) - {"none of the labels"}) == 1
    assert len(drafts) == 4


def test_a_killed_command_pays_for_no_reply_twice_and_spares_labelled_drafts(draft, run, home, clean_env, monkeypatch):
    def reply(number, prompt):
        if number == 6:
            first.kill()
        return edited(number, prompt)

    whole = draft(edited, 9)[0]
    ROWS.to_csv("rows.csv", index=False)
    monkeypatch.setenv("STUDY_HOME", str(home))
    with chat_server(reply) as (url, requests):
        line = f"draft rows.csv -n 9 --endpoint {url} --model m --concurrency 1 --out drafts.csv"
        environment = clean_env | {"STUDY_HOME": str(home)}
        first = subprocess.Popen(
            [sys.executable, "-m", "study", *line.split()], env=environment, stderr=subprocess.PIPE
        )
        assert b"leave this machine" in first.communicate()[1]
        assert "study init rows.csv --variants drafts.csv" in run(line).err
        assert len(requests) == 10 and list(pd.read_csv("drafts.csv").text) == list(whole.text)
        pd.read_csv("drafts.csv").assign(label="cold").to_csv("drafts.csv", index=False)
        assert "may be someone's work" in run(line).err
    assert list(pd.read_csv("drafts.csv").label) == ["cold"] * 9


def test_drafts_that_a_workbook_cannot_hold_are_not_lost(run):
    ROWS[:30].assign(text=ROWS.text + " _x000D_").to_csv("rows.csv", index=False)
    with chat_server(edited) as (url, _):
        done = run(f"draft rows.csv -n 3 --endpoint {url} --model m --out drafts.xlsx")
    assert "--variants drafts.xlsx.csv" in done.err and len(pd.read_csv("drafts.xlsx.csv")) == 3


def test_new_rows_are_marked_as_generated_and_go_into_a_study(run, home, monkeypatch):
    def reply(number, prompt):
        name = "mild" if number == 1 else re.search(r"example of (\w+)", prompt)[1]
        return completion(" ".join([*random.Random(number).sample(FILLER, 11), name]))

    ROWS.set_axis(["review", "gold"], axis=1).to_csv("rows.csv", index=False)
    monkeypatch.setenv("STUDY_HOME", str(home))
    with chat_server(reply) as (url, _):
        line = f"draft rows.csv -n 40 --class cold --class WARM --text review --label gold --endpoint {url} --model m"
        assert "Add --kind new" in run(f"{line} --out new.csv").err
        done = run(f"{line} --kind new --out new.csv")
    new = pd.read_csv("new.csv")
    assert "model-labelled" in done.out and "1 gave a text that plainly missed" in done.err
    assert list(new) == ["review", "gold", "origin", "labelled_by"] and set(new.origin) == {"generated"}
    assert Counter(new.gold) == {"cold": 20, "warm": 20} and list(new.review.str[-4:]) == list(new.gold)
    started = run(done.err.splitlines()[-1].strip().removeprefix("study "))
    assert started.code == 0, started.err
    assert "value: generated" in Path("rows.yaml").read_text()
