"""Warm-up, decay, clipping and averaging, beside a loop made of torch's own parts."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.optim.swa_utils import AveragedModel
from transformers import AutoModelForSequenceClassification

from study.learners.transformer import Transformer, pretrained
from study.learners.transformer.batches import Batch
from study.learners.transformer.order import epoch_order
from study.learners.transformer.schedule import Schedule
from study.learners.transformer.stock import Stock
from study.metrics import scoring
from tests.learners.conftest import QUIET

USUAL = {"learning_rate": 2e-3, "batch_size": 8, "max_epochs": 4, "dropout": 0, "precision": "fp32"}


def by_hand(folder, samples):
    """Twelve steps: three of warm-up, and the last six averaged."""
    torch.manual_seed(0)
    model, shuffler = pretrained.load_model(folder, 0).train(), np.random.default_rng(0)
    network, average = Stock(model, pretrained.load_tokenizer(folder)), AveragedModel(model)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0)
    batches = [rows for _ in range(4) for rows in np.split(shuffler.permutation(24), 3)]
    rates = [1 / 3, 2 / 3, 1, *np.arange(9, 0, -1) / 9]
    for step, (rows, rate) in enumerate(zip(batches, rates, strict=True)):
        batch = samples.take(rows)
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(network(batch), torch.from_numpy(batch.labels)).backward()
        assert torch.nn.utils.clip_grad_norm_(model.parameters(), 0.5) > 0.5 or step, "clipping should matter"
        optimizer.param_groups[0]["lr"] = 2e-3 * rate
        optimizer.step()
        if step >= 6:
            average.update_parameters(model)
    return average.module.state_dict()


@pytest.mark.parametrize("forward", ["auto", "stock"])
def test_the_kept_model_is_that_of_a_plain_loop(tiny, samples, tmp_path, forward):
    learner = Transformer(model=tiny(), forward=forward, **USUAL, **QUIET)
    train, validation = (learner.encode(samples(24, seed), tmp_path) for seed in (0, 1))
    fitted = learner.fit(train, validation, objective="average_precision", seed=0, on_epoch=lambda *_: None)
    fitted.save(tmp_path / "kept")
    ours = AutoModelForSequenceClassification.from_pretrained(tmp_path / "kept").state_dict()
    for name, weight in by_hand(tiny(), Batch.from_table(train)).items():
        if "key.bias" not in name:  # It has no effect, so its gradient is rounding noise, which Adam scales up.
            torch.testing.assert_close(ours[name], weight, atol=5e-5, rtol=0)
    assert (
        fitted.validation_score == scoring.score(validation["label"], fitted.predict(validation))["average_precision"]
    )
    assert fitted.best_epoch == fitted.epochs == 4


def test_patience_counts_from_where_averaging_begins(tiny, fit):
    learner = Transformer(
        model=tiny(), **USUAL | {"max_epochs": 20, "learning_rate": 1e-12}, patience=2, average_share=0.5
    )
    fitted, _, heard = fit(learner)
    assert fitted.epochs == len(heard) == 13


@given(
    st.integers(1, 50), st.integers(1, 5), st.floats(0, 0.99), st.floats(0.01, 1), st.sampled_from(["none", "linear"])
)
def test_every_step_learns_and_the_last_is_averaged(rows, epochs, warmup, average, decay):
    learner = Transformer(max_epochs=epochs, warmup_share=warmup, average_share=average, learning_rate_decay=decay)
    schedule = Schedule(learner, rows)
    steps = range(epochs * schedule.steps_an_epoch)
    rates = [schedule.learning_rate(step) / learner.learning_rate for step in steps]
    assert min(rates) > 0 and max(rates) == pytest.approx(1)
    counts = [count for step in steps if (count := schedule.averaged(step))]
    assert counts == list(range(1, len(counts) + 1)) and 0 <= len(counts) - average * len(steps) + 1e-5 < 1.001


@given(st.integers(0, 99), st.permutations(range(30)))
def test_by_content_two_sets_meet_their_shared_samples_in_one_order(seed, rows):
    everything = Batch(np.arange(60), None, np.full(30, 2), np.arange(30) % 2)

    def epochs(chosen):
        shuffler = np.random.default_rng(seed)
        orders = (
            np.array(chosen)[epoch_order(everything.take(np.array(chosen)), shuffler, "content")] for _ in range(2)
        )
        return [[row for row in order if row in rows[5:25]] for order in orders]

    first, second = epochs(rows[:25])
    assert [first, second] == epochs(sorted(rows[5:]))
    assert first != second and sorted(first) == sorted(rows[5:25])
