"""What `predict` reads: a row out for each row in, whole texts, and the right column."""

from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import study
from study.cli import main
from study.formats.table import _reader

CASES = Path(__file__).parents[1] / "cases"
LINES = ["--no-header", "--text", "1"]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    rows = study.read_table(CASES / "relabel-no-stray-label.csv")
    return study.train(rows, out=tmp_path_factory.mktemp("trained") / "model", learner="maxent").folder


@pytest.fixture(params=["whole", "in parts"])
def predict(model, tmp_path, capsys, monkeypatch, request):
    if request.param == "in parts":
        monkeypatch.setattr(_reader, "_WHOLE_BYTES", 0)
        monkeypatch.setattr(_reader, "_PART_ROWS", 2)

    def run(name, *options, content=None):
        path = CASES / name if content is None else tmp_path / name
        if content is not None:
            path.write_text(content)
        with pytest.raises(SystemExit) as stopped:
            main(["predict", str(model), str(path), "--out", str(tmp_path / "out.jsonl"), *options])
        return capsys.readouterr().err if stopped.value.code else study.read_table(tmp_path / "out.jsonl")

    return run


def test_an_empty_row_keeps_its_place(predict, tmp_path):
    found = predict("predict-empty-row.csv")
    assert found["text"].tolist() == ["great lovely parcel", "awful broken box", "", "text", "plain usual"]
    assert found["predicted"].tolist()[:3] == ["pos", "neg", ""]
    assert predict("a.csv", content="id,text\n1,great\n,\n3,awful\n")["predicted"].tolist() == ["pos", "", "neg"]
    assert predict("b.csv", *LINES, content='""\ngreat\n')["predicted"].tolist() == ["", "pos"]
    book = openpyxl.Workbook()
    for row in (["text"], ["great"], [], ["awful"]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert predict(tmp_path / "a.xlsx")["predicted"].tolist() == ["pos", "", "neg"]


@pytest.mark.parametrize("content", [None, 'great,lovely\n\n"awful" box\nplain\n', "a; b\nc; d\n\n \n"])
def test_plain_lines_are_read_whole(predict, content):
    lines = (content or (CASES / "predict-plain-lines.txt").read_text()).rstrip().splitlines()
    assert predict("predict-plain-lines.txt", *LINES, content=content)["1"].tolist() == lines


def test_a_table_without_a_header_is_still_a_table(predict):
    for name, content in (("a.txt", "great, lovely\t7\nawful\t8\n"), ("a.csv", '"great, lovely",7\nawful,8\n')):
        assert predict(name, *LINES, content=content)["1"].tolist() == ["great, lovely", "awful"]
    assert "the separator ','" in predict("b.csv", *LINES, content="great, lovely\nawful, broken\n")


def test_another_column_is_scored_only_if_it_is_the_only_text(predict, model):
    assert "any of 'comment', 'review_body'. Name it with --text" in predict("predict-other-column.csv")
    assert predict("predict-other-column.csv", "--text", "review_body")["predicted"].tolist() == ["neg"]
    assert study.predict(model, pd.DataFrame({"id": ["a-1"], "comment": "great lovely"}))["predicted"][0] == "pos"
