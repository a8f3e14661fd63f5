"""Files as people bring them: other scripts, missing labels and headers, annotation tools, nested cells."""

import json
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

import study
from study.api.starter import starter
from study.formats.labelled import labelled
from study.pairs import words

CASES = Path(__file__).parents[1] / "cases"
TEXTS = ["the parcel came on time and nothing was broken", "a sturdy lamp", "support never answered", "it is blue"]


def audited(name, header=True, **options):
    found = study.audit(study.read_table(CASES / name, header=header), **options)
    classes = dict(zip(found.affable.label, found.affable.of, strict=True))
    return classes, list(found.adversarial["count"]), found.affable["count"].sum(), " ".join(found.notices)


def read(tmp_path, name, content, **options):
    (tmp_path / name).write_text(content if isinstance(content, str) else "\n".join(map(json.dumps, content)))
    return labelled(study.read_table(tmp_path / name), **options)


@pytest.mark.parametrize(
    ("name", "options", "labels", "notice"),
    [
        ("no-label-minus-one.csv", {"no_label": -1}, "0 1", "Left out 2 rows labelled '-1'"),
        ("no-label-dash.csv", {}, "bad good", "Left out 2 rows labelled '-', 'N/A'"),
        ("class-names.parquet", {}, "bad good", "Left out 1 row with no label"),
        ("doccano.jsonl", {}, "bad good", "Left out 2 rows with no label"),
        ("prodigy.jsonl", {}, "PRAISE not_PRAISE", "Left out 1 row with no label"),
        ("prodigy.jsonl", {"label": "answer"}, "accept reject", "Left out 1 row with no label"),
        ("label-studio.json", {}, "bad good", "Left out 1 row with no label"),
        (
            "label-studio-two-annotators.csv",
            {},
            "bad good",
            "8 annotations as 4 tasks, one row each. The annotators dis",
        ),
        ("no-header.tsv", {"header": False, "text": "4", "label": "2"}, "0 1", ""),
        ("fasttext.txt", {}, "bad good", ""),
        ("chinese.csv", {}, "bad good", ""),
    ],
)
def test_each_case_is_four_rows_with_one_h_adversarial_each_way(name, options, labels, notice):
    classes, adversarials, affables, notices = audited(name, **options)
    assert (classes, adversarials, affables) == ({x.replace("_", " "): 2 for x in labels.split()}, [1, 1], 0)
    assert notice in notices if notice else not notices


def test_the_cases_with_other_results():
    assert audited("hindi.csv") == ({"bad": 1, "good": 3}, [1, 1], 0, "")
    assert audited("token-lists.jsonl") == ({"bad": 2, "good": 2}, [0, 0], 0, "")
    for options in ({}, {"text": "4", "label": "2"}):
        with pytest.raises(study.InputError, match="seems to have no header.*--no-header"):
            audited("no-header.tsv", **options)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("私はBERTが好き。", "私 は bert が 好 き 。"),
        ("लड़का स्कूल जाता है।", "लड़का स्कूल जाता है ।"),
        ("น้ำดี 25", "น้ ำ ดี 25"),
        ("it's ẹ̀kọ́-two ❤️", "it's ẹ̀kọ́-two ❤ \ufe0f"),
        ("영화가 좋다", "영화가 좋다"),
    ],
)
def test_words_in_other_scripts(text, expected):
    import unicodedata

    assert study.Nearness().split(text) == unicodedata.normalize("NFC", expected).split()


@given(st.text(st.characters(max_codepoint=0x2FF) | st.sampled_from("’“—αβ❤️😀")))
def test_english_is_split_as_it_always_was(text):
    assert words.split_words(text) == words._TOKEN.findall(text)
    assert words.split_words(f"{text} 好")[:-1] == words._TOKEN.findall(text)


def test_maxent_splits_words_the_same_way_and_such_a_study_is_another(tmp_path):
    texts = ["面条非常好吃", "面条"]
    features = study.Maxent(ngrams=1).encode(study.to_table([study.Sample(t, True) for t in texts]), tmp_path)
    assert set(features["features"][1].as_py()) < set(features["features"][0].as_py())
    assert [words.method_version(some) for some in (texts, TEXTS * 30 + texts[:1])] == [2, 1]


