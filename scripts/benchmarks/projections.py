"""How well `study budget` projects on real runs: hide each arm's largest size, and project its mean.

The baselines take the gain to stay as at the last size left, or to go on in a straight line from the starting set.
"""

from dataclasses import replace

import numpy as np

import study
from benchmarks import harness
from study.analysis.arm_gains import ArmGains
from study.analysis.findings import analyse
from study.analysis.purchases import growth_experiment


def projections(name: str, home: str | None) -> list[dict]:
    whole, rows = study.load(name, home).findings, []
    runs = whole.results.runs.query("axis == 'train_size'")
    hidden = replace(whole.results, runs=runs[runs["value"] < runs.groupby("experiment")["value"].transform("max")])
    for curve_set in analyse(hidden).sets:
        if not (experiment := growth_experiment(curve_set, hidden)):
            continue
        known = growth_experiment(next(each for each in whole.sets if each.keys == curve_set.keys), whole.results)
        if known.start != experiment.start:
            continue
        guess, truth = ArmGains(experiment, hidden), ArmGains(known, whole.results)
        for place, (shown, full) in enumerate(zip(experiment.purchases, known.purchases, strict=True)):
            at, last = full.rows[-1:], guess.best(place, shown.rows[-1:])[0]
            least, most = np.quantile(guess.draws(place, at, rows=None), [0.025, 0.975])
            gains = {
                "observed": truth.best(place, at)[0],
                "projected": guess.best(place, at)[0],
                "min": least,
                "max": most,
            }
            gains |= {"level": last, "straight": last * at[0] / shown.rows[-1]}
            about = {"study": name, "test_set": curve_set.keys["test_set"], "kind": full.kind, "rows": int(at[0])}
            rows.append(about | {key: round(100 * float(gain), 2) for key, gain in gains.items()})
    return rows


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("studies", nargs="+", metavar="STUDY", help="stored studies with arms over three sizes or more")
    parser.add_argument("--home", help="where they are (STUDY_HOME)")
    options = parser.parse_args()
    rows = [row for name in options.studies for row in projections(name, options.home)]
    errors = {
        way: round(float(np.mean([abs(row[way] - row["observed"]) for row in rows])), 2)
        for way in ("projected", "level", "straight")
    }
    inside = sum(row["min"] <= row["observed"] <= row["max"] for row in rows)
    harness.emit(
        {"arms": len(rows), "within_the_seeds_interval": inside, "mean_error": errors, "each": rows}, options.json
    )


if __name__ == "__main__":
    main()
