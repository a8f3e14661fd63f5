"""The one-line finding: nothing in it is false, and nothing that matters is left out."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from study.analysis.findings import analyse
from study.analysis.results import Results
from study.errors import InputError
from study.formats.runs import read_runs
from study.reports.study.overview import headline
from tests.analysis.studies import HUMP, RATES, kdao_like, noisy, results_of, runs_of

CASES = Path(__file__).parents[2] / "cases"
NUMBER = r"(\d+(?:\.\d+)?(?:e-\d+)?)"


def of_file(path):
    return headline(analyse(Results.of_file(read_runs(path, "rate", ["f1"], seed="seed"))))


def test_a_small_rise_does_not_hide_a_large_fall():
    assert re.fullmatch(
        r"Values of rate from 0\.0\d+ to 0\.1\d* raise F1 by up to 1\.\d points, but those above 0\.[12]\d* lower it "
        r"by more than 2 points, and by (29\.\d|30\.\d) at worst\.",
        of_file(CASES / "runs-small-rise-then-fall.csv"),
    )


def test_a_dip_names_the_rates_that_harm():
    low, high = re.search(rf"from {NUMBER} to {NUMBER} lower F1", said := of_file(CASES / "runs-dip.csv")).groups()
    assert 0 < float(low) < 0.1 and 0.3 < float(high) < 0.6
    assert "higher ones do not" in said


def test_collapsed_runs_are_named_whatever_the_case_of_their_column():
    said = of_file(CASES / "runs-collapsed.csv")
    assert "Of 60 runs, 5 collapsed at Rate 0" in said
    assert "too early to tell" in said


def test_a_mark_of_collapse_that_is_not_understood_is_refused(tmp_path):
    (tmp_path / "runs.csv").write_text((CASES / "runs-collapsed.csv").read_text().replace("TRUE", "WAHR"))
    with pytest.raises(InputError, match="Data row 1 has 'WAHR' in column 'Collapsed'"):
        of_file(tmp_path / "runs.csv")


@pytest.mark.parametrize("others", [2, 6])
def test_the_winning_arm_comes_first_wherever_it_is_listed(others):
    means = {"base": 0.6, **{f"other{n}": 0.55 - n / 50 for n in range(others)}, "winner": 0.75}
    arms = [
        runs_of(noisy([mean] * 2, seed=n, offsets=0), [100, 200], "train_size", arm=arm)
        for n, (arm, mean) in enumerate(means.items())
    ]
    said = headline(analyse(results_of(pd.concat(arms), keys=["arm"], arm="arm", baseline_arm="base")))
    assert re.match(r"The winner arm is 1[456]\.\d F1 points above the base arm", said)
    assert f"The other{others - 1} arm" in said


def test_an_arm_that_leads_at_one_size_and_trails_at_another():
    means = {"base": [0.5, 0.8], "edits": [0.6, 0.7]}
    arms = [runs_of(noisy(means[arm], seed=len(arm), offsets=0), [100, 900], "train_size", arm=arm) for arm in means]
    said = headline(analyse(results_of(pd.concat(arms), keys=["arm"], arm="arm", baseline_arm="base")))
    assert re.search(r"above [^,]+ 100 rows", said) and re.search(r"below [^,]+ 900 rows", said)


def test_other_questions_with_a_clear_answer_and_what_went_wrong_are_there():
    said = headline(analyse(kdao_like(caveat="The text is generated.")))
    assert said.startswith("h-adversarial rates from")
    for part in ("Positive h-affable rates above", "adversarial arm is", "1 failed", "1 collapsed", "still to be made"):
        assert part in said
    assert said.endswith("The text is generated.") and "Negative" not in said


@pytest.mark.parametrize(
    ("share", "sentence"),
    [
        (0.3, r"[45]\.\d points \(95% interval \d\.\d to \d\.\d\) of that gain remain; the rest is a moved threshold"),
        (1, r"that gain remains, as 1[3-6]\.\d points"),
        (-0.2, "none of that gain remains"),
    ],
)
def test_how_much_of_a_gain_remains_at_the_best_threshold(share, sentence):
    best = noisy(0.7 + share * (np.array(HUMP) - HUMP[0]), seed=1)
    runs = runs_of(noisy(HUMP)).assign(best_threshold_f1=best.ravel())
    assert re.search(sentence, headline(analyse(results_of(runs, metrics=["f1", "best_threshold_f1"]))))
    runs.loc[runs.seed == 0, "best_threshold_f1"] = np.nan
    assert "threshold" not in headline(analyse(results_of(runs, metrics=["f1", "best_threshold_f1"])))


CHANGE = st.sampled_from([0, 0, 0.01, -0.01, 0.04, -0.04, 0.1, -0.1, 0.25, -0.3])


@settings(max_examples=150)
@given(st.lists(CHANGE, min_size=5, max_size=5), st.sampled_from([0.002, 0.01, 0.04]), st.integers(0, 99))
def test_each_claim_is_true_of_the_fitted_curve(changes, noise, seed):
    findings = analyse(results_of(runs_of(noisy(0.6 + np.array([0, *changes]), noise=noise, seed=seed))))
    said, effect = headline(findings), findings.curves[0].effects["f1"]
    assert any(each in said for each in ("no clear effect", "too early to tell", "No verdict")) == (
        effect.verdict == "none"
    )
    if effect.verdict == "none":
        return
    fine = np.linspace(0, RATES[-1], 3601)
    gain = 100 * np.interp(fine, effect.fit.grid, effect.fit.mean - effect.fit.mean[0])

    def within(low, high, slack):
        """Edges are printed to two digits."""
        return (fine >= float(low) * (1 + slack)) & (fine <= float(high) * (1 - slack))

    rise = re.search(rf"from {NUMBER} to {NUMBER} raise F1 by up to {NUMBER} points", said)
    assert bool(rise) == (effect.verdict == "gain")
    if rise:
        assert gain.max() == pytest.approx(float(rise[3]), abs=0.06)
        assert within(rise[1], rise[2], -0.05)[gain.argmax()]
        assert (gain[within(rise[1], rise[2], 0.05)] > 0.79 * gain.max()).all()
    fall = said[rise.end() :] if rise else said
    ranges = re.findall(rf"from {NUMBER} to {NUMBER}", fall) + [
        (low, 1) for low in re.findall(rf"above {NUMBER}", fall)
    ]
    named = np.zeros(len(fine), bool)
    for low, high in ranges:
        assert (gain[within(low, high, 0.05)] < -1.99).all()
        named |= within(low, high, -0.05)
    assert named[gain < -2.01].all(), "every loss past the tolerated one is told"
    if worst := re.search(rf"by (?:only )?{NUMBER}(?: points)? at worst|lower it by {NUMBER}\.$", fall):
        assert -gain.min() == pytest.approx(float(worst[1] or worst[2]), abs=0.06)
    assert worst or not (ranges or effect.also_harms or effect.verdict == "harm")
    assert ("higher ones do not" in said) == bool(ranges and not rise and gain[-1] >= -2)


@settings(max_examples=60)
@given(st.lists(st.floats(0.29, 0.59), min_size=7, max_size=18))
def test_no_line_leaves_the_runs_while_a_study_fills_up(scores):
    runs = runs_of(np.append(scores, [np.nan] * (18 - len(scores))).reshape(3, 6))
    effect = analyse(results_of(runs)).curves[0].effects["f1"]
    if effect.fit:
        assert len(scores) >= 12 or effect.verdict != "none"
        slack = 0.25 * np.ptp(scores)
        assert min(scores) - slack <= effect.fit.mean.min() and effect.fit.mean.max() <= max(scores) + slack


def test_a_flat_f1_does_not_hide_a_fall_in_recall():
    runs = runs_of(noisy([0.6] * 6)).assign(recall=noisy(np.linspace(0.9, 0.5, 6), seed=1).ravel())
    said = headline(analyse(results_of(runs, metrics=["f1", "recall"])))
    assert re.search(r"no clear effect on F1, but recall falls by up to (3[89]|4[01])\.\d points\.", said)
