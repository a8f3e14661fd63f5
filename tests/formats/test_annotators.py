"""Exports of annotation tools, where a row may have several annotators."""

import json
import random
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest

import study
from study.formats.labelled import labelled
from study.label_sets import LabelSet

CASES = Path(__file__).parents[1] / "cases"


def read(path, **options):
    return labelled(study.read_table(path), **options)


def record(text, responses, status="completed"):
    listed = [{"value": value, "user_id": str(user), "status": state} for user, (value, state) in enumerate(responses)]
    parts = {"suggestions": {"tone": {"value": "suggested"}}, "metadata": {"label": "imported"}}
    return {"id": text, "fields": {"post": text}, "responses": {"tone": listed}, "status": status, **parts}


def flat(rows):
    return pd.DataFrame(
        {
            "text": [text for text, _ in rows],
            "tone.responses": [[value for value, _ in own] or None for _, own in rows],
            "tone.responses.status": [[state for _, state in own] or None for _, own in rows],
            "tone.suggestion": "suggested",
        }
    )


def exports(rows):
    """The same votes as each tool saves them."""
    submitted = [(text, [*((vote, "submitted") for vote in own), ("z", "draft")]) for text, own in rows]
    each = [(task, text, vote) for task, (text, own) in enumerate(rows, 1) for vote in own]
    yield "doccano.jsonl", [{"text": text, "label": own} for text, own in rows]
    yield "doccano.csv", [{"id": 1, "text": text, "label": "#".join(own)} for text, own in rows]
    yield "argilla.json", [record(text, own) for text, own in submitted]
    yield "argilla.parquet", flat(submitted)
    yield "argilla.csv", flat(submitted)
    yield "studio.csv", [{"id": task, "annotation_id": 1, "text": text, "label": vote} for task, text, vote in each]
    prodigy = [{"_input_hash": task, "text": text, "accept": [vote], "answer": "accept"} for task, text, vote in each]
    yield "prodigy.jsonl", prodigy
    yield "prodigy.csv", prodigy


@pytest.mark.parametrize("seed", range(3))
def test_every_tool_gives_the_majority_and_counts_disagreements(tmp_path, seed):
    rng = random.Random(seed)
    rows = [(f"text {row}", rng.choices(rng.sample("abc", 3), [6, 1, 1], k=rng.randint(1, 4))) for row in range(40)]
    rows.append(("all agree", ["a"] * 4))
    ranked = {text: [*Counter(own).most_common(), (None, 0)] for text, own in rows}
    expected = {(text,): own[0][0] for text, own in ranked.items() if own[0][1] > own[1][1]}
    for name, content in exports(rows):
        study.write_table(pd.DataFrame(content), tmp_path / name)
        table = read(tmp_path / name)
        assert dict(zip(table.texts, table.labels, strict=True)) == expected and len(table.rows) == len(expected), name
        assert f"disagree on {sum(len(own) > 2 for own in ranked.values())}:" in " ".join(table.notices), name


def test_doccanos_shared_project():
    table = read(CASES / "doccano-several-annotators.csv")
    assert table.labels == ["good", "bad", "good", "bad"]
    assert "7 annotations as 4 tasks, one row each. The annotators disagree on 1:" in table.notices[0]


def test_doccanos_fasttext_has_quoted_lines(tmp_path):
    table = read(CASES / "doccano-fasttext.txt")
    assert table.labels == ["good", "bad", "good", "bad"]
    assert table.texts[0] == ("the soup was hot, and the bread was fresh",)
    (tmp_path / "a.txt").write_text('__label__a "so" so\n"__label__b a ""b""\nc, d "\n__label__a e\n')
    assert read(tmp_path / "a.txt").texts == [('"so" so',), ('a "b"\nc, d',), ("e",)]
    (tmp_path / "a.txt").write_text('"__label__a b, c\n__label__b d\n')
    with pytest.raises(study.InputError, match="Line 1 opens a quotation mark"):
        read(tmp_path / "a.txt")


