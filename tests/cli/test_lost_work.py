# ruff: noqa: F811
"""What each command may replace, and what a failed write leaves."""

import codecs
import gc
import json
import shutil
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from pyarrow import parquet

import study
from tests.cli.running import CASES, run  # noqa: F401
from tests.folders import contents, failing_rename, full_disk
from tests.labelling.chat_server import ROWS, chat_server, edited

SUFFIXES = [".csv", ".tsv", ".jsonl", ".json", ".parquet", ".xlsx", ".csv.gz", ".xlsx.gz"]


def refused(run, line, message):
    before, done = contents(Path.cwd()), run(line)
    assert (done.code, done.out) == (2, "") and message in done.err, done.err
    assert contents(Path.cwd()) == before
    return done


@pytest.fixture
def no_long_work(monkeypatch):
    for name in ("labelling.suspects.suspects", "labelling.drafts.draft", "curation.split.split"):
        monkeypatch.setattr(f"study.{name}", lambda *_, **__: pytest.fail("The work began."))


@pytest.mark.parametrize(
    ("line", "case", "place", "message"),
    [
        ("relabel small.csv --learner maxent -k 5 --out", "reviewed-suspects.csv", "a.csv", "--force"),
        ("relabel small.csv --learner maxent -k 5 --force --out", "two-sheets.xlsx", "a.xlsx", "2 sheets"),
        ("draft small.csv -n 50 --out", "drafts-mended.xlsx", "a.xlsx", "--force"),
        ("draft small.csv -n 50 --out", "drafts-second-sheet.xlsx", "a.xlsx", "2 sheets"),
        ("draft small.csv -n 50 --force --out", "drafts-second-sheet.xlsx", "a.xlsx", "2 sheets"),
        ("clean small.csv --drop duplicates --out", "two-sheets.xlsx", "a.xlsx", "2 sheets"),
        ("compose small.csv --size 10 --out", "two-sheets.xlsx", "a.xlsx", "2 sheets"),
        ("predict model small.csv --out", "two-sheets.xlsx", "a.xlsx", "2 sheets"),
        ("genes predict model small.csv --out", "two-sheets.xlsx", "a.xlsx", "2 sheets"),
    ],
)
def test_peoples_work_is_refused_before_the_long_work(run, no_long_work, line, case, place, message):
    shutil.copyfile(CASES / case, place)
    refused(run, f"{line} {place}", message)


def test_python_spares_a_workbook_with_other_sheets_too(tmp_path):
    book, frame = Path(shutil.copyfile(CASES / "two-sheets.xlsx", tmp_path / "a.xlsx")), pd.DataFrame({"a": [1]})
    with pytest.raises(study.InputError, match="2 sheets"):
        study.write_table(frame, book)
    assert contents(tmp_path) == {"a.xlsx": (CASES / "two-sheets.xlsx").read_bytes()}


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_relabel_replaces_the_same_list_and_another_only_by_force(run, suffix):
    line = f"relabel small.csv --learner maxent -k 5 --method self-training --out a{suffix}"
    assert run(line).code == run(line).code == 0
    refused(run, f"{line} --seed 1", "--force")
    assert run(f"{line} --seed 1 --force").code == 0


def test_a_list_with_deleted_lines_is_refused_early(run, request):
    run("relabel small.csv --learner maxent -k 5 --out a.csv")
    Path("a.csv").write_bytes(b"".join(Path("a.csv").read_bytes().splitlines(keepends=True)[:-1]))
    request.getfixturevalue("no_long_work")
    refused(run, "relabel small.csv --learner maxent -k 5 --out a.csv", "--force")


def test_a_comment_in_a_workbook_is_work_too(run):
    run(line := "relabel small.csv --learner maxent -k 5 --out a.xlsx")
    book = openpyxl.load_workbook("a.xlsx")
    book.active["B2"].comment = openpyxl.comments.Comment("Ask about this one.", "")
    book.save("a.xlsx")
    refused(run, line, "--force")


@pytest.mark.parametrize("out", ["a.csv", "a.xlsx", "a.jsonl", "a.parquet", "a.json --format label-studio"])
def test_draft_replaces_the_same_drafts_and_others_only_by_force(run, out):
    ROWS.to_csv("rows.csv", index=False)
    with chat_server(edited) as (url, _):
        line = f"draft rows.csv --endpoint {url} --model m --out {out}"
        assert run(f"{line} -n 4").code == run(f"{line} -n 4").code == 0
        refused(run, f"{line} -n 3", "--force")
        assert run(f"{line} -n 3 --force").code == 0


def test_split_spares_another_projects_files(run, no_long_work):
    Path("parts").mkdir()
    Path("parts/train.csv").write_text("text,label\nsomething else,pos\n")
    refused(run, "split small.csv --out parts", "--force")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_split_replaces_the_same_parts_and_others_only_by_force(run, suffix):
    study.write_table(study.read_table("small.csv"), f"rows{suffix}")
    assert run(line := f"split rows{suffix} --out parts").code == run(line).code == 0
    refused(run, f"{line} --seed 1", "--force")
    assert run(f"{line} --seed 1 --force").code == 0
    assert sorted(contents(Path("parts"))) == [f"test{suffix}", f"train{suffix}"]


