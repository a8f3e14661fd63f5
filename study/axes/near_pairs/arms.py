"""The names of the arms that any task has. A task may add samplings of its own."""

from study.axes.words import NEW, ArmWords

GROWING = {"adversarial-only": "adversarial", "affable": "affable"}
"""The arms that add edits to the baseline's set, each with its kind of edit."""
GROWTH_ARMS = (NEW, "affable", "adversarial", "adversarial-only")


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
