"""`study status`."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from study.cli.options import DEFAULT_HOME, Home, Storage
from study.reports.render.console import out

if TYPE_CHECKING:
    from study.ledger.ledger import Ledger


def command(
    study: Annotated[str | None, typer.Argument(metavar="STUDY", help="A study's name, or the start of it.")] = None,
    home: Home = DEFAULT_HOME,
    storage: Storage = None,
) -> None:
    """List studies with their finished, failed and missing cells; for one study, name those cells.

    \b
    Example:
      study status kdao
    """
    from study.ledger.ledger import Ledger
    from study.ledger.storage import shown, storage_url

    url = storage_url(home, storage)
    ledgers = [Ledger.find(url, study)] if study else Ledger.all(url)
    if not ledgers:
        out.print(f"There are no studies in {shown(url)}. Start one with `study launch kdao`.")
    for ledger in ledgers:
        counts = Counter(ledger.states().values())
        out.print(f"{ledger.name}: {counts['COMPLETE']} finished, {counts['FAIL']} failed, {counts['MISSING']} missing")
        if draws := Counter(trial.state.name for _, trial in ledger.trials() if "draw" in trial.user_attrs):
            out.print(f"  search: {draws['COMPLETE']} finished, {draws['PRUNED']} pruned, {draws['FAIL']} failed")
        if study:
            _print_unfinished(ledger)


def _print_unfinished(ledger: "Ledger") -> None:
    outcomes = ledger.outcomes()
    for cell, state in ledger.states().items():
        if state == "FAIL":
            out.print(f"  failed: {cell}: {outcomes[cell].user_attrs.get('error', 'no reason was recorded')}")
        elif state == "MISSING":
            out.print(f"  missing: {cell}")
    out.print(f"Last launched as: {ledger.description['record']['command']}")
