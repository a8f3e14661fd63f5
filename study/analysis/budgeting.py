"""Choosing what a study's budgets rest on: all the rows that the user owns, or else the set that its arms grew."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from study.analysis.arm_gains import ArmGains
from study.analysis.budget import Budget, budget_of, checked_costs, prices_of
from study.analysis.findings import CurveSet, Findings
from study.analysis.owned_cells import OwnedCells
from study.analysis.owned_gains import OwnedGains
from study.analysis.purchases import Gains, GrowthExperiment, growth_experiment
from study.analysis.recommendation import recommend
from study.analysis.results import Results
from study.analysis.whole_file import choose
from study.errors import InputError, suggest

_NEEDED = (
    "A budget needs finished runs of your own rows at two sizes or more. `study init` writes such an "
    "experiment where the file has the rows for it."
)


def budgets_of(
    findings: Findings,
    spend: float | None,
    costs: Mapping[str, float],
    test_set: str | None = None,
    experiment: str | None = None,
    target: float | None = None,
) -> list[Budget]:
    """Make a budget for each test set and model. With `experiment`, or with no table of the user's, it is of arms."""
    results, sets = findings.tuned.results, findings.main_sets if test_set is None else findings.sets
    sets = _chosen(sets, "test_set", test_set)
    gains: Sequence[Gains] = (
        [] if experiment else [OwnedGains(each, results) for each in _cells(findings, results, sets)]
    )
    if gains:
        costs = checked_costs(gains[0].purchases, costs)
    else:
        found = _experiments(sets, results)
        if not found:
            raise InputError(f"{results.name} has no random samples at two sizes. {_NEEDED}")
        named = _chosen([each.curve_set for each in found], "experiment", experiment)
        found = sorted(_experiments(named, results), key=lambda each: -len(each.purchases))
        costs = checked_costs(found[0].purchases, costs)
        name = next((each for each in found if _can_price(each, spend, costs)), found[0]).curve_set.keys["experiment"]
        gains = [ArmGains(each, results) for each in found if each.curve_set.keys["experiment"] == name]
    target = _checked_target(target, results)
    return _with_free_choice([budget_of(each, results, spend, costs, target) for each in gains], findings)


def reported_budgets(findings: Findings) -> list[Budget]:
    """Make the budgets that a report shows, at its own spend and costs. Runs that give none are passed over."""
    results, found = findings.tuned.results, []
    owned = _cells(findings, results, findings.main_sets)
    grown = [] if owned else [each for each in _experiments(findings.main_sets, results) if each.purchases[1:]]
    bases: list[OwnedCells | GrowthExperiment] = [*owned, *grown]
    for each in bases:
        with suppress(InputError):
            gains = OwnedGains(each, results) if isinstance(each, OwnedCells) else ArmGains(each, results)
            found.append(budget_of(gains, results, results.spend, results.costs))
    return _with_free_choice(found, findings)


def _with_free_choice(budgets: list[Budget], findings: Findings) -> list[Budget]:
    """Add the training set that the study recommends, which costs nothing."""
    if not any(each.owned for each in budgets):
        return budgets
    choice = choose(findings, recommend(findings))
    return [replace(each, free_choice=choice) for each in budgets]


def _chosen(sets: Sequence[CurveSet], key: str, wanted: str | None) -> list[CurveSet]:
    named = {str(each.keys.get(key)): None for each in sets}
    if wanted is not None and wanted not in named:
        raise InputError(f"There is no {key.replace('_', ' ')} {wanted!r} to budget by. {suggest(wanted, named)}")
    return [each for each in sets if wanted in (None, str(each.keys.get(key)))]


def _cells(findings: Findings, results: Results, sets: Iterable[CurveSet]) -> list[OwnedCells]:
    """Gather the cells of each test set and model, if the study is of a user's table and has a learning curve."""
    if not results.owned.shares:
        return []
    keys = (tuple((key, each.keys[key]) for key in ("test_set", "model") if key in each.keys) for each in sets)
    found = [OwnedCells(findings, results, dict(each)) for each in dict.fromkeys(keys)]
    return [each for each in found if each.sizes > 1]


def _experiments(sets: Iterable[CurveSet], results: Results) -> list[GrowthExperiment]:
    return list(filter(None, (growth_experiment(each, results) for each in sets)))


def _can_price(experiment: GrowthExperiment, spend: float | None, costs: Mapping[str, float]) -> bool:
    """Tell whether an experiment has rival arms with those costs, and has tried sizes large enough for the spend."""
    purchases = experiment.purchases
    priced = zip(purchases, prices_of(purchases, costs), strict=True)
    limit = min(each.spend_on(np.array([each.most_rows]), price)[0] for each, price in priced)
    has_arms = len(purchases) > 1 and set(costs) <= {each.words.priced_as for each in purchases}
    return has_arms and (spend or 0) <= limit * (1 + 1e-9)


def _checked_target(target: float | None, results: Results) -> float | None:
    """Read a target as a score. One above a perfect score is in percent."""
    if target is None:
        return None
    in_percent = results.info(results.objective).percent
    if not math.isfinite(target) or (in_percent and not 0 < target <= 100):
        wanted = "a score above 0 and up to 100, such as 92.5" if in_percent else "a number"
        raise InputError(f"The target is {target:g}. Give {wanted}.")
    return target / 100 if in_percent and target > results.full_score else target
