"""What readers are told about the rates and shares. It imports little, so that the command line can use it."""

from study.axes.words import AxisWords

_ADVERSARIAL = ("h-adversarial", "h-adversarial", "a near copy of a training row, with another label")
_AFFABLE = ("h-affable", "h-affable", "a near copy of a training row, with the same label")
_ADVERSARIAL_RATE = (
    "h-adversarial rate",
    "h-adversarial rate",
    "how many of them there are for each positive row",
)
_AFFABLE_RATE = ("h-affable rate", "h-affable rate", "the part of one class's rows that are such copies")
_SHARE = (r"h-a\w+ share", "Share", "their part of the training set's rows")

WORDS = {
    "adversarial_rate": AxisWords(
        "h-adversarial rate",
        "Negatives near a positive, over the number of positives.",
        leads=True,
        terms=[_ADVERSARIAL, _ADVERSARIAL_RATE],
    ),
    "affable_positive_rate": AxisWords(
        "positive h-affable rate",
        "The share of positives that are near a later positive.",
        expects="loss",
        terms=[_AFFABLE, _AFFABLE_RATE],
    ),
    "affable_negative_rate": AxisWords(
        "negative h-affable rate",
        "The share of negatives that are near a later negative.",
        expects="loss",
        terms=[_AFFABLE, _AFFABLE_RATE],
    ),
    "adversarial_share": AxisWords(
        "h-adversarial share",
        "The part of the rows that are edits under another label.",
        leads=True,
        terms=[_ADVERSARIAL, _SHARE],
    ),
    "affable_share": AxisWords(
        "h-affable share",
        "The part of the rows that are edits under the same label.",
        expects="loss",
        terms=[_AFFABLE, _SHARE],
    ),
}
