"""What a budget's options and numbers are called."""

import math

from study.analysis.budget import Budget, Split
from study.analysis.findings import Findings
from study.analysis.options import Option
from study.analysis.purchases import ArmPurchase
from study.analysis.results import Results
from study.analysis.windows import Estimate
from study.reports.study import words


def called(option: Option | Split, results: Results) -> str:
    """Name what an option buys, as a plural."""
    if isinstance(option, Split):
        return "the split"
    purchase = option.purchase
    if purchase.words.grows == "holds":
        return f"a mix with {purchase.priced[-1] / purchase.rows[-1]:.0%} {purchase.words.buys}"
    settings = (
        words.label(purchase.curve.keys, results.arm_settings, results) if isinstance(purchase, ArmPurchase) else ""
    )
    return purchase.words.buys + words.bracketed(settings)


def parts_of(choice: Option | Split, budget: Budget) -> str:
    """Name a purchase with its rows, as in "200 rows with your own labels and 900 rows labelled by llm_label"."""
    names = {option.kind: called(option, budget.results) for option in budget.options}
    return words.listed([f"{rows:,} {names[kind]}" for kind, rows in choice.parts.items()])


def which(budget: Budget, findings: Findings) -> str:
    """Say in brackets what tells a budget from the study's others."""
    telling = {key for key in budget.keys if len({each.keys.get(key) for each in findings.sets} - {None}) > 1}
    grown = [each for each in findings.sets if each.keys == budget.keys]
    if budget.owned or not grown:
        return words.bracketed(words.label(budget.keys, telling, budget.results))
    return words.bracketed(words.which(grown[0], findings))


def metric(results: Results) -> str:
    """Name the metric of the gains. They are all under the tuned rule, as a trained model's scores are."""
    return words.name(results.objective, results).removeprefix("tuned ")


def signed(gain: float, results: Results) -> str:
    """Write a gain with its sign."""
    text = words.points(gain, results)
    return f"+{text}" if float(text) > 0 else text


def interval(gain: Estimate, results: Results) -> str:
    """Write a gain's interval."""
    return f"{signed(gain.min, results)} to {signed(gain.max, results)}"


def with_interval(gain: Estimate, results: Results) -> str:
    """Write a gain with its interval in brackets."""
    return f"{signed(gain.best, results)} ({interval(gain, results)})"


def break_even(option: Option) -> tuple[str, str]:
    """Write the break-even cost of an option that has one, and its interval."""
    gains_at_all, even = option.curve.upper.max() > 0, option.break_even
    assert even is not None

    def cost(value: float) -> str:
        if value == 0:
            return f"under {words.rounded(option.least_cost)}" if option.least_cost and gains_at_all else "none"
        return "any" if value == math.inf else words.rounded(value)

    return cost(even.best), " to ".join(dict.fromkeys(map(cost, (even.min, even.max))))
