"""The encoder gives what transformers gives, pooled as the model's own files say."""

import json
import shutil

import numpy as np
import pytest
import torch
from safetensors.torch import save_file
from transformers import AutoModel, AutoTokenizer

import study
from study.learners.embedding import Embedding, cache, encoder, int8
from study.learners.embedding.passes import PackedTokens
from study.learners.embedding.pooling import usage_of

TEXTS = ["gene binds the cell", "rat", "the dose of the rat " * 30, "", "cell binds the gene", "rat"]
POOLED = {
    "mean": lambda hidden: hidden.mean(0),
    "cls": lambda hidden: hidden[0],
    "max": lambda hidden: hidden.amax(0),
    "lasttoken": lambda hidden: hidden[-1],
    "weightedmean": lambda hidden: torch.arange(1.0, len(hidden) + 1) @ hidden,
}


def embedded(learner, texts, folder):
    table = learner.encode(study.to_table([study.Sample(text, True) for text in texts]), folder)
    return cache.from_column(table["embedding"]).astype(float)


@torch.no_grad()
def one_by_one(model, texts, pooled, limit=64):
    tokenizer, network = AutoTokenizer.from_pretrained(model), AutoModel.from_pretrained(model)
    inputs = (tokenizer(text.strip(), truncation=True, max_length=limit, return_tensors="pt") for text in texts)
    return torch.nn.functional.normalize(torch.stack([pooled(network(**each)[0][0]) for each in inputs])).numpy()


def with_files(source, folder, files):
    shutil.copytree(source, folder)
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(json.dumps(content))
    return str(folder)


def modules(*kinds):
    return [{"type": f"sentence_transformers.models.{kind}", "path": kind} for kind in ("Transformer", *kinds)]


@pytest.mark.parametrize("pooling", POOLED)
@pytest.mark.parametrize("family", ["bert", "xlm-roberta", "distilbert"])
def test_each_pooling_is_that_of_plain_transformers(tiny, tmp_path, family, pooling):
    found = embedded(Embedding(encoder=tiny(family), pooling=pooling, precision="fp32"), TEXTS, tmp_path)
    assert found == pytest.approx(one_by_one(tiny(family), TEXTS, POOLED[pooling]), abs=1e-3)


def test_a_model_has_its_own_pooling_prefix_limit_and_dense_layer(tiny, tmp_path):
    files = {
        "modules.json": modules("Pooling", "Dense", "Normalize"),
        "Pooling/config.json": {"pooling_mode_mean_tokens": True, "include_prompt": False},
        "Dense/config.json": {"activation_function": "torch.nn.modules.activation.Tanh"},
        "sentence_bert_config.json": {"max_seq_length": 16},
        "config_sentence_transformers.json": {"prompts": {"query": "a ", "Classification": "marker level "}},
    }
    model, dense = with_files(tiny(), tmp_path / "model", files), torch.nn.Linear(32, 5)
    save_file(
        {f"linear.{name}": value for name, value in dense.state_dict().items()}, f"{model}/Dense/model.safetensors"
    )
    texts = ["marker level " + text for text in TEXTS]
    expected = one_by_one(model, texts, lambda hidden: dense(hidden[3:].mean(0)).tanh(), limit=16)
    assert embedded(Embedding(encoder=model, precision="fp32"), TEXTS, tmp_path) == pytest.approx(expected, abs=1e-3)


def test_e5_gets_the_prefix_that_its_files_leave_out(tiny, tmp_path):
    assert usage_of(with_files(tiny(), tmp_path / "e5-small-v2", {})).prefix == "query: "


@pytest.mark.parametrize(
    ("files", "cause"),
    [({"modules.json": modules("LSTM")}, "LSTM step"), ({"modules.json": [{"path": ""}]}, "damaged")],
)
def test_an_encoder_that_would_be_computed_wrongly_is_refused(tiny, tmp_path, files, cause):
    with pytest.raises(study.InputError, match=cause):
        Embedding(encoder=with_files(tiny(), tmp_path / "model", files)).fingerprint()


def test_the_default_encoder_is_near_its_exact_values_whatever_shares_the_batch(tmp_path):
    texts = ["Profit fell by a third.", "The match was called off because of the snow.", "ok", "Sales doubled in May."]
    found = embedded(Embedding(), texts, tmp_path / "together")
    exact = one_by_one(Embedding().encoder, texts, POOLED["mean"])
    cosines = (found * exact).sum(axis=1)
    assert cosines.min() > 0.99
    assert embedded(Embedding(), texts[:1], tmp_path / "alone") == pytest.approx(found[:1], abs=2e-3)


@pytest.mark.skipif(torch.cuda.is_available(), reason="describes a CPU")
def test_a_fast_pass_that_changes_the_vectors_is_not_used(tiny, monkeypatch):
    forward = int8.Int8Linear.forward
    monkeypatch.setattr(int8, "is_fast_here", lambda: True)
    monkeypatch.setattr(encoder, "_PROBES", TEXTS)
    assert encoder.Encoder(tiny(), usage_of(tiny()), exact=False, device="cpu").precision == "int8"
    monkeypatch.setattr(int8.Int8Linear, "forward", lambda self, inputs: 2 * forward(self, inputs))
    assert encoder.Encoder(tiny(), usage_of(tiny()), exact=False, device="cpu").precision == "fp32"


def test_a_device_that_runs_out_of_memory_gets_smaller_batches(tiny, monkeypatch):
    loaded, forward = encoder.Encoder(tiny(), usage_of(tiny()), exact=True, device="cpu"), PackedTokens.forward
    expected = loaded(TEXTS)

    def within(tokens):
        def limited(self, batch):
            if len(batch.ids) > tokens:
                raise torch.OutOfMemoryError
            return forward(self, batch)

        return limited

    monkeypatch.setattr(PackedTokens, "forward", within(64))
    assert loaded(TEXTS) == pytest.approx(expected, abs=1e-5)
    monkeypatch.setattr(PackedTokens, "forward", within(10))
    with pytest.raises(study.InputError, match="max_length"):
        loaded(TEXTS)


def test_each_text_is_encoded_once_and_a_damaged_part_again(tmp_path):
    asked = []

    def encode(texts):
        asked.extend(texts)
        return np.array([[len(text), 1] for text in texts])

    cache.embeddings(["a", "bbb", "a"], tmp_path, encode)
    (first,) = tmp_path.iterdir()
    assert cache.embeddings(["cc", "bbb", "a", "cc"], tmp_path, encode)[:, 0].tolist() == [2, 3, 1, 2]
    assert asked == ["bbb", "a", "cc"]
    first.write_bytes(first.read_bytes()[:50])
    assert cache.embeddings(["cc", "a"], tmp_path, encode)[:, 0].tolist() == [2, 1] and asked[3:] == ["a"]


def test_other_settings_or_weights_share_no_cache(tiny, tmp_path):
    changes = [{}, {"pooling": "cls"}, {"prefix": "a "}, {"max_length": 8}, {"encoder": tiny("distilbert")}]
    found = [embedded(Embedding(**{"encoder": tiny()} | change), TEXTS, tmp_path).tobytes() for change in changes]
    assert len(set(found)) == len(changes)


def test_an_encoder_with_no_settings_of_its_own_needs_the_network_only_once(monkeypatch):
    plain = study.Transformer().model
    assert usage_of(plain).pooling == ("mean",)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *_, **__: pytest.fail("It asked the Hub again."))
    assert usage_of(plain).pooling == ("mean",)
