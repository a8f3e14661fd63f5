"""`study fetch`: download public corpora."""

from typing import Annotated

import typer

from study.cli.options import DEFAULT_HOME, AsJson, Data, Home
from study.cli.outputs import print_outcome
from study.console import err
from study.progress import progress_bar


def command(
    corpora: Annotated[
        list[str],
        typer.Argument(
            metavar="CORPUS",
            help="pubmed, chemprot, imdb, amazon, yelp, semeval, cebab, snli, phrasebank, noisy-ag-news, ten-dim, "
            "amazon-domains or goemotions.",
        ),
    ],
    files: Annotated[
        int | None, typer.Option(metavar="N", help="Only PubMed's last N files, of up to 30,000 records each.")
    ] = None,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="A mirror: one folder with the files under their published names.")
    ] = None,
    home: Home = DEFAULT_HOME,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Download public corpora into the data folder.

    Files that are already whole are skipped, and none is overwritten.

    Example: study fetch pubmed --files 2
    """
    from study.corpora import fetch

    folder = data or home / "data"
    with progress_bar() as advance:

        def progress(name: str, done: int, total: int) -> None:
            advance(f"{name}, {done / 1e6:,.0f} MB", done / total if total else 0)

        fetch(corpora, folder, base_url=base_url, files=files, say=err.print, progress=progress)
    print_outcome(as_json, f"{', '.join(corpora)}: ready in {folder}", corpora=corpora, data=folder)
