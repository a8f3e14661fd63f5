"""Why a study recommends the training set that it does."""

from study.analysis.findings import Findings
from study.analysis.recommendation import Recommendation, picked_on_test_rows
from study.reports.study import verdicts, words
from study.reports.study.overview import headline
from study.reports.study.words import exact, name, points


def reasons(findings: Findings, best: Recommendation | None, studied: int, size: int, pool: int) -> str:
    """`studied` is the size at which the recipe was tried, `size` that of the set, and `pool` the pool's."""
    results = findings.results
    if best is None:
        parts = [
            f"{results.name} has no verdict of a gain from any recipe without harm elsewhere, so this is its baseline.",
            f"Its finding: {headline(findings)}",
        ]
    else:
        curve, metric = best.curve, name(results.objective)
        tests = " over the test sets" * (results.runs["test_set"].nunique() > 1)
        if results.arm in curve.keys:
            parts = [f"{results.name} recommends {verdicts.arm_name(curve, results)} at {exact(best.value)} samples."]
        else:
            parts = [
                f"{results.name} recommends the {name(curve.axis)} {exact(best.value)}, the value nearest its peak."
            ]
            which = words.label(curve.keys, words.telling_keys(findings)[curve.axis])
            parts += [
                f"On {which}: " * bool(which) + verdicts.verdict(curve, results),
                *verdicts.threshold(curve, results),
            ]
        parts.append(
            f"Size aside, no clear gain is larger: a mean of {points(best.gain, results)} {metric} points{tests}."
        )
        parts += ["It was picked on the study's test rows, so expect less on others."] * picked_on_test_rows(results)
        parts += [f"It was tried at {studied:,} samples, and may differ at {size:,}."] * (size != studied)
    parts.append("None of the study's validation or test rows is in the set.")
    parts += [f"The pool has {pool:,} rows, and more usually help: ask for a larger size."] * (pool > 1.25 * size)
    return " ".join(parts)
