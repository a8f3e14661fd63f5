"""Turning requests into a local model's tokens, and its tokens into replies."""

import os
import re
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import torch
from rapidfuzz.distance import Levenshtein

from study.labelling.drafts.local.decoding import Decoder, Job, decoder_for
from study.labelling.drafts.local.steering import EditSteering, WordOdds
from study.labelling.drafts.reading import without_thinking
from study.labelling.drafts.requests import Fault, Keep, Messages, Reply, Request
from study.pairs.nearness import Nearness
from study.samples import Sample

_SPARE_TOKENS = 16
_LONGEST_NEW_ROW = 400
_LONGEST_PROMPT = 2048
"""In tokens. Attention over more would take a CPU minutes for one draft, and more memory than the model."""


class Chat:
    """Writes replies with a loaded model. `samples` are the file's rows, whose words steer the edits."""

    def __init__(self, tokenizer: Any, model: Any, samples: Sequence[Sample], nearness: Nearness) -> None:
        self._tokenizer, self._model, self._nearness = tokenizer, model, nearness
        ends = model.generation_config.eos_token_id
        self._ends = sorted({*(ends if isinstance(ends, list) else [ends]), tokenizer.eos_token_id} - {None})
        config = model.config.get_text_config()
        self._room = getattr(config, "max_position_embeddings", None) or 2 * _LONGEST_PROMPT
        self._odds = lru_cache(WordOdds(tokenizer, samples, config.vocab_size).toward)
        self._special = re.compile("|".join(map(re.escape, tokenizer.all_special_tokens)) or "(?!)")
        self._prefix: list[int] = []
        self._decoder: Decoder | None = None

    def write(self, requests: Sequence[Request], keep: Keep) -> None:
        """Answer the requests. Their shared prefix is read once, and serves later calls too."""
        prompts = [self._tokens(request.messages) for request in requests]
        if self._decoder is None or any(prompt[: len(self._prefix)] != self._prefix for prompt in prompts):
            self._prefix = self._shared(requests[0], prompts)
            self._decoder = decoder_for(self._model, self._prefix, self._ends)
        numbers, jobs = [], []
        for number, (request, prompt) in enumerate(zip(requests, prompts, strict=True)):
            job = self._job(request, prompt[len(self._prefix) :])
            if len(prompt) > min(_LONGEST_PROMPT, self._room - job.most_tokens):
                keep(number, Fault.TOO_LONG)
            else:
                numbers.append(number)
                jobs.append(job)
        for place in self._decoder.complete(jobs):
            keep(numbers[place], self._reply(requests[numbers[place]], jobs[place]))

    def _shared(self, request: Request, prompts: list[list[int]]) -> list[int]:
        """The tokens before the first message that differs among a run's requests."""
        fixed = request.messages[: 1 if request.label is None else -1]
        blank = self._tokens([*fixed, {"role": "user", "content": ""}])
        return list(os.path.commonprefix([blank, *(prompt[:-1] for prompt in prompts)]))

    def _job(self, request: Request, prompt: list[int]) -> Job:
        random = torch.Generator().manual_seed(zlib.crc32(request.attempt.encode())) if request.attempt else None
        if request.label is None:
            longest = max(len(self._encoded(" ".join(texts))) for texts in request.examples)
            most = min(2 * longest + 2 * _SPARE_TOKENS, _LONGEST_NEW_ROW)
            return Job(prompt, most, should_stop=self._has_a_line, random=random)
        texts = request.examples[0]
        source, words = self._encoded(texts[-1]), self._nearness.split(texts[-1])
        budget = self._nearness.budget(len(self._nearness.split(" ".join(texts))))
        # A pair's label lies in how its texts relate. Words that go with a class there are artefacts of annotation.
        odds = self._odds(request.target, request.label) if len(texts) == 1 else None
        digits = {token for token in source if self._decoded([token]).isdecimal()}
        return Job(
            prompt,
            len(source) + 2 * budget + _SPARE_TOKENS,
            EditSteering(source, self._ends, budget, odds, digits),
            lambda reply: self._has_strayed(reply, words, budget),
            random,
        )

    def _has_a_line(self, reply: list[int]) -> bool:
        line, is_ended, _ = self._tokenizer.decode(reply, skip_special_tokens=True).lstrip().rpartition("\n")
        return bool(is_ended) and not line.rstrip().endswith(":")

    def _has_strayed(self, reply: list[int], source: list[str], budget: int) -> bool:
        """Whether no ending can make the reply near. Its last word may be unfinished, and is left out."""
        words = self._nearness.split(self._decoded(reply))[:-1]
        lengths = range(max(len(words) - budget, 0), len(words) + budget + 1)
        return all(Levenshtein.distance(words, source[:length], score_cutoff=budget) > budget for length in lengths)

    def _reply(self, request: Request, job: Job) -> Reply:
        if job.is_complete or (request.label is None and len(job.reply) < job.most_tokens):
            return without_thinking(self._decoded(job.reply)) or Fault.UNFINISHED
        return Fault.RAN_ON if len(job.reply) >= job.most_tokens else Fault.NOT_NEAR

    def _tokens(self, messages: Messages) -> list[int]:
        """A row that holds one of the model's own markers must not end its turn."""
        plain = [message | {"content": self._special.sub(" ", message["content"])} for message in messages]
        options = {"add_generation_prompt": True, "tokenize": False, "enable_thinking": False}
        return self._tokenizer.encode(self._tokenizer.apply_chat_template(plain, **options), add_special_tokens=False)

    def _encoded(self, text: str) -> list[int]:
        return self._tokenizer.encode(self._special.sub(" ", text).strip(), add_special_tokens=False)

    def _decoded(self, tokens: list[int]) -> str:
        return self._tokenizer.decode(tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False).strip()
