import random

import pandas as pd
import pytest

from study.axes.near_pairs.drawing import NearPairDrawer
from study.axes.near_pairs.recipe import Recipe
from study.errors import InputError, UnreachableError
from study.samples import to_samples
from study.space.loading import load_space
from study.tasks.base import Folders


def rows(count, seed=0):
    """Pairs of a `cat` text and its edit under another label."""
    rng = random.Random(seed)
    texts = [" ".join(f"w{rng.randrange(9999)}" for _ in range(10)) for _ in range(count)]
    return pd.DataFrame(
        {"text": f"{text} {label}", "label": label, "pair": f"{number:03}", "other": "a question"}
        for number, text in enumerate(texts)
        for label in ("cat", rng.choice(["dog", "fox"]))
    )


@pytest.fixture
def load(tmp_path):
    rows(100).to_csv(tmp_path / "train.csv", index=False)

    def load_task(settings=""):
        task = f"task: {{kind: table, train: train.csv, positive: CAT, {settings}}}"
        (tmp_path / "space.yaml").write_text(f"{task}\nbaseline: {{train_size: 20}}\nexperiments: {{a: {{}}}}")
        space = load_space(str(tmp_path / "space.yaml")).space
        return space.task.load(Folders(tmp_path), space.near)

    return load_task


def test_held_out_parts_never_split_a_near_pair(load):
    data = load()
    parts = [data.pool.samples, to_samples(data.validation), to_samples(data.tests["test"])]
    assert [(len(part), sum(sample.label for sample in part)) for part in parts] == [(140, 70), (20, 10), (40, 20)]
    assert sum(len({sample.text[:-4] for sample in part}) for part in parts) == 100


def test_several_test_sets_of_text_pairs_lose_the_rows_that_leak(load, tmp_path):
    rows(10, seed=1).to_json(tmp_path / "far.jsonl", orient="records", lines=True)
    pd.concat([rows(100), rows(100, seed=2)]).to_parquet(tmp_path / "half.parquet")
    data = load("test: [far.jsonl, half.parquet], text: [text, other]")
    assert {name: len(test) for name, test in data.tests.items()} == {"far": 20, "half": 200}
    assert data.validation.column_names == ["text", "text_pair", "label"]
    assert [note.split(",")[0] for note in data.notes[:-1]] == ["Left out 200 of the 400 rows of half.parquet"]


def test_a_test_set_that_also_chooses_the_epoch_is_refused(load, tmp_path):
    rows(10, seed=1).to_csv(tmp_path / "far.csv", index=False)
    with pytest.raises(InputError, match="20 of the 20 rows of far.csv repeat .* the validation set"):
        load("validation: far.csv, test: far.csv")
    with pytest.raises(InputError, match="40 of the 40 rows of the test set repeat .* the validation set"):
        load("validation: train.csv")


def test_a_pair_id_limits_where_variants_come_from(load, tmp_path):
    frame = rows(100)
    frame.loc[20:, "pair"] = ""
    frame.to_csv(tmp_path / "train.csv", index=False)
    recipe = Recipe(40, 0.5, 0.9)
    assert NearPairDrawer(load().pool, 0).can_compose(recipe)
    with pytest.raises(UnreachableError, match=r"can give 0 to 0\.[1-5]"):
        NearPairDrawer(load("pair_id: pair").pool, 0).compose(recipe)


def test_a_generator_makes_the_variants_and_is_part_of_the_identity(load, tmp_path):
    source = "def vary(text, positive, to_positive, rng):\n    return f'{text} {rng.randrange(999)}'\n"
    (tmp_path / "my_variants.py").write_text(source)
    data = load("generator: 'my_variants:vary'")
    samples, counts = NearPairDrawer(data.pool, 0).compose(Recipe(40, 0.5, 0, 0.5))
    assert counts.positive_affables == sum(sample.text[-1].isdigit() for sample in samples) == 10
    (tmp_path / "my_variants.py").write_text(source.replace("999", "99"))
    assert load("generator: 'my_variants:vary'").variants_digest != data.variants_digest


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("generator: 'absent:vary'", "No module named 'absent'"),
        ("generator: 'json:loads'", r"takes \(text, positive, to_positive, rng\)"),
        ("test: absent.csv", "absent.csv"),
        ("pair_id: pairs", "pair"),
        ("validation_share: 0.001", "to give the validation set both classes"),
    ],
)
def test_mistakes_are_named(load, settings, message):
    with pytest.raises(InputError, match=message):
        load(settings)


def test_a_test_set_of_near_pairs_gets_a_note(load, tmp_path):
    assert any("h-adversarial rate of 100% itself" in note for note in load().notes)
    rows(150).iloc[::3].to_csv(tmp_path / "train.csv", index=False)
    assert load().notes == []
