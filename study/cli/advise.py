"""`study advise`: from a labelled file to what to buy."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from study.cli.budget import Cost, Spend, Target, parse_costs, print_budget
from study.cli.devices import Device, using
from study.cli.launch import ending_as_a_launch
from study.cli.options import DEFAULT_HOME, AsJson, Home, LearnerName, Storage, TableFiles
from study.cli.outputs import next_command, stored_at
from study.cli.study_options import with_study_options
from study.console import err, out

if TYPE_CHECKING:
    from study.api.advising import Advice

_READING = ("text", "label", "label_separator", "no_label", "encoding", "no_header", "words", "group", "no_group")


@with_study_options
def command(
    files: TableFiles,
    spend: Spend = None,
    cost: Cost = None,
    target: Target = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="How the study's name starts. [default: as FILE's]")
    ] = None,
    learner: LearnerName = None,
    as_json: AsJson = False,
    device: Device = "auto",
    home: Home = DEFAULT_HOME,
    storage: Storage = None,
    **options: Any,
) -> None:
    """Say what to buy for a labelled file: more rows, cheaper labels, a check of your labels, or nothing.

    It plans a study, runs it and prices each way to spend. The study is stored, so another --spend or --cost is
    answered without training.

    Example: study advise reviews.csv --labels-from llm_label --spend 200 --cost llm_label=0.05
    """
    from study.api.advising import Advice, find_advice
    from study.reports.render.terminal import paragraph

    with ending_as_a_launch(), using(device):
        found = find_advice(
            files, spend, parse_costs(cost), target, name, learner or "embedding", home, storage, options
        )
    if as_json:
        print(json.dumps(found.as_object()))
    elif isinstance(found, Advice):
        print_budget(found.budget, found.findings)
    else:
        action, *why = found.too_few()
        for part in (paragraph(action, "bold"), "", paragraph(" ".join(why))):
            out.print(part, soft_wrap=False)
    if isinstance(found, Advice):
        say = err.print if as_json else out.print
        say(f"Report: {found.report}")
        for number, line in enumerate(_next_steps(found, files, options, home, storage)):
            say(f"{'Then:' if number else 'Next:':<8}{line.strip()}")


def _next_steps(
    advice: "Advice", files: Sequence[Path], options: Mapping[str, Any], home: Path, storage: str | None
) -> Iterator[str]:
    """Give the commands that follow the advice. UNLABELLED stands for a file that only the user can name."""
    from study.analysis.purchases import RELABEL
    from study.axes.words import NEW
    from study.labelling.picking import MAX_PICKED

    budget, name, at_home = advice.budget, advice.findings.results.name, stored_at(home, None)
    bought = budget.best.parts if budget.best else {}
    if RELABEL in bought:
        reading = {option: options[option] for option in _READING if option in options}
        yield next_command("relabel", files[0], "-k", bought[RELABEL], "--out", "suspects.csv", *at_home, **reading)
    elif budget.free_choice and not budget.free_choice.keeps_file:
        yield next_command("compose", "--study", name, "--out", "best.csv", *stored_at(home, storage))
    else:
        reading = {option: options.get(option) for option in ("encoding", "no_header")}
        yield next_command("train", *files, "--study", name, "--out", "model", *stored_at(home, storage), **reading)
    if NEW in bought and RELABEL not in bought:
        rows = min(bought[NEW], MAX_PICKED)
        yield next_command("pick", "model", "UNLABELLED", "-n", rows, "--out", "picked.xlsx", *at_home)
    if others := bought.keys() - {NEW, RELABEL}:
        blank = " Leave your own label empty in them." if others & {*options.get("labels_from", ())} else ""
        yield f"Add the new rows to your files, and ask again.{blank}"
