"""The settings of a search space."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    SerializeAsAny,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    field_serializer,
    field_validator,
    model_validator,
)

from study.axes.axis_set import AxisSet
from study.axes.base import Axis
from study.axes.kinds import ARMS, AXES, is_free
from study.axes.words import SIZE
from study.errors import suggest
from study.learners.base import Learner
from study.learners.transformer import Transformer
from study.settings import Rate, Share, wrong_key
from study.space import plugins
from study.space.common import EDGE_WIDTH, MAX_TRIALS, Values
from study.space.learning import LearningSpace
from study.space.metric_names import MetricChoice
from study.space.search import Search
from study.space.values import with_built_in_axes
from study.tasks.base import Folders, TaskData

_FIXED_IN_A_SEARCH = ("max_length", "ngrams", "frozen_layers")


def _in_the_baseline(axis: Axis) -> tuple[Any, Any] | None:
    words = axis.words()
    if words.scale == "count":
        return None
    if words.optional:
        return axis.value_type | None, None
    return axis.value_type, ... if words.scale == "size" else 0


def _chosen_axis(given: Any, info: ValidationInfo) -> Any:
    return plugins.chosen(given, AXES, Axis, "", info.context) if isinstance(given, dict) else given


_BuiltInValues = with_built_in_axes("BuiltInValues", _in_the_baseline)
_BuiltInLists = with_built_in_axes("BuiltInLists", lambda axis: (Values[axis.value_type] | None, None))  # type: ignore[name-defined]


class Baseline(_BuiltInValues):  # type: ignore[misc, valid-type]
    """The training set from which experiments depart: a value for each axis."""

    __pydantic_extra__: dict[str, Rate]

    def identity(self) -> dict[str, Any]:
        return self.by_axis()


class Experiment(_BuiltInLists):  # type: ignore[misc, valid-type]
    """The product of its lists, over the baseline. Each axis can have a list."""

    __pydantic_extra__: dict[str, Values[Rate]]
    model: Values[str] | None = None
    """Encoders, each in place of `learner.model`. Other learners ignore them."""
    arms: Values[str] | None = None
    """Ways to reach each size: `random`, a declared axis, an arm of near pairs, or a task's own sampling."""
    arm_rate: Rate = 0.1
    """For an arm that has one, the rate of the rows that it holds or changes."""

    @model_validator(mode="after")
    def _arms_set_the_values(self) -> Self:
        for name in self.by_axis() if self.arms else ():
            if name != SIZE:
                raise wrong_key(name, "an experiment with arms takes its values from them. Use a second experiment.")
        return self


_SizeAlone = with_built_in_axes("SizeAlone", lambda axis: (axis.value_type | None, None) if axis.name == SIZE else None)


class Published(_SizeAlone):  # type: ignore[misc, valid-type]
    """One curve from a paper, which the report shows beside ours. It has a size unless it is against size."""

    source: str
    """Where it was printed."""
    where: dict[str, str]
    """The `experiment`, and any of `arm`, `test_set`, the size and `model`, that pick our curve."""
    metric: MetricChoice
    """What was measured."""
    model: str
    """The encoder behind the numbers."""
    points: list[tuple[float, Rate, Rate | None]]
    """For each point, the value on the axis, the mean and its standard error."""