@pytest.mark.parametrize("step", range(6))
@pytest.mark.parametrize("error", [None, KeyboardInterrupt()])
def test_split_writes_all_parts_or_none(run, step, error):
    run(line := "split small.csv --validation 0.1 --out parts")
    before = contents(Path.cwd())
    with failing_rename(Path.cwd() / "parts", step, error):
        assert run(f"{line} --seed 1 --force").code in (2, 130)
    assert contents(Path.cwd()) == before


def test_split_writes_no_part_when_the_second_does_not_fit(run):
    with full_disk(2000):
        refused(run, "split small.csv --test 0.8 --out parts", "Cannot write parts/test.csv")
    assert not Path("parts").exists()


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("rows", [5, 2000])
def test_a_full_disk_gives_one_message(run, suffix, rows):
    pd.DataFrame({"text": [f"row {n**7} of many" for n in range(rows)], "label": "a"}).to_csv("rows.csv", index=False)
    with full_disk(60):
        done = refused(
            run, f"clean rows.csv --drop duplicates --out a{suffix}", f"Cannot write a{suffix}: File too large"
        )
    gc.collect()
    assert len(done.err.splitlines()) == 1


@pytest.mark.parametrize(
    "line",
    [
        "relabel absent.csv -k 5 --out small.csv/a.csv",
        "draft absent.csv -n 5 --out small.csv/a.csv",
        "split absent.csv --out small.csv/parts",
        "clean absent.csv --drop duplicates --out small.csv/a.csv",
        "compose absent.csv --size 10 --out small.csv/a.csv",
        "init absent.csv --out small.csv/a.yaml",
        "predict model absent.csv --out small.csv/a.csv",
        "audit absent.csv --out small.csv/audit",
        "report absent --out small.csv/report",
        "genes train absent --lexicon absent --out small.csv/a.model",
        "genes predict absent absent --out small.csv/a.tsv",
    ],
)
def test_an_out_that_cannot_be_written_is_refused_before_the_input_is_read(run, line):
    refused(run, line, "small.csv is not a folder")


def test_an_input_is_spared_under_a_name_that_leads_through_a_new_folder(run):
    refused(run, "clean small.csv --drop duplicates --out new/../small.csv", "one of the inputs")


def test_clean_spares_a_list_of_changes_that_someone_added_to(run):
    assert run(line := "clean small.csv --drop duplicates --out a.csv").code == run(line).code == 0
    pd.read_csv("a-changes.csv").assign(checked="yes").to_csv("a-changes.csv", index=False)
    refused(run, line, "would overwrite a-changes.csv")


def test_an_audit_replaces_its_own_files_but_not_edited_ones(run):
    assert run("audit small.csv --out audit").code == run("audit small.csv --epsilon 0.5 --out audit").code == 0
    Path("audit/conflicts.csv").write_text("Settled on Monday.")
    refused(run, "audit small.csv --out audit", "would overwrite audit/conflicts.csv")


def test_files_for_reviewers_have_a_byte_order_mark_and_data_have_none(run):
    for line in ("relabel small.csv --learner maxent -k 5 --out a.csv", "clean small.csv --fixes a.csv --out b.csv"):
        assert run(line).code == 0
    assert run("audit small.csv --out audit").code == run("split small.csv --out parts").code == 0
    marked = {name for name, data in contents(Path.cwd()).items() if data.startswith(codecs.BOM_UTF8)}
    assert marked == {"a.csv", "b-changes.csv", *map(str, Path("audit").glob("*.csv"))}


def test_a_replaced_file_keeps_its_permissions(run):
    Path("a.csv").touch(0o600)
    run("clean small.csv --drop duplicates --out a.csv")
    assert Path("a.csv").stat().st_mode & 0o777 == 0o600 and Path("a.csv").stat().st_size


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("split rows.parquet --out parts", ["parts/train.parquet", "parts/test.parquet"]),
        ("clean rows.parquet --drop duplicates --drop conflicts --out a.parquet", ["a.parquet"]),
    ],
)
def test_class_numbers_and_their_metadata_are_kept(run, line, written):
    source = parquet.read_table(shutil.copyfile(CASES / "class-numbers.parquet", "rows.parquet"))
    assert run(line).code == 0
    tables = [parquet.read_table(path) for path in written]
    assert all(table.schema.equals(source.schema, check_metadata=True) for table in tables)
    assert (
        sorted((row for table in tables for row in table.to_pylist()), key=lambda row: row["idx"]) == source.to_pylist()
    )


def test_class_numbers_follow_a_fix_and_the_metadata_never_describe_another_column(tmp_path):
    frame = study.read_table(CASES / "class-numbers.parquet", typed=True)
    fix = pd.DataFrame([{"row": 1, "label": "neg", "suggested": "neu", "text": frame["text"][0]}])
    study.write_table(study.clean(frame, fixes=fix).frame, tmp_path / "a.parquet")
    assert parquet.read_table(tmp_path / "a.parquet")["label"][0].as_py() == 2
    study.write_table(frame.assign(label="new").drop(columns="idx"), tmp_path / "b.parquet")
    table = parquet.read_table(tmp_path / "b.parquet")
    assert list(json.loads(table.schema.metadata[b"huggingface"])["info"]["features"]) == ["text"]
    assert set(table["label"].to_pylist()) == {"new"}
