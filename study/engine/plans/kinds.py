"""The plan of a study along axes in each mode."""

from collections.abc import Sequence

from study.engine.plans.adaptive import AdaptivePlan
from study.engine.plans.composing import ComposingPlan
from study.engine.plans.search import SearchPlan
from study.errors import InputError
from study.space.schema import Space
from study.tasks.base import Folders


def plan_of(name: str, space: Space, folders: Folders, experiments: Sequence[str] = ()) -> ComposingPlan:
    """Make the kind of plan that the space's `mode` asks for."""
    if space.mode != "search":
        return (AdaptivePlan if space.mode == "adaptive" else ComposingPlan)(name, space, folders, experiments)
    if experiments:
        raise InputError("--experiment picks experiments of a grid, and this space's mode is search. Leave it out.")
    return SearchPlan(name, space, folders)
