import json

import pandas as pd
import pytest

import study as api


@pytest.fixture
def frame():
    texts = [f'=Row {n}, "a{n}"\nb{n} c{n} d{n} e{n} f{n} g{n} h{n}  NA' for n in range(40)]
    rows = [(text + end, label) for text in texts for end, label in ((" ", "007"), (" not", "None"), (" too", "007"))]
    return pd.DataFrame(rows, columns=["text", "label"]).assign(id=range(120)).set_axis(range(500, 620))


@pytest.mark.parametrize("name", ["out.tsv", "out.xlsx", "out.jsonl.gz"])
def test_the_file_has_the_asked_rates_and_unchanged_rows(study, tmp_path, frame, name):
    frame.to_csv(tmp_path / "in.csv", index=False)
    rates = ["--adversarial-rate", 0.3, "--affable-positive-rate", 0.2]
    done = study("compose", "in.csv", "--positive", "007", "--size", 40, "--positive-share", 0.5, *rates, "--out", name)
    assert "adversarial_rate       0.300" in done.stdout
    written = api.read_table(tmp_path / name)
    assert written.to_numpy().tolist() == frame.iloc[written["id"].astype(int)].astype(str).to_numpy().tolist()
    audit = json.loads(json.dumps(api.audit(written).to_dict()))
    assert [(row["count"], row["of"]) for row in audit["adversarial"] if row["source"] == "007"] == [(6, 20)]
    assert {row["label"]: row["count"] for row in audit["affable"]} == {"007": 4, "None": 0}


def test_the_input_is_never_overwritten_and_a_refusal_writes_nothing(study, tmp_path, frame):
    frame.to_csv(tmp_path / "in.csv", index=False)
    (tmp_path / "link.csv").symlink_to("in.csv")
    before = (tmp_path / "in.csv").read_bytes()
    same = study("compose", "in.csv", "--positive", "007", "--size", 20, "--out", "link.csv")
    large = study("compose", "in.csv", "--positive", "007", "--size", 100, "--out", "out.csv")
    assert (same.returncode, large.returncode) == (2, 2)
    assert "sizes up to 40" in large.stderr
    assert (tmp_path / "in.csv").read_bytes() == before
    assert not (tmp_path / "out.csv").exists()


def test_the_function_keeps_the_index_and_the_types(frame):
    composed = api.compose(frame, positive="007", size=30, adversarial_rate=0.5)
    pd.testing.assert_frame_equal(composed.frame, frame.loc[composed.frame.index])
    assert (composed.positives, composed.rates["adversarial_rate"]) == (20, 0.5)
    with pytest.raises(api.InputError, match="epsilon"):
        api.compose(frame, positive="007", size=30, epsilon=2)
