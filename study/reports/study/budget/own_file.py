"""What a budget says of the user's file itself: its second labellers, wrong labels, duplicates and spare rows."""

from collections.abc import Iterator

from study.analysis.budget import Budget
from study.analysis.labellers import Labeller, labellers_of
from study.analysis.purchases import RELABEL
from study.axes.words import DUPLICATES
from study.reports.study.budget.names import metric, with_interval
from study.reports.study.whole_file import training_set
from study.reports.study.words import count, listed, points

_DROPPED = f"-{DUPLICATES}"
_NAMED_CLASSES, _SAMPLE = 6, 50
_FEW_ROWS = 0.02
"""A share of wrong labels or of duplicates that is too small to matter."""


def paragraphs(budget: Budget) -> list[list[str]]:
    """Give a paragraph for each second labeller, and one on what to fix first."""
    found = [list(_labeller(each, budget)) for each in labellers_of(budget.results)]
    return [*found, [*_free(budget), *_wrong_labels(budget), *_duplicates(budget)]] if budget.owned else found


def _labeller(labeller: Labeller, budget: Budget) -> Iterator[str]:
    results, name, agreement = budget.results, labeller.name, labeller.agreement
    yield f"{name} agrees with your labels on {agreement.agreed / agreement.rows:.0%} of {agreement.rows:,} rows."
    classes = sorted((counts.f1, own) for own, counts in agreement.classes.items() if counts.own)
    named = listed([f"{own} {100 * f1:.1f}" for f1, own in classes[:_NAMED_CLASSES]])
    yield f"Its F1 {'by class' if len(classes) <= _NAMED_CLASSES else 'in its weakest classes'} is {named}."
    if (score := labeller.score) is None:
        return
    own = f"Its own {metric(results)} is {points(score.best, results)}"
    if not labeller.beats(budget.score):
        yield f"{own}, against your model's {points(budget.score, results)}."
    else:
        advised = budget.score + (budget.best.gain.best if budget.best else 0)
        also = ", even after this spend" if budget.best and labeller.beats(advised) else ""
        yield f"{own}, clearly above your model's{also}. If you can run it on every new text, use it directly."


def _free(budget: Budget) -> Iterator[str]:
    """Say what the file's own rows would give, so that nobody pays for it."""
    results, spare = budget.results, budget.results.owned.spare
    for name, rows in spare.items():
        yield f"The file already has {count(rows, 'row')} that only {name} labels."
        if change := budget.free_gains.get(f"+{name}"):
            yield f"Training on those too costs nothing, and changes the score by {with_interval(change, results)}."
    if (choice := budget.free_choice).gain and choice.change not in (_DROPPED, *(f"+{name}" for name in spare)):
        yield f"Training on {training_set(choice, results)} gains {with_interval(choice.gain, results)} at no cost."


def _wrong_labels(budget: Budget) -> Iterator[str]:
    if (wrong := budget.wrong_labels) is None:
        return
    share = f"Perhaps {wrong.best:.0%} of your labels are wrong ({wrong.min:.0%} to {wrong.max:.0%})"
    if budget.best and (rows := budget.best.parts.get(RELABEL)):
        yield f"{share}. List the suspects with `study relabel -k {rows}`, and apply your checks with `study clean`."
    elif wrong.max < _FEW_ROWS:
        yield "Few of your labels can be wrong, so they are not worth checking first."
    else:
        yield f"Nothing shows that your labels are worth checking first, but up to {wrong.max:.0%} could be wrong."
        yield f"To find out, check the {_SAMPLE} that `study relabel -k {_SAMPLE}` lists."


def _duplicates(budget: Budget) -> Iterator[str]:
    owned, results = budget.results.owned, budget.results
    found = [count(owned.repeats, "duplicate")] if owned.repeats else []
    found += [f"{owned.conflicts:,} rows whose text has another label too"] if owned.conflicts else []
    if not found:
        yield "The file has no duplicates."
    elif not (change := budget.free_gains.get(_DROPPED)):
        is_few = owned.repeats + owned.conflicts / 2 < _FEW_ROWS * budget.rows
        yield f"The file has {listed(found)}{', too few to be worth fixing first' if is_few else ''}."
    elif budget.free_choice.change == _DROPPED and (gain := budget.free_choice.gain):
        yield f"Fix the duplicates first: the file has {listed(found)}."
        yield f"`study clean --drop duplicates --drop conflicts` gains {with_interval(gain, results)} at no cost."
    else:
        yield f"The file has {listed(found)}."
        yield f"They need not be fixed first: dropping them is no clear gain, at {with_interval(change, results)}."
