"""Run the commands of the guides, and write what they print and a picture into each."""

import argparse
import io
import os
import shlex
import shutil
import sys
import textwrap
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from manual_site.blocks import with_output
from manual_site.guides import GUIDES, Guide, Plot
from study.cli import build_app
from study.reports.render.images import write_figures
from study.reports.render.parts import Figure

DOCS = Path(__file__).parents[2] / "docs"
_ALSO_IN = {"model-labels": [DOCS / "tutorial.md"]}
_NOT_RUN = ("fetch", "launch kdao")
_WIDTH = 100


class _Notices(io.StringIO):
    """Standard error. It joins the shown output only once a result has been printed, which leaves out the progress."""

    def __init__(self, shown: io.StringIO) -> None:
        super().__init__()
        self._shown = shown

    def write(self, text: str) -> int:
        return self._shown.write(text) if self._shown.tell() else len(text)


def run(guide: Guide, arguments: list[str]) -> str:
    """Run one command in this process, and give what it printed."""
    if shlex.join(arguments).startswith(_NOT_RUN):
        return ""
    print(f"study {shlex.join(arguments)}", file=sys.stderr)
    shown = io.StringIO()
    with redirect_stdout(shown), redirect_stderr(_Notices(shown)):
        try:
            build_app()(arguments, prog_name="study")
        except SystemExit as ended:
            if ended.code:
                raise RuntimeError(f"study {shlex.join(arguments)} exited with {ended.code}") from None
    if guide.after and guide.after[0] == arguments[0]:
        guide.after[1]()
    lines = shown.getvalue().splitlines()
    return "\n".join(
        line if "study " in line else textwrap.fill(line, _WIDTH, break_on_hyphens=False) for line in lines
    )


def rewrite(name: str, folder: Path, data: Path) -> Plot | None:
    """Rewrite one guide's output, and give its picture. Of an earlier run in `folder`, only the studies are kept."""
    guide = GUIDES[name]
    folder.mkdir(parents=True, exist_ok=True)
    for path in folder.iterdir():
        if path.is_file():
            path.unlink()
        elif path.name != "storage":
            shutil.rmtree(path)
    with chdir(folder), patch.dict(os.environ, {"BROWSER_PATH": "/absent"}):  # The reports need no figures.
        guide.prepare(data)
        for page in (DOCS / f"guides/{name}.md", *_ALSO_IN.get(name, ())):
            page.write_text(with_output(page.read_text(), partial(run, guide)))
        return guide.picture() if guide.picture else None


def draw(plots: dict[str, Plot]) -> None:
    """Write the pictures beside the guides."""
    with TemporaryDirectory() as scratch:
        write_figures([Figure("", "", plot) for plot in plots.values()], Path(scratch))
        for number, name in enumerate(plots, 1):
            shutil.copyfile(Path(scratch, f"report-figure-{number}.svg"), DOCS / f"guides/{name}.svg")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of {', '.join(GUIDES)}; by default all")
    parser.add_argument("--work", type=Path, default=DOCS.parent / "storage/guides", help="where the guides are run")
    parser.add_argument("--no-pictures", action="store_true", help="rewrite only the output, with no browser")
    options = parser.parse_args()
    if unknown := set(options.names) - GUIDES.keys():
        parser.error(f"there is no guide {unknown.pop()}")
    data = Path(os.environ.get("STUDY_DATA", "storage/data")).resolve()
    for variable in ("STUDY_HOME", "STUDY_STORAGE"):
        os.environ.pop(variable, None)
    plots = {name: plot for name in options.names or GUIDES if (plot := rewrite(name, options.work / name, data))}
    if plots and not options.no_pictures:
        draw(plots)


if __name__ == "__main__":
    main()
