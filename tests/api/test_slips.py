"""Slips of a caller get the right result or an `InputError`."""

import doctest
import inspect

import numpy as np
import pandas as pd
import pytest

import study

FRAME = pd.DataFrame({"text": [f"w{n} {'good' if n % 2 else 'bad'} film" for n in range(40)], "label": [0, 1] * 20})
SPACE = {"task": {"kind": "table", "train": FRAME, "positive": 1}, "baseline": {"train_size": 10}}
SPACE |= {"learner": {"kind": "maxent"}, "experiments": {"size": {"train_size": np.array([10, 20])}}}


def test_one_text_is_a_sample_of_one_text():
    assert (
        study.Sample("a good film", np.int64(1))
        == study.Sample(["a good film"], True)
        == (("a good film",), True, None)
    )
    assert study.to_table([study.Sample("a good film", 1)]).to_pylist() == [{"text": "a good film", "label": True}]


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: study.Sample("a film", 2), "True or False"),
        (lambda: study.Sample(float("nan"), True), "needs a text"),
        (lambda: study.to_table([study.Sample("a", True), study.Sample(("a", "b"), True)]), "all have one text"),
        (lambda: study.Nearness(epsilon=2), "epsilon cannot be 2"),
        (lambda: study.Nearness(0.3), "by name: epsilon"),
        (lambda: study.Transformer(max_epoch=2), "Did you mean 'max_epochs'"),
        (lambda: study.Sklearn(), "needs estimator"),
        (lambda: study.near_pairs("one text", nearness=study.Nearness()), "lists of texts"),
        (lambda: study.run(FRAME), "not a DataFrame"),
        (lambda: study.run(SPACE, set={"seed": 3}), "set seed: seed: .* Did you mean 'seeds'"),
        (lambda: study.run(SPACE, set={"task.train": FRAME["text"]}), "a file or a pandas DataFrame"),
        (lambda: study.run(SPACE, set={"task.positive": "good"}), "the train DataFrame: No row has the label"),
        (lambda: study.run(SPACE, set={"learner": {"kind": "sklearn", "estimator": object()}}), "needs fit"),
        (lambda: study.run(SPACE, set={"learner.kind": "json:JSONDecoder"}), "not a subclass of study.Learner"),
        (lambda: study.load("absent"), "There is no study 'absent'"),
    ],
)
def test_a_slip_is_named(slip, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(study.InputError, match=message):
        slip()


def test_a_bad_setting_is_still_a_value_error():
    with pytest.raises(ValueError, match="epsilon"):
        study.Nearness(epsilon=2)


def test_suspects_index_their_frame():
    frame = FRAME.set_axis([f"id{n}" for n in range(40)])
    frame.loc["id0", "text"], frame.loc["id7", "label"] = "", 0
    found = study.suspects(frame, k=1, method="self-training", learner="maxent")
    assert (list(found["index"]), list(found.row)) == (["id7"], [8])


def test_a_dry_run_takes_a_dict(tmp_path):
    assert len(study.dry_run(SPACE, set={"seeds": range(3), "whole_file": False}, home=tmp_path).cells) == 6


@pytest.mark.parametrize("name", [name for name in study.__all__ if not name.endswith("Error")])
def test_each_name_has_an_example_and_each_argument_a_line(name):
    value = getattr(study, name)
    examples = doctest.DocTestParser().get_examples(text := inspect.getdoc(value))
    assert examples
    for example in examples:
        compile(example.source, name, "exec")
        if example.want:
            assert f"{eval(example.source, {'study': study})!r}\n" == example.want
    if inspect.isfunction(value):
        assert [each for each in inspect.signature(value).parameters if each not in text.partition("Args:")[2]] == []
