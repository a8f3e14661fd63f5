"""Doing nothing: a model of all the user's rows, and which other training set, if any, was shown to beat it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from study.analysis.change import Change, Side, change_between
from study.analysis.curves import runs_in
from study.analysis.findings import Curve, Findings
from study.analysis.levels import LEVEL
from study.analysis.recommendation import Recommendation
from study.analysis.results import Results
from study.analysis.selection import corrected_gain, room_above_bar
from study.analysis.windows import Estimate
from study.axes.kinds import source_of

_STEP_LEVEL = LEVEL / 2
"""Two-sided. Only a gain counts, so each of the two steps wrongly leaves the file in a quarter of `LEVEL` at most."""


@dataclass(frozen=True)
class WholeFile:
    """What the user's file gives as it is."""

    rows: int
    """The labelled rows that the user owns."""
    trained_rows: int
    """How many of them each fit had. The others were held out."""
    scores: Mapping[str, float]
    """The mean of `Results.deciding` on each test set."""
    trials: Mapping[object, int]
    """The trial's number under each seed."""

    @property
    def score(self) -> float:
        """Give the score on the first test set."""
        return next(iter(self.scores.values()))


@dataclass(frozen=True)
class Choice:
    """What to train on. By default, the file as it is."""

    change: str = ""
    """Rows that are added to the whole file, as `+NAME`, or dropped from it, as `-NAME`."""
    learner: str = ""
    """For the whole file, the model and any settings that a search chose."""
    curve: Curve | None = None
    value: float | None = None
    """With `curve`, a drawn set that takes the file's place."""
    gain: Estimate | None = None
    """In `Results.deciding`, over the file as it is, corrected for having been chosen. None if that is the choice."""
    test_set: str = ""
    """The one that gave the gain."""
    unconfirmed: "Choice | None" = None
    """Where the file is kept, a change to it that is ahead by half its margin or more, but not clearly."""
    sides: Mapping[str, Side] = field(default_factory=dict, repr=False, compare=False)
    """Its runs on each test set. Empty if the study has not trained on the whole file."""

    @property
    def keeps_file(self) -> bool:
        """Whether the training set is the file as it is."""
        return not self.change and self.curve is None

    @property
    def trials(self) -> dict[object, int]:
        """The trial's number under each seed."""
        return next((runs.trials_by_seed(place) for runs, place in self.sides.values()), {})


def whole_file(findings: Findings) -> WholeFile | None:
    """Give the score of the user's file as it is. None unless a trial has trained on it."""
    results = findings.results
    if not (own := _as_it_is(_whole_files(results))):
        return None
    scores = {test: fmean(runs.by_seed(results.deciding, 0).values()) for test, (runs, _) in own.sides.items()}
    runs, _ = next(iter(own.sides.values()))
    return WholeFile(results.owned_rows, int(runs.values[0]), scores, own.trials)


def choose(findings: Findings, best: Recommendation | None) -> Choice:
    """Choose the training set for a user's table. The file stays as it is unless another set clearly beats it.

    The whole file with one change is tried first. A drawn set, which may drop rows or change labels, must then beat
    the winner. Rows that a curve shows to help, as `best` says, are added as long as the file scores no less with them.
    """
    whole = _whole_files(findings.results)
    if not (as_it_is := _as_it_is(whole)):
        return Choice()
    changed = [each for each in whole if each is not as_it_is]
    chosen = _winner(changed, as_it_is, findings) or (best and _with_helpful_rows(best, changed, as_it_is, findings))
    chosen = chosen or as_it_is
    drawn = _winner(list(_drawn(findings)), chosen, findings, as_it_is)
    if drawn or chosen is not as_it_is:
        return drawn or chosen
    miss = _ahead(changed, as_it_is, findings)
    is_near = miss and miss.gain and 2 * miss.gain.best > miss.gain.max - miss.gain.best
    return replace(as_it_is, unconfirmed=miss) if is_near else as_it_is


def _winner(
    candidates: Sequence[Choice], holder: Choice, findings: Findings, as_it_is: Choice | None = None
) -> Choice | None:
    """Choose a candidate on a third of the test rows, and keep it if it clearly beats the holder on the others.

    Where there is no choice or the rows cannot be split, all rows judge, and the candidates share the error rate.
    The winner's gain is given over the file `as_it_is`, which by default is the holder.
    """
    if len(candidates) > 1 and all(_can_split(each, findings) for each in (holder, *candidates)):
        leads = [(_changes(holder, each, findings, "choosing"), each) for each in candidates]
        ahead = [(_mean(changes), each) for changes, each in leads if _is_no_worse(changes)]
        candidates, rows = [max(ahead, key=lambda each: each[0])[1]] if ahead else [], "confirming"
    else:
        rows = ""
    level, found = _STEP_LEVEL / max(1, len(candidates) * len(_test_sets(findings))), []
    for candidate in candidates:
        changes = _changes(holder, candidate, findings, rows)
        test = next((test for test, change in changes.items() if change.best > change.margin(level)), None)
        if test and _is_no_worse(changes) and (gains := _changes(as_it_is or holder, candidate, findings, rows)):
            gain = corrected_gain(gains[test], room_above_bar(changes[test].p, level))
            found.append((_mean(changes), replace(candidate, gain=gain, test_set=test)))
    return max(found, key=lambda each: each[0])[1] if found else None


