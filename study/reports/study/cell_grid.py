"""A study's cells for its page in the dashboard: a row for each recipe, and in it each of its seeds."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from study.analysis.results import Results
from study.ledger.cell_status import CellStatus
from study.reports.study import words
from study.space.cells import CONTENT, Cell, Point

DRAWS = "The search's draws"


@dataclass(frozen=True)
class Tile:
    """One cell."""

    name: str
    standing: CellStatus
    scores: str

    @property
    def look(self) -> str:
        """finished, running, failed, pruned, interrupted or missing."""
        return self.standing.activity or self.standing.state

    @property
    def state(self) -> str:
        """Describe the cell's state in words."""
        return "failed, running again" if self.standing.state == "failed" and self.standing.activity else self.look


@dataclass(frozen=True)
class Row:
    """The cells that differ only by their seed."""

    recipe: str
    tiles: Sequence[Tile]


def grid(
    points: Sequence[Point], cells: Sequence[CellStatus], draws: Sequence[CellStatus], results: Results
) -> dict[str, list[Row]]:
    """By experiment. A cell that several share is under the first, so that each is shown once."""
    experiments = {point.cell: point.curve.get("experiment", "") for point in reversed(points)}
    tests, groups = list(dict.fromkeys(results.runs["test_set"])), dict[str, dict[Cell, list[Tile]]]()
    for each in sorted(cells, key=lambda each: each.cell["seed"]):
        attributes = each.trial.user_attrs if each.trial and each.state == "finished" else {}
        scores = _scores([attributes.get(f"{test}/{results.objective}") for test in tests], results)
        rows = groups.setdefault(f"Experiment {experiments.get(each.cell, '')}", {})
        rows.setdefault(_recipe(each.cell), []).append(Tile(f"seed {each.cell['seed']}", each, scores))
    groups = {title: dict(sorted(rows.items(), key=lambda row: _place(row[0]))) for title, rows in groups.items()}
    for each in draws:
        assert each.trial
        score = _scores([each.trial.value if each.state == "finished" else None], results)
        tile = Tile(f"draw {each.trial.user_attrs['draw']}", each, score and f"validation {score}")
        groups.setdefault(DRAWS, {}).setdefault(_recipe(each.cell), []).append(tile)
    everywhere = _varying([recipe for rows in groups.values() for recipe in rows])
    return {
        title: [Row(_name(recipe, _varying(rows), everywhere, results), tiles) for recipe, tiles in rows.items()]
        for title, rows in groups.items()
    }


def _recipe(cell: Cell) -> Cell:
    return Cell({axis: value for axis, value in cell.items() if axis not in ("seed", CONTENT)})


def _place(recipe: Cell) -> list[tuple[str, str, Any]]:
    """Names before numbers, so that a curve's values follow each other in whatever order they were asked for."""
    named = [("", axis, str(value)) for axis, value in recipe.items() if type(value) not in (int, float)]
    return named + [("number", axis, value) for axis, value in recipe.items() if type(value) in (int, float)]


def _varying(recipes: Collection[Cell]) -> set[str]:
    pairs = Counter(pair for recipe in recipes for pair in recipe.items())
    return {axis for (axis, _), times in pairs.items() if times < len(recipes)}


def _name(recipe: Cell, here: set[str], everywhere: set[str], results: Results) -> str:
    """Name a recipe by what sets it apart from the others. A rate of 0 is left out, unless its neighbours differ."""
    shown = {axis: _value(value) for axis, value in recipe.items() if axis in here or (axis in everywhere and value)}
    return words.label(shown, shown, results) or str(recipe)


def _value(value: Any) -> str:
    return words.exact(float(f"{value:.3g}") if type(value) is float else value if type(value) is int else str(value))


def _scores(scores: Sequence[float | None], results: Results) -> str:
    known = [score for score in scores if score is not None]
    return " / ".join(words.points(score, results) for score in known) if len(known) == len(scores) else ""
