"""Nearpair: studies that vary the training data instead of the model.

The names here are the Python API; docs/python.md describes them. Each is imported on first use, so that the command
line starts quickly.
"""

import sys
from pkgutil import resolve_name
from typing import Any

from study.moved import MovedModules

sys.meta_path.append(MovedModules())

_API = {
    "read_table": "formats.table:read_table",
    "write_table": "formats.table_writer:write_table",
    "audit": "curation.audit:audit",
    "compose": "curation.compose_table:compose",
    "suspects": "labelling.suspects:suspects",
    "Nearness": "pairs.nearness:Nearness",
    "near_pairs": "pairs.join:near_pairs",
    "rates": "pairs.rates:rates",
    "partition": "labelling.relabel:partition",
    "confidences": "labelling.relabel:confidences",
    "relabel": "labelling.relabel:relabel",
    "Sample": "samples:Sample",
    "to_table": "samples:to_table",
    "Transformer": "learners.transformer:Transformer",
    "Maxent": "learners.maxent:Maxent",
    "train_normaliser": "genes.normaliser:train",
    "Normaliser": "genes.normaliser:Normaliser",
    "StudyError": "errors:StudyError",
    "InputError": "errors:InputError",
    "UnreachableError": "errors:UnreachableError",
    "TrainingError": "errors:TrainingError",
}
__all__ = list(_API)


def __getattr__(name: str) -> Any:
    if name not in _API:
        raise AttributeError(f"module 'study' has no attribute {name!r}")
    return resolve_name(f"study.{_API[name]}")
