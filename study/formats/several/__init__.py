"""Several labels a row: the forms in which tables hold them, each with its reader and its writer."""

from study.formats.several.base import NO_LABELS, Form, Given, as_text, by_majority_of_sets
from study.formats.several.cells import sets_in_cells
from study.formats.several.marks import sets_in_columns, yes_or_no_columns

__all__ = [
    "NO_LABELS",
    "Form",
    "Given",
    "as_text",
    "by_majority_of_sets",
    "sets_in_cells",
    "sets_in_columns",
    "yes_or_no_columns",
]
