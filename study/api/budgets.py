"""What to spend annotation on."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from study.api.studies import load
from study.errors import InputError, suggest

if TYPE_CHECKING:
    import pandas as pd

    from study.analysis.budget import Budget
    from study.analysis.findings import Findings
    from study.api.result import Result

_NEEDED = (
    "A budget needs finished runs of an experiment with `arms` over several sizes, the first of them the baseline's. "
    "`study init` writes one where the file has the rows for it."
)


def budget(
    study: "str | Result",
    spend: float,
    cost: Mapping[str, float] | None = None,
    *,
    test_set: str | None = None,
    experiment: str | None = None,
    home: Path | str | None = None,
    storage: str | None = None,
) -> "pd.DataFrame":
    """Estimate what each way of spending would gain, from a study with arms over sizes.

    Args:
        study: A stored study's name, or what `run` or `load` gave.
        spend: How much, where a new row with your own label costs 1.
        cost: What one row of an arm costs, by the arm's name. By default 1.
        test_set, experiment: Which to go by. By default the first with the most arms that can price the spend.
        home, storage: As for `run`.

    Returns:
        A row for each option, as in `budget.csv`. `attrs` has `best`, a kind or None, and `advice`, in sentences.

    Example:
        >>> study.budget("phrasebank", spend=100, cost={"llm_label": 0.1}).attrs["best"]
    """
    import pandas as pd

    from study.reports.study.budget import rows_of, statements

    findings = (load(study, home, storage) if isinstance(study, str) else study).findings
    found, *_ = budgets_of(findings, spend, cost or {}, test_set, experiment)
    frame = pd.DataFrame(rows_of(found))
    frame.attrs = {"best": found.best and found.best.purchase.kind, "advice": statements(found, findings.results)}
    return frame


def budgets_of(
    findings: "Findings", spend: float, costs: Mapping[str, float], test_set: str | None, experiment: str | None
) -> "list[Budget]":
    """Make a budget for each test set and model, from the experiment with the most arms that can price the spend."""
    from study.analysis.budget import budget_of, can_price, checked_costs
    from study.analysis.purchases import growth_experiment

    sets = findings.main_sets if test_set is None else findings.sets
    found = list(filter(None, (growth_experiment(each, findings.results) for each in sets)))
    if not found:
        raise InputError(f"{findings.results.name} has no random samples at two sizes. {_NEEDED}")
    for key, wanted in {"experiment": experiment, "test_set": test_set}.items():
        named = {str(each.curve_set.keys[key]): None for each in found}
        if wanted is not None and wanted not in named:
            raise InputError(f"There is no {key.replace('_', ' ')} {wanted!r} to budget by. {suggest(wanted, named)}")
        found = [each for each in found if wanted in (None, str(each.curve_set.keys[key]))]
    found.sort(key=lambda each: -len(each.purchases))
    costs = checked_costs(found[0], costs)
    rivals = [each for each in found if each.purchases[1:]]
    chosen = next((each for each in rivals if can_price(each, spend, costs)), found[0])
    found = [each for each in found if each.curve_set.keys["experiment"] == chosen.curve_set.keys["experiment"]]
    return [budget_of(each, findings.results, spend, costs) for each in found]


def priced(findings: "Findings", budget: "Budget") -> "Findings":
    """Give the findings a budget's spend and costs, which their report then shows."""
    costs = {option.purchase.words.priced_as: option.cost for option in budget.options[1:]}
    return replace(findings, results=replace(findings.results, spend=budget.spend, costs=costs))
