"""Which of our curves a paper's values stand beside, and how the two differ."""

from collections.abc import Iterator
from typing import Any

from study.axes.words import SIZE
from study.space.cells import Cell, points_of
from study.space.schema import Published, Space
from study.tasks.base import TaskData


def published_values(space: Space, data: TaskData) -> Iterator[dict[str, Any]]:
    """Each published point for which the study has a curve, as `Results.published` holds it."""
    curves = list(dict.fromkeys(point.curve for point in points_of(space, (), data.largest_size)))
    for theirs in space.published:
        # A test set that is partial or a substitute says so after its name.
        test_set = next((name for name in data.tests if name.startswith(theirs.where.get("test_set", ""))), None)
        ours = _nearest(theirs, curves)
        if test_set is None or ours is None:
            continue
        if ours["model"] != theirs.model and any(other.model == ours["model"] for other in space.published):
            continue
        differs = "; ".join(_differences(theirs, ours, data.differs.get(test_set)))
        shared = {"where": {**ours, "test_set": test_set}, "metric": theirs.metric, "source": theirs.source}
        for value, mean, se in theirs.points:
            yield {**shared, "value": value, "mean": mean, "se": se, "differs": differs}


def _nearest(theirs: Published, curves: list[Cell]) -> Cell | None:
    """Of the curves that ask the same question, the one with the same model and the closest size."""

    def distance(curve: Cell) -> tuple[bool, int]:
        return curve["model"] != theirs.model, abs(curve.get(SIZE, 0) - theirs.by_axis().get(SIZE, 0))

    wanted = {key: value for key, value in theirs.where.items() if key != "test_set"}
    alike = [curve for curve in curves if all(str(curve.get(key)) == value for key, value in wanted.items())]
    return min(alike, key=distance, default=None)


def _differences(theirs: Published, ours: Cell, data: str | None) -> Iterator[str]:
    if ours["model"] != theirs.model:
        yield f"the paper's model is {theirs.model}"
    if (size := theirs.by_axis().get(SIZE)) and ours.get(SIZE) != size:
        yield f"the paper trains on {size:,} samples"
    if data:
        yield f"we use {data}"
