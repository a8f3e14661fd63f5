"""`study status`."""

import json
from typing import Annotated, Any

import typer

from study.cli.options import DEFAULT_HOME, Home, Storage
from study.console import out
from study.reports.render.text import megabytes


def command(
    study: Annotated[str | None, typer.Argument(metavar="STUDY", help="A study's name, or the start of it.")] = None,
    home: Home = DEFAULT_HOME,
    storage: Storage = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list, with an object for each study.")] = False,
) -> None:
    """List studies with their date, learner, finding and disk use; for one study, name its unfinished cells.

    \b
    Example:
      study status kdao
    """
    from study.api import housekeeping
    from study.ledger.storage import storage_name, storage_url

    rows = housekeeping.status(study, home, storage).to_dict("records")
    if as_json:
        print(json.dumps(rows))
        return
    if not rows:
        out.print(
            f"There are no studies in {storage_name(storage_url(home, storage))}. Start one with `study launch kdao`."
        )
    for row in rows:
        _print(row, cells=bool(study))
    if not study and (cached := housekeeping.disk_bytes(housekeeping.cache_files(home))):
        out.print(f"The cache holds {megabytes(cached)}; `study delete --cache` clears it.")


def _print(row: dict[str, Any], cells: bool) -> None:
    from study.reports.study.counts import activities, searched, tally

    if row["finished"] is None:
        out.print("{name}: {finding}".format(**row))
        return
    out.print(f"{row['name']}: {tally(row)}")
    if unfinished := activities(row["running"], row["interrupted"]):
        out.print(f"  {unfinished}")
    if draws := row["search"]:
        out.print(f"  search: {searched(draws)}")
    date = row["updated"][:16].replace("T", " ") if row["updated"] else "no trial yet"
    out.print(f"  {date}, {row['learner']}, {megabytes(row['disk_bytes'])}")
    if row["like"]:
        out.print(f"  Differs from {row['like']} in: {row['differs']}.")
    out.print(f"  {row['finding']}")
    if cells:
        for failure in row["failed_cells"]:
            out.print(f"  failed: {failure['cell']}: {failure['error']}")
        for cell in row["missing_cells"]:
            out.print(f"  missing: {cell}")
        out.print(f"To repeat it: {row['command']}")