@pytest.mark.parametrize("control", ["sentiment", "verdict"])
def test_label_studios_csv_does_not_say_which_column_is_the_answer(control):
    rows = study.read_table(CASES / "label-studio-old-labels.csv").rename(columns={"sentiment": control})
    with pytest.raises(study.InputError, match=f"any of 'label', '{control}'.*--label"):
        study.audit(rows)
    assert labelled(rows, label=control).labels == ["good", "bad", "good", "bad"]


def test_label_studios_ratings_and_taxonomies():
    rows = study.read_table(CASES / "label-studio-ratings.csv")
    assert labelled(rows).labels == ["5", "1", "5", "1"]
    paths = [[["food", "soup"]], [["food"]], [["room"]], [["food", "soup"]]]
    rows["label"] = [json.dumps([{"taxonomy": path}]) for path in paths]
    assert labelled(rows).labels == ["food > soup", "food", "room", "food > soup"]


RESPONSES = [
    ("one", [("good", "submitted"), ("bad", "draft"), ("bad", "discarded")]),
    ("two", [("bad", "submitted")]),
    ("three", [("good", "draft")]),
    ("four", []),
]


@pytest.mark.parametrize("label", [None, "tone", "tone.responses"])
def test_only_argillas_submitted_responses_count(tmp_path, label):
    flat(RESPONSES).to_parquet(tmp_path / "a.parquet")
    (arrays := pd.read_parquet(tmp_path / "a.parquet")).to_csv(tmp_path / "a.csv")
    for rows in (arrays, study.read_table(tmp_path / "a.csv")):
        table = labelled(rows, label=label)
        assert (table.rows, table.labels) == ([0, 1], ["good", "bad"])
        assert "has 3 that it does not show as submitted" in table.notices[0]


def test_argillas_responses_without_a_status_count_once_their_record_is_complete(tmp_path):
    records = [record("one", [("good", None)]), record("two", [("bad", None)], "pending")]
    (tmp_path / "a.json").write_text(json.dumps(records))
    assert read(tmp_path / "a.json").labels == ["good"]


def test_argillas_columns_in_capitals():
    assert labelled(flat(RESPONSES).rename(columns=str.upper)).labels == ["good", "bad"]


def test_a_status_or_an_answer_that_the_tool_never_writes_is_refused(tmp_path):
    with pytest.raises(study.InputError, match="row 1 has the status 'done'"):
        labelled(flat([("one", [("good", "done")])]))
    (tmp_path / "a.jsonl").write_text((CASES / "prodigy.jsonl").read_text().replace('"reject"', '"no"', 1))
    with pytest.raises(study.InputError, match="Row 2 has the answer 'no'"):
        read(tmp_path / "a.jsonl")


def test_argillas_first_version(tmp_path):
    responses = [{"values": {"tone": {"value": value}}, "status": state} for value, state in RESPONSES[0][1]]
    (tmp_path / "a.json").write_text(json.dumps([{"fields": {"text": "one"}, "responses": responses}]))
    assert read(tmp_path / "a.json").labels == ["good"]


def test_argillas_multiple_choices():
    votes = [(["b", "a"], "submitted"), (["a"], "submitted"), (["a", "b", "c"], "submitted"), (["c"], "draft")]
    frame = flat([("one", votes), ("two", [([], "submitted")]), ("three", [])])
    table = labelled(frame)
    assert (table.rows, table.labels) == ([0, 1], [("a", "b"), ()])
    assert labelled(table.form.write(frame, {0: LabelSet(["c", "a"])})).labels == [("a", "c"), ()]


@pytest.mark.parametrize("name", ["argilla.json", "argilla.parquet", "prodigy.jsonl", "prodigy.csv", "doccano.csv"])
def test_a_fixed_label_is_still_fixed_when_the_file_is_read_again(tmp_path, name):
    content = dict(exports([("one", ["a", "a", "b"]), ("two", ["b"]), ("three", ["a", "a"])]))[name]
    study.write_table(pd.DataFrame(content), tmp_path / name)
    fixes = pd.DataFrame({"row": [1], "label": "a", "suggested": "b", "text": "one"})
    rows = study.read_table(tmp_path / name, typed=True)
    study.write_table(study.clean(rows, fixes=fixes).frame, tmp_path / name)
    assert read(tmp_path / name, text=labelled(rows).text_columns).labels == ["b", "b", "a"]
