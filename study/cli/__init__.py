"""The `study` command. Each module here is one command; it imports the layers below only when it runs."""

import gc
import sys
from collections.abc import Sequence
from importlib import import_module

import typer

from study.errors import StudyError

COMMANDS = ("audit", "init", "launch", "status", "report", "dashboard", "compose", "relabel", "fetch")


def build_app() -> typer.Typer:
    """The commands, in the order of a user's work."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(help="Find out what a training set should be made of.")(lambda: None)
    for name in COMMANDS:
        app.command(name)(import_module(f"study.cli.{name}").command)
    app.add_typer(import_module("study.cli.genes").app, name="genes")
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    """Run one command, and exit with 2 and one message where the user can put things right."""
    # Importing torch and Ray makes a million lasting objects, which Python would search for cycles again and again.
    gc.set_threshold(200_000)
    try:
        build_app()(arguments, prog_name="study")
    except (StudyError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    finally:
        gc.freeze()  # And once more on the way out.
