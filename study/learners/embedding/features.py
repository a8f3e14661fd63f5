"""What the linear head reads: standardised embeddings beside TF-IDF. Each of the two has a length of about 1."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from study.learners.embedding.cache import from_column

VECTOR_COLUMNS = ("embedding", "embedding_pair")
_ROWS_AT_ONCE = 8192


@dataclass(frozen=True)
class Features:
    """Rows in both forms."""

    dense: np.ndarray
    sparse: sparse.csr_array


@dataclass(frozen=True)
class Featuriser:
    """What is learned from a training set's texts, without its labels."""

    terms: np.ndarray
    idf: np.ndarray
    """One for each term, and a last one for any term that is not among them."""
    mean: np.ndarray
    scale: np.ndarray

    @classmethod
    def fit(cls, encoded: pa.Table, most_terms: int) -> tuple["Featuriser", Features]:
        """The featuriser of a training set, and that set's features. It keeps the terms that most rows have."""
        counted = pc.value_counts(pc.list_flatten(encoded["terms"]))
        terms, rows = counted.field("values").to_numpy(), counted.field("counts").to_numpy()
        kept = np.argsort(-(rows << 32 | terms))[:most_terms]
        idf = 1 + np.log((1 + len(encoded)) / (1 + np.append(rows[kept], 1)))
        dense = _vectors(encoded)
        dense -= (mean := dense.mean(axis=0))
        # The parts of a pair's vector differ in size, and each should count alike.
        parts = dense.shape[1] // encoded[VECTOR_COLUMNS[0]].type.list_size
        variances = np.einsum("ij,ij->j", dense, dense).reshape(parts, -1).sum(axis=1) * parts / len(dense)
        dense *= (scale := np.repeat(np.maximum(variances, 1e-8) ** -0.5, dense.shape[1] // parts))
        fitted = cls(terms[kept], idf.astype(np.float32), mean, scale)
        return fitted, Features(dense, fitted._tf_idf(encoded))

    def __call__(self, encoded: pa.Table) -> Features:
        dense = _vectors(encoded)
        dense -= self.mean
        dense *= self.scale
        return Features(dense, self._tf_idf(encoded))

    def _tf_idf(self, encoded: pa.Table) -> sparse.csr_array:
        """Unknown terms count toward a row's length, so new rows are scaled as the training rows were."""
        unknown, lengths = len(self.terms), pc.list_value_length(encoded["terms"]).to_numpy()
        columns = pc.index_in(pc.list_flatten(encoded["terms"]), pa.array(self.terms)).fill_null(unknown).to_numpy()
        values = (1 + np.log(pc.list_flatten(encoded["counts"]).to_numpy(), dtype=np.float32)) * self.idf[columns]
        rows = np.repeat(np.arange(len(encoded), dtype=np.int32), lengths)
        values /= np.repeat(np.sqrt(np.bincount(rows, values**2, len(encoded))).astype(np.float32), lengths)
        known = columns < unknown
        starts = np.append(0, np.cumsum(np.bincount(rows[known], minlength=len(encoded)))).astype(np.int32)
        return sparse.csr_array((values[known], columns[known], starts), shape=(len(encoded), unknown))


def _vectors(encoded: pa.Table) -> np.ndarray:
    """For a pair of texts: both embeddings, their distance and their product, each coordinate by itself."""
    names = [name for name in VECTOR_COLUMNS if name in encoded.column_names]
    whole = np.empty((len(encoded), encoded[names[0]].type.list_size * len(names) ** 2), np.float32)
    for start in range(0, len(encoded), _ROWS_AT_ONCE):
        parts = [from_column(encoded[name].slice(start, _ROWS_AT_ONCE)).astype(np.float32) for name in names]
        if len(parts) == 2:
            parts += [np.abs(parts[0] - parts[1]), parts[0] * parts[1]]
        np.concatenate(parts, axis=1, out=whole[start : start + _ROWS_AT_ONCE])
    return whole
