"""A study's test rows and each trial's predictions, as Parquet files in Optuna's artifact store.

An artifact's id is a hash of its content, so a write that is repeated after a kill doubles nothing. Optuna's own
`upload_artifact` draws a new id each time.
"""

import hashlib
import io
import json
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from optuna.artifacts import ArtifactMeta, FileSystemArtifactStore
from optuna.artifacts.exceptions import ArtifactNotFound
from optuna.trial import FrozenTrial

from study.analysis.predictions import Predictions
from study.curation.clusters import MOST_ROWS, clusters_in
from study.files import file_name
from study.ledger.storage import sqlite_file, storage_options
from study.metrics.stored import Given, StoredPrediction
from study.pairs.nearness import Nearness
from study.samples import GROUP, TEXT_COLUMNS, Labels, with_classes

ROWS, PREDICTIONS = "test-rows.parquet", "predictions.parquet"
_PREFIX = "artifacts:"
_GROUP_ROWS = 8192
_BY_CLASS = "class_log_odds"
_OPTIONS = {"compression": "zstd", "write_page_checksum": True, "use_dictionary": ["test_set", "predicted", "tuned"]}
_UNREADABLE = (ArtifactNotFound, OSError, pa.ArrowException)

Attribute = tuple[str, str]
"""The system attribute by which Optuna knows that a study or a trial has an artifact."""


class Artifacts:
    """Stores test rows and predictions: beside an SQLite file, or in the home for PostgreSQL."""

    def __init__(self, url: str, home: Path) -> None:
        database = sqlite_file(url)
        self.folder = (database.parent if database else home).resolve() / "artifacts"
        self._store = FileSystemArtifactStore(self.folder)
        self.location = storage_options(url, home)

    def has_rows(self, attributes: Mapping[str, Any]) -> bool:
        """Whether the study with these system attributes has its test rows here, and whole."""
        return self._read(_id(attributes, ROWS), ["test_set"]) is not None

    def write_rows(self, study: str, tests: Mapping[str, pa.Table]) -> Attribute:
        """Store the tables of samples. They pass through a file, since they may not fit in memory."""
        parts = (
            part.append_column("test_set", pa.repeat(name, len(part)))
            for name, table in tests.items()
            for part in (table.slice(start, _GROUP_ROWS) for start in range(0, len(table), _GROUP_ROWS))
        )
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=self.folder) as file:
            first = next(parts)
            with pq.ParquetWriter(file, first.schema, **_OPTIONS) as writer:
                writer.write_table(first)
                for part in parts:
                    writer.write_table(part)
            return self._write(study, ROWS, file)

    def write_predictions(self, study: str, trial: str, predictions: Mapping[str, StoredPrediction]) -> Attribute:
        """Store one trial's predictions for each test set. `trial` keeps equal ones of two trials apart."""
        table = pa.concat_tables(_as_table(name, own) for name, own in predictions.items())
        resampled = {
            name: {metric: scores.tolist() for metric, scores in own.resampled.items()}
            for name, own in predictions.items()
        }
        table = table.replace_schema_metadata({"of": trial, "resampled": json.dumps(resampled)})
        file = io.BytesIO()
        pq.write_table(table, file, use_byte_stream_split=["log_odds"], **_OPTIONS)
        return self._write(study, PREDICTIONS, file)

    def read(
        self,
        attributes: Mapping[str, Any],
        trials: Sequence[FrozenTrial],
        classes: Sequence[str] = (),
        tuned: bool = False,
        nearness: Nearness | None = None,
    ) -> dict[str, Predictions]:
        """Read these trials' predictions for each test set. Absent or damaged ones are left out."""
        if (rows := self._read(rows_id := _id(attributes, ROWS), ["test_set", "label", GROUP])) is None:
            return {}
        labels = (with_classes(rows, classes) if classes else rows)["label"]
        by_trial = {
            trial.number: dict(self._stored(_id(trial.system_attrs, PREDICTIONS), len(classes))) for trial in trials
        }
        return {
            name: Predictions(
                Labels.of(labels.take(places), classes),
                {number: own[name] for number, own in by_trial.items() if name in own},
                partial(self._texts, rows_id, places),
                tuned,
                self._clusters(rows, rows_id, places, nearness or Nearness()),
            )
            for name, places in _places(rows)
        }

    def _clusters(self, rows: pa.Table, artifact: str, places: np.ndarray, nearness: Nearness) -> np.ndarray | None:
        """Read a test set's clusters. Rows that were stored without them are searched for near pairs."""
        if GROUP in rows.column_names:
            return None if (numbers := rows[GROUP].take(places)).null_count else numbers.to_numpy()
        if len(places) > MOST_ROWS:
            return None
        return clusters_in(pa.table(self._texts(artifact, places, range(len(places)))), nearness)

    def _stored(self, artifact: str, classes: int) -> Iterator[tuple[str, StoredPrediction]]:
        """The column for each class is large, so it is only checked here, and read again when a metric needs it."""
        if (table := self._read(artifact)) is None:
            return
        resampled = json.loads(table.schema.metadata.get(b"resampled", "{}"))
        for name, places in _places(table):
            small = set(table.column_names) - {"test_set", _BY_CLASS}
            columns = {column: _read_column(table[column], classes)[places] for column in small}
            yield (
                name,
                StoredPrediction(
                    columns["log_odds"],
                    columns.get("predicted", (columns["log_odds"] > 0).astype(np.int16)),
                    columns.get("tuned"),
                    partial(self._by_class, artifact, name) if _BY_CLASS in table.column_names else None,
                    {metric: np.array(scores) for metric, scores in resampled.get(name, {}).items()},
                ),
            )

    def _by_class(self, artifact: str, test_set: str) -> np.ndarray:
        with self._store.open_reader(artifact) as file:
            table = _parquet(file).read(["test_set", _BY_CLASS])
        return (
            table[_BY_CLASS]
            .combine_chunks()
            .flatten()
            .to_numpy()
            .reshape(len(table), -1)[dict(_places(table))[test_set]]
        )

    def files(self, names: Sequence[str], attributes: Sequence[Mapping[str, Any]]) -> list[Path]:
        """List a study's artifact files: those written under its names, and those that the attributes list."""
        listed = {_id(each, filename) for each in attributes for filename in (ROWS, PREDICTIONS)}
        stems = set(map(file_name, names))
        return [
            path
            for path in self.folder.glob("*.parquet")
            if path.name in listed or path.name.rpartition("-")[0] in stems
        ]

    def _write(self, study: str, filename: str, content: Any) -> Attribute:
        content.seek(0)
        artifact = f"{file_name(study)}-{hashlib.file_digest(content, 'sha256').hexdigest()[:20]}.parquet"
        content.seek(0)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._store.write(artifact, content)
        except OSError as error:
            raise OSError(f"{self.folder} cannot be written: {error.strerror}. Finished trials are safe.") from error
        meta = ArtifactMeta(artifact, filename, "application/vnd.apache.parquet", None)
        return _PREFIX + artifact, json.dumps(asdict(meta))

    def _read(self, artifact: str, columns: list[str] | None = None) -> pa.Table | None:
        if artifact:
            with suppress(*_UNREADABLE), self._store.open_reader(artifact) as file:
                return _parquet(file).read(columns)
        return None

    def _texts(self, artifact: str, places: np.ndarray, positions: Sequence[int]) -> pd.DataFrame:
        """Read the texts of these test rows, from only the row groups that hold them."""
        wanted, found, start = places[np.unique(positions)], [], 0
        with self._store.open_reader(artifact) as file:
            parquet = _parquet(file)
            columns = [name for name in TEXT_COLUMNS if name in parquet.schema_arrow.names]
            for group in range(parquet.num_row_groups):
                stop = start + parquet.metadata.row_group(group).num_rows
                if len(here := wanted[(start <= wanted) & (wanted < stop)]):
                    found.append(parquet.read_row_group(group, columns).take(here - start))
                start = stop
        return pa.concat_tables(found).to_pandas().set_axis(np.unique(positions))


