import json
import random

import pandas as pd
import pytest
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from study.curation import audit as module
from study.curation.audit import audit
from study.errors import InputError
from study.pairs import _nearest

FRAME = pd.DataFrame(
    [
        ("the soup was very good", "yes"),
        ("", "yes"),
        ("the soup was very bad", "no"),
        ("The soup was very GOOD", "no"),
        ("nothing else resembles this row", "maybe"),
    ],
    columns=["text", "label"],
    index=[9, 8, 7, 6, 5],
)


def test_rates_pairs_conflicts_and_clusters_number_rows_by_position():
    found = audit(FRAME)
    counts = found.adversarial.set_index(["source", "target"])["count"]
    assert (len(counts), counts[counts > 0].to_dict()) == (6, {("no", "yes"): 1, ("yes", "no"): 2})
    assert found.affable["count"].tolist() == [0, 1, 0]
    assert found.pairs.loc[0, ["kind", "reference_row", "other_row", "distance"]].tolist() == ["h-adversarial", 1, 3, 1]
    assert (found.conflicts["row"].tolist(), found.clusters["row"].tolist()) == ([1, 4], [1, 3, 4])
    assert json.loads(json.dumps(found.to_dict()))["clusters"]["largest"][0]["labels"] == {"no": 2, "yes": 1}


def test_each_step_of_the_curve_is_the_audit_at_that_epsilon():
    curve = audit(FRAME).by_epsilon().query("source == 'yes' and target == 'no'").set_index("epsilon")["count"]
    assert curve[[0.05, 0.2, 0.25, 0.5]].tolist() == [1, 1, 2, 2]


def test_a_cut_list_is_reported_and_changes_no_count(monkeypatch):
    whole = audit(FRAME)
    monkeypatch.setattr(module, "_LISTED_PAIRS", 2)
    cut = audit(FRAME)
    assert (len(cut.pairs), cut.pairs_cut, "Only 2 near pairs" in cut.notices[-1]) == (2, True, True)
    assert cut.adversarial.equals(whole.adversarial) and cut.clusters.equals(whole.clusters)


def test_a_test_set_needs_no_labels():
    found = audit(FRAME, against=pd.DataFrame({"Sentence": ["far from all", "the soup was very cold"]})).against
    assert (found.test.count, found.test.of, found.audited.count) == (1, 2, 3)
    assert found.pairs["other_row"].tolist() == [2]


def crowd(size, changed, seed):
    """Near copies of one text."""
    rng, words = random.Random(seed), [f"w{place}" for place in range(40)]
    edits = [{rng.randrange(40): f"x{rng.randrange(3)}" for _ in range(changed)} for _ in range(size)]
    return [" ".join(edit.get(place, word) for place, word in enumerate(words)) for edit in edits]


def test_a_leak_is_listed_beside_its_nearest_row_and_a_copy_always_is(monkeypatch):
    train = crowd(300, 3, seed=0)
    test = [train[250], *crowd(100, 3, seed=1)]
    frame, against = pd.DataFrame({"text": train, "label": "a"}), pd.DataFrame({"text": test})
    distances = cdist([text.split() for text in test], [text.split() for text in train], scorer=Levenshtein.distance)
    found = audit(frame, against=against).against.pairs
    assert found["distance"].tolist() == distances.min(axis=1).tolist()
    assert found["reference_row"].tolist() == (distances.argmin(axis=1) + 1).tolist()

    monkeypatch.setattr(_nearest, "COMPARED_PAIRS", 10)
    monkeypatch.setattr("study.pairs._search.FEW_HITS", 0)
    cut = audit(frame, against=against)
    assert (cut.against.test.count, cut.against.pairs["distance"][0]) == (101, 0)
    assert any("not its nearest" in notice for notice in cut.notices)


def test_many_labels_list_only_the_rates_above_zero():
    frame = pd.DataFrame({"text": [f"t{row // 2}" for row in range(400)], "label": range(400)})
    assert audit(frame).adversarial["count"].tolist() == [1] * 400


def test_one_label_and_no_pairs():
    found = audit(FRAME.tail(1))
    assert (found.to_dict()["adversarial"], len(found.pairs), len(found.by_epsilon())) == ([], 0, 10)


def test_mistakes_name_their_cause():
    with pytest.raises(InputError, match="epsilon cannot be 25"):
        audit(FRAME, epsilon=25)
    with pytest.raises(InputError, match="In the test set: .* are 'blob'.$"):
        audit(FRAME, against=pd.DataFrame({"blob": ["a"]}))
