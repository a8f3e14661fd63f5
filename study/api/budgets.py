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
    "A budget needs finished runs of an experiment such as {train_size: [500, 750, 1000], arms: [random, "
    "adversarial-only, affable]}, whose first size is the baseline's. `study init --variants` writes one."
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
    """What each way of spending would gain, by a study with arms over sizes.

    Args:
        study: A stored study's name, or what `run` or `load` gave.
        spend: How much, where a new example costs 1.
        cost: For `adversarial` and `affable`, what one labelled edit costs. By default 1.
        test_set, experiment: Which to go by, if there are several. By default the first with the most arms.
        home, storage: As for `run`.

    Returns:
        A row for each option, as in `budget.csv`. `attrs` has `best`, a kind or None, and `advice`, in sentences.

    Example:
        >>> study.budget("cebab", spend=500, cost={"adversarial": 0.5}).attrs["best"]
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
    """For the experiment with the most arms, one for each test set and model."""
    from study.analysis.budget import budget_of
    from study.analysis.purchases import offer_of
    from study.axes.near_pairs.arms import GROWING

    offers = list(filter(None, (offer_of(each, findings.results) for each in findings.sets)))
    if not offers:
        raise InputError(f"{findings.results.name} has no random samples at two sizes. {_NEEDED}")
    for key, wanted in {"experiment": experiment, "test_set": test_set}.items():
        named = {str(offer.curve_set.keys[key]): None for offer in offers}
        if wanted is not None and wanted not in named:
            raise InputError(f"There is no {key.replace('_', ' ')} {wanted!r} to budget by. {suggest(wanted, named)}")
        offers = [offer for offer in offers if wanted in (None, str(offer.curve_set.keys[key]))]
    chosen = max(offers, key=lambda offer: len(offer.purchases)).curve_set.keys["experiment"]
    offers = [offer for offer in offers if offer.curve_set.keys["experiment"] == chosen]
    if absent := sorted(costs.keys() & set(GROWING.values()) - {each.priced_as for each in offers[0].purchases}):
        raise InputError(f"{findings.results.name} has no arm of h-{absent[0]}s, so leave that cost out. {_NEEDED}")
    return [budget_of(offer, findings.results, spend, costs) for offer in offers]


def priced(findings: "Findings", spend: float, costs: Mapping[str, float]) -> "Findings":
    """With that spend and those costs in the report's budgets."""
    return replace(findings, results=replace(findings.results, spend=spend, costs=costs))
