"""The rates of a labelled set, beside comparing every row with every other in rapidfuzz. Both use one thread.

The baseline is given its best form: a character a word, prepared outside its timing, and a cutoff. It is timed on a
sample of rows and scaled to all of them. Edited copies of those rows are then planted on both sides of the limit, and
the pairs that it finds must be exactly ours.
"""

import random
import re
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from benchmarks.harness import alternate, emit, parser
from study.errors import InputError, StudyError
from study.formats.pubmed import corpus_files, read_corpus
from study.pairs.join import near_pairs
from study.pairs.nearness import Nearness
from study.pairs.rates import rates

NEARNESS = Nearness()
Labelled = tuple[list[str], list[int]]


def abstracts(corpus: list[str], rows: int, rng: random.Random) -> Labelled:
    """Real abstracts. Past the corpus, each new one takes a real one's number of sentences from all over the corpus."""
    split = [re.split(r"(?<=[.?!]) (?=[A-Z])", text) for text in corpus] if rows > len(corpus) else []
    sentences = [sentence for text in split for sentence in text]
    made = [" ".join(rng.choices(sentences, k=len(rng.choice(split)))) for _ in range(rows - len(corpus))]
    return corpus[:rows] + made, rng.choices(range(2), k=rows)


def copies(corpus: list[str], rows: int, rng: random.Random, classes: int = 2) -> Labelled:
    """One 200-word abstract, with 1 to 20 words inserted, deleted or replaced in each row."""
    base, vocabulary = _base(corpus), " ".join(corpus[:500]).split()
    return [_edited(base, rng.randint(1, 20), vocabulary, rng) for _ in range(rows)], rng.choices(
        range(classes), k=rows
    )


