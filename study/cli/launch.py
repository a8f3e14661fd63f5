"""`study launch`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from study.cli.answers import Tables, print_answer
from study.cli.devices import Device, using
from study.cli.options import DEFAULT_HOME, AsJson, Data, Home, Storage
from study.console import err, out
from study.errors import TrainingError

if TYPE_CHECKING:
    from study.api.result import Result
    from study.engine.forecast import Forecast


def command(
    space: Annotated[
        str,
        typer.Argument(
            metavar="SPACE", help="kdao, chemprot, imdb, cebab, snli, genes, a YAML file, or a stored study."
        ),
    ],
    profile: Annotated[
        str | None, typer.Option(metavar="NAME", help="One of the space's profiles, such as paper. [default: quick]")
    ] = None,
    experiment: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Run only this one. Repeatable.")] = None,
    set_: Annotated[
        list[str] | None, typer.Option("--set", metavar="A.B=VALUE", help="Override a setting. Repeatable.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List and check the cells, and estimate the time.")
    ] = False,
    address: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="Join this Ray cluster, or `auto`. [default: this machine]")
    ] = None,
    tables: Tables = False,
    as_json: AsJson = False,
    device: Device = "auto",
    home: Home = DEFAULT_HOME,
    data: Data = None,
    storage: Storage = None,
) -> None:
    """Run a study, or the part of it that has not run yet, and report.

    \b
    Example:
      study launch phrasebank --experiment labels --set seeds=3
    """
    from study.api import studies

    asked = space, profile, set_, home, data, storage
    with ending_as_a_launch(), using(device):
        if not dry_run:
            found = studies.run(*asked, experiments=experiment or (), address=address)
            print_result(found, home, storage, tables, as_json)
        elif as_json:
            forecast = studies.dry_run(*asked, experiments=experiment or ())
            about = {"complete": forecast.complete, "seconds": forecast.seconds, "slots": forecast.slots}
            print(json.dumps({"cells": list(map(dict, forecast.cells)), **about}))
        else:
            _print_forecast(studies.dry_run(*asked, experiments=experiment or ()))


@contextmanager
def ending_as_a_launch() -> Iterator[None]:
    """Exit with 130 if the launch in the block is stopped, and with 1 if its trials fail."""
    try:
        yield
    except KeyboardInterrupt:
        err.print("Stopped. Finished cells are kept, and the same command runs the rest.")
        raise typer.Exit(130) from None
    except TrainingError as error:
        err.print(f"Error: {error}")
        raise typer.Exit(1) from None


def _print_forecast(forecast: "Forecast") -> None:
    from study.progress import duration
    from study.space.cells import Cell

    seeds: dict[Cell, list[int]] = {}
    for cell in forecast.cells:
        seeds.setdefault(Cell({axis: cell[axis] for axis in cell if axis != "seed"}), []).append(cell["seed"])
    for recipe, its_seeds in seeds.items():
        out.print(f"{recipe}: seeds {', '.join(map(str, its_seeds))}")
    feasible = " All are feasible." if forecast.cells else ""
    if forecast.draws is None:
        out.print(f"{len(forecast.cells)} cells to run, {forecast.complete} already complete.{feasible}")
    else:
        out.print(
            f"{forecast.draws} recipes to train, {forecast.complete} already trained; then the best is confirmed."
        )
    if forecast.most:
        out.print(f"That is the next stage. With the later ones, at most {forecast.most} cells are to run.")
    for cache in forecast.caches:
        work = f"{cache.missing:,} to compute in about {duration(cache.seconds)}" if cache.missing else "all computed"
        out.print(f"Frozen layers of {cache.model}: {cache.texts:,} texts in {cache.bytes / 1e6:,.0f} MB, {work}.")
        if cache.left_out:
            out.print(f"Each trial computes {cache.left_out:,} more texts, past cache_gb or half of the free disk.")
    if forecast.seconds:
        times = " to ".join(dict.fromkeys(map(duration, forecast.seconds)))
        out.print(f"Estimated time on this machine, {forecast.slots} at a time: {times}.")


def print_result(found: "Result", home: Path, storage: str | None, tables: bool, as_json: bool) -> None:
    """Print a launch's answer, and exit with 1 if cells failed."""
    from study.reports.study.words import count

    print_answer(found, home, storage, tables, as_json)
    if found.failed:
        err.print(f"{count(found.failed, 'cell')} failed. trials.csv says why, and the same command tries again.")
        raise typer.Exit(1)
