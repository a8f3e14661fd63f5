"""The terms of a page, each explained under the passage that first uses it."""

import re
from collections.abc import Sequence

from study.analysis.results import Results

_TERMS = (
    ("h-adversarial", "h-adversarial", "a sample that is a few words away from one with another label"),
    ("h-adversarial rate", "h-adversarial rate", "the negatives that are that near a positive, over all positives"),
    ("h-affable", "h-affable", "a sample that is a few words away from one with the same label"),
    ("h-affable rate", "h-affable rate", "the part of one class that is such near copies"),
    (r"h-a\w+ share", "Share", "their part of the training set's rows"),
    ("re-labelled count", "Re-labelled count", "how many of the most suspect labels were changed before training"),
    ("(?<!macro-)F1", "F1", "the harmonic mean of precision and recall"),
    ("macro-F1", "Macro-F1", "the mean over classes of F1, the harmonic mean of precision and recall"),
    ("average precision", "Average precision", "how well positives are ranked above negatives, at any threshold"),
    ("(?:best|moved)[ -]threshold", "Best threshold", "the cut-off that suits the test set; a gain that it removes "
     "needs no new data"),
    ("points?", "Point", "{point}"),
    ("seeds?", "Seed", "one repeat of the study, with its own random draws"),
    ("recipes?", "Recipe", "the size and make-up of a training set"),
    ("arms?", "Arm", "{arm}"),
    ("baseline", "Baseline", "the lowest value of a curve, or the arm that others are compared with"),
    ("test rows resampled|resamples the test rows", "Test rows resampled", "counting the luck of the test set as well"),
    ("collapsed", "Collapsed", "giving every test sample one label"),
    ("verdict", "Verdict", "gain, harm or none, from one test of a whole curve against its baseline"),
    ("fitted curves?", "Fitted curve", "a weighted average of flat, saturating and peaked curves through the runs"),
    ("safe range", "Safe range", "the values from the baseline up to where the loss passes {loss:g} points"),
    ("Holm-corrected", "Holm-corrected", "a p that allows for every value tested; error bars and intervals do not"),
)  # fmt: skip
_ARMS = {
    "random": "adds unrelated samples",
    "affable": "adds near copies with the same label",
    "adversarial": "adds unrelated samples, and holds some near copies with another label",
    "adversarial-only": "adds near copies with another label",
}


class Terms:
    """One page's. Ask in the order of reading."""

    def __init__(self, results: Results, own: Sequence[tuple[str, str, str]] = ()) -> None:
        """`own` are those of the kind of study: each a pattern, the term and its meaning."""
        loss, arms = 100 * results.tolerated_loss, _arms(results)
        point = f"{results.full_score / 100:g} in the file's unit"
        point = point if results.lower_is_better else "one hundredth of a perfect score"
        self._left = {
            re.compile(rf"(?<![\w-])(?:{pattern})s?(?!\w)", re.IGNORECASE): (term, meaning.format(**values))
            for values in [{"point": point, "loss": loss, "arm": arms}]
            for pattern, term, meaning in (*own, *_TERMS)
        }

    def new_in(self, *passages: str) -> list[tuple[str, str]]:
        """Those that no earlier passage has, with their meanings."""
        return [self._left.pop(pattern) for pattern in list(self._left) if pattern.search("\n".join(passages))]


def _arms(results: Results) -> str:
    if not results.record or results.arm not in results.runs:
        return "one of the alternatives that are compared at each value"
    known = [f"{arm} {does}" for arm, does in _ARMS.items() if arm in set(results.runs[results.arm])]
    return "; ".join(["one of the ways of making a training set that are compared", *known])
