import numpy as np
import pyarrow as pa
import pytest
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from study.errors import InputError, TrainingError
from study.learners.transformer import Transformer, check, classifier
from study.learners.transformer.packed import Packed
from study.learners.transformer.stock import Stock
from study.metrics import scoring

cpu_only = pytest.mark.skipif(torch.cuda.is_available(), reason="describes a machine with no GPU")


@pytest.fixture
def learner(tiny):
    def make(family="bert", **settings):
        usual = {"learning_rate": 2e-3, "batch_size": 8, "max_epochs": 2, "dropout": 0, "precision": "fp32"}
        return Transformer(model=tiny(family), **usual | settings)

    return make


@pytest.fixture
def predictions(fit):
    def run(learner, **options):
        fitted, test, _ = fit(learner, **options)
        return fitted.predict(test)

    return run


@pytest.mark.parametrize("family", ["bert", "distilbert"])
def test_it_learns_a_rule_and_prints_nothing(learner, fit, family, capfd):
    fitted, _, heard = fit(learner(family, max_epochs=6, dropout=None), count=96)
    assert fitted.validation_score > 0.9
    assert [epoch for epoch, _ in heard] == [1, 2, 3, 4, 5, 6]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_tuned_training_ends_with_the_stock_weights_unused_rows_included(learner, fit, family, tmp_path):
    weights, probabilities = {}, {}
    for forward in ("auto", "stock"):
        fitted, test, _ = fit(learner(family, forward=forward, weight_decay=1), pairs=True)
        fitted.save(tmp_path / forward)
        saved = AutoModelForSequenceClassification.from_pretrained(tmp_path / forward).state_dict()
        # A key's bias has no effect, so its stock gradient is rounding noise, which Adam scales up.
        weights[forward] = {name: weight for name, weight in saved.items() if "key.bias" not in name}
        probabilities[forward] = fitted.predict(test)
    torch.testing.assert_close(weights["auto"], weights["stock"], atol=2e-4, rtol=0)
    np.testing.assert_allclose(probabilities["auto"], probabilities["stock"], atol=1e-4)


def test_words_unseen_in_training_decay_during_validation_too(learner, samples, tmp_path):
    train, other = (learner().encode(samples(8, words=words), tmp_path) for words in (["rat"], ["unseen", "rat"]))
    margins = []
    for forward in ("auto", "stock"):
        batch = classifier.Batch.from_table(train)
        model = classifier.Classifier(learner(forward=forward, weight_decay=1, learning_rate=0.02), batch, seed=0)
        model.accumulate(batch)
        model.update()
        margins.append(model.margins(other))
    np.testing.assert_allclose(*margins, atol=2e-4)


@pytest.mark.parametrize("family", ["bert", "roberta", "distilbert"])
def test_saved_weights_give_the_same_probabilities_in_plain_transformers(learner, fit, samples, family, tmp_path):
    fitted, _, _ = fit(learner(family, dropout=0.1), pairs=True)
    fitted.save(tmp_path / "saved")
    test = samples(9, 5, pairs=True, words=["rare", "unseen", "rat"])
    texts = test["text"].to_pylist(), test["text_pair"].to_pylist()
    inputs = AutoTokenizer.from_pretrained(tmp_path / "saved")(
        *texts, padding=True, truncation=True, max_length=64, return_tensors="pt"
    )
    plain = AutoModelForSequenceClassification.from_pretrained(tmp_path / "saved")(**inputs).logits.softmax(-1)[:, 1]
    np.testing.assert_allclose(fitted.predict(learner(family).encode(test, tmp_path)), plain.detach(), atol=1e-5)


@pytest.mark.parametrize("forward", ["auto", "stock"])
def test_ragged_micro_batches_add_up_to_the_whole_batch(learner, samples, tmp_path, forward):
    batch = classifier.Batch.from_table(learner().encode(samples(8), tmp_path))
    results = []
    for size in (None, 3):
        model = classifier.Classifier(learner(forward=forward, micro_batch_size=size), batch, seed=0)
        results.append([model.accumulate(batch), [weight.grad for weight in model._network.parameters()]])
    torch.testing.assert_close(*results)


@cpu_only
def test_a_result_depends_on_its_seed_and_not_on_what_ran_before(learner, predictions):
    first = predictions(learner(dropout=0.1, precision="auto"))
    in_bf16 = predictions(learner(dropout=0.1, precision="bf16"))
    other_seed = predictions(learner(dropout=0.1, precision="auto"), seed=1)
    np.testing.assert_array_equal(predictions(learner(dropout=0.1, precision="auto")), first)
    assert not np.array_equal(in_bf16, first) and not np.allclose(other_seed, first)


