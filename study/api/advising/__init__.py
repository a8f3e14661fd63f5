"""From a labelled file to what to buy: `init`, `launch` and `budget` in one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from study.api.advising.estimate import time_estimate
from study.api.advising.first_look import FirstLook, Table, first_look
from study.api.advising.planning import check_prices, command_of, planned
from study.api.budgets import budget_json, budgets_of, priced
from study.api.studies import home_and_storage, open_launch
from study.console import err, notice
from study.errors import TrainingError
from study.learners.presets import DEFAULT_LEARNER
from study.progress import display

if TYPE_CHECKING:
    from study.analysis.budget import Budget
    from study.analysis.findings import Findings

__all__ = ["advise"]


@dataclass(frozen=True)
class Advice:
    """What to buy, by a study that is stored."""

    look: FirstLook
    findings: "Findings"
    budget: "Budget"
    report: Path

    def as_object(self) -> dict[str, Any]:
        """Give it as `--json` prints it."""
        about = {"study": self.findings.results.name, "report": str(self.report)}
        return budget_json(self.budget, self.findings) | about


def advise(
    file: Table | Sequence[Table],
    spend: float | None = None,
    cost: Mapping[str, float] | None = None,
    *,
    target: float | None = None,
    name: str | None = None,
    learner: str = DEFAULT_LEARNER,
    home: Path | str | None = None,
    storage: str | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Say what to buy for a labelled table. It plans a study, runs what is not stored yet, and writes the report.

    Args:
        file: A file or a DataFrame, or a list of them to read as one, such as a first file and picked rows.
        spend, cost, target: As for `budget`. Other values train nothing anew.
        name: How the study's name starts. By default, as the file's.
        learner: `embedding`, `maxent`, or an encoder to fine-tune, by its name or folder.
        home, storage: As for `run`.
        options: Those of `init`, such as `labels_from`, `rows_where`, `variants`, `test`, `text` and `label`.

    Returns:
        What `budget` gives. Its `attrs` also have `study`, the stored study's name, and `report`. For a table that is
        too small to say anything it has no rows, `study` is None, and `rows_needed` says how many it would take.

    Example:
        >>> study.advise("reviews.csv", 200, {"llm_label": 0.05}, labels_from="llm_label").attrs["advice"]
    """
    found = find_advice(file, spend, cost or {}, target, name, learner, home, storage, options).as_object()
    frame = pd.DataFrame(found.pop("options"))
    frame.attrs = found
    return frame


def find_advice(
    file: Table | Sequence[Table],
    spend: float | None,
    costs: Mapping[str, float],
    target: float | None,
    name: str | None,
    learner: str,
    home: Path | str | None,
    storage: str | None,
    options: Mapping[str, Any],
) -> Advice | FirstLook:
    """Do the work of `advise`. For a table that is too small, give only the first look at it."""
    from study.reports.study.write import write_report

    tables = list(file) if isinstance(file, list | tuple) else [file]
    home, url = home_and_storage(home, storage)
    with display() as shown:
        shown.step("Reading the file and planning a study")
        look = first_look(tables, options)
        if look.rows_needed:
            return look
        err.print(look.summary())
        request, notices = planned(tables, name, learner, look.rows, options)
    check_prices(request, spend, costs, target)
    with open_launch(request, home, url, None, command_of(tables, name, learner, options)) as launch:
        for each in notices:
            if not each.startswith(tuple(launch.plan.description.notes)):  # `init` adds remedies for its YAML to some.
                notice(each)
        if cells := launch.cells_to_run():
            err.print(time_estimate(launch, cells, look))
        launch.writes_last_report = False
        launched = launch.run()
        if launched.failed:
            raise TrainingError(
                f"{launched.failed} of the study's cells failed, so there is no advice. The same command tries again."
            )
        budget = budgets_of(launched.findings, spend, costs, target=target)[0]
        # Figures for a paper take a browser and some seconds. `study report` adds them.
        page = write_report(priced(launched.findings, budget), launched.page.parent, static_figures=False)
    return Advice(look, launched.findings, budget, page)
