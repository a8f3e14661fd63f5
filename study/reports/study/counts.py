"""How far a study is, in the same words for `study status` and the dashboard."""

from collections.abc import Mapping

from study.reports.study import words


def tally(cells: Mapping[str, int]) -> str:
    """Put the counts of cells by state into words."""
    return ", ".join(f"{cells[state]} {state}" for state in ("finished", "failed", "missing"))


def activities(running: int, interrupted: int) -> str:
    """What the counts of finished, failed and missing cells leave unsaid."""
    parts = [f"{cells:,} {state}" for cells, state in ((running, "running now"), (interrupted, "interrupted")) if cells]
    return f"Of those not finished: {words.listed(parts)}." if parts else ""


def searched(draws: Mapping[str, int]) -> str:
    """Put a search's counts of trials, by Optuna's states, into words."""
    return "{} finished, {} pruned, {} failed".format(
        *(draws.get(state, 0) for state in ("COMPLETE", "PRUNED", "FAIL"))
    )