class Space(LearningSpace):
    """A study along axes, with its profile and overrides applied."""

    models: dict[str, dict[str, Any]] = {}
    """For an encoder's name, learner settings that apply to it alone."""
    axes: dict[str, Annotated[SerializeAsAny[Axis], BeforeValidator(_chosen_axis)]] = {}
    """Axes by name, each chosen by `kind`. The built-in ones need no entry."""
    baseline: Baseline
    """The training set from which experiments depart."""
    mode: Literal["grid", "adaptive", "search"] = "grid"
    """`grid` runs the experiments; `adaptive` picks their rates and seeds as it goes; `search` finds a recipe."""
    max_trials: Annotated[int, Field(ge=1, le=MAX_TRIALS)] | None = None
    """In an adaptive study, the most trials of all its curves together."""
    edge_width: Share = EDGE_WIDTH
    """An adaptive curve with a verdict ends once each edge's interval is within this share of its axis."""
    experiments: dict[str, Experiment] = {}
    """Experiments by name."""
    keep_near_pairs: bool = False
    """Whether sets take near pairs as they come, in a study that does not vary them. With `axes` they always do."""
    whole_file: bool = True
    """Whether a study of your table also trains on all its rows, which every recipe must beat."""
    search: Search | None = None
    """The ranges of a search."""
    published: list[Published] = []
    """Curves from a paper."""

    @field_validator("axes")
    @classmethod
    def _name_axes(cls, given: dict[str, Axis], info: ValidationInfo) -> dict[str, Axis]:
        for name in given:
            if not is_free(name) or name in getattr(info.data.get("task"), "samplings", ()):
                raise wrong_key(name, "a setting, an arm or a column of the results has this name. Choose another.")
        return {name: axis.named(name) for name, axis in given.items()}

    @field_serializer("axes")
    def _record_axes(self, axes: Mapping[str, Axis]) -> dict[str, Any]:
        return {name: axis.model_dump(mode="json") | {"kind": axis._named or axis.kind} for name, axis in axes.items()}

    @field_validator("baseline", "experiments", "search", mode="before")
    @classmethod
    def _allow_declared_axes(cls, given: Any, info: ValidationInfo) -> Any:
        block: Any = cls.model_fields[info.field_name or ""].annotation
        return TypeAdapter(block).validate_python(given, context={"axes": info.data.get("axes")})

    @field_validator("models")
    @classmethod
    def _check_model_settings(cls, given: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
        return {name: Transformer.model_validate(own).model_dump(exclude_unset=True) for name, own in given.items()}

    @field_validator("experiments")
    @classmethod
    def _check_arms(cls, given: dict[str, Experiment], info: ValidationInfo) -> dict[str, Experiment]:
        if "axes" not in info.data:
            return given
        known = (*ARMS, *info.data["axes"], *getattr(info.data.get("task"), "samplings", ()))
        for name, experiment in given.items():
            if wrong := [arm for arm in experiment.arms or () if arm not in known]:
                raise wrong_key(name, f"there is no arm {wrong[0]!r}. {suggest(wrong[0], known)}")
        return given

    @model_validator(mode="after")
    def _check_axes(self) -> Self:
        """Some axes need a positive class, and others a study without one."""
        blocks = [("baseline", self.baseline), ("search", self.search)]
        for key, block in [*blocks, *(("experiments", each) for each in self.experiments.values())]:
            if block and (wrong := self.axis_set().misapplied(block.by_axis())):
                raise wrong_key(key, f"{wrong[0]} does not apply. {self._nature}: {wrong[1]}.")
        return self

    def axis_set(self) -> AxisSet:
        """Gather the study's axes, with the use that its mode makes of them."""
        experiments = [] if self.mode == "search" else list(self.experiments.values())
        blocks = [self.search] if self.mode == "search" and self.search else experiments
        return AxisSet(
            self.axes,
            self.task.all_classes(),
            self.baseline.by_axis(),
            {name for block in blocks for name in block.by_axis()},
            {arm for experiment in experiments for arm in experiment.arms or ()},
            self.keep_near_pairs,
        )

    def leaving_near_pairs(self) -> Self:
        """Make a copy whose sets take near pairs as they come."""
        return self.model_copy(update={"keep_near_pairs": True})

    def load_data(self, folders: Folders) -> TaskData:
        is_search, learner = self.mode == "search", self.learner
        needs_validation = is_search or learner.chooses_by_validation() or not learner.cross_validates
        task = self.task.fitted_to(needs_validation, one_fit=is_search)
        return task.load_for(folders, self.near, list(self.axes.values()), self.axis_set().varies_near_pairs)

    def has_own_axes(self) -> bool:
        """Tell whether any axis is of a user's own class."""
        return any(type(axis) not in AXES.values() for axis in self.axes.values())

    def own_code(self) -> list[str]:
        return super().own_code() + [code for axis in self.axes.values() for code in plugins.own_code(axis, AXES)]

    @model_validator(mode="after")
    def _check_mode(self) -> Self:
        if not getattr(self, block := "search" if self.mode == "search" else "experiments"):
            raise wrong_key(block, f"it is missing, and mode {self.mode} needs it.")
        if self.mode == "adaptive" and not self.max_trials:
            raise wrong_key("max_trials", "it is missing, and mode adaptive needs it. 35 suits one curve.")
        for name, ends in self.search.learner.items() if self.search and self.mode == "search" else ():
            if name in _FIXED_IN_A_SEARCH:
                raise wrong_key("search", f"learner.{name} changes how texts are encoded, so it cannot be searched.")
            try:
                for end in ends:
                    self.learner_value(name, end)
            except ValidationError as error:
                raise wrong_key("search", f"learner.{name}: {error.errors()[0]['msg']}") from None
        return self

    def learner_value(self, name: str, number: float) -> float:
        """A number in the type that a setting of the learner has. Raises `ValidationError`."""
        name = name.removeprefix("learner.")
        return getattr(type(self.learner).model_validate({**dict(self.learner), name: number}), name)

    def baseline_alone(self) -> Self:
        """Give a copy with one experiment, which varies nothing."""
        return self.model_copy(update={"experiments": {"baseline": Experiment()}})

    def models_of(self, experiment: Experiment) -> list[str]:
        """The experiment's values on the model axis."""
        return (isinstance(self.learner, Transformer) and experiment.model) or [self.model]

    def learners(self) -> dict[str, Learner]:
        """The learner for each value on the model axis."""
        names = [name for experiment in self.experiments.values() for name in self.models_of(experiment)]
        if not isinstance(self.learner, Transformer):
            return dict.fromkeys(names, self.learner)
        return {name: self.learner.model_copy(update={**self.models.get(name, {}), "model": name}) for name in names}
