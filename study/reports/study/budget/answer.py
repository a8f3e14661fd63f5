"""What a budget advises, in sentences: the action first, and then the evidence."""

import math
from collections.abc import Iterable, Iterator

from study.analysis.arm_gains import CloseCall
from study.analysis.budget import WORTH_BUYING, Budget, Split
from study.analysis.findings import Findings
from study.analysis.options import Option
from study.analysis.owned_gains import FURTHEST, FURTHEST_OF_A_KIND
from study.analysis.purchases import RELABEL
from study.analysis.target import Target
from study.reports.study import words
from study.reports.study.advice import step
from study.reports.study.budget import own_file
from study.reports.study.budget.names import break_even, called, interval, metric, parts_of, which, with_interval
from study.reports.study.words import amount, capital, exact, points, rounded

_LEVELLED_OFF = 2 * WORTH_BUYING
"""A learning curve has levelled off if the most rows that can be projected gain less."""


def statements(budget: Budget) -> list[str]:
    """Give the answer's paragraphs. The first is the action."""
    paragraphs: list[Iterable[str]] = [
        _action(budget) if budget.owned else _action_among_arms(budget),
        _target(budget.target, budget) if budget.target else [],
        [*_choice(budget), *_prices(budget)],
        _limits(budget),
        *own_file.paragraphs(budget),
    ]
    return list(filter(None, map(" ".join, paragraphs)))


def starting_point(budget: Budget, findings: Findings) -> str:
    """Say what the gains are gains over."""
    results, title = budget.results, metric(budget.results)
    score = f"{'an' if title.startswith(('F1', *'aeiou')) else 'a'} {title} of {points(budget.score, results)}"
    if not budget.owned:
        return f"A set of {budget.rows:,} rows gives {score}{which(budget, findings)}."
    verb = "give" if budget.results.whole_file is not None else "would give"
    return f"Your {budget.rows:,} rows {verb} {score}{which(budget, findings)}."


def _action(budget: Budget) -> Iterator[str]:
    results, best, own = budget.results, budget.best, budget.options[0]
    if isinstance(best, Split):
        yield f"Split the spend: buy {parts_of(best, budget)}."
    elif best is own:
        yield "Buy more of your own labels." if _other_sources(budget) else "Label more rows."
    elif best and best.kind == RELABEL:
        yield f"Check your {best.rows:,} most suspect labels before you label more rows."
    elif best:
        yield f"Buy {called(best, results)}, not more of your own."
    elif (further := own.curve.mean[-1]) < _LEVELLED_OFF * results.full_score:
        yield "Stop buying rows for this model."
        yield f"Even {FURTHEST} times as many of your own would gain only about {amount(further, results)}."
    elif budget.leader.gain.best >= WORTH_BUYING * results.full_score:
        yield "Keep your money. Nothing on offer is likely enough to help."
    else:
        yield "Keep your money, or spend more. This spend is too small to make a difference."


def _action_among_arms(budget: Budget) -> Iterator[str]:
    results, leader = budget.results, called(budget.leader, budget.results)
    if budget.rival is None:
        yield f"The study has no other arm that grows this set, to set against {leader}."
        yield "`study init --help` lists what it can add. An arm's sizes must include the baseline's own."
    elif budget.best:
        yield f"Buy {leader}: at these costs that clearly gains more than each other choice."
    elif budget.close_call and (lead := budget.lead):
        size = f"{amount(lead.best, results)} ({interval(lead, results)})"
        yield f"No choice is clearly best: the lead of {leader} over {called(budget.rival, results)} is {size}."
        yield from _to_settle(budget.close_call, budget)
    else:
        yield f"Nothing clearly gains, though the other choices are clearly behind {leader}."


def _to_settle(close_call: CloseCall, budget: Budget) -> Iterator[str]:
    results = budget.results
    target = f"a lead of {amount(close_call.target, results)}"
    if close_call.seeds:
        purpose = f"About {close_call.seeds} seeds in all would settle {target}."
        more = step(purpose, results, "launch", results.name, "--set", f"seeds={close_call.seeds}")
        yield f"{more.purpose} Run `{more.command}`." if more.command else more.purpose
    elif close_call.by_rows:
        yield f"No number of seeds would settle {target} on this test set; it needs more rows."
    else:
        yield f"Settling {target} would take hundreds of seeds."
    if close_call.by_shape and budget.rival:
        sizes = words.listed([exact(budget.rows + rows) for rows in sorted({budget.leader.rows, budget.rival.rows})])
        yield f"The arms must also be run at the sizes that this spend buys: {sizes}."


