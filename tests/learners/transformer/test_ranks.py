"""Two CPU ranks beside one. Run as a script, this file is a rank."""

import os
import pickle
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
import torch

from study.learners.base import Checkpointing
from study.learners.transformer import Transformer
from study.learners.transformer.batches import Batch
from study.learners.transformer.classifier import Classifier
from tests.learners.conftest import QUIET

pytestmark = pytest.mark.skipif(torch.cuda.is_available(), reason="describes a machine with no GPU")
MODULE = "tests.learners.transformer.test_ranks"
PASSES = ("auto", "stock")


def observe(learner, train, test, offer=lambda write: None, resume_from=None):
    options = {"on_epoch": lambda *_: None, "checkpointing": Checkpointing(resume_from, offer)}
    fitted = learner.fit(train, test, objective="average_precision", seed=0, **options)
    with patch.object(Classifier, "_margins", autospec=True, side_effect=Classifier._margins) as scoring:
        predicted = fitted.predict(test)
    return {
        "weights": torch.cat([weight.flatten() for weight in fitted.save.__self__.snapshot()]).numpy(),
        "predicted": predicted,
        "scored": sum(len(call.args[1]) for call in scoring.call_args_list),
        "one row": fitted.predict(test.slice(0, 1)),
    }


def gradients(learner, train):
    """Of a whole batch, a ragged one, and one that leaves a rank without a sample."""
    samples, found = Batch.from_table(train), []
    model = Classifier(learner, samples, 0)
    for size in (8, 5, 1):
        loss = model.accumulate(samples.take(np.arange(size)))
        parts = [torch.zeros_like(w) if w.grad is None else w.grad for w in model._network.parameters()]
        found.append(torch.cat([part.flatten() for part in (*parts, loss)]).numpy())
    return found


def rank(folder):
    index, (learner, train, test), seen = int(os.environ["RANK"]), pickle.loads((folder / "job").read_bytes()), {}
    torch.distributed.init_process_group("gloo", (folder / "rendezvous").as_uri(), world_size=2, rank=index)
    for forward in PASSES:
        plain, noisy = (learner.model_copy(update={"forward": forward, "dropout": p}) for p in (0, 0.3))
        first = folder / forward

        def keep_first(write, first=first):
            if index == 0 and not first.exists():
                write(first)

        batch, trained = Batch.from_table(train), []
        seen[forward] = {
            "gradients": gradients(plain, train),
            "plain": observe(plain, train, test),
            "noisy": observe(noisy, train, test, keep_first),
            "resumed": observe(noisy, train, test, trained.append, first),
            "epochs after resuming": len(trained),
            "masked": Classifier(noisy, batch, 0)._network(batch).detach().numpy(),
        }
    (folder / f"seen{index}").write_bytes(pickle.dumps(seen))
    torch.distributed.destroy_process_group()


@pytest.fixture(scope="module", params=[{}, QUIET], ids=["plain", "quiet"])
def job(tiny, samples, tmp_path_factory, request):
    learner = Transformer(model=tiny(), learning_rate=2e-3, batch_size=5, micro_batch_size=2, max_epochs=3, dropout=0)
    learner = learner.model_copy(update=request.param)
    cache = tmp_path_factory.mktemp("cache")
    return learner, learner.encode(samples(21), cache), learner.encode(samples(13, 1), cache)


@pytest.fixture(scope="module")
def ranks(job, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ranks")
    (folder / "job").write_bytes(pickle.dumps(job))
    shared = {"WORLD_SIZE": "2", "LOCAL_WORLD_SIZE": "2", "LOCAL_RANK": "0", "OMP_NUM_THREADS": "1"}
    shared["GLOO_SOCKET_IFNAME"] = "lo0" if sys.platform == "darwin" else "lo"
    started = [
        subprocess.Popen([sys.executable, "-m", MODULE, folder], env=os.environ | shared | {"RANK": r}) for r in "01"
    ]
    try:
        assert [process.wait(240) for process in started] == [0, 0]
    finally:
        for process in started:
            process.kill()
    return [pickle.loads((folder / f"seen{index}").read_bytes()) for index in "01"]


@pytest.mark.parametrize("forward", PASSES)
def test_ranks_share_each_batch_and_each_test_set(job, ranks, forward):
    learner, (first, second) = job[0].model_copy(update={"forward": forward}), (seen[forward] for seen in ranks)
    np.testing.assert_allclose(first["gradients"], gradients(learner, job[1]), atol=1e-5)
    np.testing.assert_allclose(first["plain"]["predicted"], observe(learner, *job[1:])["predicted"], atol=1e-4)
    np.testing.assert_allclose(second["plain"]["one row"], first["plain"]["predicted"][:1], atol=1e-6)
    assert (first["plain"]["scored"], second["plain"]["scored"]) == (7, 6)


@pytest.mark.parametrize("forward", PASSES)
def test_ranks_draw_other_masks_keep_equal_weights_and_resume_exactly(ranks, forward):
    first, second = (seen[forward] for seen in ranks)
    assert not np.allclose(first["masked"], second["masked"])
    assert first["epochs after resuming"] == 2
    for other in (second["noisy"], first["resumed"], second["resumed"]):
        np.testing.assert_array_equal(first["noisy"]["weights"], other["weights"])


if __name__ == "__main__":
    rank(Path(sys.argv[1]))
