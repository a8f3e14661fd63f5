"""Find wrong labels where rows have several: how many are among the k most suspect, where k is the number that are.

The rows are GoEmotions'. In a tenth of them one label is dropped, added, or swapped for another. Both sides have the
same features, classifier and folds. The baseline ranks each yes or no by its probability, or self-confidence.
"""

import statistics
import sys
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks import harness
from study.files import CACHE, home_folder
from study.formats.labelled import labelled
from study.formats.table import read_table
from study.labelling.label_changes import indicators, judged_labels, rarest
from study.labelling.relabel import partition
from study.labelling.suspects import _judge, _ranked

ERRORS = ("dropped", "added", "swapped", "swapped evenly")


def with_errors(has: np.ndarray, kind: str, seed: int) -> np.ndarray:
    """A wrong label is drawn by how common it is or, in `swapped evenly`, each as often."""
    random, noisy = np.random.default_rng(seed), has.copy()
    weights = np.ones(has.shape[1]) if kind == "swapped evenly" else has.sum(axis=0)
    for row in random.choice(np.flatnonzero(has.any(axis=1)), len(has) // 10, replace=False):
        if kind != "added":
            noisy[row, random.choice(np.flatnonzero(has[row]))] = False
        if kind != "dropped":
            noisy[row, random.choice(has.shape[1], p=(chances := weights * ~has[row]) / chances.sum())] = True
    return noisy


def trial(judge, has: np.ndarray, noisy: np.ndarray, seed: int) -> tuple[float, float]:
    """Precision at k for us and for the baseline."""
    wrong, folds = noisy != has, partition(range(len(has)), rarest(noisy), 5, seed)
    found = _ranked(judge, noisy, folds, int(wrong.sum()), seed=seed)
    probabilities = np.empty(has.shape)
    for fold in range(5):
        rows, others = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        probabilities[others] = judge(rows, noisy[rows], others, None)
    theirs = np.argsort(np.where(noisy, probabilities, 1 - probabilities), axis=None)[: wrong.sum()]
    return float(wrong[found.rows, found.labels].mean()), float(wrong.ravel()[theirs].mean())


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    parser.add_argument("--rows", type=int, nargs=2, default=[3000, 6000], help="the first, and the one after the last")
    parser.add_argument("--learner", default="embedding", help="or maxent, or an encoder; both sides use it")
    options = parser.parse_args()
    table = labelled(read_table(Path(options.data) / "goemotions/train.jsonl.gz")[slice(*options.rows)])
    has = indicators(table.labels, judged_labels(table, None))
    judge = _judge(table.texts, has.shape[1], options.learner, "tokens", home_folder(None) / CACHE)
    trials = {kind: [] for kind in ERRORS}
    for kind, seed in product(ERRORS, options.seeds):
        trials[kind].append(trial(judge, has, with_errors(has, kind, seed), seed))
        print(kind, seed, trials[kind][-1], file=sys.stderr)
    by_error = {kind: dict(zip(("ours", "baseline"), np.mean(own, 0), strict=True)) for kind, own in trials.items()}
    ours, baseline = (statistics.mean(one[side] for one in by_error.values()) for side in ("ours", "baseline"))
    summary = {"ratio": ours / baseline, "ours": ours, "baseline": baseline, "unit": "precision at k"}
    harness.emit({**summary, "errors": by_error}, options.json)


if __name__ == "__main__":
    main()
