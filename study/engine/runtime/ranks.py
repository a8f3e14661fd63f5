"""One trial over several processes of a node. The Tune worker is rank 0, and each other rank is a Ray task."""

import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Any

import ray
from ray.exceptions import RayError, RayTaskError
from ray.util.scheduling_strategies import PlacementGroupSchedulingStrategy

from study.engine.plan import Workload
from study.engine.runtime.cluster import LOOPBACK_INTERFACE
from study.engine.runtime.placement import ResourceRequest
from study.engine.runtime.worker import limited_to
from study.learners.base import Checkpointing
from study.learners.devices import without_gpus
from study.space.cells import Cell

_TIMEOUT = timedelta(minutes=30)
_PARTING_SECONDS = 5
_NOTICING_SECONDS = 10
"""How long rank 0 has to find out by itself that another rank is gone."""


@contextmanager
def spanning(request: ResourceRequest, workload: Workload, cell: Cell, resume_from: Path | None) -> Iterator[None]:
    """Have the other ranks run the cell, while rank 0 runs it in the block."""
    if request.ranks == 1:
        yield
        return
    group, shared = ray.util.get_current_placement_group(), ray.put(workload)
    assert group is not None
    follow = _follower(bool(request.gpus))
    with tempfile.TemporaryDirectory() as folder:
        followers = [
            follow.options(
                num_cpus=request.cpus,
                num_gpus=request.gpus,
                scheduling_strategy=PlacementGroupSchedulingStrategy(group, rank),
            ).remote(rank, request, Path(folder), shared, cell, resume_from)
            for rank in range(1, request.ranks)
        ]
        try:
            _await_arrival(followers, Path(folder))
            with _watching(followers), _process_group(0, request, Path(folder)):
                yield
            ray.get(followers)
        except RuntimeError:
            _raise_cause(followers)
            raise
        finally:
            # When a search stops a trial the other ranks end by themselves. Cancelling one just as it does so trips
            # a check in Ray that kills this process, so only those that hang are cancelled.
            for follower in ray.wait(followers, num_returns=len(followers), timeout=_PARTING_SECONDS)[1]:
                ray.cancel(follower, force=True)


def _await_arrival(followers: list[ray.ObjectRef], folder: Path) -> None:
    """Raises if one dies on its way, where torch would wait for it until the timeout."""
    import torch  # noqa: F401  While the others import it too.

    while len(list(folder.glob("arrived-*"))) < len(followers):
        ray.get(ray.wait(followers, timeout=0.05)[0])


@contextmanager
def _watching(followers: list[ray.ObjectRef]) -> Iterator[None]:
    """End this process if another rank dies, so that Tune starts the trial again. NCCL would wait for it."""
    left = threading.Event()

    def watch() -> None:
        try:
            while not left.wait(1):
                ray.get(ray.wait(followers, num_returns=len(followers), timeout=0)[0])
        except RayError:
            if not left.wait(_NOTICING_SECONDS):
                os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        left.set()


def _raise_cause(followers: list[ray.ObjectRef]) -> None:
    """Raise the error of the rank that failed. Rank 0 itself sees only a broken connection."""
    for follower in ray.wait(followers, num_returns=len(followers), timeout=10)[0]:
        try:
            ray.get(follower)
        except RayTaskError as error:
            if not isinstance(error.cause, RuntimeError):
                raise error.cause from None


@cache
def _follower(gpu: bool) -> Any:
    """A process keeps the first GPU that it used, whichever Ray gives it later. So on a GPU it serves one trial."""
    return ray.remote(max_retries=0, max_calls=int(gpu))(_follow)


def _follow(
    rank: int, request: ResourceRequest, folder: Path, workload: Workload, cell: Cell, resume_from: Path | None
) -> None:
    with without_gpus(request.hides_gpus), limited_to(request.cpus), _process_group(rank, request, folder):
        workload.run(cell, lambda epoch, score: None, Checkpointing(resume_from, lambda write: None))


@contextmanager
def _process_group(rank: int, request: ResourceRequest, folder: Path) -> Iterator[None]:
    import torch

    ranks = request.ranks
    # Ray shows each rank only its own GPU, so each is local rank 0.
    variables = {"RANK": str(rank), "WORLD_SIZE": str(ranks), "LOCAL_RANK": "0", "LOCAL_WORLD_SIZE": str(ranks)}
    os.environ.update(variables)
    for name in ("GLOO_SOCKET_IFNAME", "NCCL_SOCKET_IFNAME"):
        os.environ.setdefault(name, LOOPBACK_INTERFACE)
    backend = "nccl" if request.gpus and torch.cuda.is_available() else "gloo"
    (folder / f"arrived-{rank}").touch()
    torch.distributed.init_process_group(
        backend, (folder / "rendezvous").as_uri(), _TIMEOUT, world_size=ranks, rank=rank
    )
    try:
        yield
    finally:
        torch.distributed.destroy_process_group()
        for name in variables:
            os.environ.pop(name, None)
