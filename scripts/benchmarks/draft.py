"""How fast h-adversarial drafts come, and how often they flip a judge that had no part in making them.

Sources are CEBaB's original reviews of one or two stars (negative) and four or five (positive). The judge is a
sentiment model, so every label here is model-labelled. A flip counts only among sources that the judge gets right.
The baselines edit the same sources: as many words swapped for random ones of the file, and CEBaB's own human edits.
"""

import random
import time

import numpy as np
import pandas as pd
from rapidfuzz.distance import Levenshtein

import study
from benchmarks import harness
from study.labelling.drafts.editing import is_near_edit, spans

JUDGE = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
SENTIMENT = {"1": "NEGATIVE", "2": "NEGATIVE", "4": "POSITIVE", "5": "POSITIVE"}
NEARNESS = study.Nearness()


def distance(source: str, edit: str) -> int:
    return Levenshtein.distance(NEARNESS.split(source), NEARNESS.split(edit))


def swapped(text: str, count: int, words: list[str], rng: random.Random) -> str:
    for start, end in sorted(rng.sample(spans(text), count), reverse=True):
        text = text[:start] + rng.choice(words) + text[end:]
    return text


def flips(judge, sources: pd.DataFrame, edits: list[str]) -> dict[str, float]:
    before, after = (np.array([each["label"] for each in judge(list(texts))]) for texts in (sources["text"], edits))
    right = before == sources["label"].to_numpy()
    return {
        "judged": int(right.sum()),
        "flipped": round(float(np.mean(after[right] != before[right])), 3),
        "words_changed": round(float(np.mean(list(map(distance, sources["text"], edits)))), 1),
    }


def main() -> None:
    from transformers import pipeline

    parser = harness.parser(__doc__)
    parser.add_argument("--drafts", type=int, default=200, help="h-adversarial drafts, and half as many h-affable ones")
    parser.add_argument("--model", help="the masked language model")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", type=int, default=0, metavar="N", help="also list the first N drafts of each kind")
    options = parser.parse_args()
    rows = study.read_table(options.data / "cebab" / "train_inclusive.json.gz")
    rows = rows.assign(text=rows["description"], label=rows["review_majority"].map(SENTIMENT)).dropna(subset="label")
    is_original = rows["is_original"].str.lower() == "true"
    originals, human = rows[is_original].reset_index(drop=True), rows[~is_original]
    judge, rng, result = pipeline("text-classification", JUDGE, device="cpu"), random.Random(options.seed), {}
    for kind, count in {"affable": options.drafts // 2, "adversarial": options.drafts}.items():
        start = time.perf_counter()
        drafts = study.draft(originals[["text", "label"]], count, kind=kind, model=options.model, seed=options.seed)
        seconds, sources = time.perf_counter() - start, originals.iloc[drafts["source"] - 1]
        result[kind] = {
            "drafts": len(drafts),
            "passed_over": sum(drafts.attrs["passed_over"].values()),
            "seconds_a_draft": round(seconds / len(drafts), 2),
            **flips(judge, sources, list(drafts["text"])),
        }
        if options.show:
            result[kind]["sample"] = [f"{a} => {b}" for a, b in zip(sources["text"], drafts["text"], strict=True)][
                : options.show
            ]
    words = [word for text in originals["text"] for word in NEARNESS.split(text) if word.isalpha()]
    swaps = [swapped(a, distance(a, b), words, rng) for a, b in zip(sources["text"], drafts["text"], strict=True)]
    pairs = sources.merge(human, on="original_id", suffixes=("", "_edit")).query("label != label_edit")
    pairs = pairs[[is_near_edit(a, b, NEARNESS) for a, b in zip(pairs["text"], pairs["text_edit"], strict=True)]]
    result["random_swaps"] = flips(judge, sources, swaps)
    result["human_edits_that_are_near_and_change_the_label"] = flips(judge, pairs, list(pairs["text_edit"]))
    harness.emit({"rows": len(originals), "labels": f"model-labelled by {JUDGE}", **result}, options.json)


if __name__ == "__main__":
    main()
