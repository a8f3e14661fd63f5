"""A user's own functions, classes and estimators: finding them, telling when they change, and showing their errors."""

from study.user_code._errors import blamed, described, users_line
from study.user_code._fingerprint import fingerprint, send_by_value, side_effects_ignored, users_modules
from study.user_code._loading import Named, load

__all__ = [
    "Named",
    "blamed",
    "described",
    "fingerprint",
    "load",
    "send_by_value",
    "side_effects_ignored",
    "users_line",
    "users_modules",
]
