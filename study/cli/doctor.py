"""`study doctor`."""

import typer

from study.console import out


def command() -> None:
    """Print versions and devices, and check their results, for a bug report.

    \b
    Example:
      study doctor
    """
    from study.api.diagnosis import doctor

    if not doctor(out.print):
        raise typer.Exit(1)
