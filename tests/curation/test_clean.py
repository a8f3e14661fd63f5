import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import study
from tests.classes import families

NEAR = study.Nearness()
LONG = "one two three four five six seven eight nine ten"


def linked(first, second):
    return NEAR.near(first, second) or NEAR.near(second, first)


def table(*rows):
    return pd.DataFrame(
        [(text, label, f"00{row}") for row, (text, label) in enumerate(rows)], columns=["text", "label", "id"]
    )


FRAME = table(
    (LONG, "a"),
    (LONG.upper(), "a"),
    (f"{LONG} more", "a"),
    ("same words", "a"),
    ("same  words", "b"),
    ("=1+1", "b"),
    ("no label", ""),
)


@pytest.mark.parametrize(
    ("drop", "changes"),
    [
        ("duplicates", {2: ("duplicate", 1)}),
        ("near-copies", {2: ("duplicate", 1), 3: ("near copy", 1)}),
        ("conflicts", {4: ("conflict", None), 5: ("conflict", None)}),
    ],
)
def test_each_drop_takes_its_own_rows_and_changes_no_other(drop, changes):
    cleaned = study.clean(FRAME, drop=drop)
    assert {row["row"]: (row["change"], row["kept_row"]) for row in cleaned.changes.to_dict("records")} == changes
    assert cleaned.frame.equals(FRAME.drop([row - 1 for row in changes]))


@settings(max_examples=30)
@given(st.integers(0, 999), st.integers(2, 4))
def test_near_copies_go_and_h_adversarials_stay(seed, classes):
    frame = families(12, classes, seed, most_edits=5)
    rows, cleaned = list(frame[["text", "label"]].itertuples()), study.clean(frame, drop="near-copies")
    adversarial = {a.Index for a in rows for b in rows if a.label != b.label and linked(a.text, b.text)}
    kept = [row for row in rows if row.Index in cleaned.frame.index]
    assert adversarial <= set(cleaned.frame.index)
    assert not any(a != b and a.Index not in adversarial and linked(a.text, b.text) for a in kept for b in kept)
    for change in cleaned.changes.itertuples():
        assert change.kept_row - 1 in cleaned.frame.index and linked(change.text, frame["text"][change.kept_row - 1])


def test_a_crowd_with_too_many_pairs_to_list_leaves_one_row_and_its_h_adversarial():
    frame = table(*[(f"{LONG} {row}", "a") for row in range(2000)], ("something else", "b"))
    assert study.clean(frame, drop="near-copies").frame.index.tolist() == [0, 2000]


def fixes(*lines, **more):
    return pd.DataFrame(lines, columns=["Row", "label", "suggested", "Text"]).assign(**more)


def test_fixes_as_a_spreadsheet_saves_them():
    frame = table(
        ("=1+1", "007"), ("two\nlines", "TRUE"), ("naïve ☃", "007"), ("0012", "x"), ("kept", "x"), ("also", "x")
    )
    saved = [["4", "x", "7", "12"], ["1.0", "7", "true", "'=1+1"], ["2", "TRUE", "X ", "two\r\nlines"]]
    saved += [["3", "7", "x", "naïve ?"], ["5", "x", "", "kept"], ["", "", "", ""]]
    cleaned = study.clean(frame, fixes=fixes(*saved))
    assert cleaned.frame["label"].tolist() == ["TRUE", "x", "x", "007", "x", "x"]
    assert cleaned.frame.drop(columns="label").equals(frame.drop(columns="label")) and len(cleaned.changes) == 4
    marked = fixes(["5", "x", "007", "kept"], ["6", "x", "007", "also"], accept=["", "yes"])
    assert study.clean(frame, fixes=marked).changes["row"].tolist() == [6]


def test_a_fixed_label_keeps_the_columns_type_and_can_settle_a_conflict():
    frame = pd.DataFrame({"text": ["a b", "a b", "c"], "label": [0, 1, 1]}, index=[7, 7, 9])
    cleaned = study.clean(frame, fixes=fixes([2, 1, 0, "a b"]), drop=["conflicts", "duplicates"]).frame
    assert cleaned.to_dict("list") == {"text": ["a b", "c"], "label": [0, 1]} and cleaned["label"].dtype == int


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([[1, "a", "b", "another text"]], "do not belong to this table: its row 1 is"),
        ([[1, "b", "a", LONG]], "its row 1 has the label 'a'"),
        ([[99, "a", "b", LONG]], "no labelled row 99"),
        ([[1, "a", "c", LONG]], "which no row has"),
        ([[1, "a", "b", LONG], [1, "a", "a", LONG]], "two labels"),
        ([["first", "a", "b", LONG]], "'first' for a row"),
    ],
)
def test_fixes_for_another_table_are_refused(lines, cause):
    with pytest.raises(study.InputError, match=cause):
        study.clean(FRAME, fixes=fixes(*lines))


def test_a_question_mark_does_not_make_texts_in_another_script_alike():
    frame = table(("你好吗?", "a"), ("café", "b"))
    assert len(study.clean(frame, fixes=fixes([1, "a", "b", "????"], [2, "b", "a", "cafe\u0301"])).changes) == 2
    with pytest.raises(study.InputError, match="do not belong"):
        study.clean(frame, fixes=fixes([1, "a", "b", "谢谢你?"]))


def test_a_conflict_keeps_the_commonest_label_and_a_tie_keeps_nothing():
    rows = [("good film", "neg"), *[("good film", "pos")] * 9, ("a tie", "pos"), ("a tie", "neg"), ("alone", "neg")]
    frame = pd.DataFrame(rows, columns=["text", "label"])
    cleaned = study.clean(frame, drop="conflicts")
    assert cleaned.frame.index.tolist() == [*range(1, 10), 12]
    assert cleaned.changes[["row", "kept_row"]].fillna(0).to_numpy().tolist() == [[1, 2], [11, 0], [12, 0]]
    assert study.clean(frame, drop=["conflicts", "duplicates"]).frame.index.tolist() == [1, 12]
