"""How good a second labeller is by itself, in the terms of a study's objective."""

from dataclasses import dataclass

import numpy as np

from study.analysis.growth import DRAWS
from study.analysis.results import Results
from study.analysis.windows import Estimate, estimate
from study.axes.owned import Agreement
from study.metrics.kinds import ACCURACY, default_objective, tuned_form


@dataclass(frozen=True)
class Labeller:
    """A column of second labels, scored against the user's own."""

    name: str
    agreement: Agreement
    score: Estimate | None
    """None unless the objective is F1, macro-F1 or accuracy. Labels alone give no other."""

    def beats(self, score: float) -> bool:
        """Tell whether it is clearly above a score that has been measured on as many rows."""
        return self.score is not None and self.score.best - score > np.sqrt(2) * (self.score.best - self.score.min)


def labellers_of(results: Results) -> list[Labeller]:
    """Score each second labeller of a study."""
    return [Labeller(name, each, _score(each, results)) for name, each in results.owned.labellers.items()]


def _score(agreement: Agreement, results: Results) -> Estimate | None:
    """The interval is from a Poisson bootstrap of the counts, each with half a row more so that none is certain."""
    f1 = default_objective(not results.classes)
    if results.objective in (ACCURACY.name, tuned_form(ACCURACY).name):
        counts_C2, weight = np.array([[agreement.agreed, agreement.rows - agreement.agreed]]), 1
    elif results.objective in (f1.name, tuned_form(f1).name):
        classes = list(agreement.classes.values()) if results.classes else [agreement.classes["positive"]]
        counts_C2, weight = np.array([[both, own + second - 2 * both] for own, second, both in classes if own]), 2
    else:
        return None
    if not len(counts_C2):
        return None
    drawn_DC2 = np.random.default_rng(0).gamma(counts_C2 + 0.5, size=(DRAWS, *counts_C2.shape))
    right_DC, wrong_DC = np.vstack([counts_C2[None], drawn_DC2]).transpose(2, 0, 1)
    scores_D = (weight * right_DC / (weight * right_DC + wrong_DC)).mean(axis=1)
    return estimate(scores_D[0], scores_D[1:])
