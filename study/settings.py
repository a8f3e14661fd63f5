"""The base of every block of settings in a search space."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, PrivateAttr, ValidationError, model_validator
from pydantic_core import PydanticCustomError

from study.errors import InputError, suggest

Share = Annotated[float, Field(gt=0, lt=1)]
Rate = Annotated[float, Field(ge=0, le=1)]


def wrong_key(key: str, message: str) -> PydanticCustomError:
    """An error for a validator to raise about one key of its block, so that the message can give that key's place."""
    return PydanticCustomError("wrong_key", "{message}", {"key": key, "message": message})


if TYPE_CHECKING:
    from pydantic._internal._model_construction import ModelMetaclass
else:
    ModelMetaclass = type(BaseModel)


class SettingError(InputError, ValidationError):
    """A bad argument to a block of settings: pydantic's own error, told in one sentence."""

    def __str__(self) -> str:
        problem = self.errors()[0]
        name = ".".join(map(str, problem["loc"]))
        if problem["type"] == "unnamed":
            return problem["msg"]
        if problem["type"] == "wrong_key":
            return f"{problem['ctx']['key']}: {problem['msg']}"
        if problem["type"] == "missing":
            return f"{self.title} needs {name}."
        return f"{name or self.title} cannot be {problem['input']!r}. {problem['msg']}."

    def __reduce__(self) -> tuple[Any, ...]:
        return _setting_error, (self.title, self.errors())


def _setting_error(title: str, problems: list[Any]) -> SettingError:
    lines = [each | {"type": PydanticCustomError(each["type"], each["msg"], each.get("ctx"))} for each in problems]
    return SettingError.from_exception_data(title, lines)


class _Checked(ModelMetaclass):
    """Calling a class goes through here, and validating a search space does not, so its errors keep their places."""

    def __call__(cls: Any, *arguments: Any, **values: Any) -> Any:
        if arguments:
            message = f"{cls.__name__} takes its settings by name: {', '.join(cls.model_fields)}."
            raise _setting_error(cls.__name__, [{"type": "unnamed", "msg": message, "input": arguments}])
        try:
            return type.__call__(cls, **values)
        except ValidationError as error:
            raise _setting_error(cls.__name__, error.errors()) from None


class Settings(BaseModel, metaclass=_Checked):
    """Checked on construction, immutable, and intolerant of unknown keys. A docstring under a field describes it."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, values: Any) -> Any:
        for key in values if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                raise wrong_key(key, f"there is no such setting. {suggest(str(key), cls.model_fields)}")
        return values

    def identity(self) -> dict[str, Any]:
        """What goes into a study's fingerprint. Defaults are left out, so that a new setting orphans no study."""
        return self.model_dump(mode="json", exclude_defaults=True)


class Pluggable(Settings):
    """A block that a search space chooses by `kind`, and of which a user can write a class of their own."""

    kind: str = ""
    _file_digest: str = PrivateAttr(default="")
    _named: str = PrivateAttr(default="")
    """The `module:Class` by which a search space chose it."""
