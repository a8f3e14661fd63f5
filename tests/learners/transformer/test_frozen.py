"""Frozen layers: the stock model with the same layers frozen, whether their output is cached or not."""

import pickle
import shutil

import numpy as np
import pytest
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from study.errors import InputError
from study.learners.transformer import Transformer, frozen_cache, pretrained
from study.learners.transformer.packed import Packed
from tests.learners.conftest import QUIET


@pytest.fixture
def learner(tiny):
    return lambda family="bert", **own: Transformer(
        **{"model": tiny(family), "frozen_layers": 2, "max_epochs": 2, "learning_rate": 3e-3, "precision": "fp32"} | own
    )


@pytest.fixture
def computed(monkeypatch):
    """The sizes of the batches that go through the frozen layers."""
    sizes, lower = [], Packed.lower
    monkeypatch.setattr(Packed, "lower", lambda self, batch: sizes.append(len(batch)) or lower(self, batch))
    return sizes


def filled(learner, tables, folder, max_bytes=10**9):
    cache = learner.frozen_cache(tables, folder, max_bytes)
    for part in learner.compute_frozen(cache.missing):
        cache.keep(part)
    return cache


def predictions(learner, train, test):
    return learner.fit(train, train, objective="f1", seed=0, on_epoch=lambda *_: None).predict(test)


@pytest.mark.parametrize("layers", [0, 1, 2, 3])
@pytest.mark.parametrize("family", ["bert", "roberta", "xlm-roberta"])
def test_it_trains_as_plain_transformers_does_with_those_layers_frozen(learner, samples, tmp_path, family, layers):
    settings, table = learner(family, frozen_layers=layers, dropout=0, max_epochs=3), samples(10, pairs=True)
    torch.manual_seed(0)
    model, tokenizer = pretrained.load_model(settings.model, 0), AutoTokenizer.from_pretrained(settings.model)
    for block in (model.base_model.embeddings, *model.base_model.encoder.layer[:layers]):
        block.requires_grad_(False)
    texts = table["text"].to_pylist(), table["text_pair"].to_pylist()
    inputs = tokenizer(*texts, padding=True, truncation=True, max_length=64, return_tensors="pt")
    optimizer = torch.optim.AdamW(model.parameters(), lr=settings.learning_rate, weight_decay=0)
    untrained = model(**inputs).logits.softmax(-1)[:, 1].detach()
    for _ in range(3):
        optimizer.zero_grad()
        model(**inputs, labels=torch.tensor(table["label"].to_pylist()).long()).loss.backward()
        optimizer.step()
    theirs = model(**inputs).logits.softmax(-1)[:, 1].detach()
    assert (theirs - untrained).abs().max() > 0.01
    last = settings.model_copy(update={"average_share": 0.01})  # The mean of the last step alone.
    np.testing.assert_allclose(predictions(last, *[settings.encode(table, tmp_path)] * 2), theirs, atol=1e-3)


@pytest.mark.parametrize("forward", ["auto", "stock"])
def test_frozen_layers_have_no_dropout_and_the_others_keep_theirs(learner, samples, tmp_path, forward):
    from study.learners.transformer.classifier import Batch, Classifier

    batch = Batch.from_table(learner().encode(samples(4), tmp_path))
    classifier = Classifier(learner(forward=forward, dropout=0.5), batch, 0)
    assert not torch.equal(classifier._logits(batch), classifier._logits(batch))
    for block in (classifier._model.bert.encoder.layer[2], classifier._model.dropout):
        for module in block.modules():
            module.p = 0.0
    assert torch.equal(classifier._logits(batch), classifier._logits(batch))


@pytest.mark.parametrize("layers", [1, 3])
def test_the_cache_changes_no_result_and_leaves_nothing_to_compute(learner, samples, tmp_path, computed, layers):
    settings = learner(frozen_layers=layers, **QUIET)
    train, test = (settings.encode(samples(30, seed), tmp_path) for seed in (0, 1))
    expected = predictions(settings, train, test)
    cache = filled(settings, [train, test, train], tmp_path)
    assert cache.texts == len({tuple(ids) for table in (train, test) for ids in table["input_ids"].to_pylist()})
    computed.clear()
    np.testing.assert_allclose(predictions(cache.reader(), train, test), expected, atol=1e-4)
    elsewhere = pickle.dumps(cache.reader(carried_bytes=10**9))
    shutil.rmtree(next(tmp_path.glob("frozen-*")))
    np.testing.assert_allclose(predictions(pickle.loads(elsewhere), train, test), expected, atol=1e-4)
    assert not computed


def test_past_its_size_the_rest_is_computed_by_the_trial(learner, samples, tmp_path, computed):
    train, test = (learner().encode(samples(30, seed), tmp_path) for seed in (0, 1))
    whole, expected = learner().frozen_cache([train, test], tmp_path, 10**9), predictions(learner(), train, test)
    cache = filled(learner(), [train, test], tmp_path, whole.bytes // 3)
    assert 0 < cache.bytes <= whole.bytes // 3 and cache.left_out >= whole.texts - cache.texts > 0
    computed.clear()
    np.testing.assert_allclose(predictions(cache.reader(), train, test), expected, atol=1e-4)
    assert computed


def test_only_what_is_missing_or_cut_off_is_computed_again(learner, samples, tmp_path, monkeypatch):
    monkeypatch.setattr(frozen_cache, "_TOKENS_A_PART", 40)
    table = learner().encode(samples(40), tmp_path)
    first = learner().frozen_cache([table], tmp_path, 10**9)
    for part in learner().compute_frozen(first.missing[:2]):
        first.keep(part)
    reordered = table.take(np.arange(40)[::-1])
    assert sum(map(len, filled(learner(), [reordered], tmp_path).missing)) == sum(map(len, first.missing[2:])) > 0
    assert not learner().frozen_cache([table], tmp_path, 10**9).missing
    file = next(tmp_path.glob("frozen-*/*.arrow"))
    file.write_bytes(file.read_bytes()[:-100])
    assert 0 < sum(map(len, learner().frozen_cache([table], tmp_path, 10**9).missing)) < first.texts / 2
    other = learner(frozen_layers=1).frozen_cache([table], tmp_path, 10**9)
    assert sum(map(len, other.missing)) == first.texts


def test_a_kept_model_is_whole_and_ordinary(learner, fit, tmp_path):
    fitted, test, _ = fit(learner(dropout=0.2))
    fitted.save(tmp_path / "kept")
    kept, report = AutoModelForSequenceClassification.from_pretrained(tmp_path / "kept", output_loading_info=True)
    assert not any(report.values()) and kept.bert.embeddings.dropout.p == 0.2
    theirs = [kept(torch.tensor([ids])).logits.softmax(-1)[0, 1].item() for ids in test["input_ids"].to_pylist()]
    np.testing.assert_allclose(fitted.predict(test), theirs, atol=1e-3)


@pytest.mark.parametrize(
    ("family", "layers", "cause"), [("distilbert", 1, "works for BERT"), ("bert", 4, "has 3 layers")]
)
def test_what_cannot_be_frozen_is_refused(learner, family, layers, cause):
    with pytest.raises(InputError, match=cause):
        learner(family, frozen_layers=layers).fingerprint()
