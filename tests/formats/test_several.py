"""Several labels a row: every form reads alike, and is written back as it came."""

import json
import random

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

import study
from study.axes.rows import SetColumns
from study.formats.doubts import DoubtError, one_label_a_row, unquestioned
from study.formats.labelled import labelled
from study.formats.table_writer import suffix_like
from study.label_sets import LabelSet
from tests.formats.test_doubts import CASES

NAMES = ["anger", "it's odd", "joy", "love"]
SETS = [["joy", "anger"], ["love"], ["anger", "joy"], ["it's odd", "love", "joy"], ["joy"], ["anger"]]


def column(cells, **others):
    return pd.DataFrame({"text": [f"text {row}" for row in range(len(cells))], "label": cells, **others})


def marks(yes, no, sets):
    return column(sets, **{name: [yes if name in own else no for own in sets] for name in NAMES}).drop(columns="label")


def spelt(spell):
    return lambda sets: column([spell(own) for own in sets])


FORMS = {
    "a.jsonl": (spelt(list), {}),
    "a.parquet": (spelt(list), {}),
    "json.csv": (spelt(json.dumps), {}),
    "python.xlsx": (spelt(str), {}),
    "numpy.csv": (spelt(lambda own: str(np.array(own))), {}),
    "tuples.csv": (spelt(lambda own: str(tuple(own))), {}),
    "bare.csv": (spelt(lambda own: f"[{', '.join(own)}]"), {}),
    "bars.tsv": (spelt(lambda own: "|".join(own) or "[]"), {"label_separator": "|"}),
    "commas.csv": (spelt(", ".join), {"label_separator": ",", "no_label": ""}),
    "choices.csv": (spelt(lambda own: json.dumps({"choices": own})), {}),
    "numbers.csv": (lambda sets: marks(1, 0, sets), {"label": NAMES}),
    "truths.parquet": (lambda sets: marks(True, False, sets), {"label": NAMES}),
    "crosses.xlsx": (lambda sets: marks("X", None, sets), {"label": NAMES[::-1], "no_label": ""}),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_sets_and_is_written_as_it_came(tmp_path, name):
    rng, (make, options) = random.Random(name), FORMS[name]
    before, after = (SETS + [rng.sample(NAMES, rng.randrange(4)) for _ in range(20)] + [[]] for _ in range(2))
    study.write_table(make(before), path := tmp_path / name)
    table = labelled(frame := study.read_table(path, typed=True), **options)
    assert table.labels == labelled(study.read_table(path), **options).labels == list(map(LabelSet, before))
    changed = table.form.write(frame, dict(enumerate(map(LabelSet, after))))
    assert changed.dtypes.equals(frame.dtypes)
    study.write_table(changed, path)
    assert labelled(study.read_table(path), **options).labels == list(map(LabelSet, after))


@pytest.mark.parametrize(
    ("cells", "written"),
    [
        ([["b", "a"], ["c"]], ["b", "c"]),
        (["b; a", "c"], "b; c"),
        (['["b","a"]', '["c"]'], '["b","c"]'),
        (["['b', 'a']", "['c']"], "['b', 'c']"),
        (["{b,a}", "{b}", "{c}"], "{b,c}"),
        (['{"choices": ["b", "a"]}', "c"], '{"choices": ["b", "c"]}'),
    ],
)
def test_a_changed_cell_looks_like_the_others(cells, written):
    table = labelled(frame := column(cells), label_separator=";" if ";" in cells[0] else None)
    assert table.form.write(frame, {0: LabelSet(["c", "b"])})["label"].tolist() == [written, *cells[1:]]


def test_numbers_as_numpy_prints_them():
    table = labelled(frame := column(["[ 8 20]", "[27]", "[8]"]))
    assert table.labels == [("8", "20"), ("27",), ("8",)]
    assert table.form.write(frame, {1: LabelSet(["8", "27"])})["label"][1] == "[27 8]"


def test_hugging_faces_lists_of_numbers_have_names_and_stay_numbers(tmp_path):
    features = {"labels": {"feature": {"names": NAMES, "_type": "ClassLabel"}, "_type": "Sequence"}}
    rows = pa.table({"text": ["a", "b"], "labels": pa.array([[2, 0], [3]], pa.list_(pa.int32()))})
    metadata = {"huggingface": json.dumps({"info": {"features": features}})}
    parquet.write_table(rows.replace_schema_metadata(metadata), path := tmp_path / "a.parquet")
    table = labelled(frame := study.read_table(path, typed=True))
    assert table.labels == [("anger", "joy"), ("love",)]
    study.write_table(table.form.write(frame, {1: LabelSet(["joy", "love"])}), path)
    assert parquet.read_table(path)["labels"].to_pylist() == [[2, 0], [3, 2]]
    assert labelled(study.read_table(path)).labels[1] == ("joy", "love")


def test_an_empty_list_has_no_labels_and_an_empty_cell_is_unlabelled():
    for frame, options in ((column([["a", "b"], [], None]), {}), (column(["a|b", "[]", ""]), {"label_separator": "|"})):
        table = labelled(frame, **options)
        assert table.labels == [("a", "b"), ()] and "1 row that nobody has labelled (data row 3)" in table.notices[0]
        assert labelled(frame, no_label="[]", **options).labels == [("a", "b")]


@pytest.mark.parametrize(
    ("frame", "options"),
    [
        (column(["a|b", ""]), {"label_separator": "|"}),
        (column([0, 0], a=["x", ""], b=["x", ""]), {"label": ["a", "b"]}),
        (column([["a", "b"], []], id=[1, 2], Comments="[]"), {}),
    ],
)
def test_a_blank_that_may_mean_either_is_asked_about(frame, options):
    with pytest.raises(DoubtError, match="no label applies, or that nobody has labelled"):
        labelled(frame, **options)
    assert labelled(frame, no_label="", **options).labels == [("a", "b"), ()]
    assert labelled(frame, no_label="[]", **options).labels == [("a", "b")]


def test_a_row_that_lacks_an_answer_for_one_label_is_unlabelled():
    frame = column([0] * 5, a=[1, 0, None, 1, -1], b=[1, 0, None, None, -1])
    with pytest.raises(study.InputError, match="row 5 of 'a' has '-1'"):
        labelled(frame, label=["a", "b"])
    table = labelled(frame, label=["a", "b"], no_label=-1)
    assert table.labels == [("a", "b"), ()] and "The first is data row 4, in 'b'" in table.notices[0]


def test_yes_or_no_columns_are_suggested():
    with pytest.raises(study.InputError, match="column of each: --label joy --label anger$"):
        labelled(study.read_table(CASES / "two-label-columns.csv"))


@pytest.mark.parametrize("separator", ["|", ";", ","])
def test_a_cell_that_may_be_one_class_is_asked_about(separator):
    rows = study.read_table(CASES / "joined-labels.csv")
    by_doccano = labelled(rows).labels
    rows["label"] = rows["label"].str.replace("#", separator)
    with pytest.raises(DoubtError, match="may be several labels, or the name of one class"):
        labelled(rows)
    assert labelled(rows, label_separator=separator).labels == by_doccano and len(set().union(*by_doccano)) == 3
    assert labelled(rows, label_separator="").labels == rows["label"].tolist()
    with pytest.raises(study.InputError, match="has the separator '/'"):
        labelled(rows, label_separator="/")


def test_a_stored_study_can_keep_its_joined_classes():
    rows = study.read_table(CASES / "joined-labels.csv")
    with unquestioned(), one_label_a_row():
        assert labelled(rows).labels == rows["label"].tolist()


def test_a_cell_that_was_typed_in_another_way_is_named():
    assert labelled(column(['["a", "b"]', "[b, c]", "c"])).labels == [("a", "b"), ("b", "c"), ("c",)]
    assert (
        "joined by ',', and each was read as one label: 'a, b'" in labelled(column(['["a", "b"]', "a, b"])).notices[0]
    )
    with pytest.raises(study.InputError, match="Row 2 of column 'label' is not a whole list"):
        labelled(column(['["a", "b"]', '["a", "b"']))


def test_ranges_are_classes():
    assert not labelled(column(["(0, 5)", "(5, 10)"])).several
    assert labelled(column(["[0, 5]", "[5, 10]"]), label_separator="").labels == ["[0, 5]", "[5, 10]"]


def test_lists_of_yes_and_no_are_not_taken_for_votes():
    frame = column([[0, 1, 0], [1, 1, 0], [0, 0, 1]] * 4)
    with pytest.raises(DoubtError, match="a yes or no for each label"):
        labelled(frame)
    assert labelled(frame, label_separator="").labels[:3] == ["0", "1", "0"]


def test_spellings_merge_and_placeholders_are_asked_about():
    frame = column([["Joy", "anger"], ["joy", " JOY"], ["joy"], ["unknown"], ["joy", "love"], ["love", "anger"]])
    with pytest.raises(DoubtError, match="'unknown'"):
        labelled(frame)
    assert labelled(frame, no_label="unknown").labels[:3] == [("anger", "joy"), ("joy",), ("joy",)]


def test_a_test_set_is_read_like_its_training_set():
    train = labelled(column(["a#b", "b#a", "a"]))
    assert labelled(column([["A"], []]), like=train).spelt_as(train).labels == [("a",), ()]
    assert labelled(column(["b#c"]), like=train).labels == [("b", "c")]
    with pytest.raises(study.InputError, match="the training table gives each row one"):
        train.spelt_as(labelled(column(["a", "b"])))


def test_the_limit_is_on_a_label_and_not_on_its_cell():
    assert len(labelled(column([[f"label {number}" for number in range(500)]])).labels[0]) == 500
    with pytest.raises(study.InputError, match="label in row 2 .* the limit is 1,000"):
        labelled(column([["a"], ["a", "x" * 1001]]))


def test_fasttexts_marks(tmp_path):
    (path := tmp_path / "a.train").write_text("__label__b __label__a one\n__label__a two\n")
    table = labelled(frame := study.read_table(path))
    assert table.labels == [("a", "b"), ("a",)] and suffix_like(path, frame) == ".txt"
    study.write_table(table.form.write(frame, {1: LabelSet(["b", "a"])}), path := tmp_path / "a.txt")
    assert path.read_text() == "__label__b __label__a one\n__label__a __label__b two\n"
    study.write_table(frame.assign(text=["one\nline", "two"]), path)
    assert labelled(study.read_table(path)).texts == [("one\nline",), ("two",)]


@pytest.mark.parametrize("cells", [["B;a", "[]", "", "N/A", "a"], [["a", "b"], [], None, None, ["A"]]])
def test_a_column_of_second_labels(cells):
    named, marked = {"a": "a", "b": "b"}, {"a": False, "b": True}
    assert SetColumns(column(cells), named).labels("label") == [("a", "b"), (), None, None, ("a",)]
    assert SetColumns(column(cells), marked).labels("label") == [True, False, None, None, False]
    with pytest.raises(study.InputError, match="values that are no class"):
        SetColumns(column(cells), {"a": "a"}).labels("label")


def test_label_studios_multiple_choices(tmp_path):
    def task(text, *votes):
        results = [
            [{"from_name": "tags", "type": "choices", "value": {"choices": own}}] if own else [] for own in votes
        ]
        return {"data": {"text": text}, "annotations": [{"result": result} for result in results]}

    tasks = [task("most", ["a", "c"], ["a", "b"], ["b"]), task("none", []), task("unseen"), task("tie", ["a"], ["b"])]
    (path := tmp_path / "a.json").write_text(json.dumps(tasks))
    table = labelled(study.read_table(path))
    assert (table.texts, table.labels) == ([("most",), ("none",)], [("a", "b"), ()])


def test_prodigys_multiple_choices(tmp_path):
    answers = [(["a", "b"], "accept"), ([], "accept"), (["a"], "ignore"), (["a"], "reject")]
    rows = [{"text": f"text {row}", "accept": own, "answer": answer} for row, (own, answer) in enumerate(answers)]
    study.write_table(pd.DataFrame(rows), path := tmp_path / "a.jsonl")
    table = labelled(frame := study.read_table(path, typed=True))
    assert table.labels == [("a", "b"), ()]
    study.write_table(table.form.write(frame, {1: LabelSet(["b"])}), path)
    assert labelled(study.read_table(path)).labels == [("a", "b"), ("b",)]


def test_doccanos_annotators_in_one_cell():
    table = labelled(column(["a#b#a#b#b#a", "a#b#a#c#a#b", "c"], id=[1, 2, 3], Comments=""))
    assert table.labels == [("a", "b"), ("a", "b"), ("c",)]
