"""The values that the paper and its data fix."""

import csv

import pytest

from study.errors import InputError
from study.pairs.nearness import Nearness
from study.pairs.rates import Rate, rates


def read(*paths):
    rows = []
    for path in paths:
        with path.open(encoding="utf-8", newline="") as file:
            rows += list(csv.reader(file, delimiter="\t"))[1:]
    return rows


def test_the_papers_relation_example():
    texts = [
        "Gene MARKER-A inhibits MARKER-B and EFGR, but has no effect on MAPK.",
        "Gene MARKER-A inhibits KLK3 and EFGR, but has no effect on MARKER-B.",
        "Gene NLCR inhibits MARKER-A and EFGR, but has no effect on MARKER-B.",
        "Gene MARKER-A inhibits KLK3 and MARKER-B , but has no effect on MAPK.",
    ]
    found = rates(texts, "PNNP", Nearness())
    assert found.adversarial == {("P", "N"): Rate(2, 2), ("N", "P"): Rate(2, 2)}
    assert found.affable == {"P": Rate(1, 2), "N": Rate(1, 2)}


def test_a_cluster_counts_one_less_than_its_size_and_a_rate_can_pass_one():
    found = rates(["a b c d e"] * 4, [True, False, False, False], Nearness())
    assert found.affable[False] == Rate(2, 3)
    assert found.adversarial[True, False].rate == 3


def test_no_rows_give_no_rates():
    found = rates([], [], Nearness())
    assert (dict(found.adversarial), found.affable) == ({}, {})


def test_labels_must_match_texts():
    with pytest.raises(InputError, match="2 texts and 1 labels"):
        rates(["a", "b"], ["x"], Nearness())


@pytest.mark.parametrize(
    ("name", "settings", "expected"),
    [
        ("train", {}, (1521, 1540, 1707)),
        ("dev", {}, (216, 216, 245)),
        ("dev", {"words": "whitespace", "keep_case": True}, (205, 207, 245)),
    ],
)
def test_revised_reviews(corpus, name, settings, expected):
    labels, texts, _ = zip(*read(corpus(f"imdb-c/paired/{name}_paired.tsv")), strict=True)
    found = rates(texts, labels, Nearness(**settings))
    assert found.adversarial["Positive", "Negative"] == Rate(expected[0], expected[2])
    assert found.adversarial["Negative", "Positive"] == Rate(expected[1], expected[2])
    assert [rate.count for rate in found.affable.values()] == [0, 0]


def test_revised_hypotheses(corpus):
    rows = read(corpus("imdb-c/nli/original/dev.tsv"), corpus("imdb-c/nli/revised_hypothesis/dev.tsv"))
    found = rates([f"{first} {second}" for first, second, _ in rows], [row[2] for row in rows], Nearness())
    assert found.adversarial["entailment", "contradiction"] == Rate(159, 200)
    assert found.adversarial["contradiction", "neutral"] == Rate(144, 200)
    assert {label: rate.count for label, rate in found.affable.items()} == {
        "entailment": 3,
        "neutral": 2,
        "contradiction": 2,
    }
