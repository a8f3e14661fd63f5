"""The axes that a search space can name, and the words for those of any stored study."""

from collections.abc import Mapping
from typing import Any

from study.axes.balance import Balance, PositiveShare
from study.axes.base import Axis
from study.axes.labels import Labels
from study.axes.near_pairs.arms import arm_words
from study.axes.near_pairs.axes import NearPairs
from study.axes.near_pairs.recipe import RATES_AND_SHARES
from study.axes.noise import Noise
from study.axes.relabelled import Relabelled
from study.axes.size import TrainSize
from study.axes.slices import Slice
from study.axes.words import NEW, SIZE, ArmWords, AxisWords, Vocabulary

AXES: Mapping[str, type[Axis]] = {"labels": Labels, "rows": Slice, "noise": Noise, "balance": Balance}
"""The kinds that the block `axes` can declare."""

POSITIVE_SHARE, RELABELLED = "positive_share", "relabelled"
BUILT_IN: Mapping[str, Axis] = {
    name: kind().named(name)
    for name, kind in {
        SIZE: TrainSize,
        POSITIVE_SHARE: PositiveShare,
        **dict.fromkeys(RATES_AND_SHARES, NearPairs),
        RELABELLED: Relabelled,
    }.items()
}
"""The axes that need no declaration, by name."""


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
