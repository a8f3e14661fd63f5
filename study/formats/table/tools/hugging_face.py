"""Parquet from Hugging Face's datasets, whose metadata names the classes that the labels number."""

import json
from collections.abc import Mapping

import pandas as pd


def with_class_names(frame: pd.DataFrame, metadata: Mapping[bytes, bytes]) -> pd.DataFrame:
    """Each class column with its names, and with no label for −1. `attrs["classes"]` keeps the numbering."""
    classes = {name: names for name, names in _classes(metadata).items() if name in frame}
    for column, names in classes.items():
        if pd.api.types.is_integer_dtype(frame[column]):
            named = {-1: None, **dict(enumerate(names))}
            frame[column] = pd.Series([named.get(number, number) for number in frame[column].tolist()], dtype=object)
    frame.attrs |= {"classes": classes} if classes else {}
    return frame


def _classes(metadata: Mapping[bytes, bytes]) -> dict[str, list[str]]:
    try:
        features = json.loads(metadata[b"huggingface"])["info"]["features"]
        return {
            column: [str(name) for name in feature["names"]]
            for column, feature in features.items()
            if isinstance(feature, dict) and feature.get("_type") == "ClassLabel" and feature.get("names")
        }
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError):  # Another writer's file.
        return {}
