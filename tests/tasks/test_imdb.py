import random
import shutil

import pytest

from study.axes.near_pairs.drawing import NearPairDrawer
from study.axes.near_pairs.recipe import Recipe
from study.errors import InputError
from study.formats.sentiment import read_imdb_pairs
from study.pairs.nearness import Nearness
from study.tasks.base import Folders
from study.tasks.imdb import Imdb


@pytest.fixture
def linked(corpus, tmp_path):
    """A data folder with only the named corpora."""

    def link(*names):
        for name in names:
            (tmp_path / name).symlink_to(corpus(name))
        return Folders(tmp_path, tmp_path)

    return link


def test_test_sets_are_marked_or_left_out(linked):
    folders = linked("imdb-c", "amazon-polarity", "yelp-polarity", "semeval2017-4b")
    data = Imdb(balance_semeval=True).load(folders, Nearness())
    sizes = {name: len(test) for name, test in data.tests.items()}
    assert sizes == {"amazon (partial)": 2995, "yelp (substitute)": 4652, "semeval": 2 * 2463}
    assert any("contrast is left out" in note for note in data.notes)
    assert (data.largest_size, data.tag) == (1600, "1600")


def test_part_of_the_training_pairs_is_not_taken_for_the_whole(linked, corpus, tmp_path):
    shutil.copytree(corpus("imdb-c/paired"), tmp_path / "imdb-c/paired", copy_function=shutil.copyfile)
    path = tmp_path / "imdb-c/paired/train_paired.tsv"
    path.write_bytes(b"\n".join(path.read_bytes().split(b"\n")[:201]))
    data = Imdb().load(linked("imdb-contrast"), Nearness())
    assert "train_paired.tsv has 100 pairs, not the published 1,707." in data.notes
    assert "other IMDB-C files" in data.differs["contrast"]


def test_no_test_set_at_all_is_an_error(linked):
    with pytest.raises(InputError, match="None of the test sets"):
        Imdb().load(linked("imdb-c"), Nearness())


def test_the_base_is_originals_and_h_adversarials_are_their_revisions(linked):
    folders = linked("imdb-c", "imdb-contrast")
    revision_of = dict(read_imdb_pairs(folders.data / "imdb-c/paired/train_paired.tsv"))
    composer = NearPairDrawer(Imdb().load(folders, Nearness()).pool, 0)
    assert set(composer.compose(Recipe(1600, 0.5)).samples) <= set(revision_of)
    chosen = set(composer.compose(Recipe(1600, 0.5, 0.9)).samples)
    assert (
        sum(original.label and revision in chosen for original, revision in revision_of.items() if original in chosen)
        == 720
    )


def test_unpaired_reviews_allow_2000_and_never_leak_held_out_ones(linked):
    folders, rng = linked("imdb-c", "imdb-contrast"), random.Random(0)
    held_out = (folders.data / "imdb-contrast/test_original.tsv").read_text(encoding="utf-8").splitlines()[1]
    made_up = [f"{label}\t{' '.join(str(rng.random()) for _ in range(9))}" for label in ["Positive", "Negative"] * 200]
    (folders.data / "imdb").mkdir()
    (folders.data / "imdb/train.tsv").write_text("\n".join(["Sentiment\tText", held_out, *made_up]), encoding="utf-8")
    data = Imdb().load(folders, Nearness())
    assert (data.largest_size, data.tag, data.pool.tiers.count(1)) == (None, "", 400)
    assert all(NearPairDrawer(data.pool, 0).can_compose(Recipe(2000, 0.5, rate)) for rate in (0, 0.9))