@pytest.mark.parametrize(
    ("labels", "kept", "noticed"),
    [("+ - 0 +", "+ - 0 +", False), ("spam - spam -", "spam - spam -", True), ("a None a None", "a None a None", True)],
)
def test_what_may_be_a_class_is_kept(labels, kept, noticed):
    table = labelled(pd.DataFrame({"text": TEXTS, "label": labels.split()}))
    assert (table.labels, any("--no-label" in notice for notice in table.notices)) == (kept.split(), noticed)


def test_init_never_takes_minus_one_for_the_positive_class(tmp_path):
    rows = {"text": [f"w{n} x{n}" for n in range(120)], "label": [-1] * 10 + [2] * 40 + [3] * 70}
    pd.DataFrame(rows).to_csv(tmp_path / "rows.csv", index=False)
    columns = dict.fromkeys(["text", "label", "pair_id", "encoding"])
    with pytest.raises(study.InputError, match="--no-label -1"):
        starter(tmp_path / "rows.csv", tmp_path, positive=None, **columns)
    space, _ = starter(tmp_path / "rows.csv", tmp_path, positive=None, no_label=[""], **columns)
    assert "positive:" not in space and 'no_label: [""]' in space
    pd.DataFrame(rows).replace({"label": {2: -1}}).to_csv(tmp_path / "rows.csv", index=False)
    assert 'positive: "3"' in starter(tmp_path / "rows.csv", tmp_path, positive=None, **columns)[0]


def test_annotators_vote_and_a_tie_is_left_out():
    votes = [(1, "a"), (1, "b"), (1, "b"), (2, "a"), (2, "b"), (3, "a")]
    frame = pd.DataFrame([(n, task, TEXTS[task], label) for n, (task, label) in enumerate(votes)])
    table = labelled(frame.set_axis(["Annotation ID", "ID", "text", "label"], axis=1))
    assert (table.rows, table.labels) == ([1, 5], ["b", "a"])
    assert "disagree on 2: the commonest label counts, and 1 tie is left out" in table.notices[0]


def test_label_studios_answer_wins_over_a_label_that_was_imported(tmp_path):
    def task(text, choice):
        result = {"from_name": "verdict", "type": "choices", "value": {"choices": choice}}
        return {"data": {"text": text, "label": "old"}, "annotations": [{"result": [result]}]}

    assert read(tmp_path, "a.json", json.dumps([task("x", ["new"])])).labels == ["new"]
    assert read(tmp_path, "a.json", json.dumps([task("x", ["new", "newer"])])).labels == [("new", "newer")]


def test_prodigys_choices_and_several_questions(tmp_path):
    answers = ["accept", " Accept", "reject", "ignore"]
    rows = [{"text": text, "answer": answer} for text, answer in zip(TEXTS, answers, strict=True)]
    for key, values in (("accept", [["A"], ["B"], ["A"], []]), ("label", "ABAB")):
        table = read(tmp_path, "p.jsonl", [row | {key: value} for row, value in zip(rows, values, strict=True)])
        assert table.labels == ["A", "B"] and "1 of Prodigy's rows were rejected" in table.notices[0]


@pytest.mark.parametrize("name", ["prodigy.jsonl", "label-studio.json", "doccano.jsonl", "class-names.parquet"])
def test_a_set_composed_of_a_tools_file_reads_the_same(name, tmp_path):
    frame = study.read_table(CASES / name, typed=True)
    chosen = study.compose(frame, positive=labelled(frame).labels[0], size=2, positive_share=0.5).frame
    study.write_table(chosen, tmp_path / name)
    assert labelled(study.read_table(tmp_path / name)).labels == labelled(chosen).labels


def test_a_class_can_still_be_named_by_its_number():
    assert labelled(study.read_table(CASES / "class-names.parquet")).resolve("1") == "good"


def test_fasttext_with_labels_last_or_before_a_comma(tmp_path):
    table = read(tmp_path, "a.train", '__label__1 , one, "two\nthree __label__2\nnone\n')
    assert (table.texts, table.labels) == ([('one, "two',), ("three",)], ["1", "2"])


