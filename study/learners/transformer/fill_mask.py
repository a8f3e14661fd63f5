"""Which whole words a masked language model would put in a gap."""

from collections.abc import Collection, Sequence

import numpy as np
import torch

from study.learners.devices import choose_device, fitting_in_memory
from study.learners.transformer import pretrained

_CONTEXT_TOKENS = 24
"""On each side of the gap."""


class FillMask:
    """A word is one token of the model's, and its spellings in any letter case count together."""

    def __init__(self, model: str, known: Collection[str]) -> None:
        """`known` words count as whole even where the tokenizer would not start a word so, as in unspaced scripts."""
        self._device = torch.device(choose_device())
        with fitting_in_memory(model):
            self._model = pretrained.load_masked_model(model).to(self._device)
        self._tokenizer = tokenizer = pretrained.load_tokenizer(model)
        ids = sorted(set(range(len(tokenizer))).difference(tokenizer.all_special_ids))
        pieces = {
            id: piece.strip() for id, piece in zip(ids, tokenizer.batch_decode([[id] for id in ids]), strict=True)
        }
        pieces = {id: piece for id, piece in pieces.items() if piece.isalpha() and not _is_letter(piece)}
        again = self._ids([f" {piece}" for piece in pieces.values()])
        whole = {piece.lower() for piece, own in zip(pieces.values(), again, strict=True) if len(own) == 1}
        words = {id: word for id, piece in pieces.items() if (word := piece.lower()) in whole or word in known}
        self.words, self._word_of = np.unique(list(words.values()), return_inverse=True)
        self._tokens = np.array(list(words))
        self._start, *self._end = tokenizer("")["input_ids"]
        self._embeddings = self._model.get_input_embeddings().weight.detach().cpu().numpy()
        self._centre = self._embeddings[self._tokens].mean(axis=0)
        self._directions = self._direction_of(self.words.tolist())

    def likeness(self, word: str) -> np.ndarray:
        """The cosine of a word's embedding with that of each of `words`. Synonyms and opposites are both alike."""
        return self._directions @ self._direction_of([word])[0]

    @torch.no_grad()
    @fitting_in_memory("filling in words")
    def probabilities(self, gaps: Sequence[tuple[str, str]]) -> np.ndarray:
        """For the texts before and after each gap, a row with the probability of each of `words`."""
        lefts = [ids[-_CONTEXT_TOKENS:] for ids in self._ids([before[-1000:].rstrip() for before, _ in gaps])]
        rights = [ids[:_CONTEXT_TOKENS] for ids in self._ids([after[:1000] for _, after in gaps])]
        rows = [
            torch.tensor([self._start, *left, self._tokenizer.mask_token_id, *right, *self._end])
            for left, right in zip(lefts, rights, strict=True)
        ]
        ids = torch.nn.utils.rnn.pad_sequence(rows, True, self._tokenizer.pad_token_id).to(self._device)
        mask = torch.nn.utils.rnn.pad_sequence(list(map(torch.ones_like, rows)), True).to(self._device)
        places = list(range(len(rows))), [1 + len(left) for left in lefts]
        # Scoring the vocabulary at every token would take a third of the time.
        with self._model.get_output_embeddings().register_forward_pre_hook(lambda _, states: states[0][places]):
            logits = self._model(input_ids=ids, attention_mask=mask).logits
        logits = logits[places] if logits.dim() > 2 else logits
        found = logits.softmax(-1).cpu().numpy()[:, self._tokens]
        return np.array([np.bincount(self._word_of, row, len(self.words)) for row in found])

    def _direction_of(self, words: list[str]) -> np.ndarray:
        tokens = (ids or [self._start] for ids in self._ids([f" {word}" for word in words]))
        vectors = np.array([self._embeddings[ids].mean(axis=0) for ids in tokens]) - self._centre
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _ids(self, texts: list[str]) -> list[list[int]]:
        with pretrained.quiet():
            return self._tokenizer(texts, add_special_tokens=False)["input_ids"]


def _is_letter(piece: str) -> bool:
    return len(piece) == 1 and piece.isascii()
