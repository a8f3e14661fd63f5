"""The settings of a search space."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    NonNegativeInt,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from study.axes.near_pairs.arms import GROWTH_ARMS
from study.axes.near_pairs.recipe import RATES, RATES_AND_SHARES, SHARES
from study.errors import suggest
from study.learners.base import Learner
from study.learners.transformer import Transformer
from study.settings import Rate, Settings, Share, wrong_key
from study.space.common import EDGE_WIDTH, MAX_TRIALS, Values
from study.space.learning import LearningSpace, Metric
from study.space.search import Search

MAX_SIZE = 10_000_000
_FIXED_IN_A_SEARCH = ("max_length", "ngrams", "frozen_layers")


Size = Annotated[int, Field(ge=2, le=MAX_SIZE)]


class Baseline(Settings):
    """The training set from which experiments depart."""

    train_size: Size
    """The number of training samples."""
    positive_share: Share | None = None
    """The share of positives in every training set. Unset, the pool's own."""
    adversarial_rate: Rate = 0
    """Negatives near a positive, over the number of positives."""
    affable_positive_rate: Rate = 0
    """The share of positives that are near a later positive."""
    affable_negative_rate: Rate = 0
    """The share of negatives that are near a later negative."""
    adversarial_share: Rate = 0
    """In a study of all classes, the part of the rows that are edits under another label."""
    affable_share: Rate = 0
    """In a study of all classes, the part of the rows that are edits under the same label."""


class Experiment(Settings):
    """The product of its lists, over the baseline."""

    adversarial_rate: Values[Rate] | None = None
    """h-adversarial rates."""
    affable_positive_rate: Values[Rate] | None = None
    """h-affable rates of the positive class."""
    affable_negative_rate: Values[Rate] | None = None
    """h-affable rates of the negative class."""
    adversarial_share: Values[Rate] | None = None
    """h-adversarial shares, in a study of all classes."""
    affable_share: Values[Rate] | None = None
    """h-affable shares, in a study of all classes."""
    relabelled: Values[NonNegativeInt] | None = None
    """How many of the training set's most suspect labels take their suggestion."""
    train_size: Values[Size] | None = None
    """Training sizes."""
    model: Values[str] | None = None
    """Encoders, each in place of `learner.model`. Other learners ignore them."""
    arms: Values[str] | None = None
    """Ways to reach each size: `random`, `affable`, `adversarial`, `adversarial-only`, or a task's own sampling."""
    arm_rate: Rate = 0.1
    """The h-adversarial rate, or share, of the `adversarial` arm."""

    @model_validator(mode="after")
    def _arms_set_the_rates(self) -> Self:
        for name in (*RATES_AND_SHARES, "relabelled") if self.arms else ():
            if getattr(self, name):
                raise wrong_key(name, "an experiment with arms takes its rates from them. Use a second experiment.")
        return self


class Published(Settings):
    """One curve from a paper, which the report shows beside ours."""

    source: str
    """Where it was printed."""
    where: dict[str, str]
    """The `experiment`, and any of `arm`, `test_set`, `train_size` and `model`, that pick our curve."""
    metric: Metric
    """What was measured."""
    model: str
    """The encoder behind the numbers."""
    train_size: Size | None = None
    """The training size behind the numbers, unless the curve is against size."""
    points: list[tuple[float, Rate, Rate | None]]
    """For each point, the value on the axis, the mean and its standard error."""


class Space(LearningSpace):
    """A study of near pairs, with its profile and overrides applied."""

    models: dict[str, dict[str, Any]] = {}
    """For an encoder's name, learner settings that apply to it alone."""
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
    search: Search | None = None
    """The ranges of a search."""
    published: list[Published] = []
    """Curves from a paper."""

    @field_validator("models")
    @classmethod
    def _check_model_settings(cls, given: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
        return {name: Transformer.model_validate(own).model_dump(exclude_unset=True) for name, own in given.items()}

    @field_validator("experiments")
    @classmethod
    def _check_arms(cls, given: dict[str, Experiment], info: ValidationInfo) -> dict[str, Experiment]:
        known = GROWTH_ARMS + (info.data["task"].samplings if "task" in info.data else ())
        for name, experiment in given.items():
            if wrong := [arm for arm in experiment.arms or () if arm not in known]:
                raise wrong_key(name, f"there is no arm {wrong[0]!r}. {suggest(wrong[0], known)}")
        return given

    @model_validator(mode="after")
    def _check_axes(self) -> Self:
        """Rates need a positive class, and shares a study without one."""
        every = self.task.all_classes()
        others = (*RATES, "positive_share") if every else SHARES
        blocks = [("baseline", self.baseline), ("search", self.search)]
        for key, block in [*blocks, *(("experiments", each) for each in self.experiments.values())]:
            if wrong := [name for name in others if getattr(block, name, None)]:
                remedy = f"use {' or '.join(self.rates)}, or {'name a' if every else 'remove the'} positive class"
                raise wrong_key(key, f"{wrong[0]} does not apply. {self._nature}: {remedy}.")
        return self

    @property
    def rates(self) -> tuple[str, ...]:
        """The axes of near pairs that its task has: the rates, or the shares."""
        return SHARES if self.task.all_classes() else RATES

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
        """With one experiment, which varies nothing."""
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
