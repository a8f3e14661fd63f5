"""The axes that a search space can name, and the words for those of any stored study."""

from collections.abc import Mapping
from typing import Any

from study.axes.balance import Balance, PositiveShare
from study.axes.base import Axis
from study.axes.labels import Labels
from study.axes.near_pairs.arms import GROWTH_ARMS, arm_words
from study.axes.near_pairs.axes import NearPairs
from study.axes.near_pairs.recipe import RATES_AND_SHARES
from study.axes.noise import Noise
from study.axes.relabelled import Relabelled
from study.axes.size import TrainSize
from study.axes.slices import Slice
from study.axes.words import EDITS, NEW, SIZE, ArmWords, AxisWords, Vocabulary
from study.metrics.kinds import METRICS

AXES: Mapping[str, type[Axis]] = {"labels": Labels, "rows": Slice, "noise": Noise, "balance": Balance}
"""The kinds that the block `axes` can declare."""

POSITIVE_SHARE, RELABELLED = "positive_share", "relabelled"
BUILT_IN: Mapping[str, Axis] = {
    SIZE: TrainSize().named(SIZE),
    POSITIVE_SHARE: PositiveShare().named(POSITIVE_SHARE),
    **{name: NearPairs().named(name) for name in RATES_AND_SHARES},
    RELABELLED: Relabelled().named(RELABELLED),
}
"""The axes that need no declaration, by name."""
ARMS = GROWTH_ARMS
"""The arms that need no declaration."""

_TAKEN = frozenset(
    """model models arms arm_rate trials learner grace_epochs reduction_factor seed experiment arm axis value trial
    state test_set sampling collapsed validation_score best_epoch epochs seconds error device draw cell class_counts
    class_mix_shift rows_hash baseline best metric mean se n verdict""".split()  # noqa: SIM905
)
"""Settings of experiments and searches, and the columns that an axis's would stand beside."""


def is_free(name: str) -> bool:
    """Tell whether a declared axis can have this name."""
    taken = name in {*_TAKEN, *BUILT_IN, *ARMS, *METRICS} or name.startswith(("measured_", "learner."))
    return bool(name.strip()) and not taken


def goes_without_saying(name: str, value: object) -> bool:
    """Tell whether a cell's description can leave this value out."""
    return not value and name in RATES_AND_SHARES


def source_of(axis: str, arm: object, vocabulary: Vocabulary) -> str:
    """Name the rows that a curve brings into a set: those of a declared axis, or edits."""
    moved = vocabulary.arm(str(arm)).axis or axis
    return EDITS if moved in RATES_AND_SHARES else moved


def vocabulary_of(description: Mapping[str, Any] | None = None) -> Vocabulary:
    """Read the words of a stored study from its description.

    A study that was stored without words gets those of every built-in axis and arm. So does a file of runs, for which
    there is no description.
    """
    if stored := (description or {}).get("words"):
        return Vocabulary(
            {name: AxisWords(**words) for name, words in stored["axes"].items()},
            {name: ArmWords(**words) for name, words in stored["arms"].items()},
        )
    arms = {NEW: BUILT_IN[SIZE].arm(), **arm_words(bool((description or {}).get("classes")))}
    return Vocabulary({name: axis.words() for name, axis in BUILT_IN.items()}, arms)


def with_earlier_axes(description: Mapping[str, Any], earlier: Mapping[str, Any]) -> dict[str, Any]:
    """Keep in a study's description the axes of earlier launches, whose cells it still holds."""
    if not description.get("words"):
        return dict(description)
    old, new = vocabulary_of(earlier), vocabulary_of(description)
    columns = {}
    for key in ("axes", "facts"):
        first, second = sorted((description[key], earlier.get(key, ())), key=len, reverse=True)
        columns[key] = list(dict.fromkeys([*first, *second]))
    axes = {name: words for name, words in {**old.axes, **new.axes}.items() if name in columns["axes"]}
    return {**description, **columns, "words": Vocabulary(axes, {**old.arms, **new.arms}).stored()}