def _can_split(choice: Choice, findings: Findings) -> bool:
    bootstraps = (findings.bootstraps.get(test) for test in choice.sides)
    sides = zip(bootstraps, choice.sides.values(), strict=True)
    return all(bootstrap and bootstrap.can_split(runs, findings.results.deciding) for bootstrap, (runs, _) in sides)


def _mean(changes: Mapping[str, Change]) -> float:
    return fmean(change.best for change in changes.values())


def _with_helpful_rows(
    best: Recommendation, changed: Sequence[Choice], as_it_is: Choice, findings: Findings
) -> Choice | None:
    """Find the file with the rows added that a recommendation is for, if it scores no less with them."""
    source = source_of(best.curve.axis, best.curve.keys.get("arm"), findings.results.vocabulary)
    return _ahead([each for each in changed if each.change == f"+{source}"], as_it_is, findings)


def _ahead(candidates: Sequence[Choice], as_it_is: Choice, findings: Findings) -> Choice | None:
    """Find the candidate that is furthest ahead of the file on all the test rows, clearly or not."""
    leads = [(changes, each) for each in candidates if _is_no_worse(changes := _changes(as_it_is, each, findings))]
    if not leads:
        return None
    changes, first = max(leads, key=lambda each: _mean(each[0]))
    test, change = max(changes.items(), key=lambda each: each[1].best)
    gain = Estimate(change.best, change.best - change.margin(), change.best + change.margin())
    return replace(first, gain=gain, test_set=test)


def _is_no_worse(changes: Mapping[str, Change]) -> bool:
    """Tell whether the mean over the test sets rises, and none of them clearly falls."""
    return sum(each.best for each in changes.values()) > 0 and all(
        each.best >= -each.margin() for each in changes.values()
    )


def _changes(before: Choice, after: Choice, findings: Findings, rows: str = "") -> dict[str, Change]:
    """Give the gain on each of the main test sets. Empty unless each has one, with the noise of its rows.

    `rows` may name a part of each test set: `choosing` or `confirming`.
    """
    metric, found = findings.results.deciding, {}
    for test in _test_sets(findings):
        if not (test in before.sides and test in after.sides and (bootstrap := findings.bootstraps.get(test))):
            return {}
        sides = [before.sides[test], after.sides[test]]
        trials = [trial for runs, place in sides for trial in runs.trials_by_seed(place).values()]
        if not all(trial in bootstrap.predictions.trials for trial in trials):
            return {}
        if rows:
            bootstrap = bootstrap.choosing if rows == "choosing" else bootstrap.confirming
            sides = [(bootstrap.rescored(runs, metric), place) for runs, place in sides]
        if not (change := change_between(sides[0], sides[1], metric, bootstrap)):
            return {}
        found[test] = change.signed(findings.results.sign(metric))
    return found


def _test_sets(findings: Findings) -> list[str]:
    return list(dict.fromkeys(str(each.keys.get("test_set")) for each in findings.main_sets))


def _whole_files(results: Results) -> list[Choice]:
    """List the whole file under each change and learner that has a complete trial, the study's own learner first."""
    if (table := results.whole_file) is None:
        return []
    model, found = results.record.get("space", {}).get("learner", {}).get("model"), []
    for (learner, change), own in table[table["state"] == "COMPLETE"].groupby(["learner", "change"], sort=False):
        sides = {str(test): (runs_in(rows, results), 0) for test, rows in own.groupby("test_set", sort=False)}
        found.append((learner != model, Choice(str(change), str(learner), sides=sides)))
    return [choice for _, choice in sorted(found, key=lambda each: each[0])]


def _as_it_is(whole: Sequence[Choice]) -> Choice | None:
    return next((each for each in whole if each.keeps_file), None)


def _drawn(findings: Findings) -> Iterator[Choice]:
    """List each drawn set once, though it may lie on several curves."""
    places: dict[frozenset[int], Choice] = {}
    sides: dict[frozenset[int], dict[str, Side]] = defaultdict(dict)
    for curve in (curve for each in findings.main_sets for curve in each.curves):
        for place, value in enumerate(curve.runs.values.tolist()):
            if trials := frozenset(curve.runs.trials_by_seed(place).values()):
                places.setdefault(trials, Choice(curve=curve, value=value))
                sides[trials].setdefault(str(curve.keys.get("test_set")), (curve.runs, place))
    return (replace(choice, sides=sides[trials]) for trials, choice in places.items())
