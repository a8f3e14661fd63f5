"""Downloading the public corpora from Python."""

from pathlib import Path

from study import corpora as downloads
from study.api.studies import data_folder, home_and_storage


def fetch(
    *corpora: str,
    files: int | None = None,
    base_url: str | None = None,
    home: Path | str | None = None,
    data: Path | str | None = None,
) -> Path:
    """Download public corpora into the data folder, and return that folder. No file is overwritten.

    Args:
        corpora: Their names, as for `study fetch`.
        files: For PubMed, how many of its last files to get.
        base_url: A mirror: one folder with the files under their published names.
        home, data: As for `run`.

    Example:
        >>> study.read_table(study.fetch("phrasebank") / "phrasebank/train.csv")
    """
    folder = data_folder(data) or home_and_storage(home, None)[0] / "data"
    downloads.fetch(corpora, folder, base_url=base_url, files=files)
    return folder
