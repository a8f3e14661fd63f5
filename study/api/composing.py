"""Composing a training set: from a table as it is asked for, or as a stored study recommends."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from study.axes.near_pairs import compose_table
from study.axes.near_pairs.compose_table import ComposedTable
from study.axes.words import SIZE
from study.errors import InputError

if TYPE_CHECKING:
    from study.analysis.findings import Findings
    from study.engine.plans.composing import ComposingPlan
    from study.space.cells import Point
    from study.space.loading import Source


def compose(
    frame: pd.DataFrame | None = None,
    text: Sequence[str] | str | None = None,
    label: Sequence[str] | str | None = None,
    *,
    size: int | None = None,
    seed: int = 0,
    study: "Source | None" = None,
    home: Path | str | None = None,
    data: Path | str | None = None,
    storage: str | None = None,
    **recipe: Any,
) -> ComposedTable:
    """Pick a training set from a table, or build the one that a study recommends from that study's own pool.

    Args:
        frame, text, label: The table and its columns, as for `audit`.
        size: The number of rows. With `study`, by default the size that was studied.
        seed: The same seed gives the same set.
        study: In place of a table, a stored study's name, or the dict that it was run from.
        home, data, storage: Where that study is, as for `run`.
        recipe: For a table: `adversarial_share` and `affable_share`; or `positive` with `positive_share`,
            `adversarial_rate`, `affable_positive_rate` and `affable_negative_rate`; and `epsilon`, `words`,
            `keep_case`, `no_label` and `label_separator`, as for `audit`.

    Raises:
        UnreachableError: The data cannot give that set. The message has the range that they can.

    Example:
        >>> study.compose(frame, size=200, adversarial_share=0.2).frame
        >>> study.compose(study="reviews").why
    """
    if study is None:
        if frame is None or size is None:
            raise InputError("Give a table and a size, or name a study.")
        return compose_table.compose(frame, text, label, size=size, seed=seed, **recipe)
    if frame is not None or text or label or recipe:
        raise InputError("A study brings its own table and recipe. With it, give only the size and the seed.")
    return _recommended(*_reopened(study, home, data, storage), size, seed)


def _reopened(
    study: "Source", home: Path | str | None, data: Path | str | None, storage: str | None
) -> tuple["ComposingPlan", "Findings", list["Point"]]:
    """Rebuild a study's plan. Its data must be what they were, or its held-out rows could come into the set."""
    from study import user_code
    from study.api import stored, studies
    from study.engine.earlier import check_same, stored_as
    from study.engine.plans.kinds import plan_of
    from study.engine.resuming import plan_as_stored
    from study.formats.doubts import unquestioned
    from study.ledger.ledger import Ledger
    from study.space.schema import Space
    from study.tasks.base import Folders

    home, url = studies.home_and_storage(home, storage)
    with user_code.blamed(), unquestioned():
        found = (
            stored.request_from_study(study, url)
            if isinstance(study, str)
            else stored.launch_request(study, None, (), url)
        )
        name, space = found.loaded
        if not isinstance(space, Space):
            raise InputError(f"The study {found.name or name} composes no training sets, so it recommends none.")
        folders = Folders(home, studies.data_folder(data) or found.data)
        records = [found.record] if found.record else [ledger.description["record"] for ledger in Ledger.all(url)]
        plan = plan_as_stored(lambda: plan_of(name, space, folders), lambda: records)
    record = plan.description.stored(space, "")["record"]
    if found.record:
        check_same(found.name, found.record, record)
    if not (ledger := stored_as(found.name or plan.name, record, Ledger.all(url))):
        raise InputError("No stored study has this space and these data. Run it first, or check home and storage.")
    return plan, studies.load(ledger.name, home, url).findings, ledger.points


def _recommended(
    plan: "ComposingPlan", findings: "Findings", points: Sequence["Point"], size: int | None, seed: int
) -> ComposedTable:
    from study.analysis.recommendation import recommend
    from study.reports.study.recommendation import reasons
    from study.samples import to_table
    from study.space.cells import Cell

    best = recommend(findings)
    cell = best.cell(points) if best else plan.baseline
    samples, measured, _ = plan.compose(Cell(plan.axes.resized(cell, cell[SIZE] if size is None else size), seed=seed))
    shares = {name: measured[name] for name in plan.axes.used() if name in measured and name in plan.axes.shares()}
    labels = Counter(sample.label for sample in samples)
    if plan.data.as_rows:
        rows = plan.data.as_rows(samples)
    else:
        rows = to_table(samples).to_pandas().astype(object).replace({"label": {True: "positive", False: "negative"}})
    rows.attrs["header"] = not getattr(plan.space.task, "no_header", False)
    why = reasons(findings, best, cell[SIZE], len(samples), len(plan.data.pool.samples))
    own = {(row.texts, row.place): row.own_label for row in plan.data.rows}
    others = sum(own.get((sample.texts, sample.row), sample.label) != sample.label for sample in samples)
    notices = (
        [f"In {others:,} of the rows the label column holds the label that was studied, not yours."] if others else []
    )
    titles = {name: plan.axes.axis(name).words().title for name in shares}
    return ComposedTable(
        rows, labels[True], shares, notices, {name: labels[name] for name in plan.classes}, why, titles
    )
