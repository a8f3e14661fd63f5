"""Why a study recommends the training set that it does."""

from study.analysis.findings import Findings
from study.analysis.recommendation import Recommendation
from study.reports.study import verdicts, words
from study.reports.study.evidence import sure_of_gain, with_and_without
from study.reports.study.overview import headline


def reasons(findings: Findings, best: Recommendation | None, studied: int, size: int, pool: int) -> str:
    """Explain a set of `size` rows, whose recipe was tried at `studied` rows, from a pool of `pool`."""
    results = findings.results
    if best is None:
        parts = [
            f"None of the changes that {results.name} tried clearly helps on balance, so this is its baseline.",
            f"Its finding: {headline(findings)}",
        ]
    else:
        curve = best.curve
        value = words.value_of(curve.axis, best.value, results)
        if results.arm in curve.keys:
            parts = [f"{results.name} recommends {verdicts.arm_phrase(curve, results)}, up to {value}."]
        else:
            parts = [f"{results.name} recommends {value}."]
            which = words.label(curve.keys, words.telling_keys(findings)[curve.axis], results)
            verdict = verdicts.verdict(curve, results)
            parts += [f"On {which}: {verdict}" if which else verdict, *verdicts.threshold(curve, results)]
        parts += [say(best, findings.tuned.results) for say in (with_and_without, sure_of_gain)]
        if size != studied:
            parts.append(f"It was tried at {studied:,} rows, and may differ at {size:,}.")
    if not results.folds:
        parts.append("None of the study's validation or test rows is in the set.")
    if results.owned_rows > size:
        parts.append(f"Your file has {pool:,} rows, which may train a better model. Leave the size out to keep them.")
    elif pool > 1.25 * size:
        parts.append(f"The pool has {pool:,} rows, and more usually help: ask for a larger size.")
    return " ".join(parts)
