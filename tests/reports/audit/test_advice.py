import numpy as np
import pandas as pd

from study.analysis.findings import analyse
from study.analysis.results import Results
from study.curation.audit import audit
from study.pairs.nearness import Nearness
from study.reports.audit.advice import Finding, advice, advice_by_label, short
from study.reports.audit.from_study import cautions, study_findings

FRAME = pd.DataFrame({"text": [f"a{row}" for row in range(30)] + ["b"] * 10, "label": ["yes"] * 30 + ["no"] * 10})


def test_advice_from_the_paper():
    adversarial, positive, negative, _ = advice(audit(FRAME))
    assert "Under the range: 'no' (0.0%), 'yes' (0.0%). To reach it" in adversarial
    assert "another label: about 1 of 'no', 3 of 'yes'." in adversarial
    assert all("Over the range: 'no' (90.0%)" in line and "In range: 'yes'" in line for line in (positive, negative))


def test_three_classes_are_each_advised_and_none_is_called_positive():
    rows = pd.DataFrame({"text": [f"a{row}" for row in range(60)], "label": ["a"] * 10 + ["b"] * 20 + ["c"] * 30})
    said = " ".join(advice(audit(rows)))
    assert "about 1 of 'a', 2 of 'b', 3 of 'c'." in said and "Samples on BERT Generalization" in said
    assert "positive" not in said and "the paper" not in said


def test_advice_from_a_study():
    runs = pd.DataFrame(
        [(rate, seed) for rate in (0, 0.2, 0.4, 0.6, 0.9) for seed in range(5)], columns=["value", "seed"]
    )
    f1 = 0.5 + 0.3 * runs["value"] + np.random.default_rng(0).normal(0, 0.005, len(runs))
    runs = runs.assign(axis="adversarial_rate", state="COMPLETE", collapsed=False, f1=f1)
    record = {"space": {"task": {"positive": "yes"}, "near": {"epsilon": 0.1}}}
    findings = analyse(Results("mine", runs, [], ["f1"], "f1", record=record))
    (line,) = advice(audit(FRAME), study_findings(findings))
    assert (
        line.startswith("In mine, F1 gained most")
        and "90%, the last rate tried. Under the range: 'yes' (0.0%)." in line
    )
    assert "--epsilon 0.1" in cautions(findings, Nearness())[0]


def test_a_sum_of_rates_is_explained():
    line = advice(audit(pd.DataFrame({"text": ["same words"] * 4, "label": list("abcc")})))[1]
    assert "'a' (300.0%)" in line and line.endswith("can pass 100%: 3 rows of other labels are near the 1 of 'a'.")
    assert "sum" not in advice(audit(FRAME))[0]


def test_a_terminal_is_sent_no_control_characters():
    assert short("a\x1b[2J\nb") == "a\ufffd[2J b"


def test_the_copies_that_it_asks_for_are_just_enough_to_reach_an_affable_rate():
    def standing(copies):
        rows = pd.DataFrame({"text": [f"a{row}" for row in range(100)] + ["a0"] * copies, "label": "yes"})
        return advice_by_label(audit(rows), [Finding("affable_positive_rate", "", (0.4, 0.6))])[0]

    add = standing(0)["add"]
    assert (standing(add - 1)["standing"], standing(add)["standing"]) == ("under", "within")
