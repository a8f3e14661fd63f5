"""The nodes of a cluster that is already connected: what they offer, and whether trials can run there."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import ray
from ray.exceptions import RayError, RayTaskError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from study.engine.plan import Workload, device_of
from study.engine.runtime.checkpoints import CheckpointStore
from study.engine.runtime.placement import Node, ResourceRequest
from study.errors import InputError

_ANSWER_SECONDS = 90


def living_nodes() -> list[Node]:
    """List each node's resources. Ray lists a node that has died until it has missed several heartbeats."""
    return [node["Resources"] for node in ray.nodes() if node["Alive"]]


class NodeChecker:
    """Checks once that each node can run trials. One that cannot store a checkpoint would otherwise fail hours in."""

    def __init__(self, checkpoints: CheckpointStore, request: ResourceRequest, notice: Callable[[str], None]) -> None:
        self._checkpoints, self._request, self._notice = checkpoints, request, notice
        self._tried = {ray.get_runtime_context().get_node_id()}

    def faults(self) -> list[str]:
        """A sentence for each node that fits a trial, is new since the last call, and could not run one."""
        new = {
            node["NodeID"]: node["NodeManagerAddress"]
            for node in ray.nodes()
            if node["Alive"] and node["NodeID"] not in self._tried and self._request.slots([node["Resources"]])
        }
        self._tried.update(new)
        return list(self._try(new)) if new else []

    def check_devices(self, workload: Workload) -> None:
        """Raises `InputError` if its trials cannot use what they get. Ray counts GPUs without asking torch."""
        if not self._request.gpus:
            device_of(workload, gpu=False)
            return
        look: Any = ray.remote(num_cpus=0, num_gpus=self._request.gpus, max_calls=1)(_device_fault)
        shared, asked = ray.put(workload), {}
        for node in ray.nodes():
            if node["Alive"] and self._request.slots([node["Resources"]]):
                there = NodeAffinitySchedulingStrategy(node["NodeID"], soft=False)
                asked[look.options(scheduling_strategy=there).remote(shared)] = node["NodeManagerAddress"]
        answered, silent = ray.wait(list(asked), num_returns=len(asked), timeout=_ANSWER_SECONDS) if asked else ([], [])
        for answer in silent:  # Its GPUs are busy. Each trial makes the same check.
            ray.cancel(answer, force=True)
        for answer in answered:
            with suppress(RayError):
                if fault := ray.get(answer):
                    raise InputError(f"On the node {asked[answer]}: {fault}" if len(asked) > 1 else fault)

    def _try(self, addresses: dict[str, str]) -> Iterator[str]:
        look: Any = ray.remote(num_cpus=0)(lambda checkpoints, probe: checkpoints.sees(probe))
        with self._checkpoints.probe() as probe:
            asked = {}
            for node, address in addresses.items():
                there = NodeAffinitySchedulingStrategy(node, soft=False)
                asked[look.options(scheduling_strategy=there).remote(self._checkpoints, probe)] = address
            answered, silent = ray.wait(list(asked), num_returns=len(asked), timeout=_ANSWER_SECONDS)
            for answer in silent:
                ray.cancel(answer, force=True)
                self._notice(f"The node {asked[answer]} gave no answer in {_ANSWER_SECONDS} s, and goes unchecked.")
        for answer in answered:
            if fault := self._fault(answer):
                yield f"The node {asked[answer]} {fault}"

    def _fault(self, answer: ray.ObjectRef) -> str | None:
        try:
            if ray.get(answer):
                return None
        except RayTaskError as error:
            cause = str(error).strip().splitlines()[-1]
            return f"cannot run Nearpair ({cause}). Install the same versions of Python and Nearpair on every node."
        except RayError:  # It has died meanwhile, as pre-emptible nodes do, and will get no trial.
            return None
        return (
            f"cannot read and write {self._checkpoints.root}, where checkpoints go. Set storage_path to a folder "
            "that every node shares, or to an object-store URI."
        )


def _device_fault(workload: Workload) -> str | None:
    try:
        device_of(workload, gpu=True)
    except InputError as error:
        return str(error)
    return None
