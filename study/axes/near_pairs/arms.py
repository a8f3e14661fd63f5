"""The names of the arms that any task has. A task may add samplings of its own."""

from collections.abc import Mapping
from typing import Any

from study.axes.near_pairs.recipe import SHARES
from study.axes.words import NEW, SAMPLING, SIZE, ArmWords
from study.curation.mix import Mix

GROWING = {"adversarial-only": "adversarial", "affable": "affable"}
"""The arms that add edits to the baseline's set, each with its kind of edit."""
GROWTH_ARMS = (NEW, "affable", "adversarial", "adversarial-only")
EDITS_ONLY = "adversarial-only"
"""The arm that moves the class mix even in a study with a positive class."""
WITH_RATE = "adversarial"
"""The arm that holds an experiment's `arm_rate` at each size."""


def on_arm(cell: Mapping[str, Any], arm: str, base_size: int, arm_rate: float) -> dict[str, Any]:
    """Give the cell of an arm at the size of a cell."""
    by_arm = {"model": cell["model"], SIZE: cell[SIZE], SAMPLING: arm}
    if arm not in GROWTH_ARMS:
        return by_arm
    added = round(1 - base_size / cell[SIZE], 9) if arm in GROWING else 0.0
    adversarial, no_shares = arm_rate if arm == WITH_RATE else 0.0, dict.fromkeys(SHARES, 0.0)
    if added and (SHARES[0] in cell or arm == EDITS_ONLY):
        return by_arm | no_shares | {f"{GROWING[arm]}_share": added}
    if SHARES[0] in cell:
        return {**cell, **no_shares, "adversarial_share": adversarial}
    return {**cell, "adversarial_rate": adversarial, "affable_positive_rate": added, "affable_negative_rate": added}


def arm_words(all_classes: bool) -> dict[str, ArmWords]:
    """Say how reports should speak of these arms, in a study of all classes or of a positive class."""
    adversarial = "adversarial_share" if all_classes else "adversarial_rate"
    affable = "affable_share" if all_classes else "affable_positive_rate"
    return {
        "affable": ArmWords("adds near copies with the same label", "h-affable edits", "adds", "affable", affable),
        "adversarial": ArmWords(
            "adds unrelated samples, and holds some near copies with another label",
            "h-adversarial edits",
            "holds",
            "adversarial",
            adversarial,
            of_positives=not all_classes,
        ),
        "adversarial-only": ArmWords(
            "adds near copies with another label", "h-adversarial edits", "adds", "adversarial", adversarial
        ),
    }


def edit_sources(mix: Mix, all_classes: bool) -> dict[str, dict[str, float]]:
    """Give each kind of edit the weights of the axes whose values add up to its share of a set with this class mix."""
    if all_classes:
        return {"adversarial": {"adversarial_share": 1}, "affable": {"affable_share": 1}}
    positives = dict(mix)[True]
    return {
        "adversarial": {"adversarial_rate": positives},
        "affable": {"affable_positive_rate": positives, "affable_negative_rate": 1 - positives},
    }
