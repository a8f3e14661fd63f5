import random
from itertools import repeat

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from study.axes.near_pairs.drawing import NearPairDrawer, method_version
from study.axes.near_pairs.recipe import Recipe
from study.curation import pool as pool_module
from study.curation.pool import Pool
from study.errors import InputError, UnreachableError
from study.pairs.nearness import Nearness
from study.samples import Sample

NEAR = Nearness()


def sentence(rng, words=12):
    return [f"w{rng.randrange(5000)}" for _ in range(words)]


def edited(words, rng):
    place = rng.randrange(len(words))
    return [*words[:place], f"x{rng.randrange(10**6)}", *words[place + 1 :]]


def edit_variants(source, label, rng):
    while True:
        yield Sample((" ".join(edited(source.text.split(), rng)),), label)


def unrelated(positives, negatives, seed=0):
    rng = random.Random(seed)
    return [Sample((" ".join(sentence(rng)),), index < positives) for index in range(positives + negatives)]


def natural(seed, clusters=60):
    """Chains of edits under mixed labels, with exact copies: nearness in them is not transitive."""
    rng, samples = random.Random(seed), []
    for _ in range(clusters):
        words, label = sentence(rng, rng.randint(6, 14)), rng.random() < 0.5
        for _ in range(rng.choice([1, 1, 2, 3, 6])):
            samples.append(Sample((" ".join(words),), label, len(samples)))
            words, label = rng.choice([words, edited(words, rng), words[1:]]), label ^ (rng.random() < 0.3)
    return samples


def by_the_equations(samples):
    def near(reference, other):
        return 4 * Levenshtein.distance(reference.text.split(), other.text.split()) < len(reference.text.split())

    positives, negatives = ([sample for sample in samples if sample.label == label] for label in (True, False))
    adversarials = sum(any(near(positive, negative) for positive in positives) for negative in negatives)
    affables = [
        sum(any(near(sample, later) for later in rows[index + 1 :]) for index, sample in enumerate(rows))
        for rows in (positives, negatives)
    ]
    return len(positives), len(negatives), adversarials, *affables


rates = st.sampled_from([0, 0, 0.1, 0.25, 0.5])


@settings(max_examples=120)
@given(st.integers(0, 50), st.integers(10, 50), st.sampled_from([0.25, 0.5]), rates, rates, rates, st.booleans())
def test_a_set_is_exactly_its_recipe(seed, size, share, adversarial, positive, negative, generated):
    samples, recipe = natural(seed), Recipe(size, share, adversarial, positive, negative)
    composer = NearPairDrawer(Pool(samples, NEAR, edit_variants if generated else None), seed)
    assume(composer.can_compose(recipe))
    chosen, counts = composer.compose(recipe)
    assert by_the_equations(chosen) == counts == recipe.counts()
    assert len(set(chosen)) == size
    assert generated or set(chosen) <= set(samples)


@pytest.fixture
def pool():
    return Pool(unrelated(150, 450), NEAR, edit_variants)


def test_h_adversarials_replace_negatives_of_the_base_and_nothing_else(pool):
    base, some, more = (set(NearPairDrawer(pool, 3).compose(Recipe(200, 0.25, rate)).samples) for rate in (0, 0.2, 0.6))
    assert [sample.label for sample in base - some] == [False] * 10
    assert not (some - base) & set(pool.samples)
    assert some - base < more - base
    assert base - some < base - more


@pytest.mark.parametrize(("axis", "label", "copies"), [("positive", True, 45), ("negative", False, 135)])
def test_h_affables_replace_samples_of_their_own_class(pool, axis, label, copies):
    composer = NearPairDrawer(pool, 0)
    base = set(composer.compose(Recipe(200, 0.25)).samples)
    varied = set(composer.compose(Recipe(200, 0.25, **{f"affable_{axis}_rate": 0.9})).samples)
    assert [sample.label for sample in base - varied] == [sample.label for sample in varied - base] == [label] * copies


def test_every_arm_grows_the_base(pool):
    composer = NearPairDrawer(pool, 1)
    base = set(composer.compose(Recipe(100, 0.25)).samples)
    assert base < set(composer.compose(Recipe(400, 0.25)).samples)
    affable = set(composer.compose(Recipe(400, 0.25, 0, 0.75, 0.75)).samples)
    assert affable & set(pool.samples) == base
    assert set(composer.compose(Recipe(120, 0.25, 0.1)).samples) < set(composer.compose(Recipe(400, 0.25, 0.1)).samples)


def test_a_set_depends_on_its_seed_but_not_on_earlier_sets(pool):
    recipe, used = Recipe(100, 0.25, 0.2, 0.2), NearPairDrawer(pool, 0)
    used.compose(Recipe(200, 0.25, 0.1, 0.8))
    assert used.compose(recipe) == NearPairDrawer(pool, 0).compose(recipe) != NearPairDrawer(pool, 1).compose(recipe)