def two_crowds(corpus: list[str], rows: int, rng: random.Random) -> Labelled:
    """A label each for copies (1 to 5 edits) of two abstracts that share all but their last 30%."""
    base, vocabulary = _base(corpus), " ".join(corpus[:500]).split()
    bases = [NEARNESS.split(" ".join(base))]
    bases.append(bases[0][: len(bases[0]) * 7 // 10] + _base(corpus[::-1])[: len(bases[0]) * 3 // 10])
    labels = rng.choices(range(2), k=rows)
    return [_edited(bases[label], rng.randint(1, 5), vocabulary, rng) for label in labels], labels


def ten_words(corpus: list[str], rows: int, rng: random.Random) -> Labelled:
    """Ten words running, from anywhere in the real abstracts."""
    words = " ".join(corpus).split()
    return [" ".join(words[at : at + 10]) for at in rng.sample(range(len(words) - 10), rows)], rng.choices(
        (0, 1), k=rows
    )


def templates(corpus: list[str], rows: int, rng: random.Random) -> Labelled:
    """One ten-word template with five slots of 20 values; the first slot decides the label."""
    slots = [rng.choices(range(20), k=5) for _ in range(rows)]
    texts = ["send a{} from b{} to c{} by d{} on e{}".format(*values) for values in slots]
    return texts, [values[0] % 2 for values in slots]


def small_vocabulary(corpus: list[str], rows: int, rng: random.Random) -> Labelled:
    """Ten words drawn from only ten, so that no word or phrase is rare."""
    return [" ".join(rng.choices("abcdefghij", k=10)) for _ in range(rows)], rng.choices((0, 1), k=rows)


CASES: dict[str, tuple[Callable[[list[str], int, random.Random], Labelled], int]] = {
    "abstracts": (abstracts, 20_000),
    "tenfold": (abstracts, 200_000),
    "copies": (copies, 50_000),
    "one-label": (lambda *given: copies(*given, classes=1), 50_000),
    "many-labels": (lambda *given: copies(*given, classes=100), 50_000),
    "two-crowds": (two_crowds, 50_000),
    "ten-words": (ten_words, 200_000),
    "templates": (templates, 200_000),
    "small-vocabulary": (small_vocabulary, 200_000),
}


def _base(corpus: list[str]) -> list[str]:
    return next(words for words in map(str.split, corpus) if len(words) == 200)


def _edited(base: list[str], edits: int, vocabulary: list[str], rng: random.Random) -> str:
    words = list(base)
    for _ in range(edits):
        at, (removed, added) = rng.randrange(len(words)), rng.choice([(0, 1), (1, 0), (1, 1)])
        words[at : at + removed] = rng.choices(vocabulary, k=added)
    return " ".join(words)


def row_by_row(texts: list[str], sample: list[int]) -> tuple[float, set[tuple[int, int]]]:
    """The seconds that all rows would take, and the near pairs of the sampled ones."""
    numbers: dict[str, str] = {}
    strings = [
        "".join([numbers.setdefault(word, chr(len(numbers))) for word in NEARNESS.split(text)]) for text in texts
    ]
    start, near = time.perf_counter(), []
    for row in sample:
        budget = NEARNESS.budget(len(strings[row]))
        distances = process.cdist([strings[row]], strings, scorer=Levenshtein.distance, score_cutoff=max(budget, 0))
        near.append(np.flatnonzero(distances[0].astype(int) <= budget))
    seconds = (time.perf_counter() - start) * len(texts) / len(sample)
    return seconds, {(place, other) for place, others in enumerate(near) for other in others.tolist()}


def check(texts: list[str], sample: list[int], rng: random.Random) -> dict[str, int]:
    """Plant copies of the sampled rows with as many edits as are allowed and one more, and compare the pairs found."""
    planted = []
    for words in (NEARNESS.split(texts[row]) for row in sample):
        budget = max(0, NEARNESS.budget(len(words)))
        planted += [_edited(words, edits, ["planted"], rng) for edits in (budget // 2, budget, budget + 1, 2 * budget)]
    every = texts + planted
    expected = row_by_row(every, sample)[1]
    pairs = near_pairs([texts[row] for row in sample], every, nearness=NEARNESS)
    if set(zip(pairs.reference.tolist(), pairs.other.tolist(), strict=True)) != expected:
        sys.exit("The join and the baseline found different pairs.")
    own = sum(other >= len(texts) and (other - len(texts)) // 4 == place for place, other in expected)
    if not 0 < own < len(planted):
        sys.exit("The planted copies do not lie on both sides of the limit, so the check proves nothing.")
    return {"pairs_compared_with_baseline": len(expected), "planted_near": own, "planted_far": len(planted) - own}


def measure(case: str, rows: int | None, data: Path, rounds: int, sampled: int) -> dict[str, Any]:
    """One case's figures. The peak is the whole process's, with the texts, before the baseline runs."""
    rng, corpus = random.Random(0), [record.text for record in read_corpus(corpus_files(data / "pubmed"))]
    if len(corpus) < 20_000:
        raise InputError(
            f"{data / 'pubmed'} has {len(corpus):,} abstracts. Point --data at a corpus of 20,000 or more."
        )
    rng.shuffle(corpus)
    texts, labels = CASES[case][0](corpus, rows or CASES[case][1], rng)
    found, tenth = [], len(texts) // 10
    contenders: dict[str, Callable[[], object]] = {"ours": lambda: found.append(rates(texts, labels, NEARNESS))}
    if case == "tenfold":
        contenders["tenth"] = lambda: rates(texts[:tenth], labels[:tenth], NEARNESS)
    seconds = alternate(contenders, rounds)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    sample = rng.sample(range(len(texts)), min(len(texts), sampled or 4_000_000 // len(texts)))
    baseline, _ = row_by_row(texts, sample)
    checked = check(texts, sample, rng)
    return {
        "case": case,
        "rows": len(texts),
        "ratio": round(baseline / seconds["ours"], 1),
        "ours_seconds": round(seconds["ours"], 2),
        "baseline_seconds": round(baseline, 1),
        "baseline_rows_timed": len(sample),
        **checked,
        **({"growth": round(seconds["ours"] / seconds["tenth"], 1)} if "tenth" in seconds else {}),
        "peak_gb": round(peak / 1e9, 2),
        "adversarial_count": sum(rate.count for rate in found[0].adversarial.values()),
        "affable_count": sum(rate.count for rate in found[0].affable.values()),
    }


if __name__ == "__main__":
    options = parser(__doc__)
    options.add_argument("--case", choices=CASES, default="abstracts", help="the shape of the data")
    options.add_argument("--rows", type=int, help="in place of the case's own number of rows")
    options.add_argument("--rounds", type=int, default=3, help="timed runs, of which the median counts")
    options.add_argument(
        "--sample", type=int, default=0, help="rows for the baseline (default: 4 million pairs' worth)"
    )
    given = options.parse_args()
    try:
        emit(measure(given.case, given.rows, given.data, given.rounds, given.sample), given.json)
    except StudyError as error:
        options.exit(2, f"Error: {error}\n")