@pytest.mark.parametrize("cell", ["['we', \"didn't\"]", "['we' \"didn't\"]", '["we", "didn\'t"]'])
def test_token_lists_as_a_csv_file_holds_them(cell):
    assert labelled(pd.DataFrame({"text": [cell], "label": ["['a']"]})).texts == [("we didn't",)]
    assert labelled(pd.DataFrame({"text": [cell, "plain"], "label": "a"})).texts[0] == (cell,)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"text": {"en": "a"}, "label": "x"}, "row 2 of column 'text' is a nested value"),
        ({"text": [101, 7], "label": "x"}, "row 2 of column 'text' is a nested value"),
        ({"text": "a", "label": [[0, 1, "PER"]]}, "Row 2 has a nested value in column 'label'"),
        ({"text": "a", "label": "x" * 1001}, "label in row 2 .* the limit is 1,000"),
    ],
)
def test_other_cells_are_refused_by_name(tmp_path, row, message):
    with pytest.raises(study.InputError, match=message):
        read(tmp_path, "a.jsonl", [{"text": "plain", "label": "x"}, row])


def test_texts_that_spill_into_unnamed_columns_get_a_notice(tmp_path):
    table = read(tmp_path, "a.csv", "v1,v2,,\nham,hello,,\nspam,win, now, here\n", text="v2", label="v1")
    assert "1 of the rows go on in columns that have no name, the first being data row 2" in table.notices[0]


def test_every_command_takes_the_options(study, tmp_path):
    rows = [f'{n % 2 if n > 3 else -1},"第{n}个{"好" if n % 2 else "坏"}的 {n % 5} {n % 3}"' for n in range(80)]
    (tmp_path / "a.csv").write_text("\n".join(rows))
    options = ["a.csv", "--no-header", "--text=2", "--label=1", "--no-label=-1", "--words=whitespace"]
    commands = ["audit --json", "relabel -k 3 --out r.csv", "compose --positive 1 --size 10 --out c.csv", "init"]
    done = [study(*command.split(), *options) for command in commands]
    assert [(each.returncode, "Left out 4 rows labelled '-1'" in each.stderr) for each in done] == [(0, True)] * 4
    assert json.loads(done[0].stdout)["rows"] == 76
    assert len((tmp_path / "c.csv").read_text().splitlines()) == 10
    assert "All are feasible" in study("launch", "a.yaml", "--profile=maxent", "--dry-run").stdout


def test_a_repeated_text_in_parquet_is_measured_before_it_is_unpacked(tmp_path):
    texts = pa.DictionaryArray.from_arrays([0] * 3000, ["word " * 150_000])
    parquet.write_table(pa.table({"text": texts, "label": ["a"] * 3000}), tmp_path / "a.parquet", store_schema=False)
    before = pa.total_allocated_bytes(), pa.default_memory_pool().max_memory()
    with pytest.raises(study.InputError, match="limit"):
        study.read_table(tmp_path / "a.parquet")
    assert pa.default_memory_pool().max_memory() <= max(before[0] + 10**8, before[1])


def test_millions_of_json_objects_are_counted_before_they_are_made(tmp_path, monkeypatch):
    monkeypatch.setattr("study.formats.table._json.MAX_JSON_CONTAINERS", 100)
    assert len(read(tmp_path, "a.json", json.dumps([{"text": 'a \\" {[' * 99, "label": 1}] * 9)).rows) == 9
    with pytest.raises(study.InputError, match="over 100 objects and lists"):
        read(tmp_path, "a.json", json.dumps([{}] * 101))


def test_too_many_labels_are_refused_by_their_limits():
    with pytest.raises(study.InputError, match="over 100,000 pairs of the 2,000 labels"):
        study.audit(pd.DataFrame({"text": "one short text", "label": range(2000)}))
    with pytest.raises(study.InputError, match="50,000 rows times 5,000 labels is over the limit"):
        study.suspects(pd.DataFrame({"text": range(50_000), "label": list(range(5000)) * 10}), k=5)
