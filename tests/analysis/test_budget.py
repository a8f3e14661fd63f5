import numpy as np
import pandas as pd
import pytest

from study.analysis.findings import analyse
from study.analysis.results import Results
from study.api.budgets import budgets_of
from study.errors import InputError
from study.reports.study.budget.answer import statements
from study.reports.study.budget.records import rows_of

SIZES = np.array([1000, 1500, 2000])


def gain(rows):
    return 0.3 - 0.3 * (1 + rows / 1000) ** -0.5


def findings(worth, noise=0.001, seeds=5, share=None):
    rng, rows = np.random.default_rng(0), []
    for seed in range(seeds):
        start = 0.6 + rng.normal(0, 0.03)
        for arm, factor in {"random": 1, **worth}.items():
            for size in SIZES:
                worth_in_rows = factor(size - 1000) if callable(factor) else factor * (size - 1000)
                f1 = start + gain(worth_in_rows) + rng.normal(0, noise) * (size > 1000)
                rows.append({"arm": arm, "value": size, "seed": seed, "f1": f1, "trial": len(rows)})
    runs = pd.DataFrame(rows).assign(
        axis="train_size", experiment="arms", test_set="test", state="COMPLETE", collapsed=False
    )
    record = {"space": {"baseline": {"train_size": 1000}}, "datasets": [{"name": "training", "positive_share": 0.5}]}
    options = {"arm": "arm", "baseline_arm": "random", "record": record}
    trials = runs.assign(adversarial_rate=share) if share else None
    return analyse(Results("mine", runs, ["experiment", "arm", "test_set"], ["f1"], "f1", trials=trials, **options))


def budget(found, spend, **costs):
    return budgets_of(found, spend, costs, None, None)[0]


def test_options_are_compared_at_equal_cost():
    found = findings({"adversarial-only": 0.5, "affable": 0})
    cheap, dear = budget(found, 300, adversarial=0.3), budget(found, 300, adversarial=0.8)
    assert (cheap.best.purchase.kind, dear.best.purchase.kind) == ("adversarial", "random")
    new, edits, useless = rows_of(cheap)
    assert [new["rows"], edits["rows"], useless["rows"]] == [300, 1000, 300]
    assert edits["gain_min"] < gain(500) < edits["gain_max"]
    assert edits["break_even"] == pytest.approx(0.5, abs=0.05) == rows_of(dear)[1]["break_even"]
    assert useless["break_even"] is None


def test_a_projection_is_marked_and_stops_at_its_limit():
    found = findings({"adversarial-only": 2})
    new, edits = rows_of(budget(found, 1000, adversarial=0.4))
    assert (new["projected"], edits["projected"]) == (False, True)
    assert edits["gain_min"] < gain(5000) < edits["gain_max"]
    too_far = budget(found, 2000, adversarial=0.4)
    assert [(row["rows"], row["spent"]) for row in rows_of(too_far)] == [(2000, 2000), (3000, pytest.approx(1200))]
    assert "spends only 1,200 on h-adversarial edits" in " ".join(statements(too_far))


def test_a_near_tie_names_no_best_but_the_seeds_that_would_settle_it():
    found = findings({"adversarial-only": 1.1}, noise=0.02)
    tie = budget(found, 1000)
    assert tie.best is None
    assert tie.close_call.seeds > 5
    assert f"study launch mine --set seeds={tie.close_call.seeds}" in statements(tie)[0]


def test_edits_that_rise_and_then_fall_are_bought_up_to_their_peak():
    found = findings({"adversarial-only": lambda rows: {0: 0, 500: 3000, 1000: 200}[rows]})
    for spend in (1000, 2000):
        turned = budget(found, spend)
        edits = rows_of(turned)[1]
        assert (turned.leader.purchase.kind, edits["rows"], edits["projected"]) == ("adversarial", 500, False)
        assert edits["gain_min"] < gain(3000) < edits["gain_max"]
        assert "Of h-adversarial edits, stop at 500" in " ".join(statements(turned))
    assert turned.options[1].curve.upper[-1] < gain(200)
    assert rows_of(budget(found, 400))[1]["rows"] == 400


def test_edits_that_only_harm_have_no_break_even_cost():
    (_, edits) = rows_of(budget(findings({"affable": -0.2}), 500))
    assert edits["gain_max"] < 0 and edits["rows"] == 500 and edits["break_even_text"].startswith("none")


def test_only_the_edits_of_a_mixed_arm_have_the_edits_cost():
    mixed = budget(findings({"adversarial": 2}, share=0.2), 900, adversarial=0.5).options[1]
    assert (mixed.purchase.kind, mixed.rows) == ("adversarial", 1000)  # 800 new rows, and 200 edits at half the cost.


@pytest.mark.parametrize(
    ("spend", "costs", "said"),
    [
        (0, {}, "one row at least"),
        (float("nan"), {}, "one row at least"),
        (100, {"adversarial": 0}, "above 0"),
        (100, {"adversarail": 1}, "Did you mean 'adversarial'"),
        (100, {"affable": 1}, "no arm 'affable'"),
    ],
)
def test_mistakes_are_named(spend, costs, said):
    with pytest.raises(InputError, match=said):
        budget(findings({"adversarial-only": 1}), spend, **costs)


def test_one_seed_gives_no_budget():
    with pytest.raises(InputError, match="a second seed"):
        budget(findings({"adversarial-only": 1}, seeds=1), 100)
