"""`study budget`: what to buy."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from study.cli.options import DEFAULT_HOME, AsJson, Home, Storage
from study.console import err, out
from study.errors import InputError
from study.files import file_name

if TYPE_CHECKING:
    from study.analysis.budget import Budget
    from study.analysis.findings import Findings

Spend = Annotated[
    float | None,
    typer.Option(
        metavar="N", help="How much there is, where a row with your own label costs 1. [default: the rows that you own]"
    ),
]
Cost = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME=PRICE",
        help="What one row of the source NAME costs, or with `relabel`, checking one label. Repeatable. [default: 1]",
    ),
]
Target = Annotated[float | None, typer.Option(metavar="SCORE", help="Also say what it would cost to reach this score.")]


def command(
    study: Annotated[str, typer.Argument(metavar="STUDY", help="A study that tried several sizes.")],
    spend: Spend = None,
    cost: Cost = None,
    target: Target = None,
    test_set: Annotated[str | None, typer.Option(metavar="NAME", help="[default: each; for --json, the first]")] = None,
    experiment: Annotated[
        str | None, typer.Option(metavar="NAME", help="Take the gains over the set that this experiment's arms grew.")
    ] = None,
    as_json: AsJson = False,
    report: Annotated[
        bool, typer.Option("--report", help="Write the study's report with this spend and costs.")
    ] = False,
    home: Home = DEFAULT_HOME,
    storage: Storage = None,
) -> None:
    """Say what to buy next: what each kind of rows would gain for the same spend, over the rows that you own.

    Example: study budget phrasebank --spend 100 --cost llm_label=0.1
    """
    from study.api.budgets import budget_json, budgets_of, priced
    from study.api.studies import load
    from study.reports.render.terminal import paragraph
    from study.reports.study.write import write_report

    costs = parse_costs(cost)
    findings = load(study, home, storage).findings
    results, found = findings.results, budgets_of(findings, spend, costs, test_set, experiment, target)
    for note in [*results.notes, *filter(None, [results.caveat])]:
        err.print(paragraph(f"Note: {note}", "yellow"))
    if as_json:
        print(json.dumps(budget_json(found[0], findings)))
    for each in () if as_json else found:
        print_budget(each, findings)
    if report:
        page = write_report(priced(findings, found[0]), home / "reports" / file_name(results.name))
        (err if as_json else out).print(f"Report: {page}")


def print_budget(budget: "Budget", findings: "Findings") -> None:
    """Print the action and then the evidence, with an empty line after each part."""
    from study.reports.render.terminal import paragraph
    from study.reports.study.budget.opening import opening
    from study.reports.study.budget.tables import for_terminal

    action, start, table, evidence = opening(budget, findings)
    for part in [paragraph(action, "bold"), paragraph(start), for_terminal(table), *map(paragraph, evidence)]:
        out.print(part, soft_wrap=False)
        out.print()


def parse_costs(given: list[str] | None) -> dict[str, float]:
    """Read the values of `--cost`."""
    return dict(map(_cost, given or ()))


def _cost(given: str) -> tuple[str, float]:
    name, _, cost = given.rpartition("=")
    try:
        return name.strip(), float(cost)
    except ValueError:
        raise InputError(f"--cost {given}: give a source's name and a number, as in --cost llm_label=0.1.") from None
