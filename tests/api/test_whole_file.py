"""What `compose --study` writes for a user's table never loses to the table as it is."""

import pandas as pd
import pytest

import study
from study.analysis.whole_file import whole_file
from study.space.whole_file import change_of
from tests.axes.made_up import plan, space, table

pytestmark = pytest.mark.usefixtures("no_browser")
FOLDS = {"folds": 3}
SWAPPED = {"red": "green", "green": "red"}


def composed(home, *arguments, **settings):
    given = space(*arguments, **settings)
    return study.run(given, home=home), study.compose(study=given, home=home)


def test_a_recipe_that_wins_among_small_sets_does_not_replace_the_file(tmp_path):
    frame = table(450, 0, (12, 1))
    settings = {"baseline": {"train_size": 26}, "experiments": {"mix": {"balance": [0, 0.5, 1]}}, "seeds": 4}
    found, best = composed(tmp_path, frame, ["balance"], FOLDS, **settings)
    means = found.trials.groupby("balance")["macro_f1"].mean()
    whole = whole_file(found.findings)
    assert means[1] > means[0] + 0.05 and (whole.rows, whole.trained_rows, len(whole.trials)) == (450, 270, 4)
    assert best.frame.to_numpy().tolist() == frame.to_numpy().tolist() and "as they are" in best.why


def test_a_slice_that_harms_is_dropped_and_every_other_row_is_kept(tmp_path):
    frame = table(150, 150, (1, 1))
    frame["label"] = frame["label"].where(frame["source"] == "people", frame["label"].map(SWAPPED))
    _, best = composed(tmp_path, frame, ["made"], FOLDS, baseline={"train_size": 40})
    assert best.frame.to_numpy().tolist() == frame[:150].to_numpy().tolist()
    assert "without the rows whose source is GPT" in best.why and "beats your file as it is by" in best.why


def test_labels_change_only_where_that_beat_the_file_and_then_in_all_its_rows(tmp_path):
    right = table(300, 0, (1, 1))
    frame = right.assign(
        cheap=right["label"], label=right["label"].where(right.index % 5 > 1, right["label"].map(SWAPPED))
    )
    experiments = {"labels": {"cheap": [0, 1]}}
    task = {"test": table(200, 0, (1, 1), seed=1)}
    _, best = composed(tmp_path, frame, ["cheap"], task, experiments=experiments, baseline={"train_size": 200}, seeds=3)
    assert sorted(best.frame[["text", "label"]].to_numpy().tolist()) == sorted(
        right[["text", "label"]].to_numpy().tolist()
    )
    assert best.notices == ["In 120 of the rows the label column holds the label that was studied, not yours."]


def test_edits_that_help_are_added_to_all_the_rows(tmp_path):
    frame = table(240, 0, (1, 1))[["text", "label"]]
    edits = frame.assign(text=frame["text"] + " fully", label="green")[frame["label"] == "red"]
    edits = pd.concat([edits, frame.assign(text=frame["text"] + " hardly", label="red")[frame["label"] == "green"]])
    _, best = composed(
        tmp_path,
        frame,
        [],
        FOLDS | {"variants": [edits]},
        baseline={"train_size": 40},
        learner={"kind": "maxent", "prior_variance": 100},
    )
    assert best.frame[:240].to_numpy().tolist() == frame.to_numpy().tolist()
    assert set(best.frame["text"][240:]) == set(edits["text"]) and "on the test set edited" in best.why


def test_a_change_to_a_row_that_no_drawn_set_holds_runs_the_whole_file_again(tmp_path):
    frame = table(200, 0).assign(original=lambda rows: rows.index >= 20)
    before = plan(tmp_path, frame, [], {"original": "original"})
    frame.loc[0, "label"] = "blue" if frame["label"][0] == "red" else "red"
    after = plan(tmp_path, frame, [], {"original": "original"})
    assert before.name == after.name
    assert {change_of(point.cell) for point in set(after.points) - set(before.points)} == {""}


def test_a_search_tries_its_best_settings_on_the_whole_file(tmp_path):
    search = {"trials": 2, "learner": {"prior_variance": [1e-6, 1e-5]}}
    table(200, 0).to_csv(tmp_path / "rows.csv", index=False)
    found = study.run(space(tmp_path / "rows.csv", [], FOLDS, mode="search", search=search), home=tmp_path)
    assert found.findings.results.whole_file.groupby("learner").size().tolist() == [2, 2]
    assert len(study.compose(study=found.name, home=tmp_path).frame) == 200


def test_a_gain_that_few_test_rows_cannot_confirm_is_named_and_not_taken(tmp_path):
    def with_other_words(frame, after):
        other = frame["text"].str.replace("red", "hot").str.replace("green", "cold")
        return frame.assign(text=frame["text"].where(frame.index < after, other), cheap=frame["label"])

    frame = with_other_words(table(200, 0, (1, 1)), 100)
    frame["label"] = frame["label"].where(frame.index < 100, "")
    task = {"test": with_other_words(table(42, 0, (1, 1), seed=1), 37)}
    _, best = composed(tmp_path, frame, ["cheap"], task, baseline={"train_size": 10})
    assert len(best.frame) == 100 and "came closest was all your rows, with the rows labelled by cheap" in best.why


def test_a_study_that_keeps_the_file_trains_the_model_that_the_file_alone_gives(tmp_path):
    frame = table(150, 150, (8, 1))
    frame["label"] = frame["cheap"]
    name = study.run(space(frame, ["made"], FOLDS, baseline={"train_size": 40}, seeds=1), home=tmp_path).name
    study.train(frame, study=name, out=tmp_path / "studied", home=tmp_path)
    study.train(frame, learner=study.Maxent(), out=tmp_path / "plain", no_group=True, home=tmp_path)
    studied, plain = (study.predict(tmp_path / model, frame[["text"]]) for model in ("studied", "plain"))
    assert studied.equals(plain)
