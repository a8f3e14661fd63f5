"""The embedding learner, whole."""

import json
import random
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import study
from study.learners.embedding import Embedding


def frame(samples):
    return samples.to_pandas().assign(label=lambda rows: rows["label"].map({True: "yes", False: "no"}))


@pytest.mark.parametrize("pairs", [False, True])
def test_it_learns_and_a_saved_model_gives_the_same(tiny, fit, samples, tmp_path, pairs):
    fitted, test, _ = fit(Embedding(encoder=tiny()), count=80, pairs=pairs)
    assert fitted.validation_score == 1 and fitted.out_of_fold.shape == (80,)
    fitted.save(tmp_path / "model")
    rows = samples(12, 2, pairs, words=["level", "marker", "rare", "unseen"]).to_pandas().drop(columns="label")
    encoded = Embedding(encoder=tiny()).encode(samples(12, 2, pairs, ["level", "marker", "rare", "unseen"]), tmp_path)
    expected, found = fitted.predict(encoded), study.predict(tmp_path / "model", rows, list(rows))
    assert found["probability"].tolist() == pytest.approx(np.maximum(expected, 1 - expected), abs=1e-5)


@pytest.mark.parametrize(
    "rows",
    [
        [("a", "x"), ("b", "y")],
        [("same", "x"), ("same", "y"), ("same", "x")],
        [(" ", "x"), ("?", "y"), ("gene", "x"), ("cell", "z")],
    ],
)
def test_the_smallest_sets_give_probabilities(tiny, tmp_path, rows):
    learner = Embedding(encoder=tiny())
    encoded = learner.encode(study.to_table([study.Sample(*row) for row in rows], ["x", "y", "z"]), tmp_path)
    with np.errstate(divide="raise", invalid="raise"):
        fitted = learner.fit(encoded, encoded, objective="accuracy", seed=0, on_epoch=lambda *_: None)
    assert fitted.predict(encoded).sum(axis=1) == pytest.approx(1)
    assert fitted.out_of_fold.sum(axis=1) == pytest.approx(1) and fitted.predict(encoded[:0]).shape == (0, 3)


@pytest.mark.parametrize(("first", "space"), [(0x4E00, ""), (0x915, " ")])
def test_a_script_that_the_encoder_cannot_read_is_learned_from_its_words(tiny, tmp_path, first, space):
    rng = random.Random(0)
    words = ["".join(chr(first + rng.randrange(30)) for _ in range(3)) for _ in range(200)]
    texts = [space.join([*rng.choices(words[12:], k=5), words[row % 12]]) for row in range(500)]
    rows = pd.DataFrame({"text": texts, "label": [f"c{row % 3}" for row in range(500)]})
    ours, maxent = (
        study.train(rows[:200], test=rows[200:], learner=learner, out=tmp_path / "m", home=tmp_path).scores["score"][0]
        for learner in (Embedding(encoder=tiny()), "maxent")
    )
    assert ours > 0.9 and ours > maxent - 0.02


def test_a_model_refuses_another_encoder_and_finds_one_that_has_moved(tiny, samples, tmp_path):
    shutil.copytree(tiny(), folder := tmp_path / "encoder")
    rows, model = frame(samples(30)), tmp_path / "model"
    study.train(rows, learner=Embedding(encoder=str(folder)), out=model, home=tmp_path)
    expected = study.predict(model, rows)
    folder.rename(tmp_path / "moved")
    with pytest.raises(study.InputError, match="needs its encoder.*nearpair.json"):
        study.predict(model, rows)
    shutil.copytree(tiny("distilbert"), folder)
    with pytest.raises(study.InputError, match="not the one that the model"):
        study.predict(model, rows)
    manifest = json.loads((model / "nearpair.json").read_text())
    manifest["learner"]["encoder"] = str(tmp_path / "moved")
    (model / "nearpair.json").write_text(json.dumps(manifest))
    assert study.predict(model, rows).equals(expected)


def test_a_second_command_on_the_same_file_does_not_import_torch(tiny, samples, tmp_path, clean_env):
    frame(samples(30)).to_csv(tmp_path / "rows.csv", index=False)
    options = {"set": {"encoder": tiny()}, "out": str(tmp_path / "model"), "home": str(tmp_path)}
    study.train(study.read_table(tmp_path / "rows.csv"), **options)
    code = f"import study, sys; study.train(study.read_table('rows.csv'), **{options}); print('torch' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=clean_env, capture_output=True, text=True)
    assert done.stdout == "False\n", done.stderr


def test_with_no_network_and_no_cached_encoder_one_message_says_how_to_go_on(samples, tmp_path, clean_env):
    frame(samples(30)).to_csv(tmp_path / "rows.csv", index=False)
    offline = clean_env | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}
    command = [sys.executable, "-m", "study", "train", "rows.csv", "--out", "model"]
    done = subprocess.run(command, cwd=tmp_path, env=offline, capture_output=True, text=True)
    assert done.returncode == 2 and "Traceback" not in done.stderr and not (tmp_path / "model").exists()
    assert "needs the network" in done.stderr and "maxent" in done.stderr


def test_its_folds_keep_a_users_groups_whole(tiny, tmp_path):
    rng = random.Random(0)
    texts = [f"topic{row // 20} " + " ".join(f"w{rng.randrange(10**6)}" for _ in range(5)) for row in range(600)]
    rows = pd.DataFrame({"text": texts, "topic": np.arange(600) // 20, "label": np.arange(600) // 20 % 2})
    options = {"learner": Embedding(encoder=tiny()), "out": tmp_path / "m", "home": tmp_path}
    by_topic, by_row = (study.train(rows, **options, **each) for each in ({"group": "topic"}, {"no_group": True}))
    assert by_topic.by_class["f1"].mean() < 0.7 < 0.9 < by_row.by_class["f1"].mean()
