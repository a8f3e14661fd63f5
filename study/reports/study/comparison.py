"""What the report of a comparison says first."""

from collections.abc import Iterator, Sequence

from study.analysis.findings import Curve
from study.analysis.recommendation import choose_among
from study.analysis.results import Results
from study.flags import file_argument, flags
from study.reports.study import words
from study.reports.study.advice import NO_ADVICE, Advice, more_seeds, step, unfinished
from study.reports.study.evidence import sure_of_gain
from study.reports.study.free_gain import with_free_gain
from study.reports.study.overview import Overview
from study.reports.study.sentences import missed
from study.reports.study.verdicts import as_change, change_span, limit
from study.reports.study.words import name

_HARMLESS = 0.25
"""The part of the tolerated loss that a version may risk and still be called as good as the first."""


class ComparisonOverview(Overview):
    """The overview of a comparison, which sets each file against the first."""

    def answer(self) -> list[str]:
        return [each for curve in self.findings.curves for each in self._verdict(curve, self.findings.results)]

    def advice(self) -> Advice:
        findings = self.findings.tuned
        results, curves = findings.results, findings.curves
        gains = [curve for curve in curves if curve.effects[results.objective].verdict == "gain"]
        best = choose_among(gains, findings) if len(gains) > 1 else None
        curve = best.curve if best else (gains or curves)[0]
        version, task = int(curve.runs.values[-1]) - 1 if gains else 0, results.record["space"]["task"]
        chosen = results.record["datasets"][version]["name"]
        if gains:
            use = f"Train on {chosen}, which gains most." if best else f"Train on {chosen}."
        elif all(each.effects[results.objective].reason for each in curves):
            use = NO_ADVICE
        elif any(each.effects[results.objective].too_early for each in curves):
            use = f"Keep {chosen}. It is too early to tell whether another version is better."
        else:
            use = f"Keep {chosen}. No other version is clearly better."
        reading = ("text", "label", "label_separator", "encoding", "no_header", "no_label")
        table = flags(**{option: task.get(option) for option in reading})
        train = ("train", file_argument(task["files"][version]), "--study", results.name, *table, "--out", "model")
        following = unfinished(self.findings) or (None if gains else more_seeds(curve, results))
        effect = curve.effects[results.objective]
        if best and best.confirmed:
            sure = sure_of_gain(best, results)
        elif effect.missed:
            sure = " ".join(missed(curve, effect.missed, results))
        elif effect.step:
            change = words.amount(as_change(effect.step, results).best, results)
            sure = f"The change is {change}, with a 95% interval of {change_span(effect.step, results)}."
        else:
            sure = f"No test was made: {effect.reason}."
        if len(curves) > 1 and not best:
            sure = f"For {results.record['datasets'][int(curve.runs.values[-1]) - 1]['name']}: {sure}"
        following = following or step(f"Train a model on {chosen}.", results, *train)
        return Advice(use, sure, following, self._scores(results), "" if gains else self._ahead(curves, results))

    def _ahead(self, curves: Sequence[Curve], results: Results) -> str:
        """Name a version that scored higher without a verdict, if it cannot be much worse than the first."""
        steps = {int(curve.runs.values[-1]): curve.effects[results.objective].step for curve in curves}
        ahead = [(gain.best, -gain.min, number) for number, gain in steps.items() if gain and gain.best > 0]
        if not ahead:
            return ""
        _, loss, number = max(ahead)
        if loss > _HARMLESS * results.tolerated_loss * results.full_score:
            return ""
        return (
            f"You can use {results.record['datasets'][number - 1]['name']} just as well. It scored higher, and its 95% "
            f"interval allows a loss of only {words.amount(max(loss, 0), results)}."
        )

    def _scores(self, results: Results) -> str:
        """Give each version's score."""
        cells = {int(cell.value): cell for curve in self.findings.curves for cell in curve.cells[results.objective]}
        names = [each["name"] for each in results.record["datasets"]]
        scores = [
            f"{words.points(cell.mean, results)} with {names[number - 1]}"
            for number, cell in cells.items()
            if cell.mean is not None
        ]
        return f"{words.capital(name(results.objective, results))} is {words.listed(scores)}." if scores else ""

    def _verdict(self, curve: Curve, results: Results) -> Iterator[str]:
        first, other = (results.record["datasets"][int(version) - 1]["name"] for version in curve.runs.values)
        effect, metric = curve.effects[results.objective], name(results.objective, results)
        if not effect.step:
            yield f"No verdict on {other} against {first}: {effect.reason}."
            return
        change, evidence = as_change(effect.step, results).best, f"95% interval {change_span(effect.step, results)}"
        if effect.window:
            verb = words.verbs(results)[effect.verdict != "gain"] + "s"
            said = f"Against {first}, {other} {verb} {metric} by {words.amount(abs(change), results)} ({evidence})."
            yield with_free_gain(said, curve, None, results)
            return
        amount = f"{words.amount(change, results)} ({evidence})"
        if effect.too_early:
            yield f"Against {first}, it is too early to tell whether {other} changes {metric}: {amount}."
        else:
            yield f"Against {first}, {other} makes no clear difference to {metric}: {amount}."
        if effect.missed and effect.limit:
            yield f"To find a change of {words.amount(effect.missed.target, results)}, {limit(effect.limit)}."
