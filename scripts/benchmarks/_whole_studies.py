"""Error rates of whole studies: false verdicts, the coverage of intervals, and how far recommended gains are off.

Figures are read from the tables of `study.Result`, and from the advice. The baseline judges each curve at 5%, by its
seeds alone.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from benchmarks._simulated_studies import Design, simulate, with_seeds
from benchmarks._truths import BASE, DESIGNS, EVEN, runs_of, share
from study.analysis import whole_file
from study.analysis.findings import Findings, analyse
from study.analysis.recommendation import recommend
from study.analysis.results import Results
from study.analysis.study_tests import StudyTests
from study.reports.study.sheets import summary_sheet, windows_sheet

FINE_TUNE = {"wobble": 0.5, "luck": 0.06}
FLAT = {
    "one curve, 10 seeds": Design(),
    "one curve, 3 seeds of a fine-tune": Design(seeds=3, **FINE_TUNE),
    "three curves, two arms and two test sets": Design(curves=3, arms=2, test_sets=2, seeds=5),
    "one curve, test rows in clusters of 25": Design(cluster=25, seeds=5),
    "two versions, 300 rows": Design(versions=2, seeds=1, rows=300, wobble=0, luck=0),
    "two versions, 300 rows, a fine-tune": Design(versions=2, seeds=5, rows=300, **FINE_TUNE),
    "five versions, clusters of 25": Design(versions=5, seeds=1, cluster=25, wobble=0, luck=0),
}
MOST_SEEDS = 45
PAPERS = Design(curves=3, arms=2, rows=2400, gain=0.03, **FINE_TUNE)


def has_verdict(findings: Findings) -> bool:
    """Tell whether any curve, arm or class has a verdict on any metric."""
    classes = [curve.by_class.changes["verdict"] for curve in findings.curves if curve.by_class]
    return bool(
        (windows_sheet(findings)["verdict"] != "none").any()
        or summary_sheet(findings)["clear"].eq(True).any()
        or any(own.isin(["gain", "harm"]).any() for own in classes)
    )


def verdicts_by_seeds(results: Results) -> list[bool]:
    """Judge the objective of each curve and each arm at 5%, with no regard to the test rows or the other curves."""
    found = []
    for curve in StudyTests(replace(results, predictions={}, metrics=[results.objective, "macro_recall"])).curves:
        test, cells = curve.tests[results.objective], curve.cells[results.objective]
        found.append(not test.reason and test.test.verdict != "none")
        found += [any(cell.p is not None and cell.p <= 0.05 for cell in cells)] if curve.is_arm else []
    return found


def covered(findings: Findings) -> list[bool]:
    """Tell for each change in the objective whether its interval holds the true one.

    The intervals of a comparison allow for all its versions, so they count as one.
    """
    results = findings.results
    keys = ["experiment", "arm", "test_set", "value"]
    cells = summary_sheet(findings).query("metric == @results.objective").dropna(subset="delta_min")
    truths = results.runs[[*keys, "true_gain"]].fillna({"arm": ""}).drop_duplicates(keys)
    cells = cells.astype({"arm": object}).fillna({"arm": ""}).merge(truths, on=keys)
    held = cells["true_gain"].between(cells["delta_min"], cells["delta_max"]).tolist()
    return [all(held)] if results.fixed_rows else held


def flat_figures(studies: Iterable[Results]) -> dict[str, float | None]:
    """Measure studies in which nothing has an effect."""
    false, recommended, held, baseline = [], [], [], []
    for results in studies:
        findings = analyse(results)
        best = recommend(findings)
        recommended.append(bool(best or whole_file.choose(findings, best).gain))
        false.append(recommended[-1] or has_verdict(findings))
        held += covered(findings)
        baseline.append(any(verdicts_by_seeds(results)))
    return {
        "false_verdicts": share(false),
        "false_recommendations": share(recommended),
        "intervals_hold": share(held),
        "baseline_false_verdicts": share(baseline),
    }


def gain_figures(studies: Iterable[Results]) -> dict[str, float | None]:
    """Measure studies whose first curve gains. Overstatements are in points."""
    found, baseline, held, errors, inside, raw = [], [], [], [], [], []
    for results in studies:
        findings = analyse(results)
        found.append(findings.curves[0].effects[results.objective].verdict == "gain")
        baseline.append(verdicts_by_seeds(results)[0])
        held += covered(findings)
        if best := recommend(findings):
            own = results.runs[(results.runs["axis"] == best.curve.axis) & (results.runs["value"] == best.value)]
            truth = own["true_gain"].iloc[0]
            errors.append(100 * (best.gain.best - truth))
            inside.append(best.gain.min <= truth <= best.gain.max)
        if baseline[-1]:
            means = results.runs[results.runs["axis"] == findings.curves[0].axis].groupby("value")
            gains = means[results.objective].mean() - means[results.objective].mean().iloc[0]
            raw += [100 * (gains.max() - means["true_gain"].first()[gains.idxmax()])] if gains.max() > 0 else []
    return {
        "found": share(found),
        "recommended": round(len(errors) / len(found), 4),
        "overstatement": share(errors),
        "recommended_interval_holds": share(inside),
        "intervals_hold": share(held),
        "baseline_found": share(baseline),
        "baseline_overstatement": share(raw),
    }


def extended(results: Results, next_seeds: Callable[[Findings, int], int | None]) -> bool:
    """Add seeds to a flat study from three on, and tell whether any look gives a verdict."""
    seeds: int | None = 3
    while seeds:
        if has_verdict(findings := analyse(with_seeds(results, seeds))):
            return True
        seeds = next_seeds(findings, seeds) if seeds < MOST_SEEDS else None
    return False


def as_advised(findings: Findings, seeds: int) -> int | None:
    """Take the number of seeds that the report asks for, as far as there are any."""
    missed = findings.curves[0].effects[findings.results.objective].missed
    return min(missed.seeds, MOST_SEEDS) if missed and missed.seeds else None


def at_will(findings: Findings, seeds: int) -> int | None:
    """Go on whatever the report says."""
    return next((more for more in (5, 10, 20, 30) if more > seeds), None)


def simulated_flat(studies: int, rng: np.random.Generator) -> dict[str, dict]:
    return {name: flat_figures(simulate(design, rng) for _ in range(studies)) for name, design in FLAT.items()}


def simulated_extended(studies: int, rng: np.random.Generator) -> dict[str, float | None]:
    """Extend curves of scores alone. That is the worst case, since the test rows stay the same at every look."""
    ways, rates, found = {"as advised": as_advised, "at 3, 5, 10, 20 and 30 seeds": at_will}, np.array(DESIGNS[0]), []
    for _ in range(2 * studies):
        runs = runs_of(0, rates, BASE + EVEN(rng, (MOST_SEEDS, len(rates))))
        found.append([extended(Results("extended", runs, [], ["f1"], "f1"), way) for way in ways.values()])
    return dict(zip(ways, map(share, zip(*found, strict=True)), strict=True))


def simulated_gains(studies: int, rng: np.random.Generator) -> dict[str, dict]:
    designs = {f"{points} points": Design(gain=points / 100) for points in (0.9, 2, 4)}
    found = {name: gain_figures(simulate(design, rng) for _ in range(studies)) for name, design in designs.items()}
    for seeds in (3, 5):
        drawn = (simulate(replace(PAPERS, seeds=seeds), rng) for _ in range(studies // 3))
        found[f"a paper's study, 3 points, {seeds} seeds"] = gain_figures(drawn)
    return found
