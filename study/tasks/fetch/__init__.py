"""Download the public corpora into the data folder."""

from study.tasks.fetch._catalogue import PUBLISHED_ROWS
from study.tasks.fetch._corpora import fetch

__all__ = ["PUBLISHED_ROWS", "fetch"]
