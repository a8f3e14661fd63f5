"""An audit on one screen."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from rich.console import Group, RenderableType
from rich.table import Table

from study.curation.audit import Audit
from study.reports.render.text import short

_RATES, _GROUPS = 12, 3
_NAME = 255


def summary(audit: Audit, advice: Sequence[str], test_name: str) -> Group:
    """The overlap with a test set, the rates, the conflicts, the largest clusters, and the advice."""
    figures = audit.to_dict()
    parts: list[RenderableType] = [headline(audit), shares_sentence(audit), *overlap_sentences(audit, test_name)]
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


def _rates(title: str, rates: pd.DataFrame) -> Iterator[RenderableType]:
    if rates.empty:
        return
    table = Table(box=None)
    for column in rates.columns:
        table.add_column(column, justify="right" if column in ("count", "of", "rate") else "left")
    for *labels, count, of, rate in highest(rates, _RATES).itertuples(index=False):
        table.add_row(*map(short, labels), f"{count:,}", f"{of:,}", f"{rate:.1%}")
    yield from ("", title, table)
    if len(rates) > _RATES:
        yield f" The highest {_RATES} of {len(rates):,}; --json has them all."


def _groups(title: str, groups: dict[str, Any]) -> Iterator[str]:
    yield ""
    yield f"{title}: " + (f"{groups['groups']:,}, holding {groups['rows']:,} rows" if groups["groups"] else "none")
    for group in groups["largest"][:_GROUPS]:
        rows = ", ".join(map(str, group["rows"][:4])) + ", …" * (group["size"] > 4)
        labels = [f"{count:,} {short(label)}" for label, count in group["labels"].items()]
        yield f" rows {rows} ({', '.join(labels[:3])}{', …' * (len(labels) > 3)}): {short(group['text'], 50)}"
