"""A back-test of `study advise`: hide most of a corpus, ask for advice on the rest, buy what it says, and score that.

Studies and embeddings are kept in the home, so a run that is stopped goes on where it was.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

import study
from benchmarks import _advice_rules, harness, picking
from benchmarks._advice_corpora import REPORTING, SETTING, TRUTH, read_corpus
from benchmarks._advice_outcomes import RELABEL, Market
from study.files import home_folder

WITH_A_SOURCE = ((0.25, 0.1), (0.25, 0.5), (1, 0.4), (1, 0.8), (3, 1.2))
"""Each case's spend, as a multiple of the own rows, and the price of the other source."""
WITH_NONE = ((0.1, 0.25), (0.25, 1), (0.5, 1), (1, 0.5), (3, 1))
"""The same with the price of checking a label, for a file that has no other source."""
POINT = 0.01
TARGETS = {"clearly_worse": 0.05, "within_a_point": 0.9, "held": 0.9, "median_width": 5}
RULES = ("ours", "own labels", "cheapest", "power law")

Case = dict[str, Any]


def studied(name: str, size: int, market: Market, home: Path, kept: Path) -> study.Result:
    """Run `study advise` on the user's file alone. Its study then answers for every spend and price."""
    market.file.drop(columns=TRUTH, errors="ignore").to_csv(file := kept / f"advice-{name}-{size}.csv", index=False)
    advice = study.advise(file, home=home, text=market.text, label="label", no_group=True, **market.corpus.options)
    return study.load(advice.attrs["study"], home)


def cases_of(name: str, size: int, market: Market, result: study.Result) -> Iterator[Case]:
    """Ask for advice at each spend and price, and buy every option that the hidden rows can supply."""
    source, before = market.corpus.source, market.score({})
    for multiple, price in WITH_A_SOURCE if source else WITH_NONE:
        spend = int(multiple * size)
        budget = study.budget(result, spend, {source or RELABEL: price})
        options, advice = budget.set_index("kind"), budget.attrs
        purchases = {kind: {kind: int(rows)} for kind, rows in options["rows"].items() if kind in market.kinds}
        expected = {kind: options.loc[kind, ["gain", "gain_min", "gain_max"]].tolist() for kind in purchases}
        if (split := advice["split"]) and set(split["buy"]) <= set(market.kinds):
            purchases["split"], expected["split"] = split["buy"], [split[f"gain{end}"] for end in ("", "_min", "_max")]
        try:
            real = {kind: market.score(purchase) - before for kind, purchase in purchases.items()}
            market.score(advice["buy"])
        except LookupError as error:
            print(f"Skipped {name} at {size}: {error}", file=sys.stderr)
            continue
        options = options[options.index.isin(market.kinds)]
        laws = _advice_rules.power_laws(result, options, advice["rows"], advice["metric"])
        chosen = "random", _advice_rules.cheapest(options), max(laws, key=lambda kind: laws[kind][0])
        bought = [advice["buy"], *(purchases[kind] for kind in chosen)]
        yield {
            "corpus": name,
            "size": size,
            "spend": spend,
            "price": price,
            "advised": "split" if len(advice["buy"]) > 1 else advice["best"],
            "gains": dict(zip(RULES, [market.score(each) - before for each in bought], strict=True)),
            "clearly_worse": dict(zip(RULES, map(market.clearly_loses, bought), strict=True)),
            "real": real,
            "ours": expected,
            "power law": laws,
            "noisy": TRUTH in market.file,
        }


