"""Run the studies of docs/results.md, keep their tables and figures in docs/results/, and rewrite the page's tables."""

import argparse
import re
import shutil
from pathlib import Path

import study
from findings.studies import FIGURES, STUDIES
from findings.tables import TABLES
from study.reports.study.finding import leading

DOCS = Path(__file__).parents[2] / "docs"


def keep(name: str) -> None:
    found, folder = study.run(**STUDIES[name]), DOCS / "results"
    for sheet in ("summary", "windows"):
        shutil.copy(found.report.with_name(f"{sheet}.csv"), folder / f"{name}-{sheet}.csv")
    if name in FIGURES:
        figure = f"figures/report-figure-{leading(found.findings) + 1}.svg"
        shutil.copy(found.report.parent / figure, folder / f"{name}.svg")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of {', '.join(STUDIES)}; by default all")
    parser.add_argument("--tables", action="store_true", help="run nothing, and use the CSV files that are kept")
    options = parser.parse_args()
    if unknown := set(options.names) - STUDIES.keys():
        parser.error(f"there is no study {unknown.pop()}")
    for name in () if options.tables else options.names or STUDIES:
        keep(name)
    page = DOCS / "results.md"
    marked = re.compile(r"(<!--(\w+)-->\n)(?:\|.*\n)*")
    page.write_text(marked.sub(lambda mark: mark[1] + TABLES[mark[2]](DOCS / "results"), page.read_text()))


main()
