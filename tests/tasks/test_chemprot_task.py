import random
from collections import Counter

import pytest

from study.axes.near_pairs.drawing import NearPairDrawer
from study.axes.near_pairs.recipe import Counts, Recipe, measure
from study.formats.chemprot import Entity
from study.pairs.nearness import Nearness
from study.samples import to_samples
from study.tasks.base import Folders
from study.tasks.chemprot import MARKERS, Chemprot, marked

TEXT = "Aspirin blocks nitric oxide synthase here."


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ((0, 7), (15, 36), "MARKER-A blocks MARKER-B here."),
        ((15, 27), (0, 7), "MARKER-B blocks MARKER-A synthase here."),
        ((15, 27), (15, 36), "Aspirin blocks MARKER-B MARKER-A here."),
        ((15, 27), (22, 36), "Aspirin blocks MARKER-A MARKER-B here."),
        ((15, 36), (15, 36), "Aspirin blocks MARKER-A MARKER-B here."),
    ],
)
def test_both_markers_survive_any_overlap(first, second, expected):
    assert marked(TEXT, Entity("CHEMICAL", *first), Entity("GENE-Y", *second)) == expected


@pytest.fixture
def tiny(tmp_path):
    entities = [
        ("T1", "CHEMICAL", "Aspirin"),
        ("T2", "GENE-Y", "COX1"),
        ("T3", "GENE-Y", "COX2"),
        ("T4", "GENE-N", "p53"),
    ]
    text = "Aspirin raises COX1 and binds COX2 but spares p53 ." + " It is so in mice." * 5
    files = {
        "abstracts": ["1\t" + text.replace(" ", "\t", 1)],
        "entities": [f"1\t{n}\t{kind}\t{text.index(w)}\t{text.index(w) + len(w)}\t{w}" for n, kind, w in entities],
        "relations": [f"1\tCPR:{group}\tY \tX\tArg1:T1\tArg2:{n}" for group, n in [(3, "T2"), (2, "T2"), (2, "T3")]],
    }
    for split in ("training", "development", "test_gs"):
        (folder := tmp_path / "chemprot" / f"chemprot_{split}").mkdir(parents=True)
        for part, lines in files.items():
            (folder / f"chemprot_{split}_{part}.tsv").write_text("\n".join(lines) + "\n")
    return Folders(tmp_path, tmp_path)


def test_annotated_pairs_come_first_and_no_pair_is_its_own_h_adversarial(tiny):
    pool = Chemprot().load(tiny, Nearness()).pool
    (source,) = pool.samples
    variants = [sample.text[:57] for sample in pool.checked_variants(source, False, random.Random(0))]
    assert [text.split().index("MARKER-B") for text in variants] == [5, 8]


def test_other_files_are_not_taken_for_the_published_ones(tiny):
    data = Chemprot().load(tiny, Nearness())
    assert data.notes[-1] == "ChemProt's test part has 3 relations, not the published 5,744."
    assert data.differs == {"test": "other ChemProt files than the published ones"}


def test_the_positive_class_is_a_setting(tiny):
    rows = to_samples(Chemprot(positive="CPR:2").load(tiny, Nearness()).tests["test"])
    assert [sample.label for sample in rows] == [False, True, True]


@pytest.fixture(scope="module")
def real(corpus, tmp_path_factory):
    return Chemprot().load(Folders(tmp_path_factory.mktemp("home"), corpus("chemprot").parent), Nearness())


def test_the_published_counts(real):
    base = NearPairDrawer(real.pool, 0).compose(Recipe(767, real.pool.positive_share)).samples
    sets = [base, to_samples(real.validation), to_samples(real.tests["test"])]
    assert [(len(rows), sum(row.label for row in rows)) for rows in sets] == [(767, 210), (3558, 552), (5744, 667)]
    assert set(Counter(real.pool.document_of[sample] for sample in base).values()) == {1}
    assert all(row.text.count(marker) == 1 for rows in sets for row in rows for marker in MARKERS)


def test_all_pairs_gives_more_near_copies_than_one_per_type_at_equal_size(real):
    one, every = (
        measure(real.samplings[name](Counts(210, 557), random.Random(0)), Nearness()) for name in Chemprot.samplings
    )
    assert one[:2] == every[:2] == (210, 557)
    assert one.positive_affables == 0 < every.positive_affables
    assert one.negative_affables < every.negative_affables
