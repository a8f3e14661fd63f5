"""Download the public corpora into the data folder."""

from study.corpora._catalogue import PUBLISHED_ROWS, fetch_advice, is_published
from study.corpora._fetch import fetch

__all__ = ["PUBLISHED_ROWS", "fetch", "fetch_advice", "is_published"]
