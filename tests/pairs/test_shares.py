from itertools import combinations

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import DisjointSet

import study

NEAR = study.Nearness()


def by_definition(texts, labels):
    joined, alike = DisjointSet(range(len(texts))), DisjointSet(range(len(texts)))
    for a, b in combinations(range(len(texts)), 2):
        if NEAR.near(texts[a], texts[b]) or NEAR.near(texts[b], texts[a]):
            for clusters in [joined, alike][: 1 + (labels[a] == labels[b])]:
                clusters.merge(a, b)
    return alike.n_subsets - joined.n_subsets, len(texts) - alike.n_subsets


@given(st.lists(st.tuples(st.text("ab", min_size=4, max_size=10).map(" ".join), st.sampled_from("xyz")), max_size=40))
def test_shares_are_those_of_the_definition(rows):
    texts, labels = [text for text, _ in rows], [label for _, label in rows]
    found = study.shares(texts, labels, NEAR)
    assert (found.adversarial.count, found.affable.count) == by_definition(texts, labels)


def test_a_crowd_counts_one_cluster_for_each_label():
    texts = [f"the same long text again and again with the number {row}" for row in range(3000)]
    found = study.audit(pd.DataFrame({"text": texts, "label": ["a", "b", "c"] * 1000})).to_dict()["shares"]
    assert found["adversarial"] == {"count": 2, "of": 3000, "share": 2 / 3000}
    assert found["affable"]["count"] == 2997


@pytest.mark.parametrize(
    ("files", "columns", "expected"),
    [
        (["imdb-c/paired/dev_paired.tsv"], (), (490, 216, 0)),
        (["snli-c/original/dev.tsv", "snli-c/revised_hypothesis/dev.tsv"], (), (600, 341, 7)),
        (["cebab/dev.json.gz"], ("description", "review_majority"), (1673, 346, 396)),
    ],
)
def test_the_reference_counts(corpus, files, columns, expected):
    frame = pd.concat([study.read_table(corpus(file)) for file in files], ignore_index=True)
    found = study.audit(frame, *columns).shares
    assert (found.adversarial.of, found.adversarial.count, found.affable.count) == expected
