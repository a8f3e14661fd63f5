"""Where an audited set lies against the ranges of the paper, or of a study."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pandas as pd

from study.axes.near_pairs.recipe import SHARES
from study.curation.audit import Audit
from study.reports.render.text import short

_NAMED_LABELS = 4
_FEW_ROWS = 20


class Finding(NamedTuple):
    """What is known about one rate."""

    axis: str
    sentence: str
    range: tuple[float, float] | None
    """The rates to stay within; None where nothing was found."""
    label: str | None = None
    """The positive label of the study that found it, if it names one."""


_ADVERSARIAL = Finding(
    "adversarial_rate",
    "Elangovan et al. found that near copies with another label (h-adversarials) help most at rates of 10% to 30%.",
    (0.1, 0.3),
)
PAPER = (
    _ADVERSARIAL,
    Finding(
        "affable_positive_rate",
        "Near copies with the same label (h-affables) lowered recall past 30% of the positive class, the one sought.",
        (0, 0.3),
    ),
    Finding("affable_negative_rate", "In the other class, h-affables lowered precision past 60%.", (0, 0.6)),
)
"""The paper's ranges. Its tasks have two classes."""
_PAPER_FOR_ANY_CLASSES = (
    _ADVERSARIAL,
    Finding(
        "affable_positive_rate",
        "Near copies with the same label (h-affables) lowered a class's recall once they passed 30% of its rows.",
        (0, 0.3),
    ),
)
_SOURCE = (
    "These ranges are rules of thumb from three tasks of two classes, in “Effects of Human Adversarial and Affable "
    "Samples on BERT Generalization” (Elangovan et al.). Test them on your own rows first: start with `study init`."
)


def advice(audit: Audit, findings: Sequence[Finding] = PAPER, named: int = _NAMED_LABELS) -> list[str]:
    """Write what to fix whatever the rates, then a paragraph for each finding, which names up to `named` labels."""
    lines = []
    if len(audit.conflicts):
        lines.append("Settle the conflicting labels first. No model can learn two labels for one text.")
    if audit.against and audit.against.test.count:
        lines.append(
            "Test rows that are near a training row can flatter a score. Split by source document, or drop them."
        )
    lines += _rare_labels(audit, named)
    from_paper = findings is PAPER
    if from_paper and (audit.label_counts or len(audit.affable) != 2):
        findings = _PAPER_FOR_ANY_CLASSES
    lines += [" ".join([finding.sentence, *_standing(audit, finding, named)]) for finding in findings]
    return [*lines, _SOURCE] if from_paper else lines


def advice_by_label(audit: Audit, findings: Sequence[Finding] = PAPER) -> list[dict[str, Any]]:
    """For each range of a rate and each label: where the label stands, and how many edits would bring it up."""
    rows = []
    for finding in findings:
        if finding.range is None or finding.axis in SHARES:
            continue
        low, high = finding.range
        for label, own in _rates(audit, finding).to_dict("index").items():
            standing = "under" if own["rate"] < low else "over" if own["rate"] > high else "within"
            place = {"low": low, "high": high, "standing": standing, "add": _lacking(own, low, finding.axis)}
            rows.append({"label": label, "axis": finding.axis, **own, **place})
    return rows


def _rare_labels(audit: Audit, named: int) -> Iterator[str]:
    if audit.label_counts is None:
        return
    labels = audit.label_counts.labels
    if len(rare := labels[labels["rows"] < _FEW_ROWS][::-1]):
        names = ", ".join(f"{short(label)!r} ({rows})" for label, rows in rare[["label", "rows"]].to_numpy()[:named])
        more = f" and {len(rare) - named:,} more" if len(rare) > named else ""
        yield (
            f"Labels with under {_FEW_ROWS} rows are hard to learn and to score, yet count in macro-F1 as much as the "
            f"others: {names}{more}. Add rows that have them, or merge them into other labels."
        )


def _lacking(rate: Any, low: float, axis: str) -> int:
    """An edit also enlarges what it is counted against, unless that is the other label's rows."""
    kept = 1 if axis == "adversarial_rate" else max(1 - low, 0.01)
    return max(0, math.ceil(round((low * rate["of"] - rate["count"]) / kept, 6)))


def _share_standing(audit: Audit, finding: Finding) -> Iterator[str]:
    if finding.range is None:
        return
    (low, high), share = finding.range, getattr(audit.shares, finding.axis.removesuffix("_share"))
    standing = "under" if share.rate < low else "over" if share.rate > high else "in"
    yield f"This file's {share.rate:.1%} is {standing} the range."
    if share.rate < low < 1:
        lacking = _lacking({"of": share.of, "count": share.count}, low, finding.axis)
        yield f"To reach it, add about {lacking:,} such edits."


def _standing(audit: Audit, finding: Finding, named: int) -> Iterator[str]:
    if finding.axis in SHARES:
        yield from _share_standing(audit, finding)
        return
    rates = _rates(audit, finding)
    if finding.range is None or rates.empty:
        return
    (low, high), adversarial = finding.range, finding.axis == "adversarial_rate"
    under, over = rates[rates["rate"] < low], rates[rates["rate"] > high]
    if len(under):
        yield f"Under the range: {_listed(under, named)}."
        yield from _how_to_reach(under, low, finding.axis, named)
    if len(over):
        yield f"Over the range: {_listed(over, named)}. Annotate new texts rather than more variants."
    if len(inside := rates.drop([*under.index, *over.index])):
        yield (
            "Every label is in range." if len(inside) == len(audit.affable) else f"In range: {_listed(inside, named)}."
        )
    if (
        adversarial
        and not audit.label_counts
        and rates["count"].any()
        and (len(audit.affable) > 2 or rates["rate"].max() > 1)
    ):
        label = rates["rate"].idxmax()
        count, of = rates.loc[label, "count"], rates.loc[label, "of"]
        yield (
            "Each figure sets one label against all the others, so it is the sum of that source's rates and can pass "
            f"100%: {count:,} rows of other labels are near the {of:,} of {short(str(label))!r}."
        )


def _how_to_reach(under: pd.DataFrame, low: float, axis: str, named: int) -> Iterator[str]:
    """Say how many near copies each label under the range needs."""
    adversarial = axis == "adversarial_rate"
    needs = [f"{_lacking(rate, low, axis):,} of {short(str(label))!r}" for label, rate in under.head(named).iterrows()]
    kind = "another" if adversarial else "the same"
    yield f"To reach it, add near copies with {kind} label: about {', '.join(needs)}."
    if adversarial and len(under) > 1:
        yield "A copy usually counts for both of its labels, so audit again after the first label's."


def _rates(audit: Audit, finding: Finding) -> pd.DataFrame:
    """List the rates by label, the smallest class first. An h-adversarial rate is against all other labels together."""
    rates = audit.affable.set_index("label").sort_values("of", kind="stable")
    if finding.axis == "adversarial_rate":
        counts = audit.adversarial.groupby("source")["count"].sum().reindex(rates.index, fill_value=0)
        rates = rates.assign(count=counts, rate=counts / rates["of"]).iloc[: len(rates) * (len(rates) > 1)]
    positive = rates.index.str.casefold() == (finding.label or "").strip().casefold()
    if not positive.any():
        return rates
    return rates[~positive if finding.axis == "affable_negative_rate" else positive]


def _listed(rates: pd.DataFrame, most: int) -> str:
    named = [f"{short(str(label))!r} ({rate:.1%})" for label, rate in rates["rate"].head(most).items()]
    return ", ".join(named) + (f" and {len(rates) - len(named):,} more" if len(rates) > len(named) else "")
