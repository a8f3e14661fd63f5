import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import study
from tests.classes import families

LONG = "one two three four five six seven eight nine ten"


@settings(max_examples=15)
@given(st.integers(0, 999), st.integers(2, 5), st.sampled_from([0, 0.1]))
def test_parts_keep_the_mix_and_nothing_leaks(seed, classes, validation):
    frame = families(200, classes, seed).assign(author=lambda rows: rows["family"] // 2)
    frame.loc[frame.index[::17], "label"] = ""
    found = study.split(frame, validation=validation, group="author", seed=seed)
    parts = [part for part in (found.train, found.test, found.validation) if part is not None]
    assert pd.concat(parts).sort_index().equals(frame)
    assert sum(part["author"].nunique() for part in parts) == frame["author"].nunique()
    for part in parts[1:]:
        leak = study.audit(found.train, against=part).against
        assert leak.test.count == leak.audited.count == 0
    missed = (found.counts["test"] - 0.2 * found.counts.sum(axis=1)).abs().max()
    assert missed <= 4 or any("misses the asked shares" in notice for notice in found.notices)


def test_unrelated_rows_are_split_exactly_and_by_the_seed():
    frame = families(500, most_edits=0)
    first, again, other = (study.split(frame, test=0.3, seed=seed) for seed in (0, 0, 1))
    assert first.counts["test"].tolist() == (0.3 * first.counts.sum(axis=1)).round().tolist() and not first.notices
    assert first.test.equals(again.test) and not first.test.equals(other.test)


def crowd(rows, label):
    return pd.DataFrame({"text": [f"{LONG} {row}" for row in range(rows)], "label": label})


def test_one_cluster_that_makes_the_shares_impossible_is_named():
    with pytest.raises(study.InputError, match="data row 21, holds 900 of the 920 rows"):
        study.split(pd.concat([families(20, most_edits=0), crowd(900, "cold")]))
    found = study.split(pd.concat([families(400, most_edits=0), crowd(100, "spam")]))
    assert "0 rows of 'spam' for 20" in found.notices[0] and "holds 100 of the 100" in found.notices[0]


@pytest.mark.parametrize("shares", [{"test": 20}, {"test": 0}, {"test": 0.6, "validation": 0.4}])
def test_shares_are_fractions(shares):
    with pytest.raises(study.InputError, match="fractions"):
        study.split(families(), **shares)