def has_predictions(trial: FrozenTrial) -> bool:
    """Check whether predictions were stored for a trial, even if their file is gone."""
    return bool(_id(trial.system_attrs, PREDICTIONS))


def _as_table(test_set: str, stored: StoredPrediction) -> pa.Table:
    columns = {"log_odds": stored.log_odds, "tuned": stored.tuned}
    if stored.predicted.ndim == 2:
        columns |= {"predicted": _as_lists(stored.predicted), "tuned": _as_lists(stored.tuned)}
    elif isinstance(by_class := stored.class_log_odds, np.ndarray):  # Otherwise the log-odds tell what is predicted.
        columns["predicted"] = stored.predicted
        columns[_BY_CLASS] = pa.FixedSizeListArray.from_arrays(by_class.ravel(), by_class.shape[1])
    return pa.table({"test_set": pa.repeat(test_set, len(stored.log_odds)), **columns})


def _as_lists(given: Given) -> pa.Array:
    """For several labels a row, the numbers of those that each row is given."""
    return pa.ListArray.from_arrays(pa.array(given.indptr, pa.int32()), pa.array(given.indices, pa.int16()))


def _read_column(column: pa.ChunkedArray, classes: int) -> Given:
    if not pa.types.is_list(column.type):
        return column.to_numpy()
    from scipy import sparse

    numbers, starts = (lists := column.combine_chunks()).values.to_numpy(), lists.offsets.to_numpy()
    return sparse.csr_array((np.ones(len(numbers), bool), numbers, starts), shape=(len(column), classes))


def _parquet(file: BinaryIO) -> pq.ParquetFile:
    return pq.ParquetFile(file, page_checksum_verification=True, read_dictionary=["test_set"])


def _id(attributes: Mapping[str, Any], filename: str) -> str:
    """Find the id of the last artifact with that name. It is empty if there is none."""
    metas = (json.loads(meta) for key, meta in reversed(list(attributes.items())) if key.startswith(_PREFIX))
    return next((meta["artifact_id"] for meta in metas if meta and meta["filename"] == filename), "")


def _places(table: pa.Table) -> Iterator[tuple[str, np.ndarray]]:
    """Each test set's rows in the table."""
    names = table["test_set"].combine_chunks()
    for number, name in enumerate(names.dictionary.to_pylist()):
        yield name, np.flatnonzero(names.indices.to_numpy() == number)
