"""Near edits of a user's rows, written by a model, for people to label."""

import random
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

import pandas as pd

from study.curation.table_samples import class_samples
from study.errors import InputError
from study.formats.drafts import drafts_table
from study.formats.labelled import LabelColumns, Labelled, NoLabel, labelled
from study.labelling.drafts.editing import PassedOver, is_near_edit
from study.labelling.drafts.endpoint import ChatDrafter, host_of
from study.labelling.drafts.guide import Aim, Guide, Texts
from study.pairs.nearness import Nearness
from study.pairs.survey import OnProgress, silent
from study.pairs.words import Words, split_words
from study.samples import Sample

__all__ = ["draft"]

Drafter = Callable[[Aim, int, random.Random], Texts]
DEFAULT_MODEL = "FacebookAI/roberta-base"
MAX_DRAFTS = 100_000
_TURNS = 3
"""The most drafts of one row."""
_PAID_TRIES, _LOCAL_TRIES, _SPARE_TRIES = 5, 15, 20
"""For each draft that is asked for, and besides. They bound a server's bill, and the time."""


def draft(
    table: pd.DataFrame | Labelled,
    n: int,
    *,
    kind: Literal["adversarial", "affable"] = "adversarial",
    model: str | None = None,
    endpoint: str | None = None,
    replies: Path | str | None = None,
    text: Sequence[str] | str | None = None,
    label: LabelColumns = None,
    no_label: NoLabel = (),
    label_separator: str | None = None,
    epsilon: float = 0.25,
    words: Words = "tokens",
    seed: int = 0,
    progress: OnProgress = silent,
) -> pd.DataFrame:
    """Model-written edits of a table's rows, shuffled and with no label.

    Args:
        table: The labelled rows.
        n: How many drafts. There are fewer if the rows give no more.
        kind: Whether an edit is meant to change its source's label, or to keep it.
        model: A masked language model's name or folder, by default RoBERTa-base; with `endpoint`, the server's model.
        endpoint: The base address of an OpenAI-compatible server, **to which texts and labels are sent**.
        replies: A file that keeps the server's replies, so that none is paid for twice.
        text: The text column, or two for text pairs. By default it is found by its name.
        label: The label column, or a yes-or-no column for each label. By default it is found by its name.
        no_label: Labels that mean a row is unlabelled, beyond an empty cell, a dash and N/A.
        label_separator: What joins several labels in a cell, as `"|"`. An empty text says that each cell is one class.
        epsilon, words: When two texts are near, as for `Nearness`.
        seed: Draws the rows and the order.
        progress: Is called with the name of a step and the share of it that is done.

    Returns:
        The columns `source` (the row's place, from 1), `text`, for pairs `text_pair`, and an empty `label`.
        `attrs["passed_over"]` counts the rows that gave no draft, by their reason.

    Example:
        >>> study.draft(frame, 200).to_excel("drafts.xlsx", index=False)
    """
    table = labelled(table, text, label, no_label, label_separator) if isinstance(table, pd.DataFrame) else table
    _check(table, n, kind, model, endpoint)
    nearness, samples, adversarial = Nearness(epsilon=epsilon, words=words), class_samples(table), kind == "adversarial"
    guide = Guide(samples, words, seed, progress, sparing=adversarial)
    if endpoint is not None and model:
        path = None if replies is None else Path(replies)
        drafter: Drafter = ChatDrafter(endpoint, model, guide.classes, nearness, adversarial, path)
    else:
        from study.labelling.drafts.masked import MaskedDrafter

        progress("Loading the language model", 0)
        known = {word for sample in samples if not sample.text.isascii() for word in split_words(sample.text.lower())}
        drafter = MaskedDrafter(model or DEFAULT_MODEL, known, nearness, adversarial)
    tries = _LOCAL_TRIES if endpoint is None else _PAID_TRIES
    found, passed_over = _drafted(samples, n, tries, guide, drafter, nearness, seed, progress)
    random.Random(seed).shuffle(found)
    frame = drafts_table(found, len(table.text_columns))
    frame.attrs["passed_over"] = dict(passed_over.most_common())
    return frame


def _check(table: Labelled, n: int, kind: str, model: str | None, endpoint: str | None) -> None:
    if not 1 <= n <= MAX_DRAFTS or kind not in ("adversarial", "affable"):
        raise InputError(f"Ask for 1 to {MAX_DRAFTS:,} drafts, of the kind adversarial or affable.")
    if len(table.text_columns) > 2:
        raise InputError("Drafts have one text column, or two for text pairs.")
    if endpoint is not None and host_of(endpoint) and not model:
        raise InputError("With --endpoint, give --model the name of one of that server's models.")


def _drafted(
    samples: Sequence[Sample],
    n: int,
    tries: int,
    guide: Guide,
    drafter: Drafter,
    nearness: Nearness,
    seed: int,
    progress: OnProgress,
) -> tuple[list[tuple[int, Texts]], Counter[str]]:
    """The class with the fewest drafts goes next, while it has rows and its share of the tries."""
    seen = {tuple(nearness.split(sample.text)) for sample in samples}
    passed_over, made, tried = Counter[str](), Counter[object](), Counter[object]()
    queues = _queues(samples, nearness, seed, passed_over)
    found: list[tuple[int, Texts]] = []
    while queues and len(found) < n and tried.total() < tries * n + _SPARE_TRIES:
        progress("Drafting", len(found) / n)
        name = min(queues, key=lambda name: (queues[name][0][1], max(made[name], tried[name] // tries)))
        (source, turn), tried[name] = queues[name].popleft(), tried[name] + 1
        try:
            texts = drafter(guide.aim(source, turn), turn, random.Random(f"{seed} {source.row} {turn}"))
            if (words := tuple(nearness.split(" ".join(texts)))) in seen:
                raise PassedOver("gave a text that is not new")
            if not is_near_edit(source.text, " ".join(texts), nearness):
                raise PassedOver("gave a text that is not near its source")
        except PassedOver as reason:
            passed_over.update([str(reason)] * (turn == 0))
        else:
            seen.add(words)
            found.append((source.row or 0, texts))
            made[name] += 1
            queues[name].extend([(source, turn + 1)] * (turn + 1 < _TURNS))
        if not queues[name]:
            del queues[name]
    return found, passed_over


def _queues(
    samples: Sequence[Sample], nearness: Nearness, seed: int, passed_over: Counter[str]
) -> dict[object, deque[tuple[Sample, int]]]:
    """For each class, its distinct rows in a random order, each with its turn."""
    queues: dict[object, deque[tuple[Sample, int]]] = defaultdict(deque)
    distinct = list({sample.texts: sample for sample in reversed(samples)}.values())
    for sample in random.Random(seed).sample(distinct, len(distinct)):
        if nearness.budget(len(nearness.split(sample.text))) > 0:
            queues[sample.label].append((sample, 0))
        else:
            passed_over["are too short for any edit to be near"] += 1
    return dict(queues)
