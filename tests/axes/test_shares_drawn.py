import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import study
from study.axes.near_pairs.drawing import NearPairDrawer
from study.axes.near_pairs.recipe import ShareRecipe
from study.curation.mix import quotas, whole
from tests.classes import NAMES, families
from tests.pairs.test_shares import NEAR, by_definition


def pool_of(frame, variants=None):
    return study.Pool(list(map(study.Sample, frame["text"], frame["label"], frame.index)), NEAR, variants)


def counted(samples):
    return by_definition([sample.text for sample in samples], [sample.label for sample in samples])


@settings(max_examples=40)
@given(st.integers(0, 99), st.integers(2, 5), st.integers(5, 50), st.floats(0, 0.5), st.floats(0, 0.3))
def test_a_set_has_its_size_and_shares_or_is_refused(seed, classes, size, adversarial, affable):
    pool = pool_of(families(60, classes, seed))
    try:
        samples = NearPairDrawer(pool, seed).compose(ShareRecipe(size, pool.mix, adversarial, affable)).samples
    except study.UnreachableError as error:
        assert adversarial + affable > 0.3 and "out of reach" in str(error)
        return
    assert len(set(samples)) == size
    assert counted(samples) == (whole(size * adversarial), whole(size * affable))


@given(st.lists(st.integers(1, 500), min_size=2, max_size=9), st.integers(2, 300))
def test_a_larger_set_never_has_fewer_of_a_class(counts, size):
    mix = tuple((str(place), count / sum(counts)) for place, count in enumerate(counts))
    smaller, larger = quotas(size, mix), quotas(size + 1, mix)
    assert smaller.total() == size and not smaller - larger
    assert all(abs(smaller[name] - size * share) < 2 for name, share in mix)


def test_cells_of_a_seed_share_their_base_and_its_mix():
    pool = pool_of(families(400))
    composer = NearPairDrawer(pool, 3)
    base, *others = (composer.compose(ShareRecipe(90, pool.mix, *s)).samples for s in [(0, 0), (0.2, 0), (0.1, 0.1)])
    for samples in others:
        assert Counter(sample.label for sample in samples) == Counter(sample.label for sample in base)
        assert len(set(base) & set(samples)) >= 90 - 18 - 2
    assert len(set(base) & set(NearPairDrawer(pool, 4).compose(ShareRecipe(90, pool.mix)).samples)) < 40


def test_a_grown_set_holds_the_whole_base_and_a_refusal_gives_its_limit():
    pool = pool_of(families(100))
    composer = NearPairDrawer(pool, 0)
    base = composer.compose(ShareRecipe(40, pool.mix)).samples
    with pytest.raises(study.UnreachableError, match="by h-adversarials alone") as refusal:
        composer.compose(ShareRecipe(200, pool.mix, 0.8, grown=True))
    most = int(re.search(r"sizes up to (\d+)", str(refusal.value))[1])
    grown = composer.compose(ShareRecipe(most, pool.mix, 1 - 40 / most, grown=True)).samples
    assert most > 55 and set(base) < set(grown) and counted(grown) == (most - 40, 0)
    assert not composer.can_compose(ShareRecipe(most + 1, pool.mix, 1 - 40 / (most + 1), grown=True))


def test_the_range_in_a_refusal_can_be_had():
    frame = families(60)
    with pytest.raises(study.UnreachableError, match="adversarial_share 0.9 is out of reach") as refusal:
        study.compose(frame, size=50, adversarial_share=0.9)
    most = float(re.search(r"0 to ([\d.]+):", str(refusal.value))[1])
    assert study.compose(frame, size=50, adversarial_share=most).rates["adversarial_share"] == most > 0.5


def test_edits_that_all_go_one_way_move_the_mix_and_say_so():
    frame = families(300)
    frame = frame[frame["is_original"] | (frame["label"] == "hot") | (frame["label"] == "cold")]
    frame = frame[frame["is_original"] | (frame["label"] == "cold")]
    assert not study.compose(frame, size=60, adversarial_share=0.1).notices
    frame = frame[(frame["label"] != "cold") | ~frame["is_original"]].groupby("family").head(2)
    composed = study.compose(frame, size=60, adversarial_share=0.5)
    assert composed.classes["cold"] == 30 and "moved the class mix" in composed.notices[0]


def test_a_generator_that_never_ends_serves_every_class():
    def variants(source, label, rng):
        while True:
            yield study.Sample(f"{source.text.rpartition(' ')[0]} {label}{rng.randrange(99)}", label)

    pool = pool_of(families(60, 5).query("is_original"), variants)
    samples = NearPairDrawer(pool, 0).compose(ShareRecipe(50, pool.mix, 0.6, 0.2)).samples
    assert counted(samples) == (30, 10) and {sample.label for sample in samples} == set(NAMES)


def test_no_set_holds_a_conflict():
    frame = families(40, most_edits=0)
    frame.loc[99] = [frame["text"][0].upper(), "other", 0, False]
    with pytest.raises(study.UnreachableError, match="0 to 0:"):
        study.compose(frame, size=20, adversarial_share=0.05)


@pytest.mark.parametrize("asked", [{"adversarial_rate": 0.1}, {"positive": "cold", "affable_share": 0.1}])
def test_rates_and_shares_are_not_mixed(asked):
    with pytest.raises(study.InputError, match="positive class"):
        study.compose(families(), size=20, **asked)
