"""The cells that train on a user's whole file, as it is or with one change. They lie on no curve."""

from collections.abc import Mapping
from typing import Any

from study.axes.words import SAMPLING, SIZE
from study.space.cells import CONTENT, Cell, Point

WHOLE_FILE = "whole file"


def whole_file_point(learner: Cell, change: str, size: int, content: str) -> Point:
    """Make the point of the file with a change, as `tasks.folds.OwnRows` names it.

    `learner` is what `learner_of` gives, and `size` the rows of one fit.
    """
    cell = Cell({**learner, SIZE: size, SAMPLING: f"{WHOLE_FILE} {change}".strip(), CONTENT: content})
    return Point(Cell(learner, experiment=WHOLE_FILE), SAMPLING, cell)


def learner_of(cell: Cell) -> Cell:
    """Give the part of a cell that decides its learner: the model, and any settings that a search chose."""
    return Cell({name: value for name, value in cell.items() if name == "model" or name.startswith("learner.")})


def change_of(cell: Mapping[str, Any]) -> str | None:
    """Give the change to the whole file that a cell trains on. None for a cell whose rows are drawn."""
    return cell[SAMPLING].removeprefix(WHOLE_FILE).strip() if CONTENT in cell and SAMPLING in cell else None


def on_curves(points: list[Point]) -> list[Point]:
    """Leave out the points of the whole file."""
    return [point for point in points if change_of(point.cell) is None]
