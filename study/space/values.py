"""Blocks of settings that have a key for each axis: the baseline, an experiment and a search."""

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any

from pydantic import (
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    create_model,
    model_serializer,
    model_validator,
)

from study.axes.base import Axis
from study.axes.kinds import AXES, BUILT_IN
from study.errors import suggest
from study.settings import Settings, wrong_key


class ByAxis(Settings):
    """The built-in axes are fields. The declared ones, which the validation context lists, are further keys."""

    model_config = ConfigDict(extra="allow")

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, values: Any, info: ValidationInfo) -> Any:
        declared: Collection[str] | None = (info.context or {}).get("axes", ())
        if not isinstance(values, dict) or declared is None:  # None: the block `axes` has an error of its own.
            return values
        for key in values:
            if key in AXES and key not in declared:
                raise wrong_key(key, f"this axis is not declared. Add `axes: {{{key}: {{kind: {key}}}}}`.")
            if key not in (known := [*cls.model_fields, *declared]):
                raise wrong_key(key, f"there is no such setting. {suggest(str(key), known)}")
        return values

    def by_axis(self) -> dict[str, Any]:
        """Give what is set for each axis, leaving out None and 0."""
        built_in = {name: value for name, value in vars(self).items() if name in BUILT_IN}
        return {name: value for name, value in (built_in | (self.model_extra or {})).items() if value}

    @model_serializer(mode="wrap")
    def _leave_out_unused_axes(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """A study's record then names only the axes that it has."""
        used = self.by_axis()
        return {name: value for name, value in dump(self).items() if name in used or name not in BUILT_IN}

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


def with_built_in_axes(name: str, setting: Callable[[Axis], tuple[Any, Any] | None]) -> Any:
    """Make a base class with a field for each built-in axis. `setting` gives its type and default, or None for none."""
    fields: dict[str, Any] = {
        key: (found[0], Field(found[1], description=axis.words().meaning))
        for key, axis in BUILT_IN.items()
        if (found := setting(axis))
    }
    return create_model(name, __base__=ByAxis, **fields)
