"""Drafting with a model on this machine."""

import copy

import numpy as np
import pandas as pd
import pytest
import torch
from rapidfuzz.distance import Levenshtein
from transformers import AutoConfig, AutoModelForCausalLM

import study
from study.labelling.drafts.local import int8, loading, steering
from study.labelling.drafts.local.decoding import Decoder, Job, PackedDecoder, decoder_for

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SHAPE = {"vocab_size": 48, "hidden_size": 64, "intermediate_size": 96, "num_hidden_layers": 2, "initializer_range": 0.3}


def random_model(family, **settings):
    torch.manual_seed(0)
    config = AutoConfig.for_model(family, **SHAPE, num_attention_heads=4, num_key_value_heads=2, **settings)
    return AutoModelForCausalLM.from_config(config).eval()


@pytest.mark.parametrize(
    ("family", "settings", "kind"), [("llama", {}, PackedDecoder), ("mistral", {"sliding_window": 8}, Decoder)]
)
def test_replies_are_those_that_the_model_gives_each_prompt_alone(family, settings, kind):
    model, draw = random_model(family, **settings), np.random.default_rng(0)
    prefix = draw.integers(3, 48, 300).tolist()
    prompts = [draw.integers(3, 48, length).tolist() for length in (1, 40, 7, 60, 25, 3)]
    assert type(decoder := decoder_for(model, prefix, [2])) is kind
    for each in (decoder, *([PackedDecoder(model, prefix, [2], 90, 30)] if kind is PackedDecoder else [])):
        jobs = [Job(prompt, 12) for prompt in prompts]
        assert sorted(each.complete(jobs)) == list(range(len(jobs)))
        for job in jobs:
            written = [*job.reply, 2] if job.is_complete else job.reply
            logits = model(torch.tensor([prefix + job.prompt + written[:-1]])).logits[0]
            assert logits[-len(written) :].argmax(1).tolist() == written


def test_a_reply_that_copies_its_prompt_takes_few_steps():
    model, prompt, steps = random_model("llama"), list(range(3, 43)), []
    job = Job(prompt, 40, steer=lambda reply, logits: torch.eye(48)[prompt[len(reply)]])
    decoder = PackedDecoder(model, [1], [2], 100, 12)
    model.register_forward_hook(lambda *_: steps.append(1))
    assert list(decoder.complete([job])) == [0] and job.reply == prompt and len(steps) <= 5


@pytest.mark.skipif(not int8.is_fast_here(), reason="needs an x86 CPU")
def test_rotating_keeps_int8_close_beside_an_outlier_and_tokens_apart(monkeypatch):
    torch.manual_seed(0)
    layer, inputs = torch.nn.Sequential(torch.nn.Linear(256, 96)).requires_grad_(False), torch.randn(1, 9, 256)
    layer[0].weight[:, 5] /= 100
    inputs[..., 5] = 100
    quantised = int8.quantised(lambda: copy.deepcopy(layer))
    assert torch.allclose(quantised(inputs)[:, :2], quantised(inputs[:, :2]), atol=1e-5)
    error = (quantised(inputs) - layer(inputs)).std()
    monkeypatch.setattr(int8, "_BLOCK", 1)
    unrotated = (int8.quantised(lambda: copy.deepcopy(layer))(inputs) - layer(inputs)).std()
    assert error < unrotated / 2 and error < layer(inputs).std() / 10


def test_steering_leads_back_to_the_source_only_after_a_change():
    source, logits = [5, 6, 7, 8], torch.zeros(12)

    def favoured(reply):
        steer = steering.EditSteering(source, [2], 3, None, {8})
        tokens = steer(reply, logits).nonzero().flatten().tolist()
        assert steer._distances.tolist() == [Levenshtein.distance(reply, source[:end]) for end in range(5)]
        return tokens

    assert [favoured(reply) for reply in ([5], [5, 9], [5, 9, 7], [5, 9, 7, 8])] == [[], [6, 7], [], [2]]


def test_a_real_instruction_model_replies_and_writes_no_reply_twice(tmp_path, monkeypatch):
    words = {"positive": ["good", "wonderful"], "negative": ["bad", "terrible"]}
    rows = pd.DataFrame(
        (f"We saw the {thing} on Monday at {len(word)},  and it was {word}.", label)
        for label, own in words.items()
        for word in own
        for thing in ("film", "show", "game", "play")
    ).set_axis(["text", "label"], axis=1)
    options = {"model": SMALL, "replies": tmp_path / "replies", "home": tmp_path}
    drafts = study.draft(rows, 2, **options)
    # So small a model seldom gives a draft that passes the checks. `scripts/bench draft` measures the default one.
    assert len((tmp_path / "replies").read_text().splitlines()) >= 2
    for source, text in zip(rows.text[drafts.source - 1], drafts.text, strict=True):
        assert study.Nearness().near(source, text) and text not in set(rows.text) and ",  " in text
    monkeypatch.setattr(loading, "load", lambda _: pytest.fail("The model was loaded again."))
    assert study.draft(rows, 2, **options).equals(drafts)


def test_an_encoder_is_refused():
    rows = pd.DataFrame({"text": ["a b c d e", "f g h i j"], "label": ["x", "y"]})
    with pytest.raises(study.InputError, match="writes no text.*instruction model"):
        study.draft(rows, 1, model="sentence-transformers/all-MiniLM-L6-v2")
