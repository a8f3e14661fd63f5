"""What readers are told about axes and arms. A study stores it, so its reports need no data and no user code."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

SIZE = "train_size"
"""The axis that every training set has, and along which arms grow."""
NEW = "random"
"""The arm that adds ordinary rows with the user's own labels. The other arms are compared with it."""
ARM_RATE = "arm_rate"
"""The key that tells apart the curves of one arm at different rates."""
SAMPLING = "sampling"
"""In a cell, the arm that draws its set, where the values of the axes do not say it all."""
EDITS, DUPLICATES = "edits", "duplicates"
"""Beside the rows of an axis, what can be added to a user's whole file or dropped from it."""


@dataclass(frozen=True)
class AxisWords:
    """How reports speak of an axis.

    Args:
        title: A noun phrase that can follow "the", such as "share of short texts".
        meaning: One sentence on what a value is.
        reads: A value as a phrase. `{value}` stands for the number, and `{percent}` for a share in percent.
        scale: `share` runs from 0 to 1, `size` is the number of rows, and `count` is any other whole number.

    Example:
        >>> study.AxisWords("share of short texts", "The share of rows with under ten words.").read(0.25)
        'share of short texts 0.25'
    """

    title: str
    meaning: str = ""
    reads: str = ""
    scale: Literal["share", "size", "count"] = "share"
    expects: Literal["gain", "loss"] = "gain"
    """What a one-sided test along the axis looks for."""
    leads: bool = False
    """Whether a finding speaks of this axis before others that say as much."""
    optional: bool = False
    """Whether only the cells of experiments that list the axis have a value on it."""
    terms: Sequence[Sequence[str]] = ()
    """Terms for a page to explain, each as a regular expression, the term and its meaning."""

    def read(self, value: float) -> str:
        """Put a value into words, such as "25% of the labels from llm_label"."""
        number = f"{value:,.0f}" if float(value).is_integer() else f"{value:.3g}"
        if not self.reads:
            return f"{self.title} {number}"
        return self.reads.replace("{percent}", f"{100 * value:.3g}%").replace("{value}", number)


@dataclass(frozen=True)
class ArmWords:
    """How reports and budgets speak of a way to grow a training set.

    Args:
        does, buys, grows, priced_as: See below.

    Example:
        >>> words = study.ArmWords("adds short texts", "short texts", "adds", priced_as="short")
    """

    does: str
    """Follows the arm's name, as in "adds unrelated samples"."""
    buys: str = ""
    """What the rows of its kind are, as a plural, such as "rows labelled by llm_label"."""
    grows: Literal["new", "adds", "holds", "other"] = "other"
    """`new` draws ordinary rows. `adds` keeps the baseline's set, and every further row is of its kind. `holds` has a
    fixed part of its kind at each size. `other` is nothing that a budget can buy."""
    priced_as: str = ""
    """The name in `--cost NAME=PRICE` of one row of its kind. An ordinary row costs 1."""
    axis: str = ""
    """The axis that it moves. For `holds`, a cell's value there is the part of its rows that are of its kind."""
    of_positives: bool = False
    """Whether that value counts against the positive rows alone."""


@dataclass(frozen=True)
class Vocabulary:
    """The words for the axes and arms of one study."""

    axes: Mapping[str, AxisWords] = field(default_factory=dict)
    arms: Mapping[str, ArmWords] = field(default_factory=dict)

    def axis(self, name: str) -> AxisWords:
        """Look up an axis. Any other name, such as a column of a user's runs, is its own title."""
        return self.axes.get(name) or AxisWords(name, scale="count")

    def arm(self, name: str) -> ArmWords:
        """Look up an arm. Nothing is known of any other name, such as a task's own sampling."""
        return self.arms.get(name) or ArmWords("")

    def stored(self) -> dict[str, Any]:
        """Convert to plain JSON values. `axes.kinds.vocabulary_of` reads them back."""
        return asdict(self)
