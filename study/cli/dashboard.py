"""`study dashboard`."""

from typing import Annotated

import typer

from study.cli.options import DEFAULT_HOME, Home, Storage
from study.console import err, out


def command(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port to listen on. 0 takes any free one.")
    ] = 8080,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    home: Home = DEFAULT_HOME,
    storage: Storage = None,
) -> None:
    """Browse reports and cells, and trials in Optuna Dashboard, also while a launch runs. It changes nothing.

    Example: study dashboard --port 8081
    """
    from study.api import front_page
    from study.api.studies import home_and_storage
    from study.ledger.storage import has_studies, storage_name

    if host not in ("127.0.0.1", "localhost"):
        err.print(f"Warning: the dashboard has no login. Anyone who can reach {host} can read your studies.")
    with front_page.server(host, port, home, storage) as server:
        out.print(f"http://{host}:{server.server_port}/studies")
        out.print(f"http://{host}:{server.server_port}/dashboard")
        err.print("Open the first address in a browser; the second is Optuna Dashboard. Ctrl-C stops both.")
        if not has_studies(url := home_and_storage(home, storage)[1]):
            err.print(f"There are no studies in {storage_name(url)} yet. Launch one, or check --home and --storage.")
        server.serve_forever()
