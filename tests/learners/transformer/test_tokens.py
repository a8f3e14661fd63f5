import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from study.errors import InputError
from study.learners.transformer import Transformer, pretrained
from study.learners.transformer.batches import micro_batches
from study.samples import Sample, to_table

MARKERS = ("MARKER-A", "MARKER-B")


@pytest.fixture(scope="module")
def kept(tiny, tmp_path_factory):
    cache = tmp_path_factory.mktemp("tokens")

    def tokens(*texts, limit=16, family="bert", markers=MARKERS):
        encoded = Transformer(model=tiny(family), max_length=limit).encode(
            to_table([Sample(texts, True)]), cache, markers
        )
        return pretrained.load_tokenizer(tiny(family)).convert_ids_to_tokens(encoded["input_ids"][0].as_py())

    return tokens


def text(first, second):
    return " ".join({first: "MARKER-A", second: "MARKER-B"}.get(n, f"w{n}") for n in range(100))


def test_a_long_text_without_markers_keeps_its_beginning(kept):
    assert " ".join(kept(text(50, 52), limit=8, markers=())) == "[CLS] w0 w1 w2 w3 w4 w5 [SEP]"


def test_close_markers_keep_one_window(kept):
    assert " ".join(kept(text(50, 57))) == "[CLS] w49 marker - a w51 w52 w53 w54 w55 w56 marker - b w58 [SEP]"


def test_distant_markers_lose_the_middle(kept):
    assert " ".join(kept(text(90, 20))) == "[CLS] w18 w19 marker - b w21 w22 w88 w89 marker - a w91 w92 [SEP]"


def test_the_other_text_of_a_pair_keeps_its_beginning(kept):
    tokens = " ".join(kept(text(50, 52), "gene cell " * 20))
    assert "marker - a w51 marker - b" in tokens and "[SEP] gene cell" in tokens


@settings(max_examples=15)
@given(st.lists(st.integers(0, 99), min_size=2, max_size=2, unique=True), st.integers(20, 64))
def test_both_markers_always_survive(kept, places, limit):
    tokens = kept(text(*places), limit=limit, family="roberta")
    assert len(tokens) == limit and (tokens[0], tokens[-1]) == ("<s>", "</s>")
    assert all(marker in "".join(tokens) for marker in MARKERS)


def test_markers_that_cannot_fit_are_refused(kept):
    with pytest.raises(InputError, match="Raise learner.max_length"):
        kept(text(1, 2), limit=8, family="roberta")


def test_special_tokens_in_a_text_stay_text(kept):
    assert kept("gene [SEP] cell").count("[SEP]") == 1
    assert "<pad>" not in kept("a <pad> b", family="roberta")


def test_tokens_are_cached_by_content_and_settings(tiny, samples, tmp_path):
    learner, table = Transformer(model=tiny()), samples(6)
    first = learner.encode(table, tmp_path)
    assert (
        learner.model_copy(update={"batch_size": 2}).encode(pa.concat_tables([table[:2], table[2:]]), tmp_path) == first
    )
    assert len(list(tmp_path.iterdir())) == 1
    assert Transformer(model=tiny("roberta")).encode(table, tmp_path) != first
    assert learner.encode(samples(6, seed=1), tmp_path) != first
    assert len(learner.encode(table[:0], tmp_path)) == 0


@given(st.lists(st.integers(1, 50)), st.integers(1, 8), st.integers(1, 120))
def test_micro_batches_hold_each_row_once_within_both_limits(lengths, max_samples, max_tokens):
    lengths = np.array(lengths, int)
    groups = list(micro_batches(lengths, max_samples, max_tokens))
    assert sorted(row for group in groups for row in group) == list(range(len(lengths)))
    assert all(len(g) == 1 or (len(g) <= max_samples and len(g) * lengths[g].max() <= max_tokens) for g in groups)
