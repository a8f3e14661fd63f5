"""How many h-adversarial drafts are usable, how fast they come, and whether training on them helps.

A draft is usable if it is near, fluent by one model, and by another has left its source's class. That judge must also
have changed its own answer, so that its mistakes on the sources do not count. Neither had a part in drafting, and every
label here is model-labelled. No judge looks for contradictions: read the drafts of `--show` for those. The baseline is
people's edits of the same rows, judged in the same way. In training, the judge's labels stand in for a reviewer's.
"""

import argparse
import resource
import sys
import time
from pathlib import Path

import pandas as pd

import study
from benchmarks import _draft_judges as judges
from benchmarks import harness
from benchmarks._corpora import TEXTS
from benchmarks._draft_corpora import NAMES, WITH_EDITS, rows_of
from benchmarks._draft_training import gains
from study.labelling.drafts.checks import is_near_edit

TARGETS = {"cebab": 0.7, "phrasebank": 0.6, "snli": 0.5}


def drafted(name: str, options: argparse.Namespace) -> tuple[pd.DataFrame, dict]:
    """The drafts, and what they took. The time includes loading the models, and is left out if replies were reused."""
    replies = options.replies / f"{name}.replies" if options.replies else None
    is_timed, start = not (replies and replies.exists()), time.perf_counter()
    drafts = study.draft(
        rows_of(name, options.data), options.drafts, model=options.model, replies=replies, seed=options.seed
    )
    tried = drafts.attrs["tried"]
    return drafts, {
        "drafts": len(drafts),
        "rows_tried": tried,
        "share_of_rows_with_a_draft": round(drafts["source"].nunique() / tried, 2),
        "passed_over": drafts.attrs["passed_over"],
        "seconds_a_draft": round((time.perf_counter() - start) / max(len(drafts), 1), 1) if is_timed else None,
    }


def judged(name: str, rows: pd.DataFrame, edits: pd.DataFrame) -> tuple[pd.DataFrame, dict]:
    """The edits under the judge's labels, and how many pass each test."""
    sources = rows.iloc[edits["source"] - 1]
    before, after, given = judges.labels(name, sources), judges.labels(name, edits), sources["label"].to_numpy()
    turned, fluent = (after != given) & (after != before), judges.are_fluent(sources, edits)
    near = [is_near_edit(a, b, study.Nearness()) for a, b in zip(_lines(sources), _lines(edits), strict=True)]
    return edits.assign(label=after), {
        "judged": len(edits),
        "judge_is_right_on_sources": int((before == given).sum()),
        "other_class": int(turned.sum()),
        "fluent": int(fluent.sum()),
        "near": sum(near),
        "usable": round(float((turned & fluent & near).mean()), 2),
    }


def assessed(name: str, drafts: pd.DataFrame, options: argparse.Namespace) -> dict:
    rows = rows_of(name, options.data)
    drafts, counts = judged(name, rows, drafts)
    result = {"judge": judges.JUDGES[name], **counts, "target": TARGETS[name]}
    if name in WITH_EDITS:
        train, test = (WITH_EDITS[name](options.data, split) for split in ("train", "test"))
        people = train.edits[train.edits["source"].isin(drafts["source"])]
        people = people[people["label"].to_numpy() != rows["label"].to_numpy()[people["source"] - 1]]
        if len(people):
            result["peoples_edits_of_another_class"] = judged(name, rows, people.drop_duplicates("source"))[1]
            result["training"] = gains(train, test, drafts, options.seed)
    sources = rows.iloc[drafts["source"] - 1]
    pairs = zip(sources["label"], _lines(sources), drafts["label"], drafts.filter(TEXTS).iloc[:, -1], strict=True)
    return result | {"sample": ["[{}] {} => [{}] {}".format(*pair) for pair in pairs][: options.show]}


def _lines(rows: pd.DataFrame) -> list[str]:
    return [" ".join(texts) for texts in rows.filter(TEXTS).to_numpy()]


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--corpus", action="append", choices=NAMES, help="by default, all")
    parser.add_argument("--drafts", type=int, default=50, help="for each corpus")
    parser.add_argument("--model", help="the instruction model")
    parser.add_argument("--replies", type=Path, metavar="FOLDER", help="keep the replies there, and reuse them")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", type=int, default=0, metavar="N", help="also list N random drafts of each corpus")
    options = parser.parse_args()
    made = {name: drafted(name, options) for name in options.corpus or NAMES}
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    result = {"labels": "model-labelled", "peak_gigabytes": round(peak / 1e9, 1)}
    for name, (drafts, cost) in made.items():
        result[name] = cost | (assessed(name, drafts, options) if len(drafts) else {})
    harness.emit(result, options.json)


if __name__ == "__main__":
    main()
