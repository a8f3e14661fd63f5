"""The order in which an epoch meets its samples."""

from collections import Counter
from hashlib import blake2b

import numpy as np

from study.learners.transformer.batches import Batch, Indices


def epoch_order(samples: Batch, shuffler: np.random.Generator, by: str) -> Indices:
    """A random order. By `content`, samples that two sets of one seed share come in the same order in both.

    The luck of the order is then the seed's, and cancels when cells are compared.
    """
    if by == "position":
        return shuffler.permutation(len(samples))
    salt, copies, keys = shuffler.bytes(16), Counter[bytes](), []
    for ids, label in zip(np.split(samples.ids, samples.starts[1:]), samples.labels.tolist(), strict=True):
        content = ids.tobytes() + (bytes(label) if isinstance(label, list) else label.to_bytes(1 + (label > 255)))
        copies[content] += 1  # Lest copies always share a batch.
        keys.append(blake2b(content + copies[content].to_bytes(4), digest_size=8, salt=salt).digest())
    return np.argsort(np.frombuffer(b"".join(keys), ">u8"), kind="stable")
