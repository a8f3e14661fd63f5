import gzip
import json

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from study.errors import InputError
from study.formats.table import read_table
from study.formats.table_writer import spreadsheet_safe, write_table

SUFFIXES = ["csv", "tsv", "jsonl", "json", "parquet", "xlsx"]
PIECES = ["a", "é", "😀", " ", ",", ";", "|", "\t", "\n", "\r", '"', "\\", "=", "NA", "007", "#N/A", "\u2028", "\ufeff"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


@pytest.mark.parametrize("suffix", SUFFIXES)
@settings(max_examples=60)
@given(
    rows=st.lists(st.tuples(TEXTS, TEXTS).filter(lambda row: "".join(row).strip()), min_size=1, max_size=5),
    names=st.sampled_from([["text", "label"], ["opinion", "tone"]]),
)
def test_texts_come_back_unchanged(tmp_path_factory, suffix, rows, names):
    path = tmp_path_factory.getbasetemp() / f"written.{suffix}"
    write_table(pd.DataFrame(rows, columns=names), path)
    frame = read_table(path)
    assert (list(frame.columns), list(map(tuple, frame.values))) == (names, rows)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_gzipped(tmp_path, suffix):
    write_table(pd.DataFrame({"text": ["a"], "n": pd.array([1], "Int64")}), path := tmp_path / f"a.{suffix}.gz")
    (tmp_path / f"b.{suffix}").write_bytes(gzip.decompress(path.read_bytes()))
    assert read_table(path).values.tolist() == read_table(tmp_path / f"b.{suffix}").values.tolist() == [["a", "1"]]


@pytest.mark.parametrize("target", SUFFIXES)
@pytest.mark.parametrize("source", ["jsonl", "parquet"])
def test_picked_rows_keep_their_values(tmp_path, source, target):
    records = [{"id": 2**60 + 1, "x": 0.1 + 0.2, "meta": {"tags": ["a"]}}, {"id": None, "x": 2.5, "meta": None}]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, records)))
    parquet.write_table(pa.Table.from_pylist(records), tmp_path / "in.parquet")
    write_table(read_table(tmp_path / f"in.{source}", typed=True).iloc[[1, 0]], out := tmp_path / f"out.{target}")
    assert read_table(out).values.tolist() == read_table(tmp_path / "in.jsonl").values.tolist()[::-1]
    if target in ("json", "parquet"):
        written = json.loads(out.read_text()) if target == "json" else parquet.read_table(out).to_pylist()
        assert written == records[::-1]


def test_mixed_values_become_text_in_parquet(tmp_path):
    write_table(pd.DataFrame({"label": [1, "a", None]}), tmp_path / "a.parquet")
    assert parquet.read_table(tmp_path / "a.parquet")["label"].to_pylist() == ["1", "a", None]


def test_xlsx_holds_no_formula(tmp_path):
    write_table(pd.DataFrame({"=name": ["=1+1"], "n": [np.int64(2)]}), tmp_path / "a.xlsx")
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "a.xlsx").active for cell in row]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=name", "s"), ("n", "s"), ("=1+1", "s"), (2, "n")]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.xlsx", "a" * 32_768, "Row 1 of column 'text' has more than 32,767"),
        ("a.xlsx", "a\x00", "xlsx cannot hold"),
        ("a.xlsx", "_x0041_", "xlsx cannot hold"),
        ("a.csv", "\ud83d", "Cannot write"),
        ("a.doc", "a", "End its name in one of"),
    ],
    ids=range(5),
)
def test_a_refusal_leaves_the_old_file(tmp_path, name, text, message):
    (tmp_path / name).write_text("old")
    with pytest.raises(InputError, match=message):
        write_table(pd.DataFrame({"text": [text]}, dtype=object), tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_spreadsheet_safe():
    texts = ["=1+1", " @a", "+a", "-2+3", "\ta", "-1", "a=b"]
    frame = pd.DataFrame({"=a": texts, "n": -1.5, "kind": pd.Categorical(["=x"] * 7)}, index=[0] * 7)
    safe = spreadsheet_safe(frame)
    assert safe["'=a"].tolist() == ["'=1+1", "' @a", "'+a", "'-2+3", "'\ta", "-1", "a=b"]
    assert (set(safe["n"]), set(safe["kind"]), frame["=a"].tolist()) == ({-1.5}, {"'=x"}, texts)
