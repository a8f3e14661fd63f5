"""Decoding many prompts at once. They share one copy of their prefix, and a finished one makes room for the next.

The tokens of all prompts go through the model as one sequence, under a mask that shows each token only the prefix and
its own prompt. transformers' `generate` would copy the prefix for each prompt, and looks ahead for one prompt only.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import torch
from torch import Tensor
from transformers.cache_utils import Cache, DynamicCache, DynamicLayer

from study.learners.transformer.pretrained import quiet

_FREE, _SHARED = -2, -1
"""The owners of a place in the cache, beside the prompts, which count from 0."""
_LOOKED_UP = (3, 2, 1)
"""How many of a reply's last tokens are looked for in its prompt."""
_MOST_GUESSES = 10
_PREFIX_STEP = 256
_GROWTH = 256
_CPU_SIZES, _GPU_SIZES = (1600, 12), (8000, 256)
"""The `room` and `step_tokens` of a `PackedDecoder`."""
_SAMPLED_AMONG, _TEMPERATURE = 40, 0.8


@dataclass(eq=False)
class Job:
    """One prompt, and its reply so far."""

    prompt: list[int]
    """What follows the shared prefix."""
    most_tokens: int
    steer: Callable[[list[int], Tensor], Tensor] = lambda reply, logits: logits
    should_stop: Callable[[list[int]], bool] = lambda reply: False
    random: torch.Generator | None = None
    """Draws the tokens. Without it the likeliest are taken."""
    reply: list[int] = field(default_factory=list)
    is_complete: bool = False
    """Whether the model itself ended the reply."""

    def extend(self, logits: Tensor, ends: Collection[int]) -> bool:
        """Take the next token, and say whether the reply has ended."""
        best, tokens = self.steer(self.reply, logits).topk(_SAMPLED_AMONG)
        place = torch.multinomial((best / _TEMPERATURE).softmax(0), 1, generator=self.random) if self.random else 0
        self.is_complete = (token := int(tokens[place])) in ends
        if not self.is_complete:
            self.reply.append(token)
        return self.is_complete or len(self.reply) >= self.most_tokens or self.should_stop(self.reply)


class Decoder:
    """Continues prompts that start with `prefix`, one at a time. This serves any causal language model."""

    def __init__(self, model: Any, prefix: Sequence[int], ends: Sequence[int]) -> None:
        self._model, self._prefix, self._ends = model, prefix, ends

    def complete(self, jobs: Sequence[Job]) -> Iterator[int]:
        """Write each job's reply, and yield its number as it ends."""
        for number, job in enumerate(jobs):
            tokens = torch.tensor([[*self._prefix, *job.prompt]], device=self._model.device)
            with quiet():
                self._model.generate(
                    tokens,
                    attention_mask=torch.ones_like(tokens),
                    logits_processor=[partial(self._forced, job)],
                    max_new_tokens=job.most_tokens,
                    eos_token_id=self._ends[0],
                    do_sample=False,
                    repetition_penalty=1.0,
                )
            yield number

    def _forced(self, job: Job, tokens: Tensor, logits: Tensor) -> Tensor:
        """Leave `generate` no token but the one that the job takes."""
        has_ended = job.extend(logits[0].float().cpu(), self._ends)
        forced = torch.full_like(logits, -torch.inf)
        forced[0, self._ends[0] if has_ended else job.reply[-1]] = 0
        return forced


def decoder_for(model: Any, prefix: Sequence[int], ends: Sequence[int]) -> Decoder:
    """Pack the prompts, unless a layer has a sliding window or a running state, which one mask cannot keep apart."""
    layers = DynamicCache(config=model.config).layers
    if not model.is_backend_compatible() or any(type(layer) is not DynamicLayer for layer in layers):
        return Decoder(model, prefix, ends)
    return PackedDecoder(model, prefix, ends, *(_CPU_SIZES if model.device.type == "cpu" else _GPU_SIZES))


