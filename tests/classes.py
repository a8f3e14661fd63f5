"""Tables of several classes, in which one word tells the class."""

import random

import pandas as pd

NAMES = ["cold", "mild", "warm", "hot", "dry"]
FILLER = [f"w{number}" for number in range(100)]


def families(count=150, classes=3, seed=0, most_edits=3):
    """Originals of twelve words, each with a few edits of one or two words, under any label."""
    rng, rows = random.Random(seed), []
    for family in range(count):
        words, label = rng.sample(FILLER, 11), rng.choice(NAMES[:classes])
        rows.append((" ".join([*words, label]), label, family, True))
        for place in rng.sample(range(11), rng.randint(0, most_edits)):
            other = rng.choice(NAMES[:classes])
            rows.append((" ".join([*words[:place], "very", *words[place + 1 :], other]), other, family, False))
    return pd.DataFrame(rows, columns=["text", "label", "family", "is_original"])
