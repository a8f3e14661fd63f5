from pathlib import Path

import study

CASES = Path(__file__).parents[1] / "cases"


def test_a_perfect_score_on_a_test_set_of_one_class_is_no_cause_for_complaint(tmp_path):
    rows = study.read_table(CASES / "relabel-no-stray-label.csv")
    trained = study.train(
        rows, out=tmp_path / "m", learner="maxent", test=study.read_table(CASES / "test-one-class.csv")
    )
    assert trained.scores.set_index("metric")["score"]["accuracy"] == 1
    assert not any("every test row one label" in notice for notice in trained.notices)
