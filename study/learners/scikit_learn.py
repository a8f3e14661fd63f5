"""A user's own estimator, on raw texts."""

import inspect
import random
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pydantic import PrivateAttr, ValidationInfo, field_serializer, model_validator

from study import user_code
from study.errors import InputError, TrainingError
from study.files import digest
from study.learners.base import Checkpointing, Fitted, Learner, OnEpoch, for_every_class
from study.metrics.scoring import objective_score
from study.samples import BATCH_ROWS, Labels, classes_of, to_samples
from study.settings import wrong_key

_ByClass = Callable[[list[str]], np.ndarray]


class Sklearn(Learner):
    """Anything with `fit`, and `predict_proba` or `decision_function`, that takes a list of texts.

    Args:
        estimator: The estimator, a function that makes one, or `module:function`.

    Example:
        >>> learner = study.Sklearn(estimator=make_pipeline(TfidfVectorizer(), LogisticRegression()))
    """

    all_classes: ClassVar[bool] = True
    several_labels: ClassVar[bool] = True
    kind: Literal["sklearn"] = "sklearn"
    estimator: object
    """`module:function` of a function that returns the estimator. From Python, the function or the estimator itself."""
    _made: Any = PrivateAttr()
    _file: str = PrivateAttr(default="")

    @model_validator(mode="after")
    def _make(self, info: ValidationInfo) -> Self:
        if hasattr(self, "_made"):  # Validated again as a part of a space.
            return self
        made: Any = self.estimator
        try:
            if isinstance(made, str):
                made, self._file = user_code.load(made, (info.context or {}).get("folder", Path()))
            if inspect.isclass(made) or (callable(made) and not hasattr(made, "fit")):
                with user_code.blamed():
                    made = made()
        except (InputError, TypeError) as error:
            raise wrong_key("estimator", str(error)) from error
        if not (hasattr(made, "fit") and (hasattr(made, "predict_proba") or hasattr(made, "decision_function"))):
            raise wrong_key("estimator", f"{made!r:.60} needs fit, and predict_proba or decision_function.")
        self._made = made
        return self

    @field_serializer("estimator")
    def _shown(self, estimator: object) -> str:
        return estimator if isinstance(estimator, str) else " ".join(repr(self._made).split())

    def identity(self) -> dict[str, Any]:
        """Nothing: the estimator counts by what it does, which is in the fingerprint."""
        return {}

    def fingerprint(self) -> str:
        return digest(self.kind, self._file, user_code.fingerprint(self._made))

    def chooses_by_validation(self) -> bool:
        return False

    def fit(
        self,
        train: pa.Table,
        validation: pa.Table,
        *,
        objective: str,
        seed: int,
        on_epoch: OnEpoch,
        checkpointing: Checkpointing | None = None,
    ) -> Fitted:
        labels, learn = (
            Labels.of(train["label"], classes_of(train, validation)),
            partial(self._learn, _texts(train), seed),
        )
        if labels.several:
            by_class = _side_by_side(
                [learn(has.astype(int), 2) if 0 < has.mean() < 1 else has.mean() for has in labels.numbers.T]
            )
        else:
            by_class = learn(labels.numbers, len(labels.classes))
        predict = partial(_predict, by_class, labels)
        score = objective_score(validation["label"], predict(validation), objective)
        on_epoch(1, score)
        return Fitted(predict=predict, validation_score=score, best_epoch=1, epochs=1)

    def _learn(self, texts: list[str], seed: int, numbers: np.ndarray, classes: int) -> _ByClass:
        model = _seeded_clone(self._made, seed)
        try:
            model.fit(texts, numbers)
        except ValueError as error:
            if "could not convert string" in str(error) or "bytes/strings" in str(error):
                raise TrainingError(
                    "The estimator is given texts. Put a vectoriser before it in a pipeline."
                ) from error
            raise
        return partial(_by_class, model, getattr(model, "classes_", np.unique(numbers)), classes)


def _side_by_side(models: list[_ByClass | float]) -> _ByClass:
    """Join a model of yes or no for each label. A label that all rows had, or none, has a number in its place."""
    return lambda texts: np.column_stack(
        [model(texts)[:, 1] if callable(model) else np.full(len(texts), model) for model in models]
    )


def _seeded_clone(estimator: Any, seed: int) -> Any:
    from sklearn.base import clone

    model = clone(estimator, safe=False)
    names = model.get_params() if hasattr(model, "set_params") else ()
    if states := {name: seed for name in names if name.rpartition("__")[2] == "random_state"}:
        model.set_params(**states)
    elif hasattr(model, "random_state"):
        model.random_state = seed
    random.seed(seed)
    np.random.seed(seed)
    return model


def _texts(samples: pa.Table) -> list[str]:
    return [sample.text for sample in to_samples(samples)]


def _predict(by_class: _ByClass, labels: Labels, samples: pa.Table) -> NDArray[np.floating]:
    parts = [by_class(_texts(samples.slice(start, BATCH_ROWS))) for start in range(0, len(samples), BATCH_ROWS)]
    return labels.as_given(np.concatenate([np.empty((0, len(labels.classes))), *parts]))


def _by_class(model: Any, known: np.ndarray, classes: int, texts: list[str]) -> NDArray[np.floating]:
    """A decision function is read as logits. For two classes it has one column, the second class's."""
    from scipy.special import softmax

    method = "predict_proba" if hasattr(model, "predict_proba") else "decision_function"
    scores = np.asarray(getattr(model, method)(texts), float)
    if len(known) == 2 and scores.size == len(texts):
        scores = np.column_stack([1 - scores if method == "predict_proba" else np.zeros(len(texts)), scores])
    if scores.shape != (len(texts), len(known)):
        raise TrainingError(
            f"The estimator's {method} gave the shape {scores.shape} for {len(texts)} texts of {len(known)} classes."
        )
    return for_every_class(scores if method == "predict_proba" else softmax(scores, axis=1), known, classes)
