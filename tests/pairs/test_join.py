"""Every answer of the join against a comparison of all pairs, on each of the join's routes."""

import random
from collections import Counter
from fractions import Fraction
from itertools import permutations
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein
from scipy.sparse.csgraph import connected_components

from study.errors import InputError
from study.pairs import _grams, _search, _tallies, _texts
from study.pairs.join import near_pairs
from study.pairs.nearness import Nearness
from study.pairs.rates import Rate, rates
from study.pairs.survey import overlap, survey, sweep

WORDS = ["a", "b", "c", "d", "A", "é", "e\u0301", "ΟΔΟΣ", "İ", "字", "😀", ",", "x-y", "it's", "-", "\x00", "u\xa0v"]

nearnesses = st.builds(
    Nearness,
    epsilon=st.sampled_from([0.05, 0.1, 0.2, 0.25, 0.25, 0.3, 0.34, 0.5, 0.75, 1]),
    words=st.sampled_from(["tokens", "whitespace", "characters"]),
    keep_case=st.booleans(),
)


@st.composite
def families(draw):
    """Edited copies of a few texts, over vocabularies small enough that grams repeat."""
    rng = random.Random(draw(st.integers(0, 10**6)))
    words = draw(st.sampled_from([WORDS[:2], WORDS[:4], WORDS, [f"w{number}" for number in range(300)]]))
    texts = [rng.choices(words, k=rng.choice([0, 1, 2, 4, 5, 8, 9, 12, 20, 40])) for _ in range(rng.randint(1, 4))]
    for _ in range(draw(st.sampled_from([0, 5, 20, 50]))):
        copy = list(rng.choice(texts))
        for _ in range(rng.randint(0, 1 + len(copy) // 4)):
            at = rng.randint(0, len(copy))
            copy[at : at + rng.randint(0, 1)] = rng.choices(words, k=rng.randint(0, 1))
        texts.append(copy)
    rng.shuffle(texts)
    return [rng.choice([" ", " ", "\t \n"]).join(text) for text in texts], rng.choices("PPNNX", k=len(texts))


@pytest.fixture(params=["filter", "heavy filter", "crowds", "chunks"], scope="module")
def route(request):
    """Small inputs only ever meet the filter, so the thresholds are lowered to send them down the other routes."""
    if request.param == "filter":
        yield
        return
    thresholds = {
        "LIGHT_HITS": 1,
        "FEW_HITS": 0,
        "INDEX_HITS": 0,
        "SMALLEST_CROWD": 2 if request.param == "crowds" else 1000,
        "SHORT": 0 if request.param == "heavy filter" else 1000,
    }
    with (
        patch.multiple(_search, **thresholds),
        patch.object(_grams, "BATCH", 50),
        patch.object(_tallies, "TILE", 60),
        patch.object(_texts, "BATCH_CHARACTERS", 300),
    ):
        yield


def brute(references, others, nearness):
    first = [nearness.split(text) for text in references]
    second = first if others is None else [nearness.split(text) for text in others]
    return [
        (a, b, distance)
        for a, reference in enumerate(first)
        for b, other in enumerate(second)
        if (others is not None or a != b)
        and (distance := Levenshtein.distance(reference, other)) < Fraction(str(nearness.epsilon)) * len(reference)
    ]


def listed(pairs):
    return list(zip(pairs.reference.tolist(), pairs.other.tolist(), pairs.distance.tolist(), strict=True))


def assert_rates(found, pairs, labels):
    sizes = Counter(labels)
    assert found.adversarial == {
        (source, target): Rate(
            len({b for a, b, _ in pairs if (labels[a], labels[b]) == (source, target)}), sizes[source]
        )
        for source, target in permutations(sizes, 2)
    }
    assert found.affable == {
        label: Rate(len({a for a, b, _ in pairs if a < b and labels[a] == labels[b] == label}), size)
        for label, size in sizes.items()
    }


@settings(max_examples=80)
@given(families(), nearnesses, st.sampled_from([0, 3, 40, 10**4]))
def test_one_set(route, family, nearness, limit):
    texts, labels = family
    expected = brute(texts, None, nearness)
    assert listed(near_pairs(texts, nearness=nearness)) == expected
    assert_rates(rates(texts, labels, nearness), expected, labels)

    found = survey(texts, labels, nearness, limit)
    assert_rates(found.rates, expected, labels)
    for pairs in (found.pairs, near_pairs(texts, nearness=nearness, limit=limit)):
        assert listed(pairs) == sorted(set(listed(pairs)) & set(expected))
        assert (len(pairs), pairs.cut) == (min(limit, len(expected)), len(expected) > limit)
    graph = np.zeros((len(texts), len(texts)))
    for a, b, _ in expected:
        graph[a, b] = 1
    components = connected_components(graph, directed=False)[1].tolist()
    assert found.clusters.tolist() == [components.index(component) for component in components]
    words = [nearness.split(text) or row for row, text in enumerate(texts)]
    assert found.copies.tolist() == [words.index(text) for text in words]


@settings(max_examples=40)
@given(families(), nearnesses, st.integers(0, 20))
def test_two_sets(route, family, nearness, cut):
    first, second = family[0][:cut], family[0][cut:]
    assert listed(near_pairs(first, second, nearness=nearness)) == brute(first, second, nearness)
    for pairs, sides in zip(overlap(first, second, nearness), [(first, second), (second, first)], strict=True):
        expected = brute(*sides, nearness)
        assert set(listed(pairs)) <= set(expected)
        assert sorted(pairs.other.tolist()) == sorted({b for _, b, _ in expected})


@settings(max_examples=20)
@given(families())
def test_a_sweep_gives_the_rates_of_each_step(family):
    texts, labels = family
    steps = [Nearness(epsilon=epsilon) for epsilon in (0.1, 0.25, 0.5)]
    for step, found in zip(steps, sweep(texts, labels, steps, 10**4), strict=True):
        assert_rates(found, brute(texts, None, step), labels)


def test_a_sweep_gives_nothing_from_a_cut_list():
    assert sweep(["a b"] * 3, "PNN", [Nearness()], limit=5) == []


@given(st.lists(st.text() | st.text("aΣ.'- \n\x1c\x85\u2000\u0301"), max_size=6), nearnesses)
def test_any_text_is_split_as_it_is_alone(texts, nearness):
    encoded = _texts.Texts(texts, nearness)
    words = [word for text in texts for word in nearness.split(text)]
    assert encoded.lengths.tolist() == [len(nearness.split(text)) for text in texts]
    assert len(set(zip(words, encoded.words.tolist(), strict=True))) == len(set(words)) == len(set(encoded.words))


@settings(max_examples=30)
@given(families(), nearnesses)
def test_one_pair_agrees_with_the_join(family, nearness):
    texts = family[0][:12]
    near = [(a, b) for a, b in permutations(range(len(texts)), 2) if nearness.near(texts[a], texts[b])]
    assert near == [(a, b) for a, b, _ in brute(texts, None, nearness)]


def test_more_distinct_words_than_there_are_characters():
    texts = [" ".join(map(str, range(1_120_000))), "p q r s t", "p q r s u"]
    assert listed(near_pairs(texts, nearness=Nearness(words="whitespace"))) == [(1, 2, 1), (2, 1, 1)]


def test_a_crowd_needs_few_comparisons():
    base = [f"w{place}" for place in range(60)]
    texts = [" ".join([*base[: row % 60], f"x{row}", *base[row % 60 + 1 :]]) for row in range(3000)]
    with patch.object(_texts.Texts, "matrix", autospec=True, side_effect=_texts.Texts.matrix) as matrix:
        found = rates(texts, [row % 2 for row in range(3000)], Nearness())
    assert (found.adversarial[0, 1], found.affable[0]) == (Rate(1500, 1500), Rate(1499, 1500))
    assert 0 < sum(len(call.args[1]) * len(call.args[2]) for call in matrix.call_args_list) < 20 * 3000


def test_a_negative_limit_is_refused():
    with pytest.raises(InputError, match="-1"):
        near_pairs(["a"], nearness=Nearness(), limit=-1)
