import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModelForSequenceClassification

from study.errors import InputError
from study.learners.transformer import Transformer, pretrained
from study.samples import Sample, to_table


@pytest.fixture
def folder(tiny, tmp_path):
    return Path(shutil.copytree(tiny(), tmp_path / "model"))


def edit_config(folder, **changes):
    (folder / "config.json").write_text(json.dumps(json.loads((folder / "config.json").read_text()) | changes))


def test_an_old_checkpoint_gives_the_same_result(tiny, folder, fit):
    vocabulary = pretrained.load_tokenizer(tiny()).get_vocab()
    (folder / "vocab.txt").write_text("\n".join(sorted(vocabulary, key=vocabulary.get)))
    weights = load_file(folder / "model.safetensors")
    old = {k.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): v for k, v in weights.items()}
    torch.save(old, folder / "pytorch_model.bin", _use_new_zipfile_serialization=False)
    for name in ("model.safetensors", "tokenizer.json", "tokenizer_config.json"):
        (folder / name).unlink()
    (new, test, _), (aged, aged_test, _) = (fit(Transformer(model=m, max_epochs=1)) for m in (tiny(), str(folder)))
    assert aged.predict(aged_test) == pytest.approx(new.predict(test), abs=1e-6)


@pytest.mark.parametrize("labels", [2, 3])
def test_a_checkpoints_own_head_is_replaced_by_a_seeded_one(folder, labels):
    own = AutoModelForSequenceClassification.from_pretrained(folder, num_labels=labels)
    torch.nn.init.constant_(own.classifier.weight, 7)
    own.save_pretrained(folder)
    heads = []
    for seed in (0, 0, 1):
        torch.manual_seed(seed)
        heads.append(pretrained.load_model(str(folder)).classifier.weight)
    assert heads[0].shape == (2, 32) and heads[0].abs().max() < 1
    assert torch.equal(heads[0], heads[1]) and not torch.equal(heads[0], heads[2])


@pytest.mark.parametrize("family", ["bert", "roberta", "distilbert"])
def test_dropout_overrides_the_encoder_and_the_head(tiny, family):
    def rates(dropout):
        return {m.p for m in pretrained.load_model(tiny(family), dropout).modules() if isinstance(m, torch.nn.Dropout)}

    assert rates(0.25) == {0.25} and 0.1 in rates(None)


@pytest.mark.parametrize("family", ["bert", "roberta", "distilbert"])
def test_the_token_limit_is_what_the_model_reads(tiny, family):
    assert pretrained.token_limit(tiny(family), None) == 64
    with pytest.raises(InputError, match="64 tokens at most"):
        Transformer(model=tiny(family), max_length=65).fingerprint()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda folder: (folder / "config.json").unlink(), "no config.json"),
        (lambda folder: (folder / "tokenizer.json").unlink(), "no tokenizer files"),
        (lambda folder: (folder / "model.safetensors").unlink(), "no weights"),
        (lambda folder: (folder / "model.safetensors").write_text("cut short"), "header"),
        (lambda folder: (folder / "tokenizer.json").write_text("{"), "Cannot load"),
        (lambda folder: edit_config(folder, num_hidden_layers=4), "do not fit"),
        (lambda folder: edit_config(folder, intermediate_size=8), "do not fit"),
        (shutil.rmtree, "not a folder"),
    ],
)
def test_a_damaged_model_is_refused_with_its_cause(folder, damage, cause):
    damage(folder)
    with pytest.raises(InputError, match=f"{cause}.*Set learner.model"):
        Transformer(model=str(folder)).fingerprint()


def test_the_fingerprint_follows_the_content_and_not_the_place(tiny, folder):
    assert Transformer(model=str(folder)).fingerprint() == Transformer(model=tiny()).fingerprint()
    weights = bytearray((folder / "model.safetensors").read_bytes())
    weights[-4] ^= 1
    (folder / "model.safetensors").write_bytes(weights)
    assert Transformer(model=str(folder)).fingerprint() != Transformer(model=tiny()).fingerprint()


def test_an_unreachable_hub_is_a_clear_error(tmp_path):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{unheard.getsockname()[1]}", "HF_HOME": str(tmp_path)}
        code = "from study.learners.transformer import Transformer; Transformer().gpu_share()"
        run = subprocess.run([sys.executable, "-c", code], env=os.environ | hub, capture_output=True, timeout=60)
    assert b"UnloadableError: Cannot load the model" in run.stderr and b"needs the network" in run.stderr


def test_a_cached_model_needs_no_network_and_starts_no_thread(fit, monkeypatch):
    learner, attempts = Transformer(max_epochs=1), []
    learner.gpu_share()  # Downloads it if need be.
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: attempts.append(address))
    monkeypatch.setattr(socket.socket, "connect", lambda _, address: attempts.append(address))
    monkeypatch.setattr(socket.socket, "send", lambda _, data: attempts.append(data))
    before = set(threading.enumerate())
    learner.fingerprint()
    fit(learner)
    for thread in set(threading.enumerate()) - before:
        thread.join(1)
    assert not attempts and set(threading.enumerate()) <= before


