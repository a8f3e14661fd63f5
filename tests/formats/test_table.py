import gzip
import io
import json
import subprocess
import sys
from datetime import datetime

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

from study.errors import InputError
from study.formats.table import _limits, find_column, read_table
from study.formats.table_writer import write_table

ROWS = [["Fine, really", "NA"], ['Say "no"; twice', "007"], ["two\nlines é", "None"]]
BODY = '"Fine, really",NA\n"Say ""no""; twice",007\n"two\nlines é",None\n'


@pytest.fixture
def read(tmp_path):
    def save_and_read(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(tmp_path / name, **options)

    return save_and_read


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.remove(book.active)
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize("names", [("text", "label"), ("opinion", "tone")])
@pytest.mark.parametrize(
    "layout",
    [
        "{},{}\n" + BODY,
        "\ufeff {} ,{} \r\n" + BODY.rstrip(),
        "\n\n{},{}\n\n,\n  \n" + BODY + ",\n\n",
        "My reviews\n{},{}\n" + BODY,
        "My reviews,\n,\n{},{}\n" + BODY,
        "{},{},,\n" + BODY.replace("NA\n", "NA,,\n"),
        "{},{}\n" + BODY.replace("NA\n", "NA,\n").replace("007", "007,").replace("None", "None,"),
        "{}, {}\n" + BODY.replace('",', '", '),
        'sep=;\n{};{}\nFine, really;NA\n"Say ""no""; twice";007\n"two\nlines é";None\n',
        'Reviews, all of them\n{};{}\rFine, really;NA\r"Say ""no""; twice";007\r"two\nlines é";None\r',
        '{}\t{}\nFine, really\tNA\n"Say ""no""; twice"\t007\n"two\nlines é"\tNone\n',
    ],
)
def test_a_csv_file_as_it_is_really_saved(read, names, layout):
    frame = read("a.csv", layout.format(*names))
    assert (tuple(frame.columns), frame.values.tolist(), frame.attrs) == (names, ROWS, {})
    assert frame.index.equals(pd.RangeIndex(3))


def test_a_title_as_wide_as_the_table(read):
    assert read("a.csv", "Reviews, March\ntext,label\n" + BODY).values.tolist() == ROWS


def test_the_index_that_pandas_writes_is_no_title(read):
    assert list(read("a.csv", ",opinion\n0,good\n1,bad\n").columns) == ["column 1", "opinion"]


def test_a_space_after_each_separator_and_commas_in_the_text(read):
    assert read("a.csv", 'id, text, label\n1, "a,b, c", x\n').values.tolist() == [["1", "a,b, c", "x"]]


def test_one_column(read):
    assert read("a.csv", 'opinion\ngood\n"so, so"\nbad; worse\nfine\n').shape == (4, 1)


@pytest.mark.parametrize("texts", [['"Wow" he said', "plain", '"Yes"'], ['"opens', "between", 'closes"'], ['"a', "b"]])
def test_a_tsv_file_with_no_quoting_keeps_every_row(read, texts):
    frame = read("a.tsv", "label\ttext\n" + "".join(f"x\t{text}\n" for text in texts))
    assert frame["text"].tolist() == texts
    assert "quotation marks were read as part of the text" in frame.attrs["notices"][0]


@pytest.mark.parametrize(
    ("content", "notice"),
    [
        ("text,label\na,x\nb\n", "fewer cells than the header, the first on line 3"),
        ("text,label\na,x\ntext,label\nb,y\n", "repeats of the header, the first on line 3"),
        ('text,label\na,x\n\ufeff"Text",Label\nb,y\n', "repeats of the header, the first on line 3"),
        ("Review,Sentiment\ntext,label\na,x\n", "line 2 looks like a header"),
        ('text,label\na,x\n"b,y\nc,x\n12",y\n', "line 3 seems to hold other rows"),
    ],
)
def test_doubtful_rows_are_reported(read, content, notice):
    frame = read("a.csv", content)
    assert len(frame) == 2
    assert notice in frame.attrs["notices"][0]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "text,label\na,x\nb, c,y\n", "line 3 has 3 cells"),
        ("a.csv", "opinion,tone\na, b,x\nc, d,y\n", "line 2 has 3 cells"),
        ("a.csv", "text,label,note\na,x,\nb, c,y,\n", "line 3 has 4 cells"),
        ("a.csv", 'text,label\n"a,x\nb,y\n', "line 2: a quotation mark"),
        ("a.csv", 'text,label\n"a,x\n"b",y\n', "line 2: a quotation mark"),
        ("a.tsv", 'label\ttext\nx\t"a ""b"""\ny\t"c ""d"""\nx\t"cut', "line 4: a quotation mark"),
        ("a.csv", "text,text,label\na,b,x\n", "2 columns named 'text'"),
        ("a.csv", "text,label\n", "no rows"),
        ("a.csv", "", "no rows"),
        ("a.csv", "text,label\né,x\n".encode("cp1252"), "--encoding"),
        ("a.csv", "text,label\na,x\n".encode("utf-16-le"), "--encoding"),
        ("a.json", '[{"text": "é"}]'.encode("utf-16"), "--encoding"),
        ("a.csv.gz", gzip.compress(b"text,label\na,x\n", mtime=0)[:-5], "cut short"),
        ("a.jsonl", '{"text": "a"}\n\n{"text": ', "line 3"),
        ("a.jsonl", '{"text": "a"}\n[1]', "row 2 is not an object"),
        ("a.jsonl", '{"text": "\\ud83d"}', "half of a character"),
        ("a.json", '{"train": [{"a": 1}], "test": [{"a": 2}]}', "does not hold one table"),
        ("a.json", '{"text": ["a", "b"], "label": [1]}', "not all of one length"),
        ("a.json", "[" * 5000, "nested too deeply"),
        ("a.parquet", "text,label", "not Parquet"),
        ("a.xlsx", "text,label", "not an xlsx workbook"),
        ("a.xls", "text,label", "Save it as one of"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_file_is_refused_with_its_cause(read, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(name, content)


@pytest.mark.parametrize(("name", "message"), [("absent.csv", "No such file"), (".", "is a folder")])
def test_no_file(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        read_table(tmp_path / name)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_a_named_encoding(read, encoding):
    assert read("a.csv", ("text,label\n" + BODY).encode(encoding), encoding=encoding).values.tolist() == ROWS


def test_an_unknown_encoding(read):
    with pytest.raises(InputError, match="--encoding 'ansi-ish' is not known"):
        read("a.csv", "text,label\n" + BODY, encoding="ansi-ish")


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "lines"])
def test_json_as_pandas_writes_it(read, name, orient):
    frame = pd.DataFrame(ROWS, columns=["text", "label"])
    content = (
        frame.to_json(orient="records", lines=True) if orient == "lines" else frame.to_json(orient=orient, indent=1)
    )
    assert read(name, content).values.tolist() == ROWS


def test_values_become_plain_text_or_keep_their_types(read):
    records = [{"n": 2**60 + 1, "x": 0.3, "b": True, "tags": ["é"]}, {"n": None, "x": 1.0, "b": False, "tags": []}]
    parquet.write_table(pa.Table.from_pylist(records), data := io.BytesIO())
    for name, content in [("a.json", json.dumps({"rows": records, "version": 1})), ("a.parquet", data.getvalue())]:
        assert read(name, content).values.tolist() == [
            [str(2**60 + 1), "0.3", "true", '["é"]'],
            ["", "1", "false", "[]"],
        ]
        typed = read(name, content, typed=True)
        assert [typed[column].tolist()[0] for column in typed] == [2**60 + 1, 0.3, True, ["é"]]
        assert pd.isna(typed["n"][1])


def test_a_workbook(read):
    rows = [["Reviews"], [], [None, "Text", "Label", "Day"], [None, "=) ok", 1.0, datetime(2024, 1, 2)], []]
    content = workbook(notes=[["a", "b"], ["c", "d"]], data=[*rows, [None, "a_x000D_\nb", "007"]])
    frame = read("a.xlsx", content)
    assert frame.values.tolist() == [["=) ok", "1", "2024-01-02"], ["a\r\nb", "007", ""]]
    assert "sheet 'data' of its 2" in frame.attrs["notices"][0]
    assert read("a.xlsx", content, typed=True).values.tolist()[0] == ["=) ok", 1, datetime(2024, 1, 2)]


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "json", "parquet", "xlsx"])
@pytest.mark.parametrize(("limit", "value"), [("MAX_ROWS", 4), ("MAX_CELLS", 9), ("MAX_BYTES", 20)])
def test_limits(tmp_path, monkeypatch, suffix, limit, value):
    write_table(pd.DataFrame({"text": list("abcde"), "label": "x"}), path := tmp_path / f"a.{suffix}")
    monkeypatch.setattr(_limits, limit, value)
    with pytest.raises(InputError, match="the limit"):
        read_table(path)


