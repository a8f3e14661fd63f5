"""A model's folder holds one whole model, whatever was there before and whatever goes wrong."""

import shutil
from pathlib import Path

import pytest

import study
from tests.classes import families
from tests.folders import contents, failing_rename, full_disk
from tests.learners.conftest import tiny  # noqa: F401

TRAIN, OTHER = families(40, 2, 0), families(50, 2, 1)
QUICK = {"max_epochs": 1, "max_length": 8}


def maxent(frame, out):
    return study.train(frame, out=out, learner="maxent")


@pytest.mark.parametrize("listed", [True, False])
def test_a_new_model_leaves_no_file_of_the_old_and_every_file_of_the_user(tiny, tmp_path, listed):  # noqa: F811
    model = tmp_path / "model"
    study.train(TRAIN, out=model, learner=tiny(), set=QUICK)
    (model / "notes.txt").write_text("mine")
    (tmp_path / "ordinary").mkdir()
    assert model.stat().st_mode == (tmp_path / "ordinary").stat().st_mode
    assert {path.stat().st_mode for path in model.iterdir()} == {(model / "notes.txt").stat().st_mode}
    if not listed:
        manifest = model / "nearpair.json"
        manifest.write_text(manifest.read_text().replace('"files"', '"unused"'))
    maxent(TRAIN, model)
    assert sorted(contents(model)) == ["maxent.npz", "nearpair.json", "notes.txt", "training-rows.npz"]


def test_a_users_file_with_the_name_of_a_models_file_is_not_replaced(tiny, tmp_path):  # noqa: F811
    maxent(TRAIN, model := tmp_path / "model")
    (model / "config.json").write_text("mine")
    before = contents(model)
    with pytest.raises(study.InputError, match="config.json, which is no model's file"):
        study.train(TRAIN, out=model, learner=tiny(), set=QUICK)
    assert contents(model) == before


@pytest.mark.parametrize("step", range(4))
def test_a_failure_while_the_files_change_places_leaves_the_old_model(tmp_path, step):
    maxent(TRAIN, model := tmp_path / "model")
    before = contents(tmp_path)
    with failing_rename(model, step), pytest.raises(study.InputError, match="Cannot write"):
        maxent(OTHER, model)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("encoder", [False, True])
def test_a_full_disk_leaves_the_old_model(tiny, tmp_path, encoder):  # noqa: F811
    learner, settings = (tiny(), QUICK) if encoder else ("maxent", {})
    maxent(TRAIN, model := tmp_path / "model")
    before = contents(model)
    room = 20_000 if encoder else 500
    with full_disk(room), pytest.raises(study.InputError, match=f"Cannot write {model}: File too large"):
        study.train(OTHER, out=model, learner=learner, set=settings)
    assert contents(model) == before


def test_weights_of_another_model_are_refused(tmp_path):
    maxent(TRAIN, tmp_path / "a")
    maxent(OTHER, tmp_path / "b")
    shutil.copy(tmp_path / "b/maxent.npz", tmp_path / "a")
    with pytest.raises(study.InputError, match="belongs to another model"):
        study.predict(tmp_path / "a", TRAIN)
    (tmp_path / "a/maxent.npz").unlink()
    with pytest.raises(study.InputError, match="maxent.npz is missing"):
        study.predict(tmp_path / "a", TRAIN)


def test_a_folder_that_cannot_be_made_is_refused_before_training(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(study.InputError, match="file is not a folder"):
        study.train(TRAIN, out=Path(tmp_path, "file/model"), progress=lambda *_: pytest.fail("It trained."))
