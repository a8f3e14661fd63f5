"""The next stage of an adaptive study: fresh seeds, each at the baseline and at some values of every open curve."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor, log10

import numpy as np

from study.analysis.aiming import View, first_values
from study.analysis.curves import Runs
from study.analysis.effects import effect_of
from study.analysis.results import Results
from study.analysis.sequential import FEWEST_SEEDS
from study.errors import InputError

_FIRST_VALUES, _LATER_VALUES = 3, 2
"""Above the baseline, in each seed. Few, since the verdict's degrees of freedom are the seeds."""
_FEWEST_STEPS = 12


@dataclass(frozen=True)
class Track:
    """One adaptive curve."""

    baseline: float
    candidates: np.ndarray
    """The values above the baseline that it may try, ascending."""
    start: Hashable
    """Names its run at the baseline, which curves may share."""
    runs: Sequence[Runs] = ()
    """For each test set. Empty before the first stage."""
    results: Results | None = None

    @cached_property
    def open_views(self) -> list[View]:
        """The test sets on which it needs more trials."""
        views = []
        for runs in self.runs:
            assert self.results
            effect, curves = effect_of(runs, self.results.objective, self.results, saturating=False, lines=False)
            views.append(View(runs, effect, curves, self.results))
        return [view for view in views if not view.ending]

    def view(self, turn: int) -> View | None:
        """Test sets take turns to steer."""
        return self.open_views[turn % len(self.open_views)] if self.runs else None


def candidates_between(low: float, high: float) -> np.ndarray:
    """Round values above `low`, at least a dozen, up to `high`."""
    unit = 10.0 ** floor(log10((high - low) / _FEWEST_STEPS))
    step = max(size * unit for size in (1, 2, 2.5, 5) if size * unit <= (high - low) / _FEWEST_STEPS * (1 + 1e-9))
    inner = np.arange(ceil(low / step + 0.5), floor(high / step - 0.5) + 1) * step
    return np.append(inner.round(2 - floor(log10(unit))), high)


def usual_trials(first: bool, at_once: int) -> int:
    """Of one curve's first stage or of a later one, where the budget is no limit."""
    return ceil((FEWEST_SEEDS * (1 + _FIRST_VALUES) if first else 1 + _LATER_VALUES) / at_once) * at_once


def _fewest_trials(tracks: Sequence[Track]) -> int:
    """With fewer, no verdict could be reached."""
    return FEWEST_SEEDS * (len({track.start for track in tracks}) + len(tracks))


def next_stage(tracks: Sequence[Track], trials_left: int, at_once: int, turn: int) -> list[dict[int, list[float]]]:
    """For each fresh seed, by a track's place, its values above the baseline. Empty when the study is over.

    The trials are a multiple of `at_once` where the budget and the candidates allow. `turn` counts the seeds so far.
    """
    if (new := [track for track in tracks if not track.runs]) and (lacking := _fewest_trials(new) - trials_left) > 0:
        raise InputError(f"max_trials is too low for every curve to get three seeds. Raise it by {lacking} or more.")
    views = {place: track.view(turn) for place, track in enumerate(tracks) if track.open_views or not track.runs}
    # The budget goes to verdicts before edges.
    order = sorted(views, key=lambda place: (bool(view := views[place]), bool(view and view.effect.window)))
    wanted = {
        place: min(_LATER_VALUES if views[place] else _FIRST_VALUES, len(tracks[place].candidates)) for place in order
    }
    counts = _fitted(wanted, tracks, FEWEST_SEEDS if None in views.values() else 1, trials_left, at_once)
    stage: list[dict[int, list[float]]] = [{} for _ in counts]
    for place, view in views.items():
        track, own = tracks[place], [seed[place] for seed in counts if place in seed]
        values = view.values(track.candidates, own) if view else first_values(track.baseline, track.candidates, own)
        for chosen, its in zip(stage, values, strict=False):
            chosen[place] = sorted(its)
    return stage


def _fitted(
    wanted: dict[int, int], tracks: Sequence[Track], seeds: int, trials_left: int, at_once: int
) -> list[dict[int, int]]:
    """How many values each seed gives each track. Every track gets one in each seed before any gets a second."""

    def cost(counts: Sequence[dict[int, int]]) -> int:
        return sum(sum(seed.values()) + len({tracks[place].start for place in seed}) for seed in counts)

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
    blocks = [(seed, place) for seed in counts for place in seed]
    for _ in range(trials - cost(counts)):
        if roomy := [(seed, place) for seed, place in blocks if seed[place] < len(tracks[place].candidates)]:
            seed, place = min(roomy, key=lambda block: block[0][block[1]] / wanted[block[1]])
            seed[place] += 1
    return list(filter(None, counts))
