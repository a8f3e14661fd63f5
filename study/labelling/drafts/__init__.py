"""Near edits of a user's rows for people to label, or whole new rows, written by a model."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, get_args

import pandas as pd

from study.curation.table_samples import class_samples
from study.errors import InputError
from study.files import CACHE, home_folder
from study.formats.drafts import drafts_table, generated_table
from study.formats.labelled import LabelColumns, Labelled, NoLabel, labelled
from study.labelling.drafts.endpoint import Server, host_of
from study.labelling.drafts.guide import Guide
from study.labelling.drafts.local import DEFAULT_MODEL, LocalModel
from study.labelling.drafts.replies import Replies
from study.labelling.drafts.rounds import Edits, NewRows, Rounds
from study.pairs.nearness import Nearness
from study.pairs.survey import OnProgress, silent
from study.pairs.words import Words

__all__ = ["draft"]

Kind = Literal["adversarial", "affable", "new"]
MAX_DRAFTS, MAX_CONCURRENCY = 100_000, 256


def draft(
    table: pd.DataFrame | Labelled,
    n: int,
    *,
    kind: Kind = "adversarial",
    classes: Sequence[str] | str = (),
    model: str | None = None,
    endpoint: str | None = None,
    concurrency: int = 4,
    replies: Path | str | None = None,
    text: Sequence[str] | str | None = None,
    label: LabelColumns = None,
    no_label: NoLabel = (),
    label_separator: str | None = None,
    epsilon: float = 0.25,
    words: Words = "tokens",
    seed: int = 0,
    progress: OnProgress = silent,
    home: Path | str | None = None,
) -> pd.DataFrame:
    """Have a language model write edits of a table's rows, or new rows.

    Args:
        table: The labelled rows.
        n: How many drafts. There are fewer if the rows give no more.
        kind: `adversarial` edits aim at another label, and `affable` ones keep it. `new` gives whole new rows.
        classes: The classes of new rows. By default, all.
        model: An instruction model's name or folder, by default SmolLM2-1.7B; with `endpoint`, the server's model.
        endpoint: The base address of an OpenAI-compatible server, **to which texts and labels are sent**.
        concurrency: How many requests the server gets at once.
        replies: A file that keeps the model's replies, so that none is written or paid for twice.
        text: The text column, or two for text pairs. By default it is found by its name.
        label: The label column, or a yes-or-no column for each label. By default it is found by its name.
        no_label: Labels that mean a row is unlabelled, beyond an empty cell, a dash and N/A.
        label_separator: What joins several labels in a cell, as `"|"`. An empty text says that each cell is one class.
        epsilon, words: When two texts are near, as for `Nearness`.
        seed: Draws the rows and the order.
        progress: Is called with the name of a step and the share of it that is done.
        home: Where embeddings are cached, as for `run`.

    Returns:
        Shuffled rows. Edits have `source` (the row's place, from 1), `text`, for pairs `text_pair`, and an empty
        `label`. New rows have the table's text and label columns, `origin` (`generated`) and `labelled_by`.
        `attrs["tried"]` counts the rows tried, and `attrs["passed_over"]` those that gave no draft, by their reason.

    Example:
        >>> study.draft(frame, 200).to_excel("drafts.xlsx", index=False)
    """
    table = labelled(table, text, label, no_label, label_separator) if isinstance(table, pd.DataFrame) else table
    _check(table, n, kind, model, endpoint, concurrency)
    nearness, samples = Nearness(epsilon=epsilon, words=words), class_samples(table)
    chosen, model = _chosen_classes(table, kind, classes), model or DEFAULT_MODEL
    writer = (
        LocalModel(model, samples, nearness, progress) if endpoint is None else Server(endpoint, model, concurrency)
    )
    kept = Replies(writer, None if replies is None else Path(replies))
    guide = Guide(samples, words, home_folder(home) / CACHE, seed, progress)
    if kind == "new":
        rounds: Rounds = NewRows(samples, nearness, guide, seed, chosen or guide.classes)
    else:
        rounds = Edits(samples, nearness, guide, seed, kind == "adversarial")
    rounds.run(n, kept, progress)
    found = random.Random(seed).sample(rounds.drafts, len(rounds.drafts))
    if kind == "new":
        frame = generated_table(table, [(texts, attempt.share) for attempt, texts in found], model)
    else:
        edits = [(attempt.source.row or 0, texts) for attempt, texts in found if attempt.source]
        frame = drafts_table(edits, len(table.text_columns))
    frame.attrs |= {"tried": rounds.tried, "passed_over": dict(rounds.passed_over.most_common())}
    return frame


def _check(table: Labelled, n: int, kind: str, model: str | None, endpoint: str | None, concurrency: int) -> None:
    if not 1 <= n <= MAX_DRAFTS or kind not in get_args(Kind):
        raise InputError(f"Ask for 1 to {MAX_DRAFTS:,} drafts, of the kind adversarial, affable or new.")
    if not 1 <= concurrency <= MAX_CONCURRENCY:
        raise InputError(f"--concurrency should be from 1 to {MAX_CONCURRENCY}.")
    if len(table.text_columns) > 2:
        raise InputError("Drafts have one text column, or two for text pairs.")
    if endpoint is not None and host_of(endpoint) and not model:
        raise InputError("With --endpoint, give --model the name of one of that server's models.")


def _chosen_classes(table: Labelled, kind: str, classes: Sequence[str] | str) -> list[str]:
    names = [classes] if isinstance(classes, str) else classes
    if names and kind != "new":
        raise InputError("--class chooses the classes of new rows. Add --kind new, or leave it out.")
    return list(dict.fromkeys(table.resolve(str(name)) for name in names))
