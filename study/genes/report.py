"""What the report of a re-labelling study adds: the two tables of Wellner (2005), and a finding on the tagger."""

from collections.abc import Iterator
from statistics import fmean

from study.analysis.cells import Summary
from study.analysis.findings import Curve, CurveSet, Findings
from study.analysis.recommendation import choose_among
from study.analysis.results import Results
from study.genes.space import LABEL_ARMS
from study.reports.render.parts import Entry, Table
from study.reports.study import words
from study.reports.study.advice import NO_ADVICE, Advice, Step, unfinished
from study.reports.study.context import curve_name
from study.reports.study.evidence import sure_of_gain, with_and_without
from study.reports.study.overview import Overview
from study.reports.study.subject import seeds, tried
from study.reports.study.tables import NOTHING, score
from study.reports.study.words import capital, exact, name, points

_TERMS = (
    ("k(?= =|,| above)|(?<=of )k|(?<=over )k|(?<=by )k", "k", "how many negative instances were turned positive"),
    ("gate", "Gate", "ranking first the instances that a gene tagger marks"),
    ("match-based", "Match-based labels", "a match is right if its gene is in the abstract's list, whatever its flag"),
    ("devtest", "Devtest", "the abstracts on which choices are made"),
    ("balanced F", "Balanced F", "F1 at the threshold where precision equals recall"),
)


class GenesOverview(Overview):
    """See the module."""

    terms = _TERMS

    def answer(self) -> list[str]:
        return [_answer(self.findings)]

    def trained(self) -> str:
        results = self.findings.results
        task = results.record["space"]["task"]
        organisms = words.listed(tried(results, "organism") or list(task["organisms"]))
        system = "The paper's" if task["system"] == "paper" else "The extended"
        most = f"at most {task['train_size']:,} " if task.get("train_size") else ""
        return f"{system} gene normaliser, on {most}{organisms} abstracts and their gene lists{seeds(results)}."

    def advice(self) -> Advice:
        results, telling = self.findings.results, words.telling_keys(self.findings)
        curves = [curve for each in _relabelling(self.findings) for curve in each.curves]
        effects, best = [curve.effects[results.objective] for curve in curves], choose_among(curves, self.findings)
        following = unfinished(self.findings) or Step(
            "Train a normaliser on an organism's folder. It takes the match-based labels, and re-labels no more.",
            "study genes train DIR --lexicon FILE --out genes.model",
        )
        if not best:
            tested = sum(not effect.reason for effect in effects)
            sure = f"Of {words.count(len(curves), 'curve')}, {tested} could be tested, and none clearly gains."
            use = "No re-labelling past the match-based labels." if tested else NO_ADVICE
            return Advice(use, sure, following)
        use = f"Use k = {exact(best.value)}, with {curve_name(best.curve, results, telling, with_axis=False)}."
        return Advice(use, sure_of_gain(best, results), following, with_and_without(best, results))

    def tables(self) -> list[Table]:
        """The paper's Tables 1 and 2."""
        return [table for table in (_labels_table(self.findings), _configurations_table(self.findings)) if table.groups]


def _answer(findings: Findings) -> str:
    """A sweep goes on until re-labelling does harm, so the finding speaks of the best k and not of the last."""
    results, sets = findings.results, _relabelling(findings)
    effects = [curve.effects[results.objective] for each in sets for curve in each.curves]
    if not (verdicts := [effect.verdict for effect in effects if not effect.reason]):
        return "No verdict on re-labelling yet: that takes more seeds or more values of k."
    curves = words.count(len(verdicts), "curve")
    finding = f"Re-labelling clearly raises {name(results.objective, results)} on {verdicts.count('gain')} of {curves}."
    pairs = [[_means(curve, results).values() for curve in each.curves] for each in sets if len(each.curves) == 2]
    if not (leads := [max(gated) - max(ungated) for ungated, gated in pairs if gated and ungated]):
        return finding
    span = " to ".join(dict.fromkeys(points(lead, results) for lead in (min(leads), max(leads))))
    return f"{finding} The tagger's gate changes the maximum over k by {span} points."


def _relabelling(findings: Findings) -> list[CurveSet]:
    return [each for each in findings.sets if each.curves[0].keys["arm"] not in LABEL_ARMS]


def _labels_table(findings: Findings) -> Table:
    results, keys = findings.results, _keys(findings, "organism")
    metrics = words.metrics_in_order(results)
    groups = [
        [
            [*_labels(curve, keys), *(_mean(curve.cells[metric][0], results) for metric in metrics)]
            for curve in each.curves
        ]
        for each in findings.sets
        if each.curves[0].keys["arm"] in LABEL_ARMS
    ]
    header = [*map(capital, keys), "Labels", *(capital(name(metric, results)) for metric in metrics)]
    note = "As Table 1 of Wellner (2005). Mean (standard error) in percent."
    return Table("Labels as given against match-based re-labelling", header, groups, len(keys) + 1, note)


def _configurations_table(findings: Findings) -> Table:
    results, keys = findings.results, _keys(findings, "organism", "method", "schedule", "step")
    groups: dict[object, list[list[Entry]]] = {}
    for curve in (curve for each in _relabelling(findings) for curve in each.curves):
        rows = groups.setdefault((curve.keys.get("experiment"), curve.keys.get("organism")), [])
        rows.append([*_labels(curve, keys), *_over_k(curve, results)])
    header = [*map(capital, keys), "Gate", "At k=0", "Maximum (k)", "Mean", "Test F1"]
    note = (
        "As Table 2 of Wellner (2005): the maximum and the mean, over the values of k above 0, of the mean over seeds, "
        "in percent. A maximum is picked on devtest, and so flatters; test F1 is at its k."
    )
    note += (
        " † Some runs are failed or missing." if any(row[-2].marks for rows in groups.values() for row in rows) else ""
    )
    return Table(
        f"{capital(name(results.objective, results))} over k", header, list(groups.values()), len(keys) + 1, note
    )


def _keys(findings: Findings, *wanted: str) -> list[str]:
    """A key that has one value throughout has no column."""
    return [key for key in wanted if key in findings.results.keys]


def _labels(curve: Curve, keys: list[str]) -> list[Entry]:
    return [Entry(exact(curve.keys.get(key, "")), usual=curve.keys.get(key) == "batch") for key in [*keys, "arm"]]


def _mean(cell: Summary, results: Results) -> Entry:
    return Entry(score(cell.mean, cell.se, results))


def _means(curve: Curve, results: Results) -> dict[int, float]:
    """The objective at each k above 0 that has a score, by its place on the curve."""
    cells = enumerate(curve.cells[results.objective])
    return {place: cell.mean for place, cell in cells if place and cell.mean is not None}


def _over_k(curve: Curve, results: Results) -> Iterator[Entry]:
    baseline, *cells = curve.cells[results.objective]
    yield Entry(score(baseline.mean, None, results))
    if not (means := _means(curve, results)):
        yield from [Entry(NOTHING)] * 3
        return
    best = max(means, key=means.__getitem__)
    yield Entry(f"{points(means[best], results)} ({exact(curve.runs.values[best])})")
    yield Entry(
        points(fmean(means.values()), results), "†" if any(cell.failed or cell.missing for cell in cells) else ""
    )
    yield Entry(score(curve.cells["f1"][best].mean, None, results))
