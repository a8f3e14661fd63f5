"""Plant wrong labels in real data, and count how many are among the k most suspect, where k is the number planted.

Both sides use the same features, the same classifier and five folds. cleanlab's score is the best of its three
rankings, chosen afresh on each data set.
"""

import statistics
import sys
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
from cleanlab.rank import get_label_quality_scores
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from threadpoolctl import threadpool_limits

from benchmarks import harness
from study.formats import chemprot, sentiment
from study.formats.labelled import Labelled
from study.labelling.suspects import _classifier, _features, suspects

RANKINGS = ("self_confidence", "normalized_margin", "confidence_weighted_entropy")
CHEMPROT_GROUPS = ("CPR:2", "CPR:3", "CPR:4", "CPR:9")


def data_sets(data: Path) -> Iterator[tuple[str, list[tuple[str, object]]]]:
    """Texts and labels. A text is used once, so that neither side can find a flip by its twin."""
    readers = {
        "imdb": (sentiment.read_imdb, "imdb-c/orig/train.tsv"),
        "amazon": (sentiment.read_polarity, "amazon-polarity/test.csv"),
        "semeval": (sentiment.read_semeval, "semeval2017-4b/SemEval2017-task4-test.subtask-BD.english.txt"),
    }
    for name, (read, path) in readers.items():
        yield name, list({sample.text: sample.label for sample in read(data / path)}.items())[:3000]
    yield "chemprot", list(dict(relations(data / "chemprot/chemprot_training")).items())[:3000]


def relations(folder: Path) -> Iterator[tuple[str, str]]:
    """Four classes: the text from one entity to the other, with a little on each side, and the relation's group."""
    for document in chemprot.read_split(folder):
        for relation in document.relations:
            first, second = document.entities[relation.first], document.entities[relation.second]
            if relation.group in CHEMPROT_GROUPS:
                start, end = min(first.start, second.start), max(first.end, second.end)
                yield document.text[max(start - 30, 0) : end + 30], relation.group


def flip(labels: np.ndarray, rate: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The labels with a share of them changed to another class at random, and the rows changed."""
    random, noisy, classes = np.random.default_rng(seed), labels.copy(), labels.max() + 1
    rows = random.choice(len(labels), round(rate * len(labels)), replace=False)
    noisy[rows] = (labels[rows] + random.integers(1, classes, len(rows))) % classes
    return noisy, rows


def trial(texts: list[tuple[str]], labels: np.ndarray, rate: float, seed: int) -> dict[str, float]:
    """Precision at k for us and for each of cleanlab's rankings, and the seconds that each side took."""
    noisy, planted = flip(labels, rate, seed)
    start = time.perf_counter()
    table = Labelled(list(range(len(texts))), texts, list(map(str, noisy)), ("text",), "label", [])
    found = {"ours": suspects(table, len(planted), seed=seed)["row"] - 1}
    middle = time.perf_counter()
    folds = StratifiedKFold(5, shuffle=True, random_state=seed)
    matrix = _features(texts, labels.max() + 1)
    probabilities = cross_val_predict(_classifier(), matrix, noisy, cv=folds, method="predict_proba")
    for ranking in RANKINGS:
        found[ranking] = np.argsort(get_label_quality_scores(noisy, probabilities, method=ranking))[: len(planted)]
    seconds = {"ours_seconds": middle - start, "baseline_seconds": time.perf_counter() - middle}
    return {name: float(np.isin(rows, planted).mean()) for name, rows in found.items()} | seconds


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    parser.add_argument("--rates", type=float, nargs="+", default=[0.05, 0.1, 0.2])
    options = parser.parse_args()
    by_data, differences, seconds = {}, [], {"ours_seconds": 0.0, "baseline_seconds": 0.0}
    for name, rows in data_sets(options.data):
        texts, labels = [(text,) for text, _ in rows], np.unique([label for _, label in rows], return_inverse=True)[1]
        with threadpool_limits(1):
            trials = [trial(texts, labels, rate, seed) for rate, seed in product(options.rates, options.seeds)]
        means = {key: statistics.mean(one[key] for one in trials) for key in trials[0]}
        best = max(RANKINGS, key=means.__getitem__)
        by_data[name] = {"rows": len(rows), "ours": means["ours"], "baseline": means[best], "ranking": best}
        differences += [one["ours"] - one[best] for one in trials]
        seconds = {key: total + means[key] * len(trials) for key, total in seconds.items()}
        print(name, by_data[name], file=sys.stderr)
    ours, baseline = (statistics.mean(one[side] for one in by_data.values()) for side in ("ours", "baseline"))
    error = statistics.stdev(differences) / len(differences) ** 0.5
    summary = {"ratio": ours / baseline, "ours": ours, "baseline": baseline, "unit": "precision at k"}
    harness.emit({**summary, "difference_se": error, **seconds, "data": by_data}, options.json)


if __name__ == "__main__":
    main()
