"""The release 8469f9a: its studies and models open whole, and give what they gave.

That release wrote the folder `8469f9a`, through `make_8469f9a.py`. Never edit it. A table may gain columns and rows.
"""

import json
import shutil
import sqlite3
from contextlib import closing

import pandas as pd
import pytest

import study
from tests.released.make_8469f9a import BUDGET, FOLDER, STUDIES, TABLES, genes_found

PINS = json.loads((FOLDER / "pins.json").read_text())
each_study = pytest.mark.parametrize("name", STUDIES)


def restore(name, home):
    with closing(sqlite3.connect(home / "studies.db")) as database:
        database.executescript((FOLDER / name / "study.sql").read_text())
    shutil.copytree(FOLDER / name / "artifacts", home / "artifacts")


def pinned(name, table):
    return pd.read_parquet(FOLDER / name / f"{table}.parquet")


def measured(theirs, table):
    """Leave out what a stored study is judged anew on: its verdicts, their p-values, and the intervals."""
    if table == "windows":
        return theirs.loc[:, :"metric"]
    return theirs.drop(columns=theirs.filter(regex=r"^(p|stars|verdict)$|^delta_.*(min|max)$").columns)


def assert_same(ours, theirs):
    if "metric" in theirs:
        ours = ours[ours["metric"].isin(theirs["metric"])]
    ours, theirs = (frame.reset_index(drop=True).convert_dtypes() for frame in (ours[theirs.columns], theirs))
    pd.testing.assert_frame_equal(ours, theirs, check_dtype=False, rtol=1e-6)


@each_study
def test_a_stored_study_gives_the_same_tables_and_predictions(name, tmp_path):
    restore(name, tmp_path)
    found = study.load(name, tmp_path)
    assert (found.name, found.failed) == (PINS["names"][name], 0)
    for table in TABLES:
        if (FOLDER / name / f"{table}.parquet").exists():
            ours, theirs = getattr(found, table), measured(pinned(name, table), table)
            if table in ("changed", "confusions"):  # They are of the value that the verdict points to.
                keys = ["experiment", "arm", "test_set", "value"]
                ours, theirs = (each.astype({"arm": object}).fillna({"arm": ""}) for each in (ours, theirs))
                same = ours[keys].drop_duplicates().merge(theirs[keys].drop_duplicates())
                ours, theirs = ours.merge(same), theirs.merge(same)
            assert len(theirs)
            assert_same(ours, theirs)
    assert_same(found.predictions(), pinned(name, "predictions"))
    assert set(found.predictions(texts=True)["text"]) < set(pd.read_csv(FOLDER / f"{name}.csv")["text"])


def test_a_stored_study_gives_the_same_budget(tmp_path):
    restore("many-classes", tmp_path)
    ours, theirs = study.budget("many-classes", home=tmp_path, **BUDGET), pinned("many-classes", "budget")
    assert set(theirs) <= set(ours)
    assert_same(ours, theirs[["kind", "rows", "cost", "projected", "break_even_projected"]])
    # The draws pass through an SVD, whose signs differ between processors, so these agree only up to sampling error.
    for column, within in {"gain": 0.005, "gain_min": 0.02, "gain_max": 0.02}.items():
        assert ours[column].tolist() == pytest.approx(theirs[column].tolist(), abs=within)
    assert ours["break_even"][1] == pytest.approx(theirs["break_even"][1], rel=0.05)


@each_study
def test_a_stored_study_resumes_with_only_the_whole_file_to_run(name, tmp_path, monkeypatch):
    restore(name, tmp_path)
    monkeypatch.chdir(FOLDER)
    trials = pinned(name, "trials")["trial"].nunique()
    for space in (f"{name}.yaml", PINS["names"][name]):
        forecast = study.dry_run(space, home=tmp_path)
        assert forecast.complete == trials
        assert {cell["sampling"] for cell in forecast.cells} == {"whole file", "whole file -edits"}


@each_study
def test_the_same_space_run_afresh_gives_the_same_sets_and_scores(name, tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER_PATH", "/absent")
    found, theirs = study.run(FOLDER / f"{name}.yaml", set={"whole_file": False}, home=tmp_path), pinned(name, "trials")
    assert found.name == PINS["names"][name]
    columns = list(theirs.columns.drop(["trial", "seconds"]))
    cell = [column for column in columns if column.endswith(("_rate", "_share", "_size"))]
    order = [*cell, *theirs.columns.intersection(["relabelled", "arm", "seed", "test_set"])]
    assert_same(found.trials[columns].sort_values(order), theirs[columns].sort_values(order))


@each_study
def test_a_saved_model_predicts_the_same(name):
    theirs = pd.read_csv(FOLDER / name / "predicted.csv")
    assert_same(study.predict(FOLDER / name / "model", theirs[["text"]]), theirs)


def test_a_gene_model_finds_the_same_genes():
    assert genes_found(study.Normaliser.load(FOLDER / "genes.model")) == pytest.approx(PINS["genes"])
