"""Planning an adaptive study's next stage: new seeds, each run at the baseline and along every unsettled curve."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor, log10

import numpy as np

from study.analysis.effects import effect_of
from study.analysis.next_values import CurveState, first_values
from study.analysis.sequential import FEWEST_SEEDS
from study.analysis.study_tests import StudyTests, TestedCurve
from study.errors import InputError

_FIRST_VALUES, _LATER_VALUES = 3, 2
"""How many values above the baseline a seed gets. They are few, since the verdict gains more from more seeds."""
_FEWEST_STEPS = 12


@dataclass(frozen=True)
class AdaptiveCurve:
    """One curve of an adaptive study: what it may try, and its runs so far."""

    baseline: float
    candidates: np.ndarray
    """The values above the baseline that it may try, ascending."""
    start: Hashable
    """Names its run at the baseline, which curves may share."""
    tested: Sequence[TestedCurve] = ()
    """Its runs on each test set. Empty before the first stage."""
    tests: StudyTests | None = None

    @cached_property
    def unsettled(self) -> list[CurveState]:
        """List its state on each test set where it needs more trials."""
        states = []
        for curve in self.tested:
            assert self.tests
            results, level = self.tests.results, self.tests.level(curve, self.tests.results.objective)
            effect, fitted = effect_of(curve.tests[results.objective], level, saturating=False, lines=False)
            states.append(CurveState(curve.runs, effect, fitted, results))
        return [state for state in states if not state.ending]

    def steering_state(self, turn: int) -> CurveState | None:
        """Give the state that chooses the next values. The unsettled test sets take turns."""
        return self.unsettled[turn % len(self.unsettled)] if self.tested else None


def candidates_between(low: float, high: float) -> np.ndarray:
    """List at least a dozen round values above `low`, up to `high`."""
    unit = 10.0 ** floor(log10((high - low) / _FEWEST_STEPS))
    step = max(size * unit for size in (1, 2, 2.5, 5) if size * unit <= (high - low) / _FEWEST_STEPS * (1 + 1e-9))
    inner = np.arange(ceil(low / step + 0.5), floor(high / step - 0.5) + 1) * step
    return np.append(inner.round(2 - floor(log10(unit))), high)


def full_stage_trials(first: bool, at_once: int) -> int:
    """Count the trials in one curve's first stage, or in a later one, when the budget is no limit."""
    return ceil((FEWEST_SEEDS * (1 + _FIRST_VALUES) if first else 1 + _LATER_VALUES) / at_once) * at_once


def _fewest_trials(curves: Sequence[AdaptiveCurve]) -> int:
    """Count the trials without which these curves could get no verdict."""
    return FEWEST_SEEDS * (len({curve.start for curve in curves}) + len(curves))


def next_stage(
    curves: Sequence[AdaptiveCurve], trials_left: int, at_once: int, turn: int
) -> list[dict[int, list[float]]]:
    """Plan the next stage, which is empty when the study is over.

    For each new seed it gives the values to try above the baseline, by the curve's place in `curves`.
    The trials are a multiple of `at_once` where the budget and the candidates allow. `turn` counts the seeds so far.
    """
    if (new := [curve for curve in curves if not curve.tested]) and (lacking := _fewest_trials(new) - trials_left) > 0:
        raise InputError(f"max_trials is too low for every curve to get three seeds. Raise it by {lacking} or more.")
    states = {
        place: curve.steering_state(turn) for place, curve in enumerate(curves) if curve.unsettled or not curve.tested
    }
    # The budget goes to verdicts before edges.
    order = sorted(states, key=lambda place: (bool(state := states[place]), bool(state and state.effect.window)))
    wanted = {
        place: min(_LATER_VALUES if states[place] else _FIRST_VALUES, len(curves[place].candidates)) for place in order
    }
    counts = _share_out_trials(wanted, curves, FEWEST_SEEDS if None in states.values() else 1, trials_left, at_once)
    stage: list[dict[int, list[float]]] = [{} for _ in counts]
    for place, state in states.items():
        curve, own = curves[place], [seed[place] for seed in counts if place in seed]
        values = (
            state.next_values(curve.candidates, own) if state else first_values(curve.baseline, curve.candidates, own)
        )
        for chosen, its in zip(stage, values, strict=False):
            chosen[place] = sorted(its)
    return stage


def _share_out_trials(
    wanted: dict[int, int], curves: Sequence[AdaptiveCurve], seeds: int, trials_left: int, at_once: int
) -> list[dict[int, int]]:
    """Decide how many values each seed gives each curve. Every curve gets one before any gets a second."""

    def cost(counts: Sequence[dict[int, int]]) -> int:
        return sum(sum(seed.values()) + len({curves[place].start for place in seed}) for seed in counts)

    if not wanted:
        return []
    each = cost([wanted])
    trials = ceil(seeds * each / at_once) * at_once
    trials = trials_left if trials_left - trials < 2 else trials  # One trial by itself is of no use.
    counts: list[dict[int, int]] = [{} for _ in range(max(seeds, round(trials / each)))]
    for seed in counts:
        for place in wanted:
            seed[place] = 1
            if cost(counts) > trials:
                del seed[place]
    slots = [(seed, place) for seed in counts for place in seed]
    for _ in range(trials - cost(counts)):
        if roomy := [(seed, place) for seed, place in slots if seed[place] < len(curves[place].candidates)]:
            seed, place = min(roomy, key=lambda slot: slot[0][slot[1]] / wanted[slot[1]])
            seed[place] += 1
    return list(filter(None, counts))
