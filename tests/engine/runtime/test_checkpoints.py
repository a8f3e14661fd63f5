"""Launches with a tiny transformer, whose trials have checkpoints and ranks."""

import os
from collections import Counter

import pytest
import torch
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from study.engine.plans.composing import ComposingPlan
from study.engine.runtime.checkpoints import CheckpointStore
from study.engine.runtime.worker import limited_to
from study.space.cells import cells_of
from study.space.loading import load_space
from study.tasks.base import Folders
from tests.engine.launches import needs_full_disk, until
from tests.learners.conftest import tiny  # noqa: F401

pytestmark = [
    pytest.mark.skipif(torch.cuda.is_available(), reason="only a CPU repeats a result exactly"),
    pytest.mark.skipif(os.cpu_count() < 2, reason="needs two cores"),
]


@pytest.fixture
def settings(tiny):  # noqa: F811
    learner = f"learner={{kind: transformer, model: {tiny()}, learning_rate: 0.003, batch_size: 13, max_epochs: 4}}"
    return [learner, "checkpoint_seconds=0", "seeds=2", "experiments.adversarial.adversarial_rate=[0, 0.5]"]


def alone(site, settings, threads):
    """The study's plan, and what its sound cells score in this process."""
    name, space = load_space(str(site.folder / "tiny.yaml"), None, settings)
    plan, found = ComposingPlan(name, space, Folders(site.home, None)), {}
    cells = [cell for cell in cells_of(plan.points) if cell["model"] == space.learner.model]
    workload = plan.prepare(cells, lambda step: None)
    with limited_to(threads):
        for cell in cells:
            epochs = {}
            outcome = workload.run(cell, epochs.__setitem__)
            found[cell] = [*epochs.values(), outcome.tests["test"]["average_precision"]]
    return plan, found


def launched(site):
    scores = site.scores().items()
    return {cell: [*dict(sorted(s[1].items())).values(), s[2]["test/average_precision"]] for cell, s in scores}


@pytest.fixture
def broken(tiny, tmp_path):  # noqa: F811
    """An experiment whose model has a NaN weight."""
    model = AutoModel.from_pretrained(tiny())
    model.pooler.dense.bias.data[0] = torch.nan
    model.save_pretrained(tmp_path / "broken")
    AutoTokenizer.from_pretrained(tiny()).save_pretrained(tmp_path / "broken")
    return f"experiments.broken={{model: {tmp_path / 'broken'}, adversarial_rate: 0.8}}"


@needs_full_disk
def test_trials_go_on_from_their_checkpoints(site, settings, broken):
    settings += [broken, "resources.cpus=2", "keep_models=true"]
    site.env |= {"OMP_NUM_THREADS": "1", "OMP_WAIT_POLICY": "passive"}
    site.hold("0.5-0-2", "0-1-1", "0.5-1-3")
    first = site.start(*settings)
    plan, expected = alone(site, settings, threads=2)
    checkpoints, cells = CheckpointStore(str(site.home / "checkpoints"), plan.name), cells_of(plan.points)
    checkpoint = {(cell["adversarial_rate"], cell["seed"]): site.home / checkpoints._checkpoint(cell) for cell in cells}

    site.held("0.5-0-2").kill()
    site.release("0.5-0-2")

    site.held("0-1-1")
    earlier = checkpoint[0, 1].read_bytes()
    checkpoint[0, 1].with_suffix(".checkpoint.part").symlink_to("/dev/full")
    site.release("0-1-1")

    site.held("0.5-1-3")
    until(lambda: "No space left on device" in first.stderr and len(site.trials("COMPLETE")) == 2)
    output = first.terminate()
    assert "lost its worker" in output and "Free some space" in output
    assert "Finished cells are kept" in output and "SIGTERM" not in output
    assert checkpoint[0, 1].read_bytes() == earlier

    site.release("0.5-1-3")
    checkpoint[0.8, 1].write_text("not a checkpoint")
    output = site.start(*settings).ends(1)
    assert "A checkpoint cannot be used" in output and "2 cells failed" in output
    assert launched(site) == expected
    # Only the epoch whose checkpoint met the full disk was trained twice.
    assert Counter(line["cell"] for line in site.trained()) == {"0-0": 4, "0.5-0": 4, "0-1": 5, "0.5-1": 4}
    assert {line["threads"] for line in site.trained()} == {2}
    assert "loss is not finite" in site.report("trials.csv").read_text()
    assert "loss is not finite" in site.report("report.html").read_text()
    assert site.checkpoints() == []
    kept = {path.name: path for path in site.home.glob("checkpoints/*/*")}
    assert kept.keys() == {f"trial-{trial.number}" for _, trial in site.trials("COMPLETE")}
    assert AutoModelForSequenceClassification.from_pretrained(kept["trial-0"]).num_labels == 2


def test_a_fine_tune_in_the_callers_process_goes_on_from_its_checkpoint(site, settings):
    settings += ["seeds=1", "learner.frozen_layers=1", "keep_models=true", "executor=process"]
    site.hold("0.5-0-2")
    first = site.start(*settings)
    expected = alone(site, settings, threads=1)[1]
    assert site.held("0.5-0-2").pid == first.process.pid
    first.terminate()
    site.release("0.5-0-2")
    site.start(*settings).ends(0)
    assert launched(site) == expected
    assert Counter(line["cell"] for line in site.trained()) == {"0-0": 4, "0.5-0": 4}
    assert all(line["cached"] for line in site.trained())
    assert {path.name for path in site.home.glob("checkpoints/*/*")} == {"trial-0", "trial-2"}


def test_two_ranks_outlive_the_death_of_one_and_score_as_one_does(site, settings):
    settings += ["seeds=1", "learner.dropout=0", "resources.ranks=2"]
    site.hold("die-before-meeting", "0.5-0-2")
    launch = site.start(*settings)
    expected = alone(site, settings, threads=1)[1]
    site.held("0.5-0-2", rank=0)
    site.held("0.5-0-2", rank=1).kill()
    site.release("0.5-0-2")
    assert launch.ends(0).count("lost its worker") == 2
    assert launched(site) == {cell: pytest.approx(scores, abs=1e-6) for cell, scores in expected.items()}
    assert len(site.trained(0)) == len(site.trained(1)) == 8
    assert list(site.home.glob("checkpoints/*/*")) == []
