import numpy as np
import pandas as pd
import pytest

from study.analysis.findings import analyse
from study.analysis.recommendation import recommend
from study.analysis.results import Results


def recommended(**gains):
    """Each keyword is AXIS__TESTSET, with its true gains at the values 0 to 3."""
    rng, rows = np.random.default_rng(0), []
    for key, curve in gains.items():
        axis, test_set = key.split("__")
        rows += [
            {"axis": axis, "test_set": test_set, "value": value, "seed": seed, "f1": 0.6 + gain + rng.normal(0, 0.005)}
            for value, gain in enumerate(curve)
            for seed in range(5)
        ]
    runs = pd.DataFrame(rows).assign(state="COMPLETE", collapsed=False)
    best = recommend(analyse(Results("study", runs, ["test_set"], ["f1"], "f1", record={"space": {}})))
    return best and (best.curve.axis, best.value)


@pytest.mark.parametrize(
    ("gains", "expected"),
    [
        ({"a__x": [0, 0, 0, 0]}, None),
        ({"train_size__x": [0, 0.1, 0.2, 0.25]}, None),
        ({"a__x": [0, 0.02, 0.03, 0.03], "b__x": [0, 0.06, 0.12, 0.04]}, ("b", 2)),
        ({"a__x": [0, 0.1, 0.2, 0.3], "a__y": [0, -0.05, -0.08, -0.1]}, None),
        ({"a__x": [0, 0.05, 0.1, 0.15], "a__y": [0, 0, 0, 0]}, ("a", 3)),
    ],
)
def test_the_largest_clear_gain_that_harms_nothing(gains, expected):
    assert recommended(**gains) == expected
