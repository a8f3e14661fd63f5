"""How long a trial takes, from a few timed steps."""

import math
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import torch

from study.learners.devices import choose_device
from study.learners.transformer.batches import Batch
from study.learners.transformer.classifier import Classifier
from study.samples import classes_of

if TYPE_CHECKING:
    from study.learners.transformer import Transformer

_TIMED_TOKENS_ON_CPU = 1024
_TIMING_SECONDS = 0.5


def trial_seconds(
    settings: "Transformer", train: pa.Table, validation: pa.Table, tests: Sequence[pa.Table]
) -> tuple[float, float]:
    """The time of a trial that stops as early as patience allows, and of one that runs every epoch."""
    samples = Batch.from_table(train)
    rows = np.random.default_rng(0).permutation(len(train))[: settings.batch_size]
    if on_cpu := choose_device() == "cpu":  # A whole batch of a large model can take minutes.
        rows = rows[: 1 + np.searchsorted(np.cumsum(samples.lengths[rows]), _TIMED_TOKENS_ON_CPU)]
    few, few_encoded = samples.take(rows), train.take(rows)
    if settings.precision == "fp16" and on_cpu:  # The workers may have one all the same.
        settings = settings.model_copy(update={"precision": "auto"})
    classifier = Classifier(settings, samples, 0, classes_of(train))

    learning = _seconds(lambda: classifier.accumulate(few).item()) / len(few.ids)
    updating = _seconds(classifier.update)
    scoring = _seconds(lambda: classifier.margins(few_encoded)) / len(few.ids)

    steps = math.ceil(len(train) / settings.batch_size)
    epoch = learning * _tokens(train) + updating * steps + scoring * _tokens(validation)
    testing = scoring * sum(map(_tokens, tests))
    unaveraged = math.floor(settings.max_epochs * (1 - settings.average_share)) if settings.average_share else 0
    fewest = min(settings.max_epochs, unaveraged + 1 + (settings.patience or settings.max_epochs))
    return fewest * epoch + testing, settings.max_epochs * epoch + testing


def _tokens(encoded: pa.Table) -> int:
    return pc.sum(pc.list_value_length(encoded["input_ids"]), min_count=0).as_py()


def _seconds(work: Callable[[], object]) -> float:
    """The fastest of two or more runs, since the first pays for warming up."""
    times: list[float] = []
    device = torch.get_device_module(choose_device())
    while len(times) < 2 or sum(times) < _TIMING_SECONDS:
        start = time.perf_counter()
        work()
        device.synchronize()
        times.append(time.perf_counter() - start)
    return min(times)
