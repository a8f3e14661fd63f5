"""One trial over several processes of a node. The Tune worker is rank 0, and each other rank is a Ray task."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

import ray
from ray.exceptions import RayTaskError
from ray.util.scheduling_strategies import PlacementGroupSchedulingStrategy

from study.engine.plan import Workload
from study.engine.runtime.cluster import LOOPBACK_INTERFACE
from study.engine.runtime.worker import limited_to
from study.learners.base import Checkpointing
from study.space.cells import Cell

_TIMEOUT = timedelta(minutes=30)
_PARTING_SECONDS = 5


@contextmanager
def spanning(ranks: int, threads: int, workload: Workload, cell: Cell, resume_from: Path | None) -> Iterator[None]:
    """While rank 0 runs the cell in the block, the other ranks run it too."""
    if ranks == 1:
        yield
        return
    group, shared = ray.util.get_current_placement_group(), ray.put(workload)
    assert group is not None
    with tempfile.TemporaryDirectory() as folder:
        followers = [
            _follow.options(
                num_cpus=threads,
                num_gpus=group.bundle_specs[rank].get("GPU", 0),
                scheduling_strategy=PlacementGroupSchedulingStrategy(group, rank),
            ).remote(rank, ranks, threads, Path(folder), shared, cell, resume_from)
            for rank in range(1, ranks)
        ]
        try:
            _await_arrival(followers, Path(folder))
            with _process_group(0, ranks, Path(folder)):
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


def _raise_cause(followers: list[ray.ObjectRef]) -> None:
    """When another rank fails or dies, rank 0 sees only a broken connection."""
    for follower in ray.wait(followers, num_returns=len(followers), timeout=10)[0]:
        try:
            ray.get(follower)
        except RayTaskError as error:
            if not isinstance(error.cause, RuntimeError):
                raise error.cause from None


@ray.remote(max_retries=0, max_calls=0)
def _follow(
    rank: int, ranks: int, threads: int, folder: Path, workload: Workload, cell: Cell, resume_from: Path | None
) -> None:
    with limited_to(threads), _process_group(rank, ranks, folder):
        workload.run(cell, lambda epoch, score: None, Checkpointing(resume_from, lambda write: None))


@contextmanager
def _process_group(rank: int, ranks: int, folder: Path) -> Iterator[None]:
    import torch

    # Ray shows each rank only its own GPU, so each is local rank 0.
    variables = {"RANK": str(rank), "WORLD_SIZE": str(ranks), "LOCAL_RANK": "0", "LOCAL_WORLD_SIZE": str(ranks)}
    os.environ.update(variables)
    for name in ("GLOO_SOCKET_IFNAME", "NCCL_SOCKET_IFNAME"):
        os.environ.setdefault(name, LOOPBACK_INTERFACE)
    backend = "nccl" if torch.cuda.is_available() else "gloo"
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
