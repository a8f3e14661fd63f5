import numpy as np
import pandas as pd
import pytest

from study.errors import InputError
from study.formats.labelled import labelled
from study.formats.table import read_table


def with_columns(*names):
    return pd.DataFrame([["a"] * len(names)], columns=names)


@pytest.mark.parametrize(
    ("columns", "texts", "label"),
    [
        (["Sentiment", "Text", "batch_id"], ("Text",), "Sentiment"),
        (["text", "comment", "category", " LABEL"], ("text",), " LABEL"),
        (["sentence2", "sentence1", "gold_label"], ("sentence1", "sentence2"), "gold_label"),
        (["Premise", "Hypothesis", "label"], ("Premise", "Hypothesis"), "label"),
        (["text", "text_pair", "label"], ("text", "text_pair"), "label"),
    ],
)
def test_obvious_columns(columns, texts, label):
    found = labelled(with_columns(*columns))
    assert (found.text_columns, found.label_column) == (texts, label)


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        (["foo", "label"], {}, "--text.*'foo', 'label'"),
        (["text", "class", "category"], {}, "any of 'class', 'category'.*--label"),
        (["text", "sentence1", "sentence2", "label"], {}, "--text"),
        (["text", "text", "label"], {"text": "text"}, "Rename all but one"),
        (["text", "label"], {"text": "label", "label": "Label"}, "both the text and the label"),
        (["text", "label"], {"label": "lable"}, "Did you mean 'label'"),
    ],
)
def test_columns_are_not_guessed(columns, options, message):
    with pytest.raises(InputError, match=message):
        labelled(with_columns(*columns), **options)


def test_named_columns():
    found = labelled(pd.DataFrame([["a", "b", "x"]], columns=["Head", 1, "tone"]), ["1", "head"], "TONE")
    assert (found.texts, found.labels) == ([("b", "a")], ["x"])


def test_a_whole_number_is_one_label_with_or_without_its_point():
    table = labelled(pd.DataFrame({"text": list("abcde"), "label": ["1", "1", "1.0", "1.1", "1.10"]}))
    assert (table.labels, table.resolve("1.0")) == (["1", "1", "1", "1.1", "1.10"], "1")


def test_a_whole_number_is_one_label_in_a_spreadsheets_formats():
    table = labelled(pd.DataFrame({"text": "a", "label": ["12", "12", "12.00", "1.20E+01", "12e1"]}))
    assert table.labels == ["12", "12", "12", "12", "12e1"]


def test_labels_are_merged_under_the_commonest_spelling():
    found = labelled(pd.DataFrame({"text": "a", "label": ["pos ", "Pos", "Pos", "not  sure", "Not sure", "007", "7"]}))
    assert found.labels == ["Pos", "Pos", "Pos", "not  sure", "not  sure", "007", "7"]
    assert len(found.notices) == 1 and "'pos ' into 'Pos'" in found.notices[0]
    assert found.resolve(" POS") == "Pos"
    with pytest.raises(InputError, match="The labels are '007', '7', 'Pos'"):
        found.resolve("neg")


def test_labels_that_look_alike_are_reported():
    found = labelled(pd.DataFrame({"text": "a", "label": ["pos", "pos.", "1", "-1"]}), no_label="")
    assert found.notices[-1:] == ["These labels look alike, and were kept apart: 'pos', 'pos.'."]


def test_rows_without_a_text_or_a_label_are_counted():
    frame = pd.DataFrame(
        {"text": [" a ", None, " ", "NA", "e"], "label": [1, 0, np.nan, 0, np.nan]}, index=[9, 9, 2, 1, 0]
    )
    found = labelled(frame)
    assert (found.rows, found.texts, found.labels) == ([0, 3], [(" a ",), ("NA",)], ["1", "0"])
    assert found.notices == [
        "Left out 2 rows with no text (data rows 2, 3).",
        "Left out 1 row with no label (data row 5).",
    ]


@pytest.mark.parametrize("dtype", [None, "category", object])
@pytest.mark.parametrize(("values", "labels"), [([True, False], ["true", "false"]), ([1, 0], ["1", "0"])])
def test_labels_of_any_type(dtype, values, labels):
    found = labelled(pd.DataFrame({"text": [12, 3.5], "label": pd.Series(values, dtype=dtype)}))
    assert (found.texts, found.labels) == ([("12",), ("3.5",)], labels)
    assert found.resolve(values[0]) == found.resolve(str(values[0])) == labels[0]


def test_the_readers_notices_are_passed_on(tmp_path):
    (tmp_path / "a.csv").write_text("text,label\na,x\nb\n")
    assert "fewer cells" in labelled(read_table(tmp_path / "a.csv")).notices[0]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([""], "No row has both"),
        (["a", "b" * 1_000_001], "row 2 .* 1,000,000"),
        (np.zeros(2_000_001), "2,000,000 rows"),
    ],
)
def test_refusals(texts, message):
    with pytest.raises(InputError, match=message):
        labelled(pd.DataFrame({"text": texts, "label": 1}))
