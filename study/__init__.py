"""Nearpair: studies that vary the training data instead of the model.

The names here are the Python API; docs/python.md describes them. Each is imported on first use, so that the command
line starts quickly.
"""

from importlib import import_module
from typing import Any

_API = {
    "audit": "study.curation.audit",
    "compose": "study.curation.compose",
    "read_table": "study.formats.table",
    "write_table": "study.formats.table_writer",
    "StudyError": "study.errors",
    "InputError": "study.errors",
    "UnreachableError": "study.errors",
}
__all__ = list(_API)


def __getattr__(name: str) -> Any:
    if name not in _API:
        raise AttributeError(f"module 'study' has no attribute {name!r}")
    return getattr(import_module(_API[name]), name)
