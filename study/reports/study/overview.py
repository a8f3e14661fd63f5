"""What a report says before its curves, which a kind of study may do in its own way."""

from collections.abc import Sequence
from pkgutil import resolve_name

from study.analysis.findings import Findings
from study.kinds import kind_of
from study.reports.render.parts import Table
from study.reports.study import adaptive, finding, subject
from study.reports.study.advice import Advice, Step, advice, unfinished


class Overview:
    """The opening of a report on composed training sets, or on runs made elsewhere."""

    terms: Sequence[tuple[str, str, str]] = ()
    """Its own, as `Terms` takes them."""

    def __init__(self, findings: Findings) -> None:
        self.findings = findings

    def answer(self) -> list[str]:
        """The sentences that answer the study's question. There is at least one curve."""
        return finding.answer(self.findings)

    def trained(self) -> str:
        """What was trained on what."""
        return subject.trained(self.findings.results)

    def advice(self) -> Advice:
        """What to use, how sure that is, and what to run next. There is at least one curve."""
        return advice(self.findings)

    def tables(self) -> list[Table]:
        """Tables of its own. On a terminal they stand for the curves."""
        return []

    def next_step(self) -> Step:
        """Say what to run next, even before there is a curve."""
        if self.findings.sets:
            return self.advice().step
        return unfinished(self.findings) or Step("Launch the study.")

    def troubles(self) -> list[str]:
        """Say how the study ended, and what went wrong."""
        if not self.findings.sets:
            if self.findings.results.record.get("space", {}).get("mode") == "search":
                return ["The search has not chosen its best recipe yet."]
            return ["There are no runs yet."]
        caveat = filter(None, [self.findings.results.caveat])
        return [*adaptive.ending(self.findings), *finding.troubles(self.findings), *caveat]

    def sentences(self) -> list[str]:
        """The finding: the answer, then what went wrong."""
        return [*(self.answer() if self.findings.sets else ()), *self.troubles()]


def overview(findings: Findings) -> Overview:
    """Make the overview that suits the study's kind."""
    return resolve_name(kind_of(findings.results.record.get("space", {}).get("task")).report)(findings)


def headline(findings: Findings) -> str:
    """The finding on one line."""
    return " ".join(overview(findings).sentences())
