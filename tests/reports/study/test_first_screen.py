import re

import numpy as np
import pandas as pd

from study.analysis.findings import analyse
from study.analysis.results import Adaptive
from study.reports.study.figures import figures
from study.reports.study.overview import overview
from study.reports.study.page import Page
from tests.analysis.studies import HUMP, RATES, noisy, results_of, runs_of

RECORD = {"space": {"task": {"kind": "table", "train": "rows.csv", "positive": "yes"}, "learner": {"kind": "maxent"}}}


def first_screen(scores, record=RECORD):
    results = results_of(runs_of(scores, test_set="test"), keys=["test_set"], name="my study", record=record)
    return overview(analyse(results))


def test_a_gain_is_composed_and_an_open_question_gets_seeds():
    screen = first_screen(noisy(HUMP))
    assert screen.trained() == (
        "The study varied the h-adversarial rate. Maxent (logistic regression on words) was trained on rows.csv, to "
        "find the class 'yes', with 5 seeds."
    )
    assert screen.advice().use == "Use h-adversarial rate 0.2."
    assert screen.advice().step.command == "study compose --study 'my study' --out best.csv"
    unclear = first_screen(noisy([0.6] * 6, seeds=3, noise=0.03))
    needed = unclear.findings.curves[0].effects["f1"].missed.seeds
    assert unclear.advice().use.startswith("Keep your training set") and needed > 3
    assert unclear.advice().step.command == f"study launch 'my study' --set seeds={needed}"


def test_where_nothing_helps_the_next_step_is_the_whole_file_and_not_a_smaller_set():
    screen = first_screen(noisy([0.8, 0.8, 0.78, 0.7, 0.6, 0.5], noise=0.003))
    assert screen.advice().use.startswith("Keep your training set")
    assert screen.advice().step.command == "study train rows.csv --study 'my study' --out model"


def test_a_study_of_dataframes_gets_no_command_that_would_fail():
    step = first_screen(noisy(HUMP), {"space": {"task": {"train": "a DataFrame"}}}).advice().step
    assert step.command == "" and "study.compose in Python" in step.purpose


def test_for_a_loss_the_value_to_use_is_where_it_is_lowest():
    results = results_of(runs_of(1 - noisy(HUMP), RATES, "dropout"), lower_is_better=["f1"])
    assert overview(analyse(results)).advice().use == "Use dropout 0.2."


def test_an_arm_has_one_colour_in_every_figure():
    arms = {"a": ["base", "x", "y"], "b": ["base", "y"]}
    runs = pd.concat(runs_of(noisy(HUMP), corpus=corpus, arm=arm) for corpus in arms for arm in arms[corpus])
    findings = analyse(results_of(runs, keys=["corpus", "arm"], arm="arm", baseline_arm="base"))
    first, second = (
        {trace["name"]: trace["marker"]["color"] for trace in figure.plot["data"] if "name" in trace}
        for figure in figures(findings)
    )
    assert len(set(first.values())) == 3 and second.items() < first.items()


def test_an_adaptive_study_that_is_sure_early_is_not_sent_back_to_its_launch():
    def step(scores):
        runs = runs_of(scores, test_set="test").assign(trial=lambda frame: frame.index)
        steered = Adaptive(["adversarial_rate"], over=False)
        return overview(analyse(results_of(runs, keys=["test_set"], record=RECORD, adaptive=steered))).advice().step

    assert step(noisy(HUMP, noise=0.005)).command.startswith("study compose")
    assert step(noisy(HUMP, seeds=3, noise=0.005)).command == "study launch made-up"


def test_a_study_of_an_estimator_object_gets_none_either():
    space = RECORD["space"] | {"learner": {"kind": "sklearn", "estimator": "LogisticRegression()"}}
    assert "an estimator object" in first_screen(noisy(HUMP), {"space": space}).advice().step.purpose


def arms(**means):
    runs = pd.concat(
        runs_of(noisy(each, seed=place, offsets=0, noise=np.array([1e-4, 0.01])), [100, 400], "n", arm=arm)
        for place, (arm, each) in enumerate({"base": [0.5, 0.6], **means}.items())
    )
    return overview(analyse(results_of(runs, keys=["arm"], arm="arm", baseline_arm="base")))


def test_an_arm_is_known_by_its_largest_clear_difference_and_not_by_its_smallest_p():
    screen = arms(better=[0.51, 0.7])
    assert "at n 400" in screen.answer()[0] and "at n 400" in screen.advice().use
    assert arms(same=[0.5, 0.6], worse=[0.5, 0.5]).advice().sure.startswith("The worse arm is 10.3 F1 points below")


def test_a_users_k_is_not_that_of_the_gene_study():
    page = Page(analyse(results_of(runs_of(noisy(HUMP), RATES, "k")))).html([])
    assert "of k" in page and "turned positive" not in page


def test_the_first_screen_gives_the_action_the_scores_the_interval_and_the_subject_in_order():
    page = Page(first_screen(noisy(HUMP)).findings).html([])
    parts = ["<h1>Use h-adversarial rate 0.2.", "with it, against", "(95% interval", "The study varied", "near copy"]
    places = [page.index(part) for part in parts]
    assert places == sorted(places)


def test_a_value_with_one_finished_run_is_not_recommended():
    scores = noisy(HUMP)
    scores[1:, 2] = np.nan
    screen = first_screen(scores)
    assert screen.advice().use == "Use h-adversarial rate 0.3." and "with up to 5 seeds" in screen.trained()


def test_a_rate_that_costs_recall_is_warned_of_though_f1_stands_still():
    runs = runs_of(noisy([0.6] * 6)).assign(recall=noisy([0.9, 0.9, 0.88, 0.8, 0.6, 0.5], seed=1).ravel())
    advice = overview(analyse(results_of(runs, metrics=["f1", "recall"]))).advice()
    assert re.match(r"Avoid h-adversarial rate 0.9: recall was (3[89]|40)\.\d points worse", advice.cautions)
