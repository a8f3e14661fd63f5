"""Find wrong labels in real data: how many are among the k most suspect, where k is the number that are wrong.

Errors are random flips, or real ones: one rater's labels in CEBaB, and the crowd's in AG News. Both sides have the same
features, classifier and number of folds. cleanlab's score is the best of its three rankings on each data set.
"""

import argparse
import json
import statistics
import sys
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from cleanlab.rank import get_label_quality_scores
from sklearn.model_selection import StratifiedKFold
from threadpoolctl import threadpool_limits

from benchmarks import harness
from study.formats import chemprot, sentiment
from study.formats.table import read_table
from study.labelling.judges import EmbeddingJudge, NgramJudge
from study.labelling.relabel import partition
from study.labelling.suspects import _judge, _ranked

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
    tweets = {sample.text: sample.label for sample in sentiment.read_semeval(data / readers["semeval"][1])}
    rare = [(text, label) for text, label in tweets.items() if label][:390]
    yield "unbalanced", rare + [(text, label) for text, label in tweets.items() if not label][:2610]


def rated(data: Path) -> list[tuple[str, str, dict[str, int]]]:
    """CEBaB's original reviews, each with the majority's stars and every rater's."""
    rows = read_table(data / "cebab/train_inclusive.json.gz").query(
        "is_original == 'true' and review_majority != 'no majority'"
    )
    return list(
        zip(
            rows["description"],
            rows["review_majority"],
            map(json.loads, rows["review_label_distribution"]),
            strict=True,
        )
    )


def one_rater(votes: list[dict[str, int]], majority: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The labels of one rater a review, drawn at random, and the rows where they are not the majority's."""
    random = np.random.default_rng(seed)
    noisy = np.array([int(random.choice(np.repeat(list(each), list(each.values())))) - 1 for each in votes])
    return noisy, np.flatnonzero(noisy != majority)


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


def trial(judge: NgramJudge | EmbeddingJudge, noisy: np.ndarray, wrong: np.ndarray, seed: int) -> dict[str, float]:
    """Precision at k for us and for each of cleanlab's rankings, and the seconds that each side took."""
    start = time.perf_counter()
    found = {"ours": _ranked(judge, noisy, partition(range(len(noisy)), noisy, 5, seed), len(wrong), seed=seed).rows}
    middle = time.perf_counter()
    probabilities = np.empty((len(noisy), noisy.max() + 1))
    for rows, others in StratifiedKFold(5, shuffle=True, random_state=seed).split(noisy, noisy):
        probabilities[others] = judge(rows, noisy[rows], others, None)
    for ranking in RANKINGS:
        found[ranking] = np.argsort(get_label_quality_scores(noisy, probabilities, method=ranking))[: len(wrong)]
    seconds = {"ours_seconds": middle - start, "baseline_seconds": time.perf_counter() - middle}
    return {name: float(np.isin(rows, wrong).mean()) for name, rows in found.items()} | seconds


def cases(options: argparse.Namespace) -> Iterator[tuple[str, list[str], list[tuple[np.ndarray, np.ndarray, int]]]]:
    """Each data set's texts, and its noisy labels with their wrong rows and their seed."""
    for name, rows in data_sets(options.data):
        labels = np.unique([label for _, label in rows], return_inverse=True)[1]
        draws = [(*flip(labels, rate, seed), seed) for rate, seed in product(options.rates, options.seeds)]
        yield name, [text for text, _ in rows], draws
    texts, stars, votes = zip(*rated(options.data), strict=True)
    draws = [(*one_rater(list(votes), np.array(stars, int) - 1, seed), seed) for seed in options.seeds]
    yield "cebab", list(texts), draws
    news = read_table(options.data / "noisy-ag-news/train.csv").sample(3000, random_state=0)
    truth, crowd = (np.unique(news[column], return_inverse=True)[1] for column in ("label", "crowd_label"))
    yield "ag-news", list(news["text"]), [(crowd, np.flatnonzero(crowd != truth), seed) for seed in options.seeds]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    parser.add_argument("--rates", type=float, nargs="+", default=[0.05, 0.1, 0.2])
    parser.add_argument("--learner", default="embedding", help="or maxent, or an encoder; both sides use it")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="these data sets alone, such as ag-news")
    options = parser.parse_args()
    by_data, differences, seconds = {}, [], {"ours_seconds": 0.0, "baseline_seconds": 0.0}
    for name, texts, draws in cases(options):
        if options.only and name not in options.only:
            continue
        rows = [(text,) for text in texts]
        with TemporaryDirectory() as cache:
            judge = _judge(rows, draws[0][0].max() + 1, options.learner, "tokens", Path(cache))
        with threadpool_limits(1):
            trials = [trial(judge, *draw) for draw in draws]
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
