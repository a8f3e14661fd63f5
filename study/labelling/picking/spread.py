"""Choosing rows that are unlike each other, so that no two labels teach the same thing."""

import warnings
from collections.abc import Sequence

import numpy as np

_MOST_CLUSTERS = 1000
"""The time of k-means grows with the square of this, so more rows are chosen in batches."""
_DIMENSIONS = 64
_FEATURES = 2**14


def spread(texts: Sequence[str], n: int, seed: int) -> list[int]:
    """Cluster the texts into `n` by their words, and give the place of the first text of each cluster, in order."""
    batches = -(-n // _MOST_CLUSTERS)
    chosen = []
    for batch in range(batches):
        places, wanted = np.arange(batch, len(texts), batches), len(range(batch, n, batches))
        if len(places) > wanted:
            firsts = np.unique(_clusters([texts[place] for place in places.tolist()], wanted, seed), return_index=True)[
                1
            ]
            # Texts with the same features can leave clusters empty.
            places = np.concatenate([places[firsts], np.delete(places, firsts)])[:wanted]
        chosen += places.tolist()
    return sorted(chosen)


def _clusters(texts: Sequence[str], count: int, seed: int) -> np.ndarray:
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    # Runs of letters need no rule for what a word is, and so serve every script.
    runs = HashingVectorizer(analyzer="char_wb", ngram_range=(3, 4), n_features=_FEATURES, alternate_sign=False)
    weighted = TfidfTransformer().fit_transform(runs.transform(texts))
    left, values, _ = randomized_svd(weighted, min(_DIMENSIONS, len(texts)), n_iter=3, random_state=seed)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return KMeans(count, n_init=1, random_state=seed).fit_predict(normalize(left * values))