def test_a_variant_that_is_near_another_family_is_drawn_again():
    samples = unrelated(10, 30)

    def careless(source, label, rng):
        yield Sample(source.texts[:1], not label)
        yield Sample(("far from its source",), label)
        yield from edit_variants(source, label, rng)

    # Each twin is three edits from its original, so it is not near; but half-way between is near both.
    words = [sample.text.split() for sample in samples[:10]]
    twins = [Sample((" ".join(["a", "b", "c", *text[3:]]),), False) for text in words]

    def half_way(source, label, rng):
        yield Sample((" ".join(["a", *source.text.split()[1:]]),), label)
        yield from careless(source, label, rng)

    chosen, _ = NearPairDrawer(Pool(samples + twins, NEAR, half_way), 0).compose(Recipe(40, 0.25, 1))
    assert by_the_equations(chosen) == (10, 30, 10, 0, 0)


def test_rare_pairs_are_brought_in_from_outside_the_base():
    samples, rng = unrelated(300, 300), random.Random(0)
    samples += [next(edit_variants(source, False, rng)) for source in samples[:20]]
    composer = NearPairDrawer(Pool(samples, NEAR), 0)
    assert composer.compose(Recipe(100, 0.5, 0.4)).counts.adversarials == 20
    with pytest.raises(UnreachableError, match=r"adversarial_rate 0\.5 .* can give 0 to 0\.4:"):
        composer.compose(Recipe(100, 0.5, 0.5))


def test_a_size_out_of_reach_names_the_largest(pool):
    with pytest.raises(UnreachableError, match="sizes up to 300:"):
        NearPairDrawer(pool, 0).compose(Recipe(5000, 0.5))


def test_one_source_a_document_and_lower_tiers_first():
    samples = unrelated(40, 40)
    pool = Pool(samples, NEAR, documents=[n // 2 for n in range(80)], tiers=[n % 40 >= 20 for n in range(80)])
    places = [samples.index(sample) for sample in NearPairDrawer(pool, 0).compose(Recipe(20, 0.5)).samples]
    assert len({place // 2 for place in places}) == 20
    assert all(place % 40 < 20 for place in places)


def test_a_huge_cluster_is_thinned_with_a_notice(monkeypatch):
    monkeypatch.setattr(pool_module, "MAX_PAIRS", 2000)
    monkeypatch.setattr(pool_module, "CLUSTER_KEPT", 20)
    pool = Pool([Sample(("buy it now",), True, row) for row in range(300)] + unrelated(20, 20), NEAR)
    assert by_the_equations(NearPairDrawer(pool, 0).compose(Recipe(40, 0.5, 0, 0.5)).samples) == (20, 20, 0, 10, 0)
    assert "Left out 279 rows" in pool.notices()[0]


@pytest.mark.parametrize("arguments", [(100, 25), (100, 0.25, 30), (100, 0.25, -0.1), (3, 0.1), (9, float("nan"))])
def test_a_senseless_recipe_is_refused(arguments):
    with pytest.raises(InputError):
        Recipe(*arguments)


def conflicts(samples):
    labelled = {(tuple(Nearness().split(sample.text)), sample.label) for sample in samples}
    return len(labelled) - len({words for words, _ in labelled})


@settings(max_examples=25)
@given(st.integers(0, 1000), st.sampled_from([0, 0.3]), st.sampled_from([str, str.upper]))
def test_no_set_holds_a_text_under_both_labels(seed, affable, respell):
    rng, samples = random.Random(seed), []
    for _ in range(60):
        words = sentence(rng)
        source, copy, true = (" ".join(each) for each in (words, edited(words, rng), edited(words, rng)))
        labelled = [(source, True), (copy, True), (respell(source), False), (respell(copy), False), (true, False)]
        samples += [Sample((text,), label) for text, label in labelled]
    pool = Pool(samples, Nearness())
    chosen, counts = NearPairDrawer(pool, seed).compose(Recipe(40, 0.5, 0.5, affable))
    assert (conflicts(chosen), counts.adversarials, method_version(pool, samples)) == (0, 10, 2)


def test_a_generator_that_changes_nothing_makes_no_h_adversarial():
    idle = Pool(unrelated(30, 30), Nearness(), lambda source, label, rng: repeat(Sample(source.texts, label)))
    assert method_version(idle, idle.samples) == 2
    with pytest.raises(UnreachableError, match="can give 0 to 0:"):
        NearPairDrawer(idle, 0).compose(Recipe(20, 0.5, 0.5))


def test_a_pool_without_conflicts_keeps_the_first_method(pool):
    assert method_version(pool, pool.samples) == 1


def test_a_refusal_says_where_the_other_rows_went(monkeypatch):
    monkeypatch.setattr(pool_module, "MAX_PAIRS", 1000)
    monkeypatch.setattr(pool_module, "CLUSTER_KEPT", 9)
    templated = [Sample((f"your order number {n} has been sent today",), n % 2 == 0) for n in range(60)]
    with pytest.raises(UnreachableError, match=r"have 40 positive and 40 negative samples \(\d+ are left out of huge"):
        NearPairDrawer(Pool(templated + unrelated(10, 10), NEAR), 0).compose(Recipe(40, 0.5))


def test_a_size_far_beyond_the_pool_is_refused_without_making_its_variants():
    asked = []

    def variants(source, label, rng):
        for variant in edit_variants(source, label, rng):
            asked.append(variant)
            yield variant

    with pytest.raises(UnreachableError, match="50,000 is out of reach"):
        NearPairDrawer(Pool(unrelated(100, 300), NEAR, variants), 0).compose(Recipe(50_000, 0.25, 0, 0.5, 0.5))
    assert len(asked) < 2000
