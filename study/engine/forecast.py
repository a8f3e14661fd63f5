"""A dry run: what a launch would train, and how long that would take on this machine."""

from collections.abc import Sequence
from dataclasses import dataclass

from study.engine.agendas.base import RemainingWork
from study.engine.listener import Listener
from study.engine.plan import Plan
from study.engine.runtime.executor import ray_is_sooner, starts_in_ray
from study.engine.runtime.placement import ResourceRequest, this_machine
from study.engine.runtime.worker import limited_to
from study.learners.devices import without_gpus
from study.space.cells import Cell
from study.space.common import BaseSpace


@dataclass(frozen=True)
class CacheForecast:
    """The size and the cost of the cache of one model's frozen layers."""

    model: str
    texts: int
    bytes: int
    missing: int
    """How many of its texts are still to be computed."""
    seconds: float
    """The time to compute those on this machine."""
    left_out: int
    """How many further texts are past the limit on its size, and computed by each trial."""


@dataclass(frozen=True)
class Forecast:
    """What a launch would do. Every one of its cells can be composed."""

    cells: list[Cell]
    complete: int
    slots: int
    """How many trials would run at once."""
    seconds: tuple[float, float] | None
    """The least and the most time on this machine."""
    draws: int | None = None
    """For a search, how many recipes are still to be trained."""
    caches: Sequence[CacheForecast] = ()
    """The caches of frozen layers. Their time is part of `seconds`."""
    most: int | None = None
    """For an adaptive study, whose `cells` are its next stage, the most cells that are still to run."""


def forecast(space: BaseSpace, plan: Plan, remaining: RemainingWork, listener: Listener) -> Forecast:
    """Check every remaining cell, and time a few steps with one trial's threads. Ray is not started."""
    cells, complete, draws, most = remaining
    if not cells:
        return Forecast([], complete, 0, None)
    workload = plan.prepare(cells, listener.step)
    listener.step("Timing a few steps")
    nodes = [this_machine(with_gpus=bool(plan.gpu_share()))]
    request = ResourceRequest.of(space.resources, plan.gpu_share(), nodes)
    with without_gpus(request.hides_gpus), limited_to(request.cpus):
        seconds, caches, frozen = plan.estimate_seconds(workload, cells), [], 0.0
        each = seconds[0] / len(cells) if seconds else 0
        at_once = _trials_at_once(space, plan, each, most or len(cells), max(1, min(request.slots(nodes), len(cells))))
        for model, kept in plan.frozen_caches(workload).items():
            filling, each_trial = kept.estimate_seconds()
            missing = sum(map(len, kept.missing))
            caches.append(CacheForecast(model, kept.texts, kept.bytes, missing, filling / at_once, kept.left_out))
            frozen += filling + each_trial * sum(cell["model"] == model for cell in cells)
    later = (most or len(cells)) / len(cells)
    seconds = seconds and ((seconds[0] + frozen) / at_once, (later * seconds[1] + frozen) / at_once)
    return Forecast(cells if draws is None else [], complete, at_once, seconds, draws, caches, most)


def _trials_at_once(space: BaseSpace, plan: Plan, each: float, trials: int, slots: int) -> int:
    """Give `slots` if the launch would use Ray, from its start or after some trials of `each` seconds. Else give 1."""
    moves = (ray_is_sooner([each] * done, trials - done, slots) for done in range(1, trials))
    return slots if starts_in_ray(space, plan.gpu_share(), None) or (space.executor == "auto" and any(moves)) else 1
