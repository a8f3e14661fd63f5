"""A budget's short answer, as the terminal and the top of the page give it."""

from collections.abc import Sequence
from typing import NamedTuple

from study.analysis.budget import Budget
from study.analysis.findings import Findings
from study.reports.render.parts import Entry, Table
from study.reports.study.budget.answer import starting_point, statements
from study.reports.study.budget.names import called, interval, signed
from study.reports.study.words import exact


class Opening(NamedTuple):
    """The action, what the gains are over, the options with the best first, and the other evidence."""

    action: str
    start: str
    table: Table
    evidence: Sequence[str]


def opening(budget: Budget, findings: Findings) -> Opening:
    """Word the answer. A split is listed only if it leads."""
    results, (action, *evidence) = budget.results, statements(budget)
    others = sorted((each for each in budget.options if each is not budget.leader), key=lambda each: -each.gain.best)
    rows = [
        (called(each, results), exact(each.rows), signed(each.gain.best, results), interval(each.gain, results))
        for each in (budget.leader, *others)
    ]
    table = Table("", ["buy", "rows", "gain", "95% interval"], [[list(map(Entry, row)) for row in rows]])
    return Opening(action, f"{starting_point(budget, findings)} For a spend of {exact(budget.spend)}:", table, evidence)
