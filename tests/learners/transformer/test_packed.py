"""The tuned pass is the same model as the stock one. These run on a GPU where there is one."""

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch.testing import assert_close

from study.learners.transformer import Transformer, pretrained
from study.learners.transformer.attention import Attention
from study.learners.transformer.batches import Batch
from study.learners.transformer.by_sample import BySample
from study.learners.transformer.dropout import Dropout
from study.learners.transformer.packed import Packed
from study.learners.transformer.placed import Placed
from study.learners.transformer.stock import Stock

DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU"))]
LENGTHS = st.lists(st.integers(1, 9), min_size=1, max_size=4)


def logits_and_gradients(network, batch):
    logits = network(batch)
    loss = torch.nn.functional.cross_entropy(logits, torch.from_numpy(batch.labels).to(logits.device))
    return logits, torch.autograd.grad(loss, list(network.parameters()), materialize_grads=True)


def blank(lengths):
    return Batch(np.zeros(sum(lengths), int), None, np.array(lengths), np.zeros(len(lengths), int))


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("pairs", [False, True])
@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_logits_and_gradients_are_the_stock_ones(tiny, samples, tmp_path, family, pairs, device):
    batch = Batch.from_table(Transformer(model=tiny(family)).encode(samples(7, pairs=pairs), tmp_path))
    model = pretrained.load_model(tiny(family), dropout=0).to(device).train()
    stock = Stock(model, pretrained.load_tokenizer(tiny(family)))
    assert_close(logits_and_gradients(Packed(model, 0), batch), logits_and_gradients(stock, batch))


@pytest.mark.parametrize("device", DEVICES)
def test_a_pretrained_model_gives_the_logits_of_plain_transformers(tmp_path, device):
    from study.samples import Sample, to_table

    name, texts = Transformer().model, ["Aspirin inhibits COX-1. " * 200, "", "Kinases regulate β-catenin."]
    encoded = Transformer().encode(to_table([Sample((text,), True) for text in texts]), tmp_path)
    model = pretrained.load_model(name).to(device)
    inputs = pretrained.load_tokenizer(name)(texts, padding=True, truncation=True, max_length=512, return_tensors="pt")
    assert_close(Packed(model, 0).eval()(Batch.from_table(encoded)), model(**inputs.to(device)).logits)


@pytest.mark.parametrize("place", ["hidden_dropout_prob", "attention_probs_dropout_prob", "classifier_dropout"])
@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_each_dropout_spreads_the_logits_as_in_the_stock_pass(tiny, samples, tmp_path, family, place):
    from transformers import AutoModelForSequenceClassification

    off = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0, "classifier_dropout": 0.0}
    torch.manual_seed(0)
    model = AutoModelForSequenceClassification.from_pretrained(tiny(family), **{**off, place: 0.3}).train()
    one = Batch.from_table(Transformer(model=tiny(family), max_length=8).encode(samples(1), tmp_path))
    with torch.no_grad():
        networks = Packed(model, 0), Stock(model, pretrained.load_tokenizer(tiny(family)))
        ours, theirs = (network(one.take(np.zeros(3000, int))) for network in networks)
    assert_close(ours.std(0), theirs.std(0), rtol=0.07, atol=0)
    assert ((ours.mean(0) - theirs.mean(0)).abs() < 0.1 * theirs.std(0)).all()


@pytest.mark.parametrize("probability", [0.0, 0.4])
def test_the_written_backward_pass_matches_finite_differences(probability):
    qkv = torch.randn(6, 3, 2, 2, dtype=torch.float64, generator=torch.Generator().manual_seed(0), requires_grad=True)
    assert torch.autograd.gradcheck(lambda x: BySample.apply(x, [3, 1, 2], Dropout(0), probability), qkv)


@settings(max_examples=20)
@given(LENGTHS)
def test_the_padded_attention_of_a_gpu_equals_that_of_a_cpu(lengths):
    attention = Attention(Placed.of(blank(lengths), torch.device("cpu")), 2, Dropout(0), 0.0)
    qkv = torch.randn(sum(lengths), 3, 2, 4, generator=torch.Generator().manual_seed(0))
    assert_close(attention._padded(qkv).flatten(1), attention.of_all_tokens(qkv.flatten(1)))


def test_the_flash_kernel_accepts_its_arguments():
    attention = Attention(Placed.of(blank([5, 2]), torch.device("meta")), 2, Dropout(0), 0.1)
    context = attention._flash(torch.empty(7, 3, 2, 64, dtype=torch.bfloat16, device="meta", requires_grad=True))
    assert context.shape == (7, 2, 64) and context.requires_grad


def test_dropout_drops_its_share_and_keeps_the_mean():
    dropout = Dropout(0)
    first, second = dropout(torch.ones(100_001), 0.1), dropout(torch.ones(100_001), 0.1)
    assert (first == 0).float().mean() == pytest.approx(0.1, abs=0.003)
    assert first.mean() == pytest.approx(1, abs=0.004)
    assert not torch.equal(first, second)
