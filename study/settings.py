"""The base of every block of settings in a search space."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import PydanticCustomError

from study.errors import InputError, suggest

Share = Annotated[float, Field(gt=0, lt=1)]
Rate = Annotated[float, Field(ge=0, le=1)]


def wrong_key(key: str, message: str) -> PydanticCustomError:
    """An error for a validator to raise about one key of its block, so that the message can give that key's place."""
    return PydanticCustomError("wrong_key", "{message}", {"key": key, "message": message})


class Settings(BaseModel):
    """Checked on construction, immutable, and intolerant of unknown keys. A docstring under a field describes it."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, values: Any) -> Any:
        for key in values if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                raise wrong_key(key, f"there is no such setting. {suggest(str(key), cls.model_fields)}")
        return values

    @classmethod
    def checked(cls, **values: Any) -> Self:
        """Settings from a function's arguments, with an `InputError` for the first bad one."""
        try:
            return cls(**values)
        except ValidationError as error:
            problem = error.errors()[0]
            raise InputError(f"{problem['loc'][0]} cannot be {problem['input']!r}. {problem['msg']}.") from None

    def identity(self) -> dict[str, Any]:
        """What goes into a study's fingerprint. Defaults are left out, so that a new setting orphans no study."""
        return self.model_dump(mode="json", exclude_defaults=True)
