"""What to use, how sure that is, and what to run next."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass

from study.analysis import whole_file
from study.analysis.findings import Curve, CurveSet, Findings
from study.analysis.levels import LEVEL
from study.analysis.recommendation import Recommendation, choose
from study.analysis.results import Results
from study.axes.words import SIZE
from study.flags import file_argument, flags
from study.learners.kinds import LEARNERS
from study.metrics.kinds import PRECISION, RECALL
from study.reports.study import evidence, free_gain, verdicts, words
from study.reports.study.finding import leading
from study.reports.study.whole_file import lead_over_file, nearest_miss, training_set
from study.reports.study.words import exact, name, rounded
from study.space.common import MAX_TRIALS, python_objects

NO_ADVICE = "Nothing can be recommended from these runs."
_FEWEST_SEEDS = 3


@dataclass(frozen=True)
class Step:
    """A command, and what it is for."""

    purpose: str
    command: str = ""


@dataclass(frozen=True)
class Advice:
    """A report's first screen. Each part is a sentence or a few."""

    use: str
    """What to do."""
    sure: str
    step: Step
    score: str = ""
    """The score with and without it."""
    cautions: str = ""
    """What else to heed."""


def advice(findings: Findings) -> Advice:
    """For a stored study, the choice is that of `study compose --study`."""
    results, tuned, chosen = findings.results, findings.tuned, choose(findings)
    best, lead = chosen if chosen and chosen.confirmed else None, findings.sets[leading(findings)]
    choice = whole_file.choose(findings, best)
    if choice.gain:
        use, score = f"Train on {training_set(choice, results)}.", evidence.of_file(findings, choice)
        sure = lead_over_file(findings, choice)
    elif best and choice.sides:
        use, score = "Train on your file as it is.", evidence.of_file(findings, choice)
        sure = f"In a smaller set, {_recipe(best, tuned)} helps, but no set that was tried clearly beats all your rows."
    elif best:
        use, score = f"Use {_recipe(best, tuned)}.", evidence.with_and_without(best, tuned.results)
        sure = _on(_set_of(best.curve, findings), findings) + evidence.sure_of_gain(best, tuned.results)
    else:
        use, score = (
            _without_gain(findings, chosen),
            evidence.of_file(findings, choice) or evidence.of_baseline(lead, results),
        )
        if chosen:
            sure = _on(_set_of(chosen.curve, findings), findings) + evidence.sure_of_gain(chosen, tuned.results)
        else:
            sure = _on(lead, findings) + evidence.sure_without_gain(lead, tuned.results)
    cautions = [*nearest_miss(findings, choice), *_cautions(tuned, best)]
    return Advice(use, sure, _next_step(findings, best, choice), score, " ".join(cautions))


def _next_step(findings: Findings, best: Recommendation | None, choice: whole_file.Choice) -> Step:
    """A user's own file always leads to a model. Other studies go on until their question is settled."""
    results = findings.results
    if not results.record:
        return Step("After adding runs to the file, write this report again.")
    keeps_file = choice.keeps_file if choice.sides else not best
    train = _train_as_it_is(results) if keeps_file else None
    more = None if best or choice.gain else more_seeds(findings.sets[leading(findings)].curves[-1], results)
    what = "training set" if best or choice.sides else "baseline's training set"
    compose = step(f"Write the {what}.", results, "compose", "--study", results.name, "--out", "best.csv")
    return unfinished(findings) or (train if choice.sides else None) or more or train or compose


def _train_as_it_is(results: Results) -> Step | None:
    """Where no change helps, all of the user's rows are better than the smaller set that was studied."""
    space = results.record.get("space", {})
    task, learner = space.get("task", {}), LEARNERS.get(space.get("learner", {}).get("kind"))
    if task.get("kind") != "table" or task.get("corpus") or python_objects(space) or not (learner and learner.can_save):
        return None
    reading = flags(encoding=task.get("encoding"), no_header=task.get("no_header"))
    files = task["train"] if isinstance(task["train"], list) else [task["train"]]
    arguments = "train", *map(file_argument, files), *reading, "--study", results.name, "--out", "model"
    return step("Train a model on your whole file.", results, *arguments)


def step(purpose: str, results: Results, *arguments: str) -> Step:
    """No command can open a study of Python objects, which are not stored."""
    space = results.record.get("space", {})
    if objects := python_objects(space):
        function = {"launch": "run" if "experiments" in space else "compare"}.get(arguments[0], arguments[0])
        return Step(f"{purpose} As the study was run on {objects}, give the same to study.{function} in Python.")
    return Step(purpose, shlex.join(["study", *arguments]))


def unfinished(findings: Findings) -> Step | None:
    """The launch that makes the runs which are failed or missing."""
    results = findings.results
    between_stages = any(each.runs.adaptive and not each.effects[results.objective].ended for each in findings.curves)
    tables = [table for table in (results.runs, results.whole_file) if table is not None]
    if len(results.runs) and all((table["state"] == "COMPLETE").all() for table in tables) and not between_stages:
        return None
    return step("Unless its launch is still going, make the remaining runs.", results, "launch", results.name)


def more_seeds(curve: Curve, results: Results) -> Step | None:
    """The launch that would settle a curve without a verdict, where seeds can do that."""
    space, effect = results.record.get("space", {}), curve.effects[results.deciding]
    made, ended = max(cell.n for cell in curve.cells[results.deciding]), curve.effects[results.objective].ended
    if ended == "budget" and not (effect.limit or effect.reason) and space["max_trials"] < MAX_TRIALS:
        more = f"max_trials={min(MAX_TRIALS, space['max_trials'] * 3 // 2)}"
        return step("Raise the budget, which keeps the error rate.", results, "launch", results.name, "--set", more)
    if space.get("mode", "grid") != "grid" or results.deterministic or effect.from_rows or effect.limit:
        return None
    wanted = _FEWEST_SEEDS if effect.reason and made == 1 else 0
    if effect.missed and results.arm not in curve.keys:
        wanted = effect.missed.seeds or 0
    if wanted <= made:
        return None
    return step("Add seeds; finished runs are kept.", results, "launch", results.name, "--set", f"seeds={wanted}")