def test_patience_stops_early_and_the_best_epoch_is_restored(learner, samples, tmp_path):
    patient = learner(max_epochs=30, patience=2)
    train, validation = patient.encode(samples(64), tmp_path), patient.encode(samples(32, 1), tmp_path)
    flipped = ~validation["label"].to_numpy()  # Learning the rule now lowers the score.
    validation = validation.drop_columns("label").append_column("label", pa.array(flipped))
    heard = []
    fitted = patient.fit(train, validation, objective="accuracy", seed=0, on_epoch=lambda _, s: heard.append(s))
    assert len(heard) == fitted.epochs == fitted.best_epoch + 2
    assert scoring.score(flipped, fitted.predict(validation))["accuracy"] == fitted.validation_score
    assert fitted.validation_score == max(heard) > heard[-1]
    losses = []
    fitted = patient.fit(train, validation, objective="log_loss", seed=0, on_epoch=lambda _, s: losses.append(s))
    assert scoring.score(flipped, fitted.predict(validation))["log_loss"] == min(losses) < losses[-1]


def test_predictions_keep_their_order_across_chunks_and_windows(learner, fit, monkeypatch):
    fitted, test, _ = fit(learner())
    alone = np.concatenate([fitted.predict(test.slice(row, 1)) for row in range(len(test))])
    monkeypatch.setattr(classifier, "_SORTED_ROWS", 5)
    np.testing.assert_allclose(fitted.predict(pa.concat_tables([test[:3], test[3:3], test[3:]])), alone, atol=1e-6)
    assert fitted.predict(test[:0]).shape == (0,)


def test_a_loss_that_is_not_finite_ends_the_trial(learner, fit, monkeypatch):
    forward = Packed.forward
    monkeypatch.setattr(Packed, "forward", lambda self, batch: forward(self, batch) * float("inf"))
    with pytest.raises(TrainingError, match="loss is not finite in epoch 1"):
        fit(learner())


def limit_memory(monkeypatch, samples_that_fit):
    forward = Packed.forward

    def limited(self, batch):
        if len(batch) > samples_that_fit:
            raise torch.OutOfMemoryError
        return forward(self, batch)

    monkeypatch.setattr(Packed, "forward", limited)


def test_out_of_memory_halves_the_micro_batch_and_keeps_the_batch(learner, predictions, monkeypatch, caplog):
    expected = predictions(learner())
    limit_memory(monkeypatch, 3)
    np.testing.assert_allclose(predictions(learner()), expected, atol=1e-4)
    assert [record.args for record in caplog.records] == [(4,), (2,)]


def test_a_sample_that_cannot_fit_ends_the_trial(learner, fit, monkeypatch):
    limit_memory(monkeypatch, 0)
    with pytest.raises(TrainingError, match="max_length"):
        fit(learner())


def missing_kernel(logits):
    raise RuntimeError("no kernel image")


@pytest.mark.parametrize(
    "fault",
    [missing_kernel, lambda logits: logits + 1, lambda logits: 2 * logits - logits.detach()],
    ids=["kernel", "logits", "gradients"],
)
def test_a_faulty_tuned_pass_falls_back_with_a_notice(learner, predictions, monkeypatch, caplog, fault):
    forward = Packed.forward
    monkeypatch.setattr(check, "_TESTED_DEVICES", ())
    monkeypatch.setattr(Packed, "forward", lambda self, batch: fault(forward(self, batch)))
    np.testing.assert_allclose(predictions(learner()), predictions(learner(forward="stock")), atol=1e-5)
    assert caplog.text.count("Taking the slower stock pass") == 1


@pytest.mark.parametrize("precision", ["fp32", "bf16"])
def test_a_sound_tuned_pass_passes_its_check(learner, samples, tmp_path, monkeypatch, precision):
    monkeypatch.setattr(check, "_TESTED_DEVICES", ())
    batch = classifier.Batch.from_table(learner().encode(samples(8), tmp_path))
    assert not isinstance(classifier.Classifier(learner(precision=precision, dropout=0.3), batch, 0)._network, Stock)


@cpu_only
def test_fp16_is_refused_without_a_gpu(learner):
    with pytest.raises(InputError, match="needs a GPU"):
        learner(precision="fp16").device(gpu=False)


def test_the_estimate_spans_what_patience_allows(learner, samples, tmp_path):
    encoded = learner().encode(samples(40), tmp_path)
    least, most = learner(max_epochs=20, patience=3).estimate_seconds(encoded, encoded, [])
    assert least > 0 and most == pytest.approx(5 * least)
