"""The reference of the commands, from what `--help` prints."""

import inspect
from collections.abc import Iterator
from typing import Any

import typer
from typer.main import get_command

from manual_site.markdown import code, definitions, prose
from study.cli import STEPS, build_app


def page() -> Iterator[str]:
    """Give the page's blocks: a list of the commands, then each in the order of a user's work."""
    app: Any = get_command(build_app())
    yield "# Command reference"
    yield "`study COMMAND --help` prints the same for one command."
    rows = [
        f"| {step if name == names[0] else ''} | [`{name}`](#study-{name}) | {_summary(app.commands[name])} |"
        for step, names in STEPS.items()
        for name in names
    ]
    yield "\n".join(["| step | command | does |", "|---|---|---|", *rows])
    for names in STEPS.values():
        for name in names:
            yield from _command(app.commands[name], f"study {name}", "##")


def _summary(command: Any) -> str:
    return prose(inspect.cleandoc(command.help).partition("\n\n")[0])


def _command(command: Any, name: str, heading: str) -> Iterator[str]:
    context = typer.Context(command, info_name=name, help_option_names=[])
    yield f"{heading} `{name}`"
    yield code(" ".join([name, *command.collect_usage_pieces(context)]), "text")
    for paragraph in inspect.cleandoc(command.help).replace("\b\n", "").split("\n\n"):
        if paragraph.startswith("Example"):
            yield "For example:"
            yield code("\n".join(line.strip() for line in paragraph.partition(":")[2].splitlines()), "sh")
        else:
            yield prose(paragraph)
    if records := [record for parameter in command.params if (record := parameter.get_help_record(context))]:
        yield definitions(([option], prose(meaning)) for option, meaning in records)
    for inner_name, inner in getattr(command, "commands", {}).items():
        yield from _command(inner, f"{name} {inner_name}", f"{heading}#")