def test_transposed_weights_take_a_gradient_in_their_own_order(folder):
    """Several ranks give each weight a contiguous gradient, which fused AdamW walks beside the weight's memory."""
    weights = load_file(folder / "model.safetensors")
    views = {name: weight.T.contiguous().T if weight.ndim == 2 else weight for name, weight in weights.items()}
    torch.save(views, folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    weight = pretrained.load_model(str(folder)).bert.encoder.layer[0].output.dense.weight
    before, weight.grad = weight.detach().clone(), torch.randn(weight.shape, generator=torch.Generator().manual_seed(0))
    torch.optim.AdamW([weight], weight_decay=0, fused=True).step()
    assert torch.equal((before - weight).sign(), weight.grad.sign())


def test_modernbert_keeps_the_pretrained_layer_under_its_head(folder):
    from transformers import ModernBertConfig, ModernBertForMaskedLM

    from tests.learners.conftest import SHAPE

    special = {f"{name}_token_id": 0 for name in ("pad", "bos", "eos", "cls", "sep")}
    masked = ModernBertForMaskedLM(ModernBertConfig(vocab_size=120, **SHAPE, **special))
    masked.save_pretrained(folder)
    assert torch.equal(pretrained.load_model(str(folder)).head.dense.weight, masked.head.dense.weight)
    assert Transformer(model=str(folder)).method_version() == 2


@pytest.mark.parametrize(
    ("word", "settings", "kept"), [("Gene", None, True), ("Gene", True, False), ("x", None, False)]
)
def test_a_cased_vocabulary_keeps_case_unless_its_settings_say_otherwise(folder, word, settings, kept):
    for name in ("tokenizer.json", "tokenizer_config.json"):
        (folder / name).unlink()
    (folder / "vocab.txt").write_text(f"[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\ngene\n{word}")
    if settings:
        (folder / "tokenizer_config.json").write_text('{"do_lower_case": true}')
    assert pretrained.load_tokenizer(str(folder)).tokenize("Gene") == ["Gene" if kept else "gene"]
    assert Transformer(model=str(folder)).method_version() == 1 + kept


def test_deberta_v3_trains_from_the_files_that_it_is_published_with(tmp_path, samples, fit):
    import sentencepiece
    from transformers import DebertaV2Config, DebertaV2Model

    from tests.learners.conftest import SHAPE

    shape = {"relative_attention": True, "position_biased_input": False, "pos_att_type": ["p2c", "c2p"], **SHAPE}
    config = DebertaV2Config(vocab_size=64, pooler_hidden_size=32, **shape)
    config.save_pretrained(folder := tmp_path / "deberta")
    weights = {f"deberta.{name}": weight for name, weight in DebertaV2Model(config).state_dict().items()}
    torch.save(weights, folder / "pytorch_model.bin")
    (folder / "tokenizer_config.json").write_text('{"do_lower_case": false, "vocab_type": "spm"}')
    pieces = {"pad": "[PAD]", "bos": "[CLS]", "eos": "[SEP]", "unk": "[UNK]"}
    with (folder / "spm.model").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(samples(200)["text"].to_pylist()),
            model_writer=file,
            vocab_size=28,
            minloglevel=2,
            **{f"{role}_id": number for number, role in enumerate(pieces)},
            **{f"{role}_piece": piece for role, piece in pieces.items()},
        )
    fitted, _, _ = fit(Transformer(model=str(folder), learning_rate=3e-3, max_epochs=10), count=64)
    assert fitted.validation_score > 0.9


@pytest.mark.parametrize("load", [pretrained.load_model, pretrained.load_encoder])
def test_relative_positions_are_refused_by_the_config_or_by_the_weights(folder, load):
    edit_config(folder, position_embedding_type="relative_key")
    with pytest.raises(InputError, match="positions are 'relative_key'"):
        load(str(folder))
    edit_config(folder, position_embedding_type="absolute")
    extra = {"encoder.layer.0.attention.self.distance_embedding.weight": torch.ones(127, 8)}
    save_file(load_file(folder / "model.safetensors") | extra, folder / "model.safetensors")
    with pytest.raises(InputError, match="leave out its weight .*distance_embedding"):
        load(str(folder))


def test_a_special_token_in_a_text_is_plain_text_for_t5(tmp_path):
    from transformers import T5Config, T5Model, T5Tokenizer

    pieces = [("<pad>", 0), ("</s>", 0), ("<unk>", 0), *((piece, -3) for piece in "▁ab/s>")]
    T5Tokenizer(vocab=pieces, extra_ids=0).save_pretrained(tmp_path)
    shape = {"d_model": 8, "d_kv": 4, "d_ff": 8, "num_layers": 1, "num_heads": 2, "decoder_start_token_id": 0}
    T5Model(T5Config(vocab_size=len(pieces), **shape)).save_pretrained(tmp_path)
    learner = Transformer(model=str(tmp_path), max_epochs=1)
    encoded = learner.encode(to_table([Sample("a </s> b<pad>", True), Sample("a b", False)]), tmp_path)
    assert [(ids.count(1), ids.count(0)) for ids in encoded["input_ids"].to_pylist()] == [(1, 0), (1, 0)]
    assert learner.fit(encoded, encoded, objective="f1", seed=0, on_epoch=lambda *_: None).epochs == 1
