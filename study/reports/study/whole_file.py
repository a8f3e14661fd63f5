"""What to train on, said against a user's file as it is."""

from study.analysis.findings import Findings
from study.analysis.results import Results
from study.analysis.whole_file import Choice
from study.axes.words import DUPLICATES, EDITS, SIZE
from study.reports.study import verdicts, words


def reasons_for_file(findings: Findings, choice: Choice, size: int, owned: int) -> str:
    """Explain a set of `size` rows that is made from a user's table of `owned` rows."""
    results = findings.results
    if choice.gain is None:
        why = f"Nothing that {results.name} tried clearly beats them."
        if not choice.sides:
            why = f"{results.name} has not trained on all of them, so nothing was shown to beat them."
        parts = [f"These are your {owned:,} rows as they are. {why}", *nearest_miss(findings, choice)]
    else:
        parts = [f"{results.name} recommends {training_set(choice, results)}.", lead_over_file(findings, choice)]
    if choice.curve is not None:
        parts.append(f"It is drawn at the largest size that your rows allow, {size:,}.")
    if not results.record.get("space", {}).get("task", {}).get("test"):
        parts.append("The rows that the study held out are in the set too, so test a model of it on other rows.")
    return " ".join(parts)


def training_set(choice: Choice, results: Results) -> str:
    """Put a choice into a noun phrase, such as "all your rows, with your edits added"."""
    if curve := choice.curve:
        if curve.keys.get(results.arm or "", results.baseline_arm) != results.baseline_arm:
            return verdicts.arm_phrase(curve, results)
        if curve.axis == SIZE:
            return "a set like its baseline's, in place of your whole file"
        return f"a set with {words.value_of(curve.axis, choice.value or 0, results)}"
    if choice.keeps_file:
        return f"all your rows as they are, with the learner {choice.learner}"
    name = choice.change[1:]
    rows = {EDITS: "the edits", DUPLICATES: "duplicates and conflicts"}.get(name)
    rows = rows or f"the {results.vocabulary.arm(name).buys or name}"
    return f"all your rows, with {rows} added" if choice.change.startswith("+") else f"your file without {rows}"


def lead_over_file(findings: Findings, choice: Choice) -> str:
    """Say how far a choice beat the file as it is."""
    if choice.gain and choice.gain.min < 0:
        return f"They clearly help in a smaller set. Your whole file gains {_gain(findings, choice)}."
    return f"That beats your file as it is by {_gain(findings, choice)}."


def nearest_miss(findings: Findings, choice: Choice) -> list[str]:
    """Name the change to the file that scored higher, though not clearly. Empty if there is none."""
    if not (miss := choice.unconfirmed):
        return []
    return [
        f"The change that came closest was {training_set(miss, findings.results)}. It gained {_gain(findings, miss)} "
        "over your file, which may be luck. More test rows would settle it."
    ]


def _gain(findings: Findings, choice: Choice) -> str:
    assert choice.gain
    results, gain = findings.tuned.results, choice.gain
    several = len({each.keys.get("test_set") for each in findings.main_sets}) > 1
    where = f" on the test set {choice.test_set}" if several else ""
    interval = f"95% interval {words.points(gain.min, results)} to {words.points(gain.max, results)}"
    return f"{words.named_amount(gain.best, results)}{where} ({interval})"
