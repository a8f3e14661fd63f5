"""`study budget`: what to buy."""

import json
from typing import Annotated

import typer

from study.cli.options import DEFAULT_HOME, AsJson, Home, Storage
from study.console import err, out
from study.errors import InputError
from study.files import file_name


def command(
    study: Annotated[str, typer.Argument(metavar="STUDY", help="A study with arms over sizes.")],
    spend: Annotated[
        float, typer.Option(metavar="N", help="How much there is, where a row with your own label costs 1.")
    ],
    cost: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=PRICE", help="What one row of the arm NAME costs. Repeatable. [default: 1]"),
    ] = None,
    test_set: Annotated[str | None, typer.Option(metavar="NAME", help="[default: each; for --json, the first]")] = None,
    experiment: Annotated[str | None, typer.Option(metavar="NAME", help="[default: the one with most arms]")] = None,
    as_json: AsJson = False,
    report: Annotated[
        bool, typer.Option("--report", help="Write the study's report with this spend and costs.")
    ] = False,
    home: Home = DEFAULT_HOME,
    storage: Storage = None,
) -> None:
    """Say what each kind of rows would gain for the same spend, and at what cost it breaks even.

    Example: study budget phrasebank --spend 100 --cost llm_label=0.1
    """
    from study.api.budgets import budgets_of, priced
    from study.api.studies import load
    from study.reports.render.terminal import grids, paragraph
    from study.reports.study import budget
    from study.reports.study.write import write_report

    costs = dict(map(_cost, cost or ()))
    findings = load(study, home, storage).findings
    results, found = findings.results, budgets_of(findings, spend, costs, test_set, experiment)
    for note in [*results.notes, *filter(None, [results.caveat])]:
        err.print(paragraph(f"Note: {note}", "yellow"))
    if as_json:
        first, options = found[0], budget.rows_of(found[0])
        about = {
            "spend": spend,
            "start": first.experiment.start,
            "metric": results.objective,
            **first.experiment.curve_set.keys,
        }
        best = first.best and first.best.purchase.kind
        print(json.dumps({"options": options, "best": best, **about, "advice": budget.statements(first, results)}))
    for each in () if as_json else found:
        table = budget.table(each, findings)
        choice, *by_class = budget.statements(each, results)
        tables = [grid for part in budget.narrow_tables(table) for grid in (*grids(part), "")]
        evidence = [paragraph(table.title), *tables, paragraph(table.note, "dim"), *map(paragraph, by_class)]
        for part in [paragraph(choice, "bold"), "", *evidence, ""]:
            out.print(part, soft_wrap=False)
    if report:
        page = write_report(priced(findings, found[0]), home / "reports" / file_name(results.name))
        (err if as_json else out).print(f"Report: {page}")


def _cost(given: str) -> tuple[str, float]:
    name, _, cost = given.rpartition("=")
    try:
        return name.strip(), float(cost)
    except ValueError:
        raise InputError(f"--cost {given}: give an arm's name and a number, as in --cost llm_label=0.1.") from None
