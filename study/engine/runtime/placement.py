"""What a trial asks of the cluster, and how many trials fit."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from joblib import cpu_count

from study.learners.devices import asked_device, gpu_count
from study.space.common import Resources

Node = Mapping[str, float]
"""A node's `CPU` and `GPU`."""


def this_machine(with_gpus: bool) -> Node:
    """Count this machine's cores without Ray. Its GPUs are counted only if asked for, since that imports torch."""
    return {"CPU": cpu_count(), "GPU": gpu_count() if with_gpus else 0}  # Like Ray, it heeds a container's limit.


@dataclass(frozen=True)
class ResourceRequest:
    """The cores and GPUs that each of a trial's ranks needs. The ranks share a node."""

    cpus: int
    gpus: float
    ranks: int
    hides_gpus: bool = False
    """Whether trials are kept off any GPU that their node has."""

    @classmethod
    def of(cls, resources: Resources, gpu_share: float, nodes: Iterable[Node]) -> "ResourceRequest":
        """Make the request from the settings. If they name no GPUs and there are some, take the learner's share."""
        gpus = resources.gpus
        if gpus is None:
            found = asked_device() != "cpu" and any(node.get("GPU") for node in nodes)
            gpus = 0 if not found else gpu_share if resources.ranks == 1 else math.ceil(gpu_share)
        return cls(resources.cpus, gpus, resources.ranks, not gpus and (resources.gpus == 0 or gpu_share > 0))

    def slots(self, nodes: Iterable[Node]) -> int:
        """How many trials can run at once."""
        return sum(self._ranks_on(node) // self.ranks for node in nodes)

    def _ranks_on(self, node: Node) -> int:
        by_cores = int(node.get("CPU", 0) // self.cpus)
        return min(by_cores, int(node.get("GPU", 0)) * int(1 / self.gpus + 1e-9)) if self.gpus else by_cores

    def shortfall(self, nodes: Iterable[Node]) -> str:
        """Say why no trial fits on any of these nodes."""
        largest = {name: max((node.get(name, 0) for node in nodes), default=0) for name in ("CPU", "GPU")}
        return (
            f"A trial asks for {self.cpus * self.ranks} cores and {self.gpus * self.ranks:g} GPUs on one node, and the "
            f"most that a node has is {largest['CPU']:g} cores and {largest['GPU']:g} GPUs. "
            "Lower resources.cpus, resources.gpus or resources.ranks."
        )