class PackedDecoder(Decoder):
    """Continues many prompts at once.

    Args:
        model: A causal language model whose layers all use full attention.
        prefix: The tokens that all prompts share.
        ends: The tokens that end a reply.
        room: The most tokens of prompts and replies at work at once, unless one job alone needs more.
        step_tokens: So many tokens cost little more than one. Any that the batch leaves are spent on guesses.
    """

    def __init__(self, model: Any, prefix: Sequence[int], ends: Sequence[int], room: int, step_tokens: int) -> None:
        super().__init__(model, prefix, ends)
        self._room, self._step_tokens, self._places = room, step_tokens, _Places()
        make_layer: Any = partial(_PlacedLayer, self._places)
        self._cache = Cache(layer_class_to_replicate=make_layer)
        for start in range(0, len(prefix), _PREFIX_STEP):
            tokens = prefix[start : start + _PREFIX_STEP]
            self._forward([(token, _SHARED, start + place) for place, token in enumerate(tokens)], [0])

    def complete(self, jobs: Sequence[Job]) -> Iterator[int]:
        waiting, live = deque(enumerate(jobs)), dict[int, Job]()
        self._places.free(self._places.owners >= 0)
        while waiting or live:
            while waiting and (not live or self._fits([*live.values(), waiting[0][1]])):
                live.update([waiting.popleft()])
            for number in self._step(live):
                del live[number]
                self._places.free(self._places.owners == number)
                yield number

    def _fits(self, jobs: list[Job]) -> bool:
        return sum(len(job.prompt) + job.most_tokens for job in jobs) <= self._room

    def _step(self, live: dict[int, Job]) -> list[int]:
        """Add a token or more to every reply, and return the jobs that have ended."""
        room = min(self._step_tokens // len(live) - 1, _MOST_GUESSES)
        guesses = {number: _guess(job, room) for number, job in live.items()}
        inputs: list[tuple[int, int, int]] = []
        scored: list[int] = []
        for number, job in live.items():
            unread = [*(job.reply[-1:] or job.prompt), *guesses[number]]
            first = self._end_of(job) + len(guesses[number]) - len(unread)
            inputs += [(token, number, first + place) for place, token in enumerate(unread)]
            scored += range(len(inputs) - len(guesses[number]) - 1, len(inputs))
        logits = self._forward(inputs, scored).split([len(own) + 1 for own in guesses.values()])
        ended = []
        for (number, job), own in zip(live.items(), logits, strict=True):
            if self._extend(job, own, guesses[number]):
                ended.append(number)
            self._places.free((self._places.owners == number) & (self._places.positions >= self._end_of(job) - 1))
        return ended

    def _extend(self, job: Job, logits: Tensor, guesses: list[int]) -> bool:
        """Take tokens for as long as the guesses were right, and say whether the reply has ended."""
        for row, guess in zip(logits, [*guesses, None], strict=True):
            if job.extend(row, self._ends):
                return True
            if job.reply[-1] != guess:
                break
        return False

    def _end_of(self, job: Job) -> int:
        return len(self._prefix) + len(job.prompt) + len(job.reply)

    @torch.inference_mode()
    def _forward(self, inputs: list[tuple[int, int, int]], scored: list[int]) -> Tensor:
        """Read tokens, each with its owner and position, and give the logits after those that are `scored`."""
        tokens, owners, positions = torch.tensor(inputs).T
        seen, device, dtype = self._places.take(owners, positions), self._model.device, self._model.dtype
        mask = torch.zeros(seen.shape, dtype=dtype).masked_fill_(~seen, torch.finfo(dtype).min)
        output = self._model(
            input_ids=tokens[None].to(device),
            position_ids=positions[None].to(device),
            attention_mask=mask[None, None].to(device),
            cache=self._cache,
            logits_to_keep=torch.tensor(scored, device=device),
        )
        return output.logits[0].float().cpu()


def _guess(job: Job, count: int) -> list[int]:
    """Prompt lookup: an edit mostly copies its source, so guess what followed the reply's last tokens there."""
    for size in _LOOKED_UP:
        for start in range(size, len(job.prompt)):
            if job.prompt[start - size : start] == job.reply[-size:]:
                return job.prompt[start : start + max(count, 0)]
    return []


class _Places:
    """Whose token lies at each place of the cache, and at which position of its prompt."""

    def __init__(self) -> None:
        self.owners, self.positions = torch.empty(0, dtype=torch.long), torch.empty(0, dtype=torch.long)
        self.written, self.used = torch.empty(0, dtype=torch.long), 0

    def take(self, owners: Tensor, positions: Tensor) -> Tensor:
        """Give the first free places to new tokens. For each of those, return which places it may attend to."""
        if (lacking := len(owners) - int((self.owners == _FREE).sum())) > 0:
            more = torch.full((lacking + _GROWTH,), _FREE)
            self.owners, self.positions = torch.cat([self.owners, more]), torch.cat([self.positions, more])
        self.written = (self.owners == _FREE).nonzero()[: len(owners), 0]
        self.owners[self.written], self.positions[self.written] = owners, positions
        self.used = int((self.owners != _FREE).nonzero()[-1]) + 1
        theirs, earlier = self.owners[: self.used], self.positions[: self.used] <= positions[:, None]
        return ((theirs == owners[:, None]) | (theirs == _SHARED)) & earlier

    @torch.inference_mode()
    def free(self, places: Tensor) -> None:
        self.owners[places] = _FREE


class _PlacedLayer(DynamicLayer):
    """One layer's keys and values, written at the places that were last taken."""

    def __init__(self, places: _Places) -> None:
        super().__init__()
        self._places = places

    def update(self, key_states: Tensor, value_states: Tensor, *args: Any, **kwargs: Any) -> tuple[Tensor, Tensor]:
        self.keys, self.values = self._written(self.keys, key_states), self._written(self.values, value_states)
        self.is_initialized = True
        return self.keys[:, :, : self._places.used], self.values[:, :, : self._places.used]

    def _written(self, states: Tensor | None, new: Tensor) -> Tensor:
        states = new[:, :, :0] if states is None else states
        if lacking := len(self._places.owners) - states.shape[2]:
            states = torch.nn.functional.pad(states, (0, 0, 0, lacking))
        return states.index_copy_(2, self._places.written.to(new.device), new)
