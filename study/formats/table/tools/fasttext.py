"""fastText: a text a line, with words that begin `__label__` for its labels."""

import re
from collections.abc import Iterable

import pandas as pd

_LABEL = re.compile(r"(?<!\S)__label__([^\s,]+)(?:\s*,(?=\s|$)|,)?\s*")


def wrote(first_line: str) -> bool:
    """Whether a file that begins so is fastText's. A table's first line is its header, and has no label."""
    return bool(_LABEL.search(first_line))


def read(lines: Iterable[str]) -> pd.DataFrame:
    """The columns `text` and `label`, which is a list where a line has several."""
    rows = [(_LABEL.sub("", line).strip(), _LABEL.findall(line)) for line in lines if line.strip()]
    labels = [None if not found else found[0] if len(set(found)) == 1 else found for _, found in rows]
    return pd.DataFrame({"text": [text for text, _ in rows], "label": pd.Series(labels, dtype=object)}, dtype=object)
