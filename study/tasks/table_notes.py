"""What a reader should know about a study of a user's table."""

from collections.abc import Sequence

from study.axes.near_pairs.recipe import measure, measure_shares
from study.curation.pool import Pool
from study.pairs.nearness import Nearness
from study.samples import Sample

_NOTED_TEST_RATE = 0.1


def cross_validation(owned: int, folds: int, fitted: int, scored: int) -> str:
    """Say what the scores and the sizes are, where `fitted` of the folds are scored."""
    if fitted == 1:
        return f"Of your {owned:,} rows, one fold of {scored:,} is the test set."
    return (
        f"Scores are cross-validated, on {scored:,} of your {owned:,} rows. Each trial fits {fitted} models, and each "
        f"is tested on a fold that it has not seen. A training size counts the rows of one fit, which has {folds - 1} "
        f"of the {folds} folds to draw from."
    )


def of_first_fold(notes: Sequence[str]) -> list[str]:
    """Mark notes whose counts differ a little from fold to fold."""
    return [f"In the first fold: {note}" for note in notes]


def paired_test(test: Sequence[Sample], nearness: Nearness) -> list[str]:
    """Give a note if a held-out test set has many h-adversarials."""
    what, count = ("rate", measure) if isinstance(test[0].label, bool) else ("share", measure_shares)
    rate = count(test, nearness).rates()[f"adversarial_{what}"]
    note = (
        f"The test set is held out from the training file, and has an h-adversarial {what} of {rate:.0%} itself, which "
        "favours training on such pairs. If the texts that you will classify have fewer, name some as task.test."
    )
    return [note] if rate >= _NOTED_TEST_RATE else []


def pairing(pool: Pool) -> list[str]:
    """Give a note if a pool's edits cannot be told from their originals."""
    paired = sum(map(bool, pool.neighbours.values())) / len(pool.neighbours)
    note = (
        f"{paired:.0%} of the training rows have a near pair, and nothing says which of them are edits, so the "
        "baseline may be full of edits too. The curves measure pairing, and not the worth of edits. To measure that, "
        "give task.original or task.variants."
    )
    return [note] if paired > 0.5 else []
