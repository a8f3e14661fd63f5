"""What the report of a comparison says first."""

from collections.abc import Iterator

from study.analysis.findings import Curve
from study.analysis.windows import Estimate
from study.flags import flags
from study.reports.study import words
from study.reports.study.advice import NO_ADVICE, Advice, more_seeds, step, unfinished
from study.reports.study.overview import Overview
from study.reports.study.sentences import missed
from study.reports.study.verdicts import change_span, limit, span
from study.reports.study.words import name


class ComparisonOverview(Overview):
    """Each version against the first, by the names of their files."""

    def answer(self) -> list[str]:
        curves = self.findings.curves
        several = f"Each of the {len(curves)} verdicts has its own 5% chance of being false."
        return [sentence for curve in curves for sentence in self._verdict(curve)] + [several] * (len(curves) > 1)

    def advice(self) -> Advice:
        results, curves = self.findings.results, self.findings.curves
        gains = [
            (effect.window.peak_gain.best, place)
            for place, curve in enumerate(curves)
            if (effect := curve.effects[results.objective]).verdict == "gain" and effect.window
        ]
        curve = curves[max(gains)[1] if gains else 0]
        version, task = int(curve.runs.values[-1]) - 1 if gains else 0, results.record["space"]["task"]
        chosen = results.record["datasets"][version]["name"]
        if gains:
            use = f"{chosen}, which gains most." if len(gains) > 1 else f"{chosen}."
        elif all(each.effects[results.objective].reason for each in curves):
            use = NO_ADVICE
        else:
            use = f"{chosen} will do: no other version is clearly better."
        reading = ("text", "label", "label_separator", "encoding", "no_header", "no_label")
        table = flags(**{option: task.get(option) for option in reading})
        train = ("train", str(task["files"][version]), "--study", results.name, *table, "--out", "model")
        following = unfinished(self.findings) or (None if gains else more_seeds(curve, results))
        effect = curve.effects[results.objective]
        sure = missed(curve, effect.missed, results) if effect.missed and len(curves) == 1 else self._verdict(curve)
        return Advice(use, " ".join(sure), following or step("Train a model on it.", results, *train))

    def _verdict(self, curve: Curve) -> Iterator[str]:
        results = self.findings.results
        first, other = (results.record["datasets"][int(version) - 1]["name"] for version in curve.runs.values)
        effect, cell, metric = (
            curve.effects[results.objective],
            curve.cells[results.objective][1],
            name(results.objective, results),
        )
        if effect.reason or cell.delta is None:
            yield f"No verdict on {other} against {first}: {effect.reason}."
            return
        change, own = cell.delta, cell.margin_with_rows if effect.from_rows else cell.margin
        interval, with_rows = (
            span(Estimate(change, change - (margin or 0), change + (margin or 0)), results)
            for margin in (own, cell.margin_with_rows)
        )
        interval = change_span(effect.window.peak_gain, results) if effect.window else interval
        evidence = f"95% interval {interval}, over {'test rows, as seeds cannot vary' if effect.from_rows else 'seeds'}"
        if effect.window:
            verb = words.verbs(results)[effect.verdict != "gain"] + "s"
            yield f"Against {first}, {other} {verb} {metric} by {words.amount(abs(change), results)} ({evidence})."
        else:
            amount = f"{words.amount(change, results)} ({evidence})"
            yield f"Against {first}, {other} makes no clear difference to {metric}: {amount}."
        if cell.margin_with_rows and not effect.from_rows:
            vanish = ", so on other rows it could vanish" * bool(effect.window and abs(change) < cell.margin_with_rows)
            yield f"With the test rows resampled too the interval is {with_rows}{vanish}."
        if effect.missed and effect.limit:
            yield f"To find a change of {words.amount(effect.missed.target, results)}, {limit(effect.limit)}."
