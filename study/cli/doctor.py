"""`study doctor`."""

import typer

from study.cli.options import AsJson
from study.cli.outputs import print_outcome
from study.console import out


def command(as_json: AsJson = False) -> None:
    """Print versions and devices, and check their results, for a bug report.

    \b
    Example:
      study doctor
    """
    from study.api.diagnosis import doctor

    lines: list[str] = []
    sound = doctor(lines.append if as_json else out.print)
    print_outcome(as_json, sound=sound, lines=lines)
    if not sound:
        raise typer.Exit(1)
