import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from study.genes.normaliser.scores import Prediction, balanced_f, best_threshold, f1_interval, ranked, score

KEY = {("d", "a"), ("d", "b"), ("d", "c")}


def predictions(genes, probabilities):
    return [Prediction("d", *pair, "") for pair in zip(genes, probabilities, strict=False)]


def test_a_phrase_gives_its_best_gene_and_a_document_each_gene_once():
    columns = {"document": list("ddde"), "start": [0, 0, 5, 0], "end": [1, 1, 6, 1], "gene": list("abbb")}
    instances = pa.table({**columns, "phrase": list("ppqr")})
    assert ranked(instances, np.array([0.6, 0.7, 0.9, 0.1])) == [("d", "b", 0.9, "q"), ("e", "b", 0.1, "r")]


def test_scores_by_eye():
    found = predictions("axby", [0.9, 0.8, 0.7, 0.1])
    assert balanced_f(found, KEY) == pytest.approx(2 / 3)
    assert score(found, KEY, 0.8) == pytest.approx((1 / 2, 1 / 3, 2 / 5))
    assert best_threshold(found, KEY) == pytest.approx(0.4)
    assert score([], KEY) == (0, 0, 0)


@given(st.permutations("abcxyz"), st.lists(st.sampled_from([0.1, 0.2, 0.5, 0.9]), min_size=1, max_size=6))
def test_no_threshold_beats_the_best(genes, probabilities):
    found = predictions(genes, sorted(probabilities, reverse=True))
    assert score(found, KEY, best_threshold(found, KEY)).f1 == max(score(found, KEY, t).f1 for t in probabilities)


@pytest.mark.parametrize("genes", [1, 9])
def test_the_interval_of_f1_counts_documents_not_genes(genes):
    """Half of 400 documents are wholly right and the rest wholly wrong, so F1 is binomial: 0.5 within 0.049."""
    documents = list(map(str, range(400)))
    key = {(name, f"right {gene}") for name in documents for gene in range(genes)}
    found = [Prediction(name, gene if int(name) % 2 else f"not {gene}", 1, "") for name, gene in key]
    assert f1_interval(found, key, documents) == pytest.approx((0.451, 0.549), abs=0.005)
