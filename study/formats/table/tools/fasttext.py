"""fastText: a text a line, with words that begin `__label__` for its labels."""

import re
from collections.abc import Iterable, Iterator

import pandas as pd

from study.errors import InputError
from study.formats.nested import label_names, parsed
from study.formats.table._cells import cell_text

_LABEL = re.compile(r"(?<!\S)__label__([^\s,]+)(?:\s*,(?=\s|$)|,)?\s*")
_SEVERAL = "fasttext"
_QUOTED = '"__label__'


def wrote(first_line: str) -> bool:
    """Whether a file that begins so is fastText's. A table's first line is its header, and has no label."""
    return first_line.lstrip().startswith(_QUOTED) or bool(_LABEL.search(first_line))


def read(lines: Iterable[str]) -> pd.DataFrame:
    """The columns `text` and `label`, which is a list where a line has several."""
    rows = [(_LABEL.sub("", line).strip(), _LABEL.findall(line)) for line in _unquoted(lines) if line.strip()]
    labels = [None if not found else found[0] if len(found) == 1 else found for _, found in rows]
    frame = pd.DataFrame({"text": [text for text, _ in rows], "label": pd.Series(labels, dtype=object)}, dtype=object)
    frame.attrs[_SEVERAL] = any(len(found) > 1 for _, found in rows)
    return frame


def had_several(frame: pd.DataFrame) -> bool:
    """Whether the rows come from such a file, with several labels on some line."""
    return bool(frame.attrs.get(_SEVERAL)) and list(frame) == ["text", "label"]


def as_lines(frame: pd.DataFrame) -> list[str] | None:
    """Write such rows as they came. None if they would not read back the same, as when a text has a line break."""
    cells = map(cell_text, frame["label"].tolist())
    labels = [label_names(parsed(cell)) or [] if cell.startswith("[") else cell.split() for cell in cells]
    texts = list(map(cell_text, frame["text"].tolist()))
    lines = [" ".join([*(f"__label__{name}" for name in own), text]) for own, text in zip(labels, texts, strict=True)]
    is_sound = (
        _LABEL.findall(line) == own and _LABEL.sub("", line) == text and not {"\n", "\r"} & set(text)
        for line, own, text in zip(lines, labels, texts, strict=True)
    )
    return lines if lines and wrote(lines[0]) and all(is_sound) else None


def _unquoted(lines: Iterable[str]) -> Iterator[str]:
    """doccano quotes a line as CSV would, if it has a comma, a quotation mark or a line break."""
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if not line.lstrip().startswith(_QUOTED):
            yield line
            continue
        parts, marks = [line], line.count('"')
        while marks % 2:
            more = next(numbered, (0, None))[1]
            if more is None or more.startswith((_QUOTED, _QUOTED[1:])):
                raise InputError(f"Line {number:,} opens a quotation mark and does not close it. Close or remove it.")
            parts.append(more)
            marks += more.count('"')
        yield "".join(parts).strip()[1:].removesuffix('"').replace('""', '"')
