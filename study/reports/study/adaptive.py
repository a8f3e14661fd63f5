"""What a report adds for an adaptive study: why each curve ended, and where its trials went."""

from collections.abc import Iterator

import numpy as np

from study.analysis.findings import Curve, Findings
from study.analysis.results import Results
from study.reports.study import words
from study.reports.study.words import exact

FEW_SEEDS = "Values were tried under different seeds, so trust the fitted line over their means."
_ENDINGS = {
    "sure enough": "its answer is sure enough",
    "no effect worth having": "no effect worth having remains",
    "budget": "the budget ran out",
}


def ending(findings: Findings) -> Iterator[str]:
    """One sentence, once every adaptive curve has ended."""
    results = findings.results
    ends = [curve.effects[results.objective].ended for curve in findings.curves if curve.runs.adaptive]
    if not ends or None in ends:
        return
    runs = results.runs
    trials = words.count(runs["trial"].nunique() if results.record else len(runs), "trial")
    if len(set(ends)) == 1:
        yield f"The adaptive study ended after {trials}, as {_ENDINGS[str(ends[0])]}."
    else:
        parts = [f"on {ends.count(end)} {why}" for end, why in _ENDINGS.items() if end in ends]
        yield f"The adaptive study ended after {trials}: of its {len(ends)} curves, {words.listed(parts)}."


def statements(curve: Curve, results: Results) -> Iterator[str]:
    """Give the sentences that describe one curve."""
    if not curve.runs.adaptive:
        return
    runs, ended = curve.runs, curve.effects[results.objective].ended
    counts = [
        f"{count} at {exact(value)}" for value, count in zip(runs.values, np.bincount(runs.position), strict=True)
    ]
    seeds = words.count(len(set(runs.seed)), "seed")
    yield f"Its trials, over {seeds}, were {words.listed(counts)}."
    yield from [f"It ended as {_ENDINGS[ended]}."] if ended else ()
    yield (
        "The verdict allows for a look after every seed"
        + (", so raising max_trials keeps its error rate" if ended == "budget" else "")
        + "."
    )
