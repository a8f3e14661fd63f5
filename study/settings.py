"""The base of every block of settings in a search space."""

from pydantic import BaseModel, ConfigDict


class Settings(BaseModel):
    """Checked on construction, immutable, and intolerant of unknown keys. A docstring under a field describes it."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False)
