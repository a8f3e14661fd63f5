"""Choosing a metric in a search space: by its name, or a user's own as `module:Class`."""

import inspect
import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, ValidationInfo

from study import user_code
from study.axes.kinds import is_free
from study.errors import InputError, suggest
from study.metrics.base import Metric
from study.metrics.kinds import METRICS
from study.metrics.scoring import MetricName


class UsersMetric(MetricName):
    """The name of a user's own metric, with where it came from."""

    source: str = ""
    """The `module:Class` by which a search space chose it."""
    file_digest: str = ""

    def own_code(self) -> list[str]:
        """Hashes of its code, for a study's fingerprint."""
        return [self.file_digest, user_code.fingerprint(self.metric)]


def _chosen(given: Any, info: ValidationInfo) -> str:
    if isinstance(given, UsersMetric):
        return given
    if isinstance(given, str) and ":" not in given:
        if given not in METRICS:
            raise ValueError(f"there is no such metric. {suggest(given, METRICS)} One of your own is module:Class")
        return given
    try:
        return users_metric(given, (info.context or {}).get("folder", Path()))
    except InputError as error:
        raise ValueError(str(error).removesuffix(".")) from error


def users_metric(given: Any, folder: Path) -> UsersMetric:
    """Load a user's metric, given as `module:Class` in that folder, as a class or as an instance."""
    found, file_digest = user_code.load(given, folder) if isinstance(given, str) else (given, "")
    name = UsersMetric.of(_instance(found))
    name.source, name.file_digest = given if isinstance(given, str) else "", file_digest
    return name


def _instance(found: Any) -> Metric:
    if not (isinstance(found, Metric) or (inspect.isclass(found) and issubclass(found, Metric))):
        raise InputError("it is not a subclass of study.Metric.")
    metric = found if isinstance(found, Metric) else _made(found)
    if not re.fullmatch(r"\w+", metric.name) or not is_free(metric.name):
        raise InputError(f"the name {metric.name!r} is taken, or is not one word. Set `name` on the class.")
    return metric


def _made(kind: type[Metric]) -> Metric:
    if inspect.isabstract(kind):
        raise InputError(f"{kind.__name__} must define score.")
    try:
        return kind()
    except TypeError as error:
        raise InputError(f"{kind.__name__} must need no arguments: {error}.") from error


MetricChoice = Annotated[
    str, PlainValidator(_chosen), PlainSerializer(lambda name: getattr(name, "source", "") or str(name))
]
