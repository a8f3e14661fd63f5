import numpy as np

from study.curation.clusters import cluster_numbers
from study.labelling.model_scores import with_intervals
from study.metrics.decision import DecisionRule
from study.metrics.scoring import evidence_of
from study.pairs.nearness import Nearness


def texts(count, seed=0):
    return [
        " ".join(f"w{word}" for word in row) for row in np.random.default_rng(seed).integers(9999, size=(count, 10))
    ]


def test_near_rows_and_groups_are_joined():
    rows = texts(100)
    assert cluster_numbers(rows, Nearness()) is None
    rows[1] = rows[0] + " not"
    groups = np.arange(100)
    groups[2] = 1
    numbers = cluster_numbers(rows, Nearness(), groups)
    assert numbers[0] == numbers[1] == numbers[2] and len(set(numbers)) == 98


def test_rows_of_one_template_stand_alone():
    rows = [*(f"please tell me the balance of account {number}" for number in range(60)), *texts(40)]
    assert cluster_numbers(rows, Nearness()) is None
    assert len(set(cluster_numbers([*rows, rows[-1]], Nearness()))) == 100


def test_a_score_on_clustered_rows_is_covered():
    rng, held = np.random.default_rng(0), {"rows": [], "clusters": []}
    clusters, labels = np.arange(300) // 10, np.arange(300) % 2 == 0
    for _ in range(100):
        right = rng.random(300) < rng.beta(2, 0.5, 30)[clusters]
        rows = evidence_of(labels, np.where(right, labels, ~labels) * 0.8 + 0.1)
        for name, groups in {"rows": None, "clusters": clusters}.items():
            accuracy = with_intervals(rows, DecisionRule(), groups).set_index("metric").loc["accuracy"]
            held[name].append(accuracy.low <= 0.8 <= accuracy.high)
    assert np.mean(held["rows"]) < 0.8 and np.mean(held["clusters"]) >= 0.9


def test_a_perfect_score_has_an_interval():
    labels = np.arange(40) < 10
    scores = with_intervals(evidence_of(labels, labels * 0.8 + 0.1), DecisionRule())
    assert (scores.score == 1).all() and (scores.high == 1).all() and scores.low.between(0.5, 0.95).all()
