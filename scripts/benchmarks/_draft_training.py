"""Whether training on drafts helps, beside people's edits of the same rows and as many new rows."""

from pathlib import Path

import numpy as np
import pandas as pd

import study
from benchmarks._corpora import TEXTS
from benchmarks._draft_corpora import Part
from study.files import CACHE, home_folder

DRAWS, RESAMPLES = 10, 2000
ROWS_FOR_EACH_EDIT = 4


def gains(train: Part, test: Part, drafts: pd.DataFrame, seed: int, home: Path | None = None) -> dict:
    """Train the default model on the drafts' sources and other rows, and then with each kind of row added.

    Only rows that have both a draft and a person's edit count. Each draw takes other rows beside those.
    """
    drafts = drafts[drafts["source"].isin(train.edits["source"])].drop_duplicates("source")
    people = train.edits[train.edits["source"].isin(drafts["source"])].drop_duplicates("source")
    sources, count = train.originals.iloc[drafts["source"] - 1], len(drafts)
    classes, learner = sorted(train.originals["label"].unique()), study.Embedding()

    def encoded(*parts: pd.DataFrame):
        rows = pd.concat(parts)
        samples = map(study.Sample, map(tuple, rows.filter(TEXTS).to_numpy()), rows["label"])
        return learner.encode(study.to_table(list(samples), classes), home_folder(home) / CACHE)

    tests = {"originals": test.originals.assign(source=test.originals.index + 1), "edits": test.edits}
    held_out, truth = encoded(*tests.values()), pd.concat(tests.values())["label"].map(classes.index).to_numpy()
    right: dict[str, list[np.ndarray]] = {}
    for draw in range(DRAWS):
        others = train.originals.drop(sources.index).sample(
            ROWS_FOR_EACH_EDIT * count, random_state=DRAWS * seed + draw
        )
        added = {"base": drafts[:0], "drafts": drafts, "people": people, "new_rows": others[:count]}
        for name, rows in added.items():
            table = encoded(sources, others[count:], rows)
            fitted = learner.fit(table, table[:1], objective="accuracy", seed=draw, on_epoch=lambda *_: None)
            right.setdefault(name, []).append(fitted.predict(held_out).argmax(1) == truth)
    result, start = {"added": count, "base_rows": ROWS_FOR_EACH_EDIT * count}, 0
    for test_name, rows in tests.items():
        own = {name: np.array(draws, float)[:, start : start + len(rows)] for name, draws in right.items()}
        base, start = own.pop("base"), start + len(rows)
        result[test_name] = {"rows": len(rows), "accuracy": round(100 * base.mean(), 1)} | {
            name: _with_interval(scores - base, rows["source"].to_numpy(), seed) for name, scores in own.items()
        }
    return result


def _with_interval(changes: np.ndarray, groups: np.ndarray, seed: int) -> list[float]:
    """The mean gain in points and its 95% interval, over the draws and the test rows. Edits of one row go together."""
    rng, group = np.random.default_rng(seed), np.unique(groups, return_inverse=True)[1]
    draws, rows = (rng.multinomial(size, np.ones(size) / size, RESAMPLES) for size in (len(changes), group.max() + 1))
    means = np.average(draws @ changes / len(changes), axis=1, weights=rows[:, group])
    return [round(100 * float(value), 1) for value in (changes.mean(), *np.quantile(means, [0.025, 0.975]))]