def _set_of(curve: Curve, findings: Findings) -> CurveSet:
    return next(each for each in findings.sets if any(curve is own for own in each.curves))


def _on(curve_set: CurveSet, findings: Findings) -> str:
    which = words.which(curve_set, findings)
    return f"On {which}: " if which else ""


def _recipe(best: Recommendation, findings: Findings) -> str:
    """Put a recommendation into a noun phrase."""
    curve, results = best.curve, findings.results
    telling = words.telling_keys(findings)[curve.axis] - {"test_set"}
    which = words.bracketed(words.label(_set_of(curve, findings).keys, telling, results))
    value = words.value_of(curve.axis, best.value, results)
    if len(_set_of(curve, findings).curves) == 1:
        return f"{value}{which}"
    if (arm := verdicts.arm_phrase(curve, results)) != verdicts.arm_name(curve, results):
        return f"a set that is grown to {value}{which} by {arm}"
    return f"{arm} {words.at(curve.axis, best.value, results)}{which}"


def _without_gain(findings: Findings, unconfirmed: Recommendation | None) -> str:
    results = findings.results
    tested = any(not curve.effects[results.objective].reason for curve in findings.curves)
    if not tested and not any(
        cell.p is not None for curve in findings.curves for cell in curve.cells[results.objective]
    ):
        return NO_ADVICE
    recipes = [
        (curve, each.curves[0] if len(each.curves) > 1 else None)
        for each in findings.main_sets
        for curve in each.curves[1:] or each.curves
    ]
    recipes = [(curve, arm) for curve, arm in recipes if arm or curve.axis != SIZE or not results.record]
    if any(free_gain.is_free(curve, arm, results) for curve, arm in recipes):
        return "Keep your training set as it is, and tune the threshold. No change to its mix clearly does better."
    tuned = findings.tuned.results
    early = unconfirmed or any(
        verdicts.too_early_for_arm(curve, tuned) if arm else curve.effects[tuned.objective].too_early
        for curve, arm in recipes
    )
    if not results.record:
        arm = f" arm, {results.baseline_arm}" if results.baseline_arm else ""
        why = (
            "it is too early to tell whether anything is better"
            if early
            else "nothing that was tried is clearly better"
        )
        return f"Keep the baseline{arm}: {why}."
    if not recipes:
        return "Keep your training set as it is. The study tried no change but its size."
    if early:
        return "Keep your training set as it is. It is too early to tell whether a change to its mix helps."
    return "Keep your training set as it is. No change to its mix clearly helps."


def _cautions(findings: Findings, best: Recommendation | None) -> Iterator[str]:
    """Give the narrowest safe range of each axis that harms, and what mere size gives."""
    results, edges, growing = findings.results, dict[str, tuple[float, bool]](), []
    chosen = best and best.curve.axis
    for curve in (each.curves[0] for each in findings.main_sets):
        effect = curve.effects[results.objective]
        if curve.axis == SIZE:
            growing += [effect.verdict == "gain"] if len(curve.runs.values) > 1 else []
        elif curve.axis != chosen and effect.verdict == "harm" and effect.window and not effect.window.open_ended:
            edge = effect.window.high.best, effect.window.high.best > curve.runs.values[0]
            edges[curve.axis] = min(edges.get(curve.axis, edge), edge)
    if edges:
        limits = [
            f"the {name(axis, results)} under {rounded(edge)}"
            if placed
            else f"the {name(axis, results)} at {exact(edge)}"
            for axis, (edge, placed) in edges.items()
        ]
        fixed = " at a fixed size" if chosen == SIZE else ""
        yield f"To be sure of losing under {words.tolerated(results)}{fixed}, keep {words.listed(limits)}."
    warned = {chosen, *edges}
    for curve_set in findings.main_sets:
        if curve_set.axis not in warned and (cost := _likely_cost(curve_set, findings)):
            warned.add(curve_set.axis)
            yield cost
    if any(growing) and results.record:
        yield "More rows help." if all(growing) else f"More rows help on {sum(growing)} of {len(growing)} curves."


def _likely_cost(curve_set: CurveSet, findings: Findings) -> str:
    """Warn of a large loss that the curve's own table marks, though the objective has no verdict.

    Heeding a false warning costs nothing, so this does not wait for the study's stricter test.
    """
    results, (curve, *arms) = findings.results, curve_set.curves
    if arms or curve.axis == SIZE or curve.effects[results.objective].window:
        return ""
    losses = [
        (-results.sign(metric) * cell.delta, metric, cell.value)
        for metric in (results.objective, PRECISION.name, RECALL.name)
        for cell in curve.cells.get(metric, ())
        if cell.delta is not None and cell.p is not None and cell.p <= LEVEL
    ]
    loss, metric, value = max(losses, default=(0.0, "", 0.0))
    if loss <= results.tolerated_loss * results.full_score:
        return ""
    which = words.bracketed(words.which(curve_set, findings))
    return (
        f"Avoid {words.value_of(curve.axis, value, results)}{which}: {name(metric, results)} was "
        f"{words.points(loss, results, metric)}{words.points_word(results)} worse there than at the baseline."
    )
