"""`study delete`."""

from contextlib import suppress
from typing import Annotated

import typer

from study import console
from study.cli.options import (
    DEFAULT_HOME,
    AsJson,
    Home,
    Storage,
)
from study.cli.outputs import print_outcome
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
    as_json: AsJson = False,
) -> None:
    """Remove a study with its report, log, predictions, checkpoints and kept models; or clear the cache.

    Example: study delete kdao-quick
    """
    from study.api import housekeeping

    if not study and not cache:
        raise InputError("Name a study to delete, or give --cache. `study status` lists the studies.")
    name, freed, cleared = None, 0, 0
    say = (console.err if as_json else console.out).print
    if study:
        (found,) = housekeeping.status(study, home, storage).to_dict("records")
        name, size = found["name"], megabytes(found["disk_bytes"])
        _confirm(f"Delete {name}, with {found['finished']:,} finished cells and {size} of files?", yes)
        freed = housekeeping.delete(study if yes else name, home, storage)
        say(f"Deleted {name}, and freed {megabytes(freed)}.")
    if cache:
        size = megabytes(housekeeping.disk_bytes(housekeeping.cache_files(home)))
        _confirm(f"Clear {home / 'cache'}, which holds {size}?", yes)
        cleared = housekeeping.clear_cache(home, storage)
        say(f"Cleared the cache, and freed {megabytes(cleared)}.")
    print_outcome(as_json, study=name, cache=cache, freed_bytes=freed + cleared)


def _confirm(question: str, yes: bool) -> None:
    with suppress(typer.Abort):
        if yes or typer.confirm(printable(question), err=True):
            return
    raise InputError("Nothing was removed. Answer y, or give --yes.")
