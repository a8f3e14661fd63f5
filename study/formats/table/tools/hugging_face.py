"""Parquet from Hugging Face's datasets, whose metadata names the classes that the labels number."""

import json
from collections.abc import Hashable, Mapping
from contextlib import suppress

import pandas as pd
import pyarrow as pa

_OF_ONE_FILE = (b"pandas", b"PANDAS_ATTRS", b"content_defined_chunking")
"""Metadata that describe how one file was written, and would be untrue of another."""


def with_class_names(frame: pd.DataFrame, metadata: Mapping[bytes, bytes]) -> pd.DataFrame:
    """Each class column with its names, and with no label for −1.

    `attrs["classes"]` keeps the numbering, and `attrs["parquet"]` what `with_class_numbers` needs to write it back.
    """
    types = {name: str(dtype.pyarrow_dtype) for name, dtype in frame.dtypes.items()}
    kept = {
        key.decode("latin-1"): value.decode("latin-1") for key, value in metadata.items() if key not in _OF_ONE_FILE
    }
    frame.attrs |= {"parquet": {"metadata": kept, "types": types}} if kept else {}
    classes = {name: names for name, names in _classes(metadata).items() if name in frame}
    for column, names in classes.items():
        if pd.api.types.is_integer_dtype(frame[column]):
            named = {-1: None, **dict(enumerate(names))}
            frame[column] = pd.Series([named.get(number, number) for number in frame[column].tolist()], dtype=object)
    frame.attrs |= {"classes": classes} if classes else {}
    return frame


def with_class_numbers(table: pa.Table, frame: pd.DataFrame) -> pa.Table:
    """A frame's Arrow table, with the class numbers and the metadata of the Parquet file that it was read from."""
    if not (source := frame.attrs.get("parquet")):
        return table
    metadata = {key.encode("latin-1"): value.encode("latin-1") for key, value in source["metadata"].items()}
    for column, names in _classes(metadata).items():
        kind = source["types"].get(column, "")
        if column in frame and kind.startswith(("int", "uint")) and (numbers := _numbers(frame[column], names)):
            table = table.set_column(table.column_names.index(column), column, pa.array(numbers, kind))
    unchanged = {field.name for field in table.schema if str(field.type) == source["types"].get(field.name)}
    with suppress(KeyError, TypeError, AttributeError, ValueError, RecursionError):  # Another writer's file.
        described = json.loads(metadata[b"huggingface"])
        features = described["info"]["features"]
        if "fingerprint" in described or features.keys() - unchanged:
            described.pop("fingerprint", None)  # It names the cache of the rows that were read.
            described["info"]["features"] = {name: each for name, each in features.items() if name in unchanged}
            metadata[b"huggingface"] = json.dumps(described).encode()
    return table.replace_schema_metadata(metadata)


def _numbers(column: pd.Series, names: list[str]) -> list[int | None] | None:
    """Each label's number. None if a label is not one of these classes, so that the column is written as it is."""
    known = {None: -1, "": -1, pd.NA: None} | {name: number for number, name in enumerate(names)}
    cells = [None if cell is not pd.NA and pd.isna(cell) is True else cell for cell in column.tolist()]
    if not all(type(cell) is int or (isinstance(cell, Hashable) and cell in known) for cell in cells):
        return None
    return [known.get(cell, cell) for cell in cells]


def _entry(feature: object) -> object:
    """Find the description of one entry in that of a list column. Versions of the library write it in two ways."""
    if isinstance(feature, list) and len(feature) == 1:
        return feature[0]
    return feature.get("feature", feature) if isinstance(feature, dict) else feature


def _classes(metadata: Mapping[bytes, bytes]) -> dict[str, list[str]]:
    try:
        features = json.loads(metadata[b"huggingface"])["info"]["features"]
        return {
            column: [str(name) for name in feature["names"]]
            for column, feature in zip(features, map(_entry, features.values()), strict=True)
            if isinstance(feature, dict) and feature.get("_type") == "ClassLabel" and feature.get("names")
        }
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError):  # Another writer's file.
        return {}
