"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

DEFAULT_HOME = Path("storage")

Home = Annotated[Path, typer.Option(envvar="STUDY_HOME", metavar="DIR", help="Where studies, caches and reports go.")]
Data = Annotated[
    Path | None, typer.Option(envvar="STUDY_DATA", metavar="DIR", help="The folder of corpora. [default: HOME/data]")
]
Storage = Annotated[
    str | None,
    typer.Option(envvar="STUDY_STORAGE", metavar="URL", help="Optuna storage. [default: SQLite at HOME/studies.db]"),
]
