# ruff: noqa: F811
import json
import shlex
from pathlib import Path

import pandas as pd
import pytest

import study
from study.api.progress import LaunchProgress
from tests.cli.running import run  # noqa: F401
from tests.cli.test_next_lines import table, two_seeds  # noqa: F401

ROWS = table(150, 0).set_axis(["text", "label"], axis=1)
ADVISE = "advise rows.csv --learner maxent"


def trials(name):
    return study.load(name).trials["trial"].nunique()


def test_it_is_a_stored_study_that_resumes_and_is_priced_anew_without_training(run, monkeypatch):
    ROWS.assign(cheap=ROWS["label"].mask(ROWS.index % 20 == 0, "fruit")).to_csv("rows.csv", index=False)
    line, finished = f"{ADVISE} --labels-from cheap --name mine", LaunchProgress.finished

    def stop_after_five(progress, *arguments):
        finished(progress, *arguments)
        if progress._done == 5:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(LaunchProgress, "finished", stop_after_five)
        stopped = run(line)
    assert stopped.code == 130 and stopped.err.index("Estimated time") < stopped.err.index("cells to run")

    done = run(f"{line} --spend 20 --cost cheap=0.05 --json")
    found = json.loads(done.out)
    made = trials(found["study"])
    assert f"{made - 5} of {made} cells to run" in done.err and found["study"].startswith("mine-")
    assert (found["rows"], found["best"]) == (150, "cheap") and 0.4 < found["score"] < 1
    same = json.loads(run("budget mine --spend 20 --cost cheap=0.05 --json").out)
    assert found == same | {"study": found["study"], "report": found["report"]}

    dear = run(f"{line} --spend 70 --cost cheap=5")
    assert dear.out.startswith("Buy") and "cheap" not in dear.out.splitlines()[0]
    assert trials(found["study"]) == made and "Estimated" not in dear.err
    assert set(pd.read_csv(Path(found["report"]).with_name("budget.csv"))["spend"]) == {70}
    assert f"<h1>{dear.out.splitlines()[0]}</h1>" in Path(found["report"]).read_text()


def test_a_changed_table_gets_a_new_study_and_picked_rows_are_owned_but_never_tested(tmp_path):
    first = study.advise(ROWS, learner="maxent", home=tmp_path)
    picked = table(30, 5).set_axis(["text", "label"], axis=1).assign(picked_by="study pick")
    picked.loc[20:, "label"] = ""
    second = study.advise([ROWS, picked], learner="maxent", home=tmp_path)
    assert (first.attrs["rows"], second.attrs["rows"]) == (150, 170) and first.attrs["study"] != second.attrs["study"]
    assert set(study.load(second.attrs["study"], tmp_path).predictions(texts=True)["text"]) == set(ROWS["text"])


@pytest.mark.parametrize(
    ("rows", "needed", "why"),
    [
        (ROWS[:40], 100, "With 3 classes"),
        (pd.concat([ROWS[:40]] * 3), 180, "Copies"),
        (ROWS.assign(label=[f"class {row % 50}" for row in range(150)]), 250, "With 50 classes"),
        (ROWS.assign(label=["spam"] * 3 + ["ham"] * 147), 500, "other than 'ham', and you have 3"),
    ],
)
def test_a_table_that_is_too_small_is_told_how_many_rows_it_would_take(run, rows, needed, why):
    rows.to_csv("rows.csv", index=False)
    done = run("advise rows.csv")
    assert done.code == 0 and done.out.startswith(f"Label about {needed - len(rows)} more rows")
    found = json.loads(run("advise rows.csv --json").out)
    assert (found["rows_needed"], found["options"], found["study"]) == (needed, [], None)
    assert why in " ".join(found["advice"]) and not Path("storage").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--cost cheep=1", "no way to spend"),
        ("--cost relabel=0", "above 0"),
        ("--spend -5", "above 0"),
        ("--name ../up", "letters, digits"),
        ("--labels-from absent", "no column 'absent'"),
        ("rows.csv", "given twice"),
    ],
)
def test_a_mistake_is_refused_before_any_training(run, options, cause):
    ROWS.to_csv("rows.csv", index=False)
    done = run(shlex.split(f"{ADVISE} {options}"))
    assert done.code == 2 and cause in done.err and not Path("storage/studies.db").exists()
