"""Filling the cache of frozen layers on every core or GPU. The driver stores the parts that workers send."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import ray
from ray.exceptions import RayError, RayTaskError

from study.engine.runtime.nodes import living_nodes
from study.engine.runtime.placement import ResourceRequest
from study.engine.runtime.worker import limited_to
from study.errors import TrainingError
from study.learners.devices import without_gpus
from study.learners.transformer import Transformer

if TYPE_CHECKING:
    from study.learners.transformer.frozen_cache import FrozenCache

_STORE_SHARE = 0.5
"""Of a node's object store, which carries the cache to a cluster."""


def fill(
    cache: "FrozenCache", request: ResourceRequest, joined: bool, on_progress: Callable[[int, int], None]
) -> Transformer:
    """Compute what the cache lacks, and give the learner that reads it."""
    if cache.missing:
        _gather(cache, ResourceRequest(request.cpus, request.gpus and 1, 1, request.hides_gpus), on_progress)
    if not joined:
        return cache.reader()
    return cache.reader(int(_STORE_SHARE * min(node["object_store_memory"] for node in living_nodes())))


def _gather(cache: "FrozenCache", request: ResourceRequest, on_progress: Callable[[int, int], None]) -> None:
    # A worker that has used a GPU keeps it for life, so it serves once.
    task: Any = ray.remote(num_cpus=request.cpus, num_gpus=request.gpus, max_calls=int(bool(request.gpus)))(_compute)
    count = max(1, min(request.slots(living_nodes()), len(cache.missing)))
    running: list[Any] = [task.remote(cache.learner, cache.missing[first::count], request) for first in range(count)]
    done = cache.texts - sum(map(len, cache.missing))
    on_progress(done, cache.texts)
    try:
        while running:
            stream: Any = ray.wait(running)[0][0]
            if (reference := next(stream, None)) is None:
                running.remove(stream)
                continue
            cache.keep(part := ray.get(reference))
            on_progress(done := done + len(part), cache.texts)
    except RayError as error:
        cause = error.cause if isinstance(error, RayTaskError) else "a worker died each time that it was tried"
        raise TrainingError(f"The frozen layers could not be computed: {cause}. What is done is kept.") from error
    finally:
        for stream in running:
            ray.cancel(stream)


def _compute(learner: Transformer, parts: Sequence[pa.Table], request: ResourceRequest) -> Iterator[pa.Table]:
    with without_gpus(request.hides_gpus), limited_to(request.cpus):
        yield from learner.compute_frozen(parts)
