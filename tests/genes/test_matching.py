import pytest
from hypothesis import given
from hypothesis import strategies as st

from study.genes.normaliser.abbreviations import abbreviations
from study.genes.normaliser.instances import Finder, WideFinder
from study.genes.normaliser.lexicon import _NO_START, MAX_GENES, candidates, exact_index, exact_key, exact_matches
from study.genes.normaliser.text import Text


def found(text, synonyms, extended=False):
    (table,) = Finder(synonyms, extended, None).tables([("1", text)])
    return list(zip(table["phrase"].to_pylist(), table["gene"].to_pylist(), strict=True))


@pytest.mark.parametrize("phrase", ["IL-1 beta", "il1beta", "IL 1-Beta", "IL-1β", "IL‐1 β"])
def test_case_and_punctuation_are_ignored(phrase):
    assert found(f"Cells make {phrase}, too.", {"1": ["IL1-beta"]}) == [(phrase, "1")]


def test_a_match_inside_a_longer_one_goes_only_if_the_gene_is_the_same():
    synonyms = {"1": ["insulin receptor", "receptor"], "2": ["insulin"]}
    assert found("Human insulin receptor", synonyms) == [("insulin", "2"), ("insulin receptor", "1")]


def test_phrases_have_at_most_eight_words_and_stay_in_their_sentence():
    words = ["k1", "k2", "k3", "k4", "k5", "k6", "k7", "k8", "k9"]
    synonyms = {"8": [" ".join(words[:8])], "9": [" ".join(words)], "2": ["k9 k1"]}
    assert [gene for _, gene in found(" ".join(words) + ". K1", synonyms)] == ["8"]


def test_no_phrase_starts_with_a_verb_preposition_adverb_or_determiner():
    synonyms = {word: [word] for word in ("the", "was", "in", "quickly", "cell")}
    assert found("Yeast was quickly in the cell", synonyms) == [("cell", "cell")]


def test_a_name_that_too_many_genes_share_is_no_match():
    assert len(found("p53", {str(n): ["p53"] for n in range(MAX_GENES)})) == MAX_GENES
    assert found("p53", {str(n): ["p53"] for n in range(MAX_GENES + 1)}) == []


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("TNFalpha", "TNF-A"),
        ("collagen 4", "collagen IV"),
        ("hRAD51", "RAD51"),
        ("Rad51p", "RAD51"),
        ("separins", "separin (yeast)"),
        ("type II interleukin-1 receptor", "interleukin 1 receptor, type 2"),
        ("Smad2/3", "SMAD3"),
        ("IL-1 alpha and beta", "IL1B"),
    ],
)
def test_only_the_extended_system_matches_variants(phrase, name):
    assert found(f"Yeast has {phrase}.", {"1": [name]}) == []
    assert [gene for _, gene in found(f"Yeast has {phrase}.", {"1": [name]}, extended=True)] == ["1"]


@pytest.mark.parametrize(
    ("phrase", "genes"),
    [
        ("DNA ligase IV", {"1"}),
        ("N-cadherin", {"2"}),
        ("muscle glycogen synthase", {"3"}),
        ("Fox1 to Fox4", {"11", "12", "13", "14"}),
        ("Fox2-4", {"12", "13", "14"}),
        ("DNA and ligase", set()),
        ("muscle", set()),
    ],
)
def test_most_of_a_long_name_matches_and_so_does_a_range(phrase, genes):
    first = {"1": ["ligase IV, DNA, ATP-dependent"], "2": ["cadherin 2, type 1, N-cadherin (neuronal)"]}
    second = {"3": ["glycogen synthase 1 (muscle)"]} | {f"1{n}": [f"FOX{n}"] for n in range(1, 6)}
    (table,) = WideFinder([first, second], None).tables([("1", f"Yeast has {phrase}.")])
    assert set(table["gene"].to_pylist()) == genes


def test_abbreviations_are_tied_to_their_long_forms():
    text = Text("We saw heat shock factor 1 (HSF-1; n = 3) in mice (see below).")
    assert {short: text.phrase(*long) for short, long in abbreviations(text).items()} == {"hsf1": "heat shock factor 1"}


phrases = st.lists(st.sampled_from(["k", "kk", "K1", "1", "-", "/"]), min_size=1, max_size=10).map(" ".join)


@given(phrases, st.lists(phrases, max_size=8))
def test_stopping_early_finds_what_trying_every_phrase_finds(raw, names):
    text, index = Text(raw), exact_index({name: [name] for name in names})
    places = [place for place, token in enumerate(text.tokens) if token.isalnum()]
    for words in (places[first:] for first in range(len(places))):
        spans = [(words[0], last + 1) for last in words]
        expected = {
            (*span, name) for span in spans for name in names if exact_key(text.phrase(*span)) == exact_key(name)
        }
        assert {match[:3] for match in exact_matches(text, words, index)} == expected


@given(st.text(st.sampled_from("aK1 ()-/.\nβİ½ﬁ\u0301"), max_size=30) | st.text(max_size=20))
def test_any_text_gives_phrases_that_it_holds(text):
    for phrase, _ in found(text, {"1": ["K1", "aK-beta", "fi", "-"], "2": ["k"]}, extended=True):
        assert phrase in " ".join(text.split())


@given(
    st.lists(st.sampled_from(["The", "Binds", "binds", "Rapidly", "in", "IN", "p53", "Was", "WAS", "Set"]), min_size=1)
)
def test_words_tagged_one_by_one_are_tagged_as_in_their_sentence(words):
    from textblob.en import parser

    kept = [place for place, (_, tag) in enumerate(parser.find_tags(words)) if not tag.startswith(_NO_START)]
    assert [places[0] for places in candidates(Text(" ".join(words)))] == kept