def summary(cases: Sequence[Case]) -> dict[str, Any]:
    """Score each rule's choices, and the intervals of those that have any. Gains and widths are in points."""
    gains = pd.DataFrame([case["gains"] for case in cases])
    regrets = gains.rsub([max(0, *case["real"].values()) for case in cases], axis=0)
    rules = {
        rule: {
            "clearly_worse": round(sum(case["clearly_worse"][rule] for case in cases) / len(cases), 3),
            "lost_over_a_point": round((gains[rule] < -POINT).mean(), 3),
            "within_a_point": round((regrets[rule] <= POINT).mean(), 3),
            "mean_gain": round(100 * gains[rule].mean(), 2),
            "mean_shortfall": round(100 * regrets[rule].mean(), 2),
        }
        for rule in RULES
    }
    every, theirs = _intervals(cases, "ours"), _intervals(cases, "power law")
    # Checking a label that the corpus holds to be right changes nothing, so any interval that holds 0 would count.
    ours = every.query("kind != 'checks of right labels'")
    rules["ours"] |= _coverage(ours)
    rules["power law"] |= _coverage(theirs)
    found = rules["ours"]
    met = {name: found[name] >= bound if bound == 0.9 else found[name] < bound for name, bound in TARGETS.items()}
    return {
        "cases": len(cases),
        "targets": TARGETS,
        "met": {name: bool(flag) for name, flag in met.items()},
        "rules": rules,
        "advised": pd.Series([_kind(case["advised"], case) for case in cases]).value_counts().to_dict(),
        "intervals_of_the_advised": _coverage(ours[ours["advised"]]),
        "intervals_by_kind": {kind: _coverage(own) for kind, own in every.groupby("kind")},
        "intervals_by_corpus": {name: _coverage(own) for name, own in ours.groupby("corpus")},
    }


def _kind(kind: str | None, case: Case) -> str:
    checks = f"checks of {'noisy' if case['noisy'] else 'right'} labels"
    return {None: "nothing", "random": "own labels", "split": "split", RELABEL: checks}.get(kind, "another source")


def _intervals(cases: Sequence[Case], rule: str) -> pd.DataFrame:
    rows = [
        (case["corpus"], _kind(kind, case), kind == case["advised"], case["real"][kind], *ends)
        for case in cases
        for kind, ends in case[rule].items()
    ]
    return pd.DataFrame(rows, columns=["corpus", "kind", "advised", "real", "gain", "low", "high"])


def _coverage(intervals: pd.DataFrame) -> dict[str, float]:
    errors = 100 * (intervals["gain"] - intervals["real"])
    return {
        "intervals": len(intervals),
        "held": round(intervals["real"].between(intervals["low"], intervals["high"]).mean(), 3),
        "median_width": round(100 * (intervals["high"] - intervals["low"]).median(), 2),
        "mean_error": round(errors.abs().mean(), 2),
        "bias": round(errors.mean(), 2),
    }


def back_test(names: Sequence[str], data: Path, home: Path, kept: Path) -> dict[str, Any]:
    """Run every case of these corpora."""
    cases, leads = [], {}
    for name in names:
        for size in (SETTING | REPORTING)[name][1]:
            market = Market(read_corpus(name, data), size, home, kept)
            cases += cases_of(name, size, market, studied(name, size, market, home, kept))
            if (lead := market.lead_of_weakest_classes(size // 2)) is not None:
                leads[f"{name}, {size} rows"] = round(100 * lead, 1)
    by_class = {"mean_lead": round(pd.Series(leads, dtype=float).mean(), 2), "each": leads}
    return summary(cases) | {"weakest_classes_against_even": by_class, "each": cases}


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--setting", action="store_true", help="use the corpora on which the method was set")
    parser.add_argument("--corpus", action="append", choices=[*SETTING, *REPORTING], help="only this one; repeatable")
    parser.add_argument("--no-pick", action="store_true", help="leave out the back-test of `study pick`")
    parser.add_argument("--each", action="store_true", help="list every case too")
    parser.add_argument("--keep", type=Path, help="a folder that keeps each purchase's score, to go on from")
    options, home = parser.parse_args(), home_folder(None)
    with TemporaryDirectory() as scratch:
        names, kept = options.corpus or list(SETTING if options.setting else REPORTING), options.keep or Path(scratch)
        found = back_test(names, options.data, home, kept)
        if not options.no_pick:
            found["pick"] = picking.back_test(options.data, home, kept=kept / "pick.jsonl")
    if not options.each:
        del found["each"]
    harness.emit(found, options.json)


if __name__ == "__main__":
    main()
