import errno
from pathlib import Path

import numpy as np
import pytest
import torch

from study.learners.base import Checkpointing
from study.learners.transformer import Transformer
from tests.learners.conftest import QUIET

pytestmark = pytest.mark.skipif(torch.cuda.is_available(), reason="only a CPU repeats a result exactly")


@pytest.fixture
def run(tiny, samples, tmp_path):
    """Fits with dropout. Gives the result, and the checkpoint of each epoch that was trained."""

    def fit(resume_from=None, forward="auto", target=None, **recipe):
        settings = {"learning_rate": 0.02, "batch_size": 8, "max_epochs": 12, "patience": 2, "dropout": 0.2}
        learner, heard, files = Transformer(model=tiny(), forward=forward, **settings | recipe), [], []
        train, validation = (learner.encode(samples(22, seed), tmp_path) for seed in (0, 1))

        def offer(write):
            files.append(target or tmp_path / f"{len(heard) + 1}-{bool(resume_from)}")
            write(files[-1])

        options = {"on_epoch": lambda *a: heard.append(a), "checkpointing": Checkpointing(resume_from, offer)}
        fitted = learner.fit(train, validation, objective="average_precision", seed=3, **options)
        return (heard, fitted.best_epoch, fitted.validation_score, fitted.predict(validation).tolist()), files

    return fit


@pytest.mark.parametrize("forward", ["auto", "stock"])
def test_resuming_after_any_epoch_changes_nothing(run, forward):
    expected, files = run(forward=forward)
    assert 3 <= len(files) < 12, "patience should end the run"
    for done in (1, len(files) - 1, len(files)):
        resumed, trained = run(files[done - 1], forward)
        assert resumed == expected
        assert len(trained) == len(files) - done


@pytest.mark.parametrize("forward", ["auto", "stock"])
def test_resuming_keeps_the_schedule_and_the_average(run, forward):
    recipe = QUIET | {"max_epochs": 5, "patience": None, "shuffle_by": "content"}
    expected, files = run(forward=forward, **recipe)
    for done in (1, 3, 5):
        assert run(files[done - 1], forward, **recipe)[0] == expected


def test_a_checkpoint_without_an_average_is_taken_up(run, caplog):
    expected, files = run()
    state = torch.load(files[1])
    del state["classifier"]["average"]
    torch.save(state, files[1])
    assert run(files[1])[0] == expected
    assert not caplog.records


def truncate(path):
    path.write_bytes(path.read_bytes()[:1000])


def flip_a_weight(path):
    content, weights = path.read_bytes(), torch.load(path)["best"][-2].numpy()
    path.write_bytes(content.replace(weights.tobytes(), np.negative(weights).tobytes()))


def add_a_rank(path):
    state = torch.load(path)
    state["classifier"]["ranks"] *= 2
    torch.save(state, path)


def drop_the_patience(path):
    torch.save({**torch.load(path), "stopping": {}}, path)


@pytest.mark.parametrize("spoil", [truncate, flip_a_weight, add_a_rank, drop_the_patience])
def test_a_checkpoint_that_cannot_be_used_is_ignored_with_a_notice(run, spoil, caplog):
    expected, files = run()
    spoil(files[1])
    resumed, trained = run(files[1])
    assert (resumed, len(trained)) == (expected, len(files))
    assert "starts from the first epoch" in caplog.text


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_named(run):
    with pytest.raises(OSError) as raised:
        run(target=Path("/dev/full"))
    assert raised.value.errno == errno.ENOSPC
