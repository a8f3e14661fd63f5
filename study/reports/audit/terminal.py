"""An audit on one screen."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from rich.console import Group, RenderableType
from rich.table import Table

from study.curation.audit import Audit
from study.curation.label_counts import LabelCounts
from study.reports.render.text import short

_RATES, _GROUPS, _LABELS, _TOGETHER = 12, 3, 30, 8
_NAME = 255


def summary(audit: Audit, advice: Sequence[str], test_name: str) -> Group:
    """The overlap with a test set, the rates, the conflicts, the largest clusters, and the advice."""
    figures = audit.to_dict()
    parts: list[RenderableType] = [headline(audit), shares_sentence(audit), *overlap_sentences(audit, test_name)]
    parts += _label_counts(audit.label_counts) if audit.label_counts else []
    parts += _rates("h-adversarial rates: target rows near a source row, over the source's rows", audit.adversarial)
    parts += _rates("h-affable rates: rows with a later near row of their label", audit.affable)
    parts += _groups("Identical texts with conflicting labels", figures["conflicts"])
    parts += _groups("Clusters of near texts", figures["clusters"])
    return Group(*parts, "", "Advice", *(f"- {line}" for line in advice))


def headline(audit: Audit) -> str:
    """What was read, and what near means."""
    near, texts = audit.nearness, " + ".join(repr(short(str(column))) for column in audit.text_columns)
    unit = near.words.replace("whitespace", "words") + (", case kept" if near.keep_case else "")
    return (
        f"Rows: {audit.rows:,}. Labels: {len(audit.affable):,}, in {short(str(audit.label_column))!r}. Text: {texts}. "
        f"Near: edits to under {near.epsilon * 100:g}% of the {unit}."
    )


def shares_sentence(audit: Audit) -> str:
    """All classes at once."""
    adversarial, affable = audit.shares.adversarial, audit.shares.affable
    return (
        f"Shares: {adversarial.count:,} h-adversarials ({adversarial.rate:.1%}), {affable.count:,} h-affables "
        f"({affable.rate:.1%}), {audit.rows - adversarial.count - affable.count:,} independent rows."
    )


def overlap_sentences(audit: Audit, test_name: str) -> list[str]:
    """Count the leaks in both directions, since nearness is not symmetric."""
    if audit.against is None:
        return []
    test, audited = audit.against.test, audit.against.audited
    leaked = f"Test rows of {test_name} near a row of this file: {test.count:,} of {test.of:,} ({test.rate:.1%})."
    if test.count:
        leaked += f" Word for word: {(audit.against.pairs['distance'] == 0).sum():,}."
    return [leaked, f"Rows of this file near a test row: {audited.count:,} of {audited.of:,} ({audited.rate:.1%})."]


def file_names(file: Path, against: Path | None) -> tuple[str, str]:
    """Name the audited file and any test file, with as many folders as it takes to tell them apart."""
    if against is None:
        return short(file.name, _NAME), ""
    paths = file.absolute().parts, against.absolute().parts
    depth = next((depth for depth in range(1, max(map(len, paths))) if paths[0][-depth:] != paths[1][-depth:]), 1)
    audited, test = (short(str(Path(*parts[-depth:])), _NAME) for parts in paths)
    return audited, test


def highest(rates: pd.DataFrame, most: int) -> pd.DataFrame:
    """All the rates in their own order if they fit, else the highest."""
    return rates if len(rates) <= most else rates.nlargest(most, "rate")


def per_row_sentence(counts: LabelCounts) -> str:
    """How many labels the rows have."""
    rows = Counter[int]()
    for labels, count in counts.per_row.items():
        rows[min(labels, 3)] += count
    words = ("none", "one", "two", "three or more")
    return f"Labels a row: {', '.join(f'{words[labels]} in {count:,}' for labels, count in rows.items())}."


def _label_counts(counts: LabelCounts) -> Iterator[RenderableType]:
    labels, half = counts.labels, _LABELS // 2
    shown = labels if len(labels) <= _LABELS else pd.concat([labels[:half], labels[-half:]])
    table = _table(labels.columns, names=1)
    for label, rows, share, alone in shown.itertuples(index=False):
        table.add_row(short(label), f"{rows:,}", f"{share:.1%}", f"{alone:,}")
    yield from ("", per_row_sentence(counts), table)
    if len(shown) < len(labels):
        yield f" The {half} commonest and the {half} rarest of {len(labels):,}; --json has them all."
    table = _table(counts.together.columns, names=2)
    for label, other, rows, share, lift in counts.together[:_TOGETHER].itertuples(index=False):
        table.add_row(short(label), short(other), f"{rows:,}", f"{share:.1%}", f"{lift:.1f}")
    if len(counts.together):
        yield from ("", "Most often together: the share is of the first label's rows, and a lift of 1 is chance", table)


def _table(columns: Iterable[str], names: int) -> Table:
    """The first columns hold names, and the others numbers."""
    table = Table(box=None)
    for place, column in enumerate(columns):
        table.add_column(column, justify="left" if place < names else "right")
    return table


def _rates(title: str, rates: pd.DataFrame) -> Iterator[RenderableType]:
    if rates.empty:
        return
    table = _table(rates.columns, names=len(rates.columns) - 3)
    for *labels, count, of, rate in highest(rates, _RATES).itertuples(index=False):
        table.add_row(*map(short, labels), f"{count:,}", f"{of:,}", f"{rate:.1%}")
    yield from ("", title, table)
    if len(rates) > _RATES:
        yield f" The highest {_RATES} of {len(rates):,}; --json has them all."


def _groups(title: str, groups: dict[str, Any]) -> Iterator[str]:
    yield ""
    yield f"{title}: " + (f"{groups['groups']:,}, holding {groups['rows']:,} rows" if groups["groups"] else "none")
    for group in groups["largest"][:_GROUPS]:
        rows = ", ".join(map(str, group["rows"][:4])) + (", …" if group["size"] > 4 else "")
        labels = [f"{count:,} {short(label)}" for label, count in group["labels"].items()]
        shown = [*labels[:3], "…"] if len(labels) > 3 else labels
        yield f" rows {rows} ({', '.join(shown)}): {short(group['text'], 50)}"
