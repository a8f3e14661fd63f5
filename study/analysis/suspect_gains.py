"""What it would gain to have the most suspect labels checked. Shapes: D draws, G numbers of labels checked.

No trial can measure that, since a study has only the labels as they are. So the share of wrong labels is estimated from
the rows on which a model is surest, and back-tests set what it gains to correct them.
"""

import numpy as np
from scipy.special import logsumexp, softmax

from study.analysis.growth import DRAWS
from study.analysis.windows import Estimate, estimate
from study.metrics.doubts import SUREST, Doubts

_GAIN, _GAIN_SPREAD = 0.25, 0.7
"""The usual gain from correcting every wrong label, over their share, and the deviation of its logarithm."""
_MISJUDGED, _MISJUDGEMENTS = 0.3, 200
"""The deviation of the logarithm of a model's own errors among its surest rows, against what is usual."""
_USUAL_SHARE = 0.1
"""Of wrong labels, in a file that has any."""
_MOST_EVIDENCE = 300
"""More of the surest rows count as so many, since that rule is no more exact."""
_UNSEEN_CHANCE, _MOST_UNSEEN = 0.25, 0.3
_SHARES = np.linspace(0, 0.5, 201)


class SuspectGains:
    """Draws of the share of wrong labels, and of the gain from checking the suspects among them."""

    def __init__(self, doubts: Doubts, rows: int, rng: np.random.Generator) -> None:
        # A model that errs on a share e of rightly labelled rows errs on about e squared of those that it is surest of.
        own_errors = np.maximum(doubts.among_all - _SHARES, 0) / (1 - _SHARES)
        expected = _SHARES + np.exp(rng.normal(0, _MISJUDGED, (_MISJUDGEMENTS, 1))) * own_errors**2
        expected, surest = np.clip(expected, 1e-4, 1 - 1e-4), min(SUREST * rows, _MOST_EVIDENCE)
        fit = surest * (doubts.among_surest * np.log(expected) + (1 - doubts.among_surest) * np.log1p(-expected))
        prior = softmax(-_SHARES / _USUAL_SHARE) + (_SHARES == 0)  # Half of all files have no wrong labels to find.
        self.wrong_D = rng.choice(_SHARES, DRAWS, p=softmax(logsumexp(fit, axis=0) + np.log(prior)))
        """The share of the labels that are wrong."""
        self._whole_D = self.wrong_D * _GAIN * np.exp(rng.normal(0, _GAIN_SPREAD, DRAWS))
        # Where people err on just the rows that are hard, any disagreement could be a wrong label, and none shows it.
        (own,) = rng.spawn(1)
        self.unseen_D = (own.random(DRAWS) < _UNSEEN_CHANCE) * own.uniform(
            0, min(doubts.among_all, _MOST_UNSEEN), DRAWS
        )
        """A further share of wrong labels. There is no evidence of it, so it counts toward intervals alone."""
        self._whole_unseen_D = self.unseen_D * _GAIN * np.exp(own.normal(0, _GAIN_SPREAD, DRAWS))
        self._doubted = max(doubts.among_all * rows, 1)

    def wrong_labels(self) -> Estimate:
        """Estimate the share of wrong labels. Its interval allows for those that go unseen."""
        return estimate(np.median(self.wrong_D), np.maximum(self.wrong_D, self.unseen_D))

    def found(self, checked_G: np.ndarray) -> np.ndarray:
        """Give the part of the wrong labels that lies among so many of the most suspect."""
        return 1 - np.exp(-checked_G / self._doubted)

    def at(self, checked_G: np.ndarray) -> np.ndarray:
        """Give each draw's gain, as a share of a perfect score."""
        return np.outer(self._whole_D, self.found(checked_G))

    def unseen_at(self, checked_G: np.ndarray) -> np.ndarray:
        """Give what each draw gains beyond that, from the errors that the surest rows do not show."""
        return np.outer(self._whole_unseen_D, self.found(checked_G))
