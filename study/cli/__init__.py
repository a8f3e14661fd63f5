"""The `study` command. Each module here is one command; it imports the layers below only when it runs."""

import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from study.cli.repeats import EachOptionOnce
from study.errors import StudyError, printable

STEPS = {
    "Start here": ("advise",),
    "Prepare the data": ("audit", "relabel", "clean", "split", "draft", "pick"),
    "Study what helps": ("init", "launch", "compare", "status", "dashboard", "delete"),
    "Decide": ("report", "budget"),
    "Use the answer": ("compose", "train", "predict"),
    "Other commands": ("fetch", "doctor", "genes"),
}
COMMANDS = tuple(name for names in STEPS.values() for name in names if name != "genes")


class _BySteps(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for step, names in STEPS.items():
            with formatter.section(step):
                formatter.write_dl([(name.ljust(width), self.commands[name].get_short_help_str(200)) for name in names])


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"Nearpair {version('nearpair')}")
        raise typer.Exit


def _study(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Find out what a training set should be made of.

    Example: study advise reviews.csv --spend 500
    """


def build_app() -> typer.Typer:
    """The commands, in the order of a user's work."""
    app = typer.Typer(
        cls=_BySteps, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
    )
    app.callback(context_settings={"help_option_names": ["-h", "--help"]})(_study)
    for name in COMMANDS:
        command = import_module(f"study.cli.{name}").command
        summary = command.__doc__.partition("\n")[0]  # Given as the short help, it wraps and is not cut.
        app.command(name, cls=EachOptionOnce, short_help=summary)(command)
    app.add_typer(import_module("study.cli.genes").app, name="genes")
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    """Run one command, and exit with 2 and one message where the user can put things right."""
    # Importing torch and Ray makes a million lasting objects, which Python would search for cycles again and again.
    gc.set_threshold(200_000)
    try:
        build_app()(arguments, prog_name="study")
    except (StudyError, OSError) as error:
        print(printable(f"Error: {error}"), file=sys.stderr)
        sys.exit(2)
    finally:
        gc.freeze()  # And once more on the way out.
