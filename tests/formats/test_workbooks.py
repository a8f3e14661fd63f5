"""Workbooks are read as they are shown, and so are the fixes and drafts that people save in them."""

import tracemalloc
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import study
from study.formats.drafts import source_rows
from study.formats.fixes import read_fixes
from study.formats.labelled import labelled

CASES = Path(__file__).parents[1] / "cases"


def sheet_of(*rows):
    sheet = openpyxl.Workbook().active
    for row in rows:
        sheet.append(row)
    return sheet


def saved(sheet, folder, **options):
    sheet.parent.save(folder / "a.xlsx")
    return study.read_table(folder / "a.xlsx", **options)


def test_a_merged_label_is_that_of_each_of_its_rows():
    table = labelled(study.read_table(CASES / "merged-labels.xlsx"))
    assert (len(table.rows), table.notices) == (60, [])
    assert [len(set(table.labels[start : start + 20])) for start in (0, 20, 40)] == [1, 1, 1]


def test_a_merged_title_is_no_header_and_a_merged_cell_adds_no_rows(tmp_path):
    sheet = sheet_of(["Reviews"], ["tone", "opinion"], ["good", "one"], [None, "two"])
    sheet.merge_cells("A1:B1")
    sheet.merge_cells("A3:A9")
    assert saved(sheet, tmp_path).to_dict("list") == {"tone": ["good", "good"], "opinion": ["one", "two"]}


def test_empty_cells_far_from_the_table_cost_no_memory():
    tracemalloc.start()
    rows = study.read_table(CASES / "far-empty-cells.xlsx")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert rows.shape == (80, 2) and peak < 50_000_000


def test_a_note_in_the_last_column_does_not_widen_every_row(tmp_path):
    sheet = sheet_of(["text", "label"], *[["one", "a"]] * 4000)
    sheet["XFD2"] = "note"
    assert saved(sheet, tmp_path).shape == (4000, 3)


@pytest.mark.parametrize("typed", [False, True])
def test_a_number_keeps_the_zeros_that_it_is_shown_with(tmp_path, typed):
    sheet = sheet_of(["text", "label"], ["one", 7], ["two", 123456], ["three", 7])
    sheet["B2"].number_format = sheet["B3"].number_format = "00000"
    assert labelled(saved(sheet, tmp_path, typed=typed)).labels == ["00007", "123456", "7"]


@pytest.mark.parametrize(
    ("cell", "row"),
    [("00007", 7), ("1.2E+01", 12), ("1,20e+01", 12), ("1.234E+03", 1234), ("1.234", 1234), ("1.25E+01", None)],
)
def test_row_numbers_in_fixes_and_drafts(cell, row):
    assert source_rows(pd.DataFrame({"source": [cell]})) == [row]
    fixes = read_fixes(pd.DataFrame({"row": [cell], "label": "a", "suggested": "b", "text": "one"}))
    if row:
        assert next(fixes).row == row
    else:
        with pytest.raises(study.InputError, match="'1.25E.01' for a row"):
            next(fixes)


def test_hidden_fixes_are_neither_applied_nor_dropped():
    rows, fixes = (study.read_table(CASES / name) for name in ("relabel-no-stray-label.csv", "fixes-hidden-rows.xlsx"))
    with pytest.raises(study.InputError, match="a filter or a person has hidden"):
        study.clean(rows, fixes=fixes)
    assert "4 of the rows are hidden" in fixes.attrs["notices"][0]
    fixes["accept"] = ["no" if mark == "1" else "yes" for mark in fixes.attrs["hidden"]]
    assert len(study.clean(rows, fixes=fixes).changes) == 6
