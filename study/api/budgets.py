"""What to spend annotation on."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from study.api.studies import load

if TYPE_CHECKING:
    import pandas as pd

    from study.analysis.budget import Budget
    from study.analysis.findings import Findings
    from study.api.result import Result


def budget(
    study: "str | Result",
    spend: float | None = None,
    cost: Mapping[str, float] | None = None,
    *,
    target: float | None = None,
    test_set: str | None = None,
    experiment: str | None = None,
    home: Path | str | None = None,
    storage: str | None = None,
) -> "pd.DataFrame":
    """Estimate what each way of spending would gain over the rows that you own.

    Args:
        study: A stored study's name, or what `run` or `load` gave.
        spend: How much, where a new row with your own label costs 1. By default, as many rows again as you own.
        cost: What one row costs, by the name of its axis or arm, or `relabel` to check one label. By default 1.
        target: A score to reach, as a fraction or in percent.
        test_set: Which to go by. By default the first.
        experiment: One with arms, to take the gains over the set that they grew.
        home, storage: As for `run`.

    Returns:
        A row for each option, as in `budget.csv`. `attrs` has `best`, a kind or None; `advice`, in sentences; `rows`
        and `score`, of the set that the gains are over; and the rest of what `study budget --json` gives.

    Example:
        >>> study.budget("phrasebank", spend=100, cost={"llm_label": 0.1}).attrs["best"]
    """
    findings = (load(study, home, storage) if isinstance(study, str) else study).findings
    return budget_frame(budgets_of(findings, spend, cost, test_set, experiment, target)[0], findings)


def budgets_of(
    findings: "Findings",
    spend: float | None = None,
    costs: Mapping[str, float] | None = None,
    test_set: str | None = None,
    experiment: str | None = None,
    target: float | None = None,
) -> "list[Budget]":
    """Make a budget for each test set and model."""
    from study.analysis import budgeting

    return budgeting.budgets_of(findings, spend, costs or {}, test_set, experiment, target)


def budget_frame(budget: "Budget", findings: "Findings") -> "pd.DataFrame":
    """Give a budget as `budget` returns it."""
    import pandas as pd

    found = budget_json(budget, findings)
    frame = pd.DataFrame(found.pop("options"))
    frame.attrs = found
    return frame


def budget_json(budget: "Budget", findings: "Findings") -> dict[str, Any]:
    """Give a budget as `--json` prints it."""
    from study.reports.study.budget.records import record_of

    return record_of(budget, findings)


def priced(findings: "Findings", budget: "Budget") -> "Findings":
    """Give the findings a budget's spend and costs, which their report then shows."""
    costs = {option.purchase.words.priced_as: option.cost for option in budget.options[1:]}
    return replace(findings, results=replace(findings.results, spend=budget.spend, costs=costs))
