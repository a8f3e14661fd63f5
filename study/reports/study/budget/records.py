"""A budget as plain values, for budget.csv, for JSON and for Python."""

import math
from typing import Any

from study.analysis.budget import Budget, Split
from study.analysis.findings import Findings
from study.analysis.labellers import labellers_of
from study.analysis.options import Option
from study.analysis.windows import Estimate
from study.reports.study.budget.answer import statements
from study.reports.study.budget.names import break_even


def rows_of(budget: Budget) -> list[dict[str, Any]]:
    """List the options as in budget.csv, with a split if it leads. A break-even cost that cannot be placed is None."""
    rows = [_row(option) for option in budget.options]
    if isinstance(split := budget.leader, Split):
        about = {"kind": split.kind, "rows": split.rows, "spent": split.spent, **_ends("gain", split.gain)}
        rows.append(dict.fromkeys(rows[0]) | about | {"projected": True, "break_even_projected": False})
    return rows


def record_of(budget: Budget, findings: Findings) -> dict[str, Any]:
    """Give all that a budget says."""
    split, target = budget.split, budget.target
    return {
        "options": rows_of(budget),
        "best": budget.best and budget.best.kind,
        "buy": dict(budget.best.parts) if budget.best else {},
        "clear": bool(budget.best and budget.clear),
        "spend": budget.spend,
        "rows": budget.rows,
        "start": budget.rows,
        "score": budget.score,
        "metric": budget.results.objective,
        **budget.keys,
        "split": split and {"buy": dict(split.parts), **_ends("gain", split.gain)},
        "target": target
        and {"score": target.score, "kind": target.option.kind, "likely": target.likely, "chance": target.chance}
        | _ends("spend", target.spend),
        "labellers": [
            {
                "name": each.name,
                "rows": each.agreement.rows,
                "agreement": each.agreement.agreed / each.agreement.rows,
                "score": each.score and each.score.best,
                "classes": [
                    {"class": name, "rows": counts.own, "f1": counts.f1}
                    for name, counts in each.agreement.classes.items()
                ],
            }
            for each in labellers_of(budget.results)
        ],
        "advice": statements(budget),
    }


def _row(option: Option) -> dict[str, Any]:
    costs, text = _ends("break_even", option.break_even or Estimate(0, 0, 0)), None
    if option.break_even:
        cost, span = break_even(option)
        text = f"{cost}{'†' if option.break_even_projected else ''} [{span}]"
    return {
        "kind": option.kind,
        "rows": option.rows,
        **_ends("gain", option.gain),
        **{name: cost or None for name, cost in costs.items()},
        "break_even_text": text,
        "cost": option.cost,
        "projected": option.projected,
        "break_even_projected": option.break_even_projected,
        "spent": option.spent,
    }


def _ends(name: str, found: Estimate) -> dict[str, float | None]:
    ends = {name: found.best, f"{name}_min": found.min, f"{name}_max": found.max}
    return {key: value if math.isfinite(value) else None for key, value in ends.items()}