def test_line_breaks_inside_a_text_are_not_rows(read, monkeypatch):
    monkeypatch.setattr(_limits, "MAX_ROWS", 2)
    monkeypatch.setattr(_limits, "_CHUNK_BYTES", 7)
    assert len(read("a.csv", "text,label\n" + ('"' + 'a ""b""\n' * 50 + '",x\n') * 2)) == 2


@pytest.mark.parametrize(("name", "row"), [("a.csv", "a,b\n"), ("a.jsonl", "{}\n")])
def test_too_many_rows_are_refused_before_any_is_parsed(read, name, row):
    with pytest.raises(InputError, match="2,000,000 rows"):
        read(name, row * 2 + "{,,\n" + row * 2_100_000)


def test_a_gzip_bomb(read):
    with pytest.raises(InputError, match="300 times its size"):
        read("a.csv.gz", gzip.compress(b"a" * 10_000_000) * 50)


def test_a_long_document(read):
    assert len(read("a.csv", f"text,label\n{'word ' * 100_000},x\n")["text"][0]) == 500_000


@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "jsonl.gz", "parquet", "xlsx"])
@given(damage=st.lists(st.tuples(st.floats(0, 1), st.binary(max_size=2)), min_size=1, max_size=3))
def test_damage_never_gives_a_traceback(tmp_path_factory, suffix, damage):
    path = tmp_path_factory.getbasetemp() / f"damaged.{suffix}"
    write_table(pd.DataFrame(ROWS, columns=["text", "label"]), path)
    data = bytearray(path.read_bytes())
    for share, patch in damage:
        data[int(share * len(data)) : int(share * len(data)) + 1] = patch
    path.write_bytes(data)
    try:
        assert all(type(cell) is str for cell in read_table(path).values.flat)
    except InputError as error:
        assert path.name in str(error)


def test_find_column():
    frame = pd.DataFrame(columns=[" Review  Text", "label", "LABEL"])
    assert (find_column(frame, "review text "), find_column(frame, "LABEL")) == (" Review  Text", "LABEL")
    with pytest.raises(InputError, match="could be any of"):
        find_column(frame, "Label")
    with pytest.raises(InputError, match=r"Did you mean ' Review  Text'\? The columns are .*'label'"):
        find_column(frame, "reveiw text")


def test_reading_csv_imports_no_other_format():
    code = "import sys, study.formats.labelled, study.formats.table_writer; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"openpyxl", "pyarrow.parquet", "lxml", "torch"} & set(modules)


def test_real_tsv_files_with_and_without_quoting(read, corpus):
    assert read_table(corpus("imdb-c/paired/train_paired.tsv")).shape == (3414, 3)
    tweets = corpus("semeval2017-4b/SemEval2017-task4-test.subtask-BD.english.txt").read_bytes()
    texts = read("a.tsv", b"id\ttopic\tlabel\ttext\n" + tweets)["text"]
    assert (len(texts), texts.str.startswith('"').sum()) == (6185, 58)
