"""The tables of docs/results.md, from the CSV files in docs/results/."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

ROWS = {
    "KDAO": ("kdao-quick", "test", "f1"),
    "ChemProt": ("chemprot", "test", "f1"),
    "IMDB-C on Amazon": ("imdb", "amazon", "accuracy"),
    "IMDB-C on Amazon, 1,600 rows": ("imdb", "amazon", "accuracy"),
    "IMDB-C on Yelp": ("imdb", "yelp", "accuracy"),
    "IMDB-C on Yelp, 1,600 rows": ("imdb", "yelp", "accuracy"),
    "IMDB-C on tweets": ("imdb", "semeval", "accuracy"),
    "IMDB-C on tweets, 1,600 rows": ("imdb", "semeval", "accuracy"),
    "IMDB-C on edits": ("imdb", "contrast", "accuracy"),
    "CEBaB": ("cebab", "original", "macro_f1"),
    "CEBaB on edits": ("cebab", "edited", "macro_f1"),
    "SNLI": ("snli", "original", "accuracy"),
    "SNLI on edits": ("snli", "edited", "accuracy"),
}
"""Each row's study, the start of its test set's name, and its metric."""
RULE = 0.1, 0.3


def is_large(title: str) -> bool:
    """IMDB-C has curves at two sizes, and arms from the smaller."""
    return title.endswith("1,600 rows")


def sheet(folder: Path, study: str, name: str, test_set: str = "") -> pd.DataFrame:
    if not (path := folder / f"{study}-{name}.csv").exists():
        return pd.DataFrame()
    return (table := pd.read_csv(path))[table["test_set"].str.startswith(test_set)]


def points(*scores: float) -> str:
    """A score in points, and any interval."""
    first, *ends = (f"{round(100 * score, 1) + 0.0:.1f}".replace("-", "−") for score in scores)
    return first + (f" [{ends[0]}, {ends[1]}]" if ends else "")


def markdown(header: list[str], rows: list[list[str]]) -> str:
    return "".join(f"|{'|'.join(row)}|\n" for row in [header, ["---"] * len(header), *rows])


def rule(curve: pd.Series, two_values: bool) -> str:
    """It holds where there is a gain whose window meets the rule's range."""
    if pd.notna(curve["reason"]):
        return "no verdict"
    if curve["verdict"] == "none":
        unclear = "too early" if curve["too_early"] else "no effect"
        return f"{unclear}: {points(-curve['missed_loss'])} to {points(curve['missed_gain'])}"
    change = points(curve["peak_gain"], curve["peak_gain_min"], curve["peak_gain_max"])
    if curve["verdict"] == "harm":
        return f"**no**: {change} at {curve['peak']:.2g}"
    where = f"at {curve['peak']:g}" if two_values else f"from {curve['low']:.2g} to {curve['high']:.2g}"
    return (
        f"**{'yes' if curve['low'] <= RULE[1] and curve['high'] >= RULE[0] else 'more is better'}**: {change} {where}"
    )


def affables(curves: pd.DataFrame) -> str:
    if (harms := curves[curves["verdict"] == "harm"]).empty:
        return "–" if curves.empty else "**no**: they gain" if (curves["verdict"] == "gain").any() else "too early"
    return f"**yes**: {points(harms['peak_gain'].min())}"


def lead(folder: Path) -> str:
    rows = []
    for title, (study, test_set, metric) in ROWS.items():
        windows, summary = (sheet(folder, study, name, test_set) for name in ("windows", "summary"))
        if "train_size" in windows:
            size = 1600 if is_large(title) else 500
            windows, summary = (each[each["train_size"] == size] for each in (windows, summary))
        row = [title]
        for name in (metric, f"tuned_{metric}"):
            curve = windows[windows["axis"].str.startswith("adversarial") & (windows["metric"] == name)].iloc[0]
            means = summary[(summary["axis"] == curve["axis"]) & (summary["metric"] == name)]["mean"]
            row += [points(means.iloc[0]), rule(curve, len(means) == 2)]
        rows.append(
            [*row, affables(windows[windows["axis"].str.startswith("affable") & (windows["metric"] == metric)])]
        )
    header = ["task", "baseline", "10 to 30% h-adversarials?", "baseline, tuned", "and then?", "avoid h-affables?"]
    return markdown(header, rows)


def arms(folder: Path) -> str:
    """Each arm against the arm of new examples, at the largest size and under the tuned rule."""
    rows = []
    for title, (study, test_set, metric) in ROWS.items():
        cells = sheet(folder, study, "summary", test_set).query(
            f"metric == 'tuned_{metric}' and against == 'arm=random'"
        )
        if is_large(title) or cells.empty:
            continue
        last = cells[cells["value"] == cells["value"].max()].set_index("arm")
        leads = {
            arm: ("**{}**" if cell["clear"] else "{}").format(points(*cell[["delta", "delta_min", "delta_max"]]))
            for arm, cell in last.drop("random").iterrows()
        }
        sizes, new = f"{cells['value'].min():,.0f} to {cells['value'].max():,.0f}", points(last.loc["random", "mean"])
        rows.append([title, sizes, new, leads.get("adversarial-only", "–"), leads.get("affable", "–")])
    return markdown(["task", "rows", "score with new examples", "h-adversarials instead", "h-affables instead"], rows)


def genes(folder: Path) -> str:
    """The test F1 at the k that is best on devtest."""
    keys = ["organism", "method", "schedule", "arm", "value"]
    summary = sheet(folder, "genes", "summary").fillna({"method": "", "schedule": ""})
    means = summary.pivot(index=keys, columns="metric", values="mean").reset_index()
    columns = [(organism, arm) for organism in ("human", "mouse") for arm in ("no-tagger", "tagger")]

    def best(**wanted: str) -> str:
        if (own := means[(means[list(wanted)] == list(wanted.values())).all(axis=1)]).empty:
            return "–"
        return points(own.loc[own["devtest_balanced_f"].idxmax(), "f1"])

    rows = [
        [labels, *(best(organism=organism, arm=labels) for organism, _ in columns)]
        for labels in ("as-given", "match-based")
    ]
    for (schedule, method), _ in means[means["method"] != ""].groupby(["schedule", "method"]):
        found = [best(organism=organism, arm=arm, method=method, schedule=schedule) for organism, arm in columns]
        rows.append([method + f", {schedule}" * (schedule != "batch"), *found])
    return markdown(["labels", "human", "with the tagger", "mouse", "with the tagger"], rows)


TABLES: dict[str, Callable[[Path], str]] = {"lead": lead, "arms": arms, "genes": genes}
