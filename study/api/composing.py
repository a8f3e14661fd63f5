"""Composing a training set: from a table as it is asked for, or as a stored study recommends."""

from bisect import bisect_left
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
    from study.axes.composer import Composer, Composition
    from study.engine.plans.composing import ComposingPlan
    from study.ledger.ledger import Ledger
    from study.space.cells import Cell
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
    """Pick a training set from a table, or build the one that a study recommends.

    Args:
        frame, text, label: The table and its columns, as for `audit`.
        size: The number of rows. With `study`, by default all your rows, unless another set was shown to beat them.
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
) -> tuple["ComposingPlan", "Findings", "Ledger"]:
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
    return plan, studies.load(ledger.name, home, url).findings, ledger


def _recommended(
    plan: "ComposingPlan", findings: "Findings", ledger: "Ledger", size: int | None, seed: int
) -> ComposedTable:
    from study.analysis.recommendation import recommend
    from study.analysis.whole_file import choose
    from study.reports.study.recommendation import reasons
    from study.reports.study.whole_file import reasons_for_file
    from study.space.cells import Cell

    best, data = recommend(findings), plan.data
    if size is None and data.owned and data.uncut:
        choice, everything = choose(findings, best), data.uncut()
        composer, own = plan.composer_of(everything), everything.own
        assert own
        if choice.curve is None:
            composed = composer.as_given(own.changed(choice.change))
        else:
            most = 2 * (len(own.samples) + sum(map(len, own.added.values())))
            composed = _largest(plan, composer, Cell(ledger.cell_of(min(choice.trials.values())), seed=seed), most)
        return _as_table(plan, composed, reasons_for_file(findings, choice, len(composed.samples), len(data.owned)))
    cell = best.cell(ledger.points) if best else plan.baseline
    # Every row of a cross-validated study has been a test row, so there are none to keep out.
    every_row = data.uncut if len(data.folds) > 1 else None
    composer = plan.composer_of(every_row()) if every_row else plan.composer
    composed = composer.compose(Cell(plan.axes.resized(cell, cell[SIZE] if size is None else size), seed=seed))
    why = reasons(findings, best, cell[SIZE], len(composed.samples), len(data.owned) or len(data.pool.samples))
    return _as_table(plan, composed, why)


def _largest(plan: "ComposingPlan", composer: "Composer", cell: "Cell", most: int) -> "Composition":
    """Draw a cell's recipe at the largest size that the rows allow, which is no less than the size that was tried."""
    larger = range(cell[SIZE] + 1, most + 1)
    reached = bisect_left(larger, True, key=lambda size: not composer.can_compose(plan.axes.resized(cell, size)))
    return composer.compose(plan.axes.resized(cell, cell[SIZE] + reached))


def _as_table(plan: "ComposingPlan", composed: "Composition", why: str) -> ComposedTable:
    from study.label_sets import count_names
    from study.samples import to_table

    samples, measured, _ = composed
    shares = {name: measured[name] for name in plan.axes.used() if name in measured and name in plan.axes.shares()}
    labels = count_names(sample.label for sample in samples)
    if plan.data.as_rows:
        rows = plan.data.as_rows(samples)
    else:
        rows = to_table(samples).to_pandas().astype(object).replace({"label": {True: "positive", False: "negative"}})
    rows.attrs["header"] = not getattr(plan.space.task, "no_header", False)
    own: dict[int | None, object] = {row.place: row.own_label for row in plan.data.rows}
    own |= {sample.row: sample.label for sample in plan.data.owned}
    is_table = bool(plan.data.owned)
    others = sum(
        sample.row is not None and own.get(sample.row, None if is_table else sample.label) != sample.label
        for sample in samples
    )
    notices = (
        [f"In {others:,} of the rows the label column holds the label that was studied, not yours."] if others else []
    )
    titles = {name: plan.axes.axis(name).words().title for name in shares}
    return ComposedTable(
        rows, labels[True], shares, notices, {name: labels[name] for name in plan.classes}, why, titles
    )
