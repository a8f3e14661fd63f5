"""`study delete`."""

from contextlib import suppress
from typing import Annotated

import typer

from study import console
from study.cli.options import (
    DEFAULT_HOME,
    Home,
    Storage,
)
from study.errors import InputError, printable
from study.reports.render.text import megabytes


def command(
    study: Annotated[
        str | None, typer.Argument(metavar="STUDY", help="A study's name. Without --yes, the start of it will do.")
    ] = None,
    cache: Annotated[bool, typer.Option("--cache", help="Clear the cache, which launches make again.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    home: Home = DEFAULT_HOME,
    storage: Storage = None,
) -> None:
    """Remove a study with its report, log, predictions, checkpoints and kept models; or clear the cache.

    Example: study delete kdao-quick
    """
    from study.api import housekeeping

    if not study and not cache:
        raise InputError("Name a study to delete, or give --cache. `study status` lists the studies.")
    if study:
        (found,) = housekeeping.status(study, home, storage).to_dict("records")
        name, size = found["name"], megabytes(found["disk_bytes"])
        _confirm(f"Delete {name}, with {found['finished']:,} finished cells and {size} of files?", yes)
        freed = housekeeping.delete(study if yes else name, home, storage)
        console.out.print(f"Deleted {name}, and freed {megabytes(freed)}.")
    if cache:
        size = megabytes(housekeeping.disk_bytes(housekeeping.cache_files(home)))
        _confirm(f"Clear {home / 'cache'}, which holds {size}?", yes)
        console.out.print(f"Cleared the cache, and freed {megabytes(housekeeping.clear_cache(home, storage))}.")


def _confirm(question: str, yes: bool) -> None:
    with suppress(typer.Abort):
        if yes or typer.confirm(printable(question), err=True):
            return
    raise InputError("Nothing was removed. Answer y, or give --yes.")