def _choice(budget: Budget) -> Iterator[str]:
    """Say what the gains rest on, and how sure the choice is."""
    results, own = budget.results, budget.options[0]
    if not budget.owned:
        if projected := [called(each, results) for each in budget.options if each.projected]:
            yield f"The gains of {words.listed(projected)} are projected past the sizes tried."
        if not budget.with_rows:
            yield "The intervals cover the seeds, not the choice of test set."
        return
    yield "Gains are projected from smaller sets."
    risky = [each for each in _other_sources(budget) if each.gain.min <= 0 and each.gain.best > budget.leader.gain.best]
    if budget.best and risky:
        rows = capital(words.listed([called(each, results) for each in risky]))
        yield f"{rows} may gain more, but they may also do harm. To find out, buy a few and ask again."
    elif budget.best and budget.rival and budget.lead and budget.lead.best < 0:
        yield f"{capital(called(budget.rival, results))} may gain more, but are less sure to help."
    elif budget.best and budget.rival and budget.lead and budget.lead.min <= 0:
        lead = with_interval(budget.lead, results)
        yield f"The lead over {called(budget.rival, results)} is not certain: {lead}."
    if budget.best and budget.split and budget.leader is not budget.split and _other_sources(budget):
        yield "Splitting the spend would gain little or nothing more."
    if not budget.best and own.curve.mean[-1] >= _LEVELLED_OFF * results.full_score:
        rows = f"{own.purchase.most_rows:,.0f} more {called(own, results)}"
        yield f"{rows} would gain about {amount(own.curve.mean[-1], results)}."


def _other_sources(budget: Budget) -> list[Option]:
    return [option for option in budget.options[1:] if option.kind != RELABEL]


def _limits(budget: Budget) -> Iterator[str]:
    """Say which purchases stop short of the spend."""
    results = budget.results
    for option in budget.options:
        if option.peaks:
            yield f"Of {called(option, results)}, stop at {option.rows:,}: more clearly gain less, so keep the rest."
    if capped := [each for each in budget.options if each.capped and each.kind != RELABEL]:
        limit = f"{FURTHEST} times the rows that you own"
        if any(each.rows > (FURTHEST - 1) * budget.rows for each in capped):
            limit += ", or the largest set tried"
        if any(each.rows < (FURTHEST - 1) * budget.rows for each in capped):
            limit += f", or {FURTHEST_OF_A_KIND} times the rows of one kind that were tried"
        if not budget.owned:
            limit = "twice the largest size tried, or five times the rows added"
        parts = words.listed([f"{exact(round(each.spent))} on {called(each, results)}" for each in capped])
        yield f"Nothing is projected past {limit}, so the table spends only {parts}."
        if budget.owned:
            yield "Ask again once you have those rows."


def _prices(budget: Budget) -> Iterator[str]:
    """Say at what price each other kind of rows beats the user's own."""
    for option in _other_sources(budget):
        if option.break_even is None:
            continue
        (cost, span), rows = break_even(option), capital(called(option, budget.results))
        if 0 < option.break_even.best < math.inf:
            yield f"{rows} break even at a price of {cost} ({span}), where a row of your own costs 1."
        elif option.break_even.best == 0 and not budget.owned:
            yield f"No number of {called(option, budget.results)} within reach gains as much as your own rows."


def _target(target: Target, budget: Budget) -> Iterator[str]:
    results, spend, rows = budget.results, target.spend, called(target.option, budget.results)
    score, most = points(target.score, results), target.option.curve.grid[-1]
    if spend.best == 0:
        yield f"You have reached {score} already."
    elif target.likely:
        upper = _whole(spend.max) if spend.max < math.inf else f"over {_whole(most)}"
        yield f"To reach {score}, spend about {_whole(spend.best)} ({_whole(spend.min)} to {upper}) on {rows}."
    else:
        sign, gain = results.sign(results.objective), target.furthest
        best, *ends = (budget.score + sign * each for each in (gain.best, gain.min, gain.max))
        span = " to ".join(points(each, results) for each in sorted(ends))
        yield f"This model is unlikely to reach {score} within what can be projected."
        count = f"{target.option.purchase.most_rows:,.0f}"
        yield f"The closest is {points(best, results)} ({span}), from {count} {rows}."


def _whole(spend: float) -> str:
    return rounded(math.ceil(spend))
