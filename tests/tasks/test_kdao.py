import json
import random
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from study.errors import InputError
from study.formats.pubmed import corpus_files, read_corpus
from study.pairs.nearness import Nearness
from study.samples import Sample, to_samples
from study.tasks.base import Folders
from study.tasks.kdao.generated import generated_abstracts
from study.tasks.kdao.rule import Rule
from study.tasks.kdao.task import Kdao

RULE, NEAR = Rule(), Nearness()
FILLER = "in the cells of young mice that were kept in the dark for ten days"
SMALL = {"unit": "sentence", "validation_size": 20, "test_size": 100, "test_positive_share": 0.1}


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("This GENE inhibits a Protein.", True),
        ("Biochemical generation is upregulated.", True),
        ("This gene inhibits that gene.", False),
        ("A gene, a protein and a chemical.", False),
        ("Gene and protein regulation.", False),
    ],
)
def test_the_rule_reads_substrings_in_any_case(text, label):
    assert RULE.label(text) is label


def test_the_other_readings_are_settings():
    assert Rule(triggers_needed=2, entities_needed=1).label("The gene triggers and inhibits it.")
    assert Rule(triggers=["Regulat"]).label("Gene and protein regulation.")


@given(st.integers(0, 10**6))
def test_the_three_generators(seed):
    rng, positive = random.Random(seed), f"The gene inhibits a protein {FILLER}"
    for source, made, label in [
        (positive, RULE.replace_keywords(positive, rng), False),
        (FILLER, RULE.add_keywords(FILLER, rng), True),
        (positive, RULE.add_words(positive, rng), True),
    ]:
        assert made != source
        assert NEAR.near(source, made)
        assert RULE.label(made) is label


def test_a_variant_has_the_rules_label_even_if_another_was_wanted():
    variant = next(RULE.variants(Sample(("gene inhibits protein",), True), False, random.Random(0)))
    assert variant.label is True


@pytest.fixture
def folders(tmp_path):
    (tmp_path / "data/pubmed").mkdir(parents=True)
    write(tmp_path / "data/pubmed/a.jsonl", abstracts())
    return Folders(tmp_path, tmp_path / "data")


def abstracts():
    return [
        {"pmid": pmid, "abstract": text.replace(" the ", f" the doc{pmid} ")}
        for pmid, _, text in islice(generated_abstracts(RULE), 1500)
    ]


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


def test_splits_have_their_size_and_share_and_no_common_document(folders):
    data = Kdao(**SMALL).load(folders, NEAR)
    splits = [data.pool.samples, to_samples(data.validation), to_samples(data.tests["test"])]
    assert [(len(split), sum(sample.label for sample in split)) for split in splits[1:]] == [(20, 5), (100, 10)]
    assert all(sample.label == RULE.label(sample.text) for split in splits for sample in split)
    documents = [
        {word for sample in split for word in sample.text.split() if word.startswith("doc")} for split in splits
    ]
    assert sum(map(len, documents)) == len(set().union(*documents))


def test_the_order_of_the_corpus_does_not_matter_but_its_content_does(folders):
    def test_set():
        return to_samples(Kdao(**SMALL).load(folders, NEAR).tests["test"])

    before = test_set()
    write(folders.data / "pubmed/a.jsonl", abstracts()[::-1])
    assert test_set() == before
    write(folders.data / "pubmed/a.jsonl", abstracts()[:700])
    assert test_set() != before


def test_a_small_corpus_says_what_is_short(folders):
    with pytest.raises(InputError, match=r"test set needs 24,000 positive sentences .* Lower task\.test_size"):
        Kdao(unit="sentence", test_size=500_000).load(folders, NEAR)


def test_generated_text_is_used_only_where_allowed_and_no_folder_was_named(tmp_path):
    data = Kdao(**SMALL, allow_generated=True).load(Folders(tmp_path), NEAR)
    assert data.tag == "generated"
    assert "study fetch pubmed" in data.notes[0]
    for task, folders in [(Kdao(), Folders(tmp_path)), (Kdao(allow_generated=True), Folders(tmp_path, tmp_path))]:
        with pytest.raises(InputError, match="no PubMed files"):
            task.load(folders, NEAR)


def test_counts_on_real_abstracts(corpus):
    texts = [abstract.text for abstract in read_corpus(corpus_files(corpus("pubmed")))]
    fitting = [text for text in texts if 100 <= len(text.split()) <= 250]
    assert (len(texts), len(fitting), sum(map(RULE.label, fitting))) == (27_223, 18_774, 3_505)
