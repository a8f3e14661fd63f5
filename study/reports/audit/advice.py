"""Where an audited set lies against the ranges of the paper, or of a study."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from study.curation.audit import Audit

_NAMED_LABELS = 4


class Finding(NamedTuple):
    """What is known about one rate."""

    axis: str
    sentence: str
    range: tuple[float, float] | None
    """The rates to stay within; None where nothing was found."""
    label: str | None = None
    """The positive label of the study that found it, if it names one."""


PAPER = (
    Finding("adversarial_rate", "In the paper, h-adversarial rates of 10% to 30% helped most.", (0.1, 0.3)),
    Finding("affable_positive_rate", "In the paper, a positive class over 30% h-affable lost recall.", (0, 0.3)),
    Finding("affable_negative_rate", "In the paper, a negative class over 60% h-affable cost precision.", (0, 0.6)),
)


def advice(audit: Audit, findings: Sequence[Finding] = PAPER) -> list[str]:
    """A short paragraph for each finding, then what to fix whatever the rates."""
    lines = [" ".join([finding.sentence, *_standing(audit, finding)]) for finding in findings]
    if len(audit.conflicts):
        lines.append("Settle the conflicting labels first: they count as h-adversarials, but no model can learn them.")
    if audit.against and audit.against.test.count:
        lines.append(
            "Test rows that are near a training row can flatter a score. Split by source document, or drop them."
        )
    if findings is PAPER:
        lines.append("These ranges are rules of thumb from three tasks. To find your own, start with `study init`.")
    return lines


def short(text: str, most: int = 30) -> str:
    """A user's text on one line, with nothing that a terminal would act on."""
    line = "".join(letter if letter.isprintable() else "\ufffd" for letter in " ".join(text[: 10 * most].split()))
    return line if len(line) <= most else f"{line[: most - 1]}…"


def _standing(audit: Audit, finding: Finding) -> Iterator[str]:
    rates = _rates(audit, finding)
    if finding.range is None or rates.empty:
        return
    (low, high), adversarial = finding.range, finding.axis == "adversarial_rate"
    under, over = rates[rates["rate"] < low], rates[rates["rate"] > high]
    kind = "another" if adversarial else "the same"
    if len(under):
        label, first = str(under.index[0]), under.iloc[0]
        lacking = math.ceil(round(low * first["of"], 6)) - int(first["count"])
        yield f"Under the range: {_listed(under)}."
        yield f"To reach it, add about {lacking:,} near copies of {short(label)!r} rows, with {kind} label."
    if len(over):
        yield f"Over the range: {_listed(over)}. Annotate new texts rather than more variants."
    if len(inside := rates.drop([*under.index, *over.index])):
        yield "Every label is in range." if len(inside) == len(audit.affable) else f"In range: {_listed(inside)}."


def _rates(audit: Audit, finding: Finding) -> pd.DataFrame:
    """By label, the smallest class first. A label's h-adversarial rate is against all the other labels together."""
    rates = audit.affable.set_index("label").sort_values("of", kind="stable")
    if finding.axis == "adversarial_rate":
        counts = audit.adversarial.groupby("source")["count"].sum().reindex(rates.index, fill_value=0)
        rates = rates.assign(count=counts, rate=counts / rates["of"]).iloc[: len(rates) * (len(rates) > 1)]
    positive = rates.index.str.casefold() == (finding.label or "").strip().casefold()
    if not positive.any():
        return rates
    return rates[~positive if finding.axis == "affable_negative_rate" else positive]


def _listed(rates: pd.DataFrame) -> str:
    named = [f"{short(str(label))!r} ({rate:.1%})" for label, rate in rates["rate"].head(_NAMED_LABELS).items()]
    return ", ".join(named) + (f" and {len(rates) - len(named):,} more" if len(rates) > len(named) else "")
