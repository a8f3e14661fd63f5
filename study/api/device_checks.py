"""Each job that can run on a GPU, done on the chosen device and again by plain transformers on the CPU in fp32.

The models are small and random, so nothing is downloaded.
"""

from collections.abc import Callable, Iterator
from copy import deepcopy
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from transformers import AutoModel, BertConfig, BertForMaskedLM, BertTokenizer, LlamaConfig, LlamaForCausalLM

from study.errors import StudyError
from study.labelling.drafts.local import loading
from study.labelling.drafts.local.decoding import Job, decoder_for
from study.learners.devices import without_gpus
from study.learners.embedding.encoder import Encoder
from study.learners.embedding.pooling import Usage
from study.learners.transformer import Transformer, pretrained
from study.learners.transformer.doctor import Comparison
from study.samples import Sample, to_table

_WORDS = ["".join(letters) for letters in product("abcdefg", repeat=2)]
_TEXTS = [" ".join(np.random.default_rng(row).choice(_WORDS, 3 + 5 * (row % 7))) for row in range(28)]
_ALLOWED = 0.1
"""Well above the rounding of half precision or int8. A wrong kernel is off by about 1."""

Results = tuple[np.ndarray, np.ndarray]
"""Ours on the device, and those expected."""


def compare_with_cpu(device: str) -> Iterator[Comparison]:
    """For each job, how far its results are from the CPU's, as a share of how far those lie from their mean."""
    jobs: dict[str, Callable[[Path], Results]] = {
        "fine-tuning": _fine_tune,
        "frozen layers": _run_frozen_layers,
        "embedding": lambda folder: _embed(folder, device),
        "drafting": lambda folder: _draft(folder, device),
    }
    with TemporaryDirectory() as scratch, pretrained.quiet():
        # Flash attention takes heads of the first width, and not of the second.
        folders = {f"heads of {width}": _make_model(Path(scratch, str(width)), width) for width in (32, 26)}
        for name, job in jobs.items():
            try:
                found = {shape: (_difference(*job(folder)), _ALLOWED) for shape, folder in folders.items()}
            except (RuntimeError, TypeError, StudyError) as error:
                yield Comparison(name, {}, str(error).partition("\n")[0])
            else:
                yield Comparison(name, found)


def _difference(ours: np.ndarray, expected: np.ndarray) -> float:
    return float(np.linalg.norm(ours - expected) / np.linalg.norm(expected - expected.mean(0)))


def _make_model(folder: Path, head_width: int) -> Path:
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *_WORDS]
    BertTokenizer(vocab={token: number for number, token in enumerate(tokens)}).save_pretrained(folder)
    shape = {"hidden_size": 2 * head_width, "num_attention_heads": 2, "num_hidden_layers": 3, "intermediate_size": 64}
    torch.manual_seed(0)
    config = BertConfig.from_dict({"vocab_size": len(tokens), "initializer_range": 0.1, **shape})
    BertForMaskedLM(config).save_pretrained(folder)
    return folder


def _fine_tune(folder: Path) -> Results:
    """Train without dropout, and give the probabilities."""
    learner = Transformer(
        model=str(folder), dropout=0, batch_size=8, max_epochs=3, learning_rate=3e-4, average_share=0.1
    )
    encoded = learner.encode(to_table([Sample((text,), row % 7 > 3) for row, text in enumerate(_TEXTS)]), folder)

    def trained(settings: Transformer) -> np.ndarray:
        return settings.fit(encoded, encoded, objective="f1", seed=0, on_epoch=lambda *_: None).predict(encoded)

    ours = trained(learner)
    with without_gpus(True):
        return ours, trained(learner.model_copy(update={"forward": "stock"}))


def _run_frozen_layers(folder: Path) -> Results:
    learner = Transformer(model=str(folder), frozen_layers=2)
    part = next(learner.compute_frozen([learner.encode(to_table([Sample((text,), True) for text in _TEXTS]), folder)]))
    expected = np.concatenate(_hidden_states(folder, 2))
    return part["states"].combine_chunks().flatten().to_numpy().reshape(expected.shape), expected


def _embed(folder: Path, device: str) -> Results:
    means = np.array([states.mean(0) for states in _hidden_states(folder, -1)])
    ours = Encoder(str(folder), Usage(), exact=False, device=device)(_TEXTS)
    return ours, means / np.linalg.norm(means, axis=1, keepdims=True)


@torch.no_grad()
def _draft(folder: Path, device: str) -> Results:
    """Decode several prompts over one prefix, each made to copy itself, and give the logits of every step."""
    width = BertConfig.from_pretrained(folder).hidden_size
    shape = {"hidden_size": width, "num_attention_heads": 2, "num_hidden_layers": 2, "intermediate_size": 64}
    torch.manual_seed(0)
    model = LlamaForCausalLM(LlamaConfig.from_dict({"vocab_size": 64, "initializer_range": 0.05, **shape})).eval()
    prefix, prompts, ours = list(range(1, 20)), [list(range(20, end)) for end in (23, 40, 60)], []

    def copying(prompt: list[int]) -> Job:
        ours.append(own := list[torch.Tensor]())

        def steer(reply: list[int], logits: torch.Tensor) -> torch.Tensor:
            own.append(logits)
            return torch.eye(len(logits))[prompt[len(reply)]]

        return Job(prompt, len(prompt), steer)

    placed = loading.placed(lambda: deepcopy(model).to(torch.float32 if device == "cpu" else torch.bfloat16), device)
    list(decoder_for(placed, prefix, [0]).complete(list(map(copying, prompts))))
    expected = [model(torch.tensor([prefix + own + own[:-1]])).logits[0, -len(own) :] for own in prompts]
    return torch.cat(list(map(torch.stack, ours))).numpy(), torch.cat(expected).numpy()


@torch.no_grad()
def _hidden_states(folder: Path, layer: int) -> list[np.ndarray]:
    tokenizer, model = BertTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)
    inputs = tokenizer(_TEXTS, padding=True, return_tensors="pt")
    states = model(**inputs, output_hidden_states=True).hidden_states[layer]
    return [own[mask.bool()].numpy() for own, mask in zip(states, inputs["attention_mask"], strict=True)]
