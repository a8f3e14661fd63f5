import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console

from study.analysis.findings import analyse
from study.reports.study import words
from study.reports.study.overview import headline, overview
from study.reports.study.sentences import statements
from study.reports.study.sheets import windows_sheet
from study.reports.study.terminal import answer, tables
from tests.analysis.studies import HUMP, imdb_like, kdao_like, noisy, results_of, runs_of


def printed(findings):
    console = Console(width=80, soft_wrap=True, force_terminal=False)
    with console.capture() as capture:
        console.print(tables(findings), answer(findings, overview(findings).advice(), 80, 21))
    return capture.get()


@pytest.mark.parametrize(
    ("scores", "sentence"),
    [
        (noisy(HUMP), r"h-adversarial rates from 0\.1\d to 0\.3\d raise F1 by up to 1[45]\.\d points\."),
        (
            noisy([0.6, 0.6, 0.6, 0.6, 0.5, 0.4]),
            r"h-adversarial rates above 0\.[34]\d* lower F1 by more than 2 points.*",
        ),
        (noisy([0.6] * 6), r"h-adversarial rate has no clear effect on F1\."),
        (noisy(HUMP, seeds=1), r"No verdict on h-adversarial rate: .* second seed is needed\."),
    ],
)
def test_the_headline(scores, sentence):
    assert re.fullmatch(sentence, headline(analyse(results_of(runs_of(scores)))))


def test_of_many_curves_the_headline_is_a_tally():
    assert headline(analyse(imdb_like())) == "Of 16 curves, a higher h-adversarial rate raises accuracy on 16."


@pytest.mark.parametrize(("ranking", "phrase"), [(HUMP, "ranks rows better"), ([0.6] * 6, "only a moved threshold")])
def test_average_precision_tells_a_better_model_from_a_moved_threshold(ranking, phrase):
    runs = runs_of(noisy(HUMP)).assign(average_precision=noisy(ranking, seed=1).ravel())
    findings = analyse(results_of(runs, metrics=["f1", "average_precision"]))
    assert phrase in statements(findings.sets[0], findings.results)[0]


def test_an_arms_window_is_explained():
    findings = analyse(kdao_like())
    sizes = next(each for each in findings.sets if each.keys["experiment"] == "size")
    said = re.findall(
        r"Within the (\w+) arm, [^.]+\.\d points[^.]+\. That window keeps 80%",
        " ".join(statements(sizes, findings.results)),
    )
    assert sorted(said) == ["adversarial", "random"]


def test_the_terminal_fits_80_columns_and_shows_what_went_wrong():
    text = printed(analyse(kdao_like(caveat="[red]generated\x1b[2J text")))
    assert max(map(len, text.splitlines())) <= 80
    assert "\x1b" not in text
    for phrase in ("[red]generated", "1 failed", "1 not yet run", "1 collapsed", "are worth", "below the one-per-type"):
        assert phrase in " ".join(text.split())


@pytest.mark.parametrize(("value", "text"), [(0.1234, "0.12"), (0.04321, "0.043"), (2716.03, "2,720"), (0, "0")])
def test_estimates_have_few_digits(value, text):
    assert words.rounded(value) == text


SCORE = st.sampled_from([np.nan, 0.0, 0.5, 1.0]) | st.floats(0, 1).map(lambda score: round(score, 3))


@settings(max_examples=100)
@given(
    st.integers(1, 4).flatmap(
        lambda rates: st.lists(st.lists(SCORE, min_size=rates, max_size=rates), min_size=1, max_size=4)
    )
)
@pytest.mark.filterwarnings("error")
def test_no_table_of_scores_gives_a_nan_or_a_window_out_of_order(scores):
    findings = analyse(results_of(runs_of(scores, [0, 0.1, 0.3, 0.9][: len(scores[0])])))
    assert not re.search(r"\b(nan|inf|None)\b", printed(findings))
    row = windows_sheet(findings).iloc[0]
    if row.verdict != "none":
        assert 0 <= row.low_min <= row.low <= row.high <= row.high_max <= 0.9
        assert (row.peak_gain > 0) == (row.verdict == "gain")


@pytest.mark.parametrize(
    ("truth", "cautioned"), [([0.6, 0.5, 0.45, 0.4, 0.4, 0.4], True), ([0.6, 0.6, 0.6, 0.6, 0.5, 0.4], False)]
)
def test_a_safe_range_that_no_run_lies_in_is_called_a_guess(truth, cautioned):
    text = " ".join(printed(analyse(results_of(runs_of(noisy(truth))))).split())
    assert ("no run shows where" in text) is cautioned


def test_no_verdict_bounds_the_loss_as_well_as_the_gain():
    findings = analyse(results_of(runs_of([[0.6, 0.57], [0.62, 0.53], [0.58, 0.58]], [0, 0.5])))
    row = windows_sheet(findings).iloc[0]
    # The differences are -3, -9 and 0 points, so the two bounds lie equally far from -4.
    assert (row.verdict, row.missed_loss - 0.04) == ("none", pytest.approx(row.missed_gain + 0.04))
    assert f"or a loss of up to {100 * row.missed_loss:.1f} points" in statements(findings.sets[0], findings.results)[0]


def test_a_bound_past_the_end_of_the_scale_is_no_bound():
    findings = analyse(results_of(runs_of([[0.9, 0.95], [0.92, 0.8]], [0, 0.5])))
    assert "A gain of any size could have been missed" in statements(findings.sets[0], findings.results)[0]


def test_the_report_says_how_many_random_samples_an_arm_is_worth():
    findings = analyse(kdao_like())
    lines = [line for line in statements(findings.sets[3], findings.results) if " are worth " in line]
    said = dict(zip((curve.keys["arm"] for curve in findings.sets[3].curves[1:]), lines, strict=True))["adversarial"]
    # The random arm has 0.60 at 800 and 0.72 at 1,600, and the adversarial arm 0.70 at 800.
    assert 1200 < int(re.search(r"800 are worth ([\d,]+)", said)[1].replace(",", "")) < 1600
    assert "3,200 are worth over 3,200" in said
