"""A report's folder."""

import sys
from pathlib import Path

import pandas as pd

from study.analysis.findings import Findings
from study.formats.destinations import writing_files
from study.formats.table_writer import spreadsheet_safe
from study.reports.render import images
from study.reports.render.folder import own_files, refuse_to_replace, set_aside, users_files, write_page
from study.reports.render.latex import latex
from study.reports.study import sheets
from study.reports.study.budget.records import rows_of
from study.reports.study.page import FileOrigin, Page, as_yaml

FILES_OF_A_STUDY = ("trials.csv", "study.yaml", "budget.csv", "changed.csv", "classes.csv", "confusions.csv")
_OF_EARLIER_RELEASES = ("worth.csv",)  # A new report removes it, since its numbers would be out of date.
FILES = ("summary.csv", "windows.csv", "tables.tex", *FILES_OF_A_STUDY, *_OF_EARLIER_RELEASES)
"""All that a page may have beside it, but for the figures. One of runs made elsewhere has none of a study's."""


def write_report(
    findings: Findings,
    folder: Path,
    *,
    static_figures: bool = True,
    origin: FileOrigin | None = None,
    strict: bool = False,
) -> Path:
    """Write the report's files, all or none, and return the page's path.

    `static_figures` adds SVG and PDF figures, which take a browser and some seconds. A user's file that is in the
    way gets another name, so that a launch can go on. With `strict` the report is refused instead.
    """
    page, path = Page(findings), folder / "report.html"
    texts = files_beside(page)
    html = page.html(list(texts), origin=origin)
    in_the_way = users_files(path, texts, FILES)
    if strict:
        refuse_to_replace(in_the_way)
    for file in in_the_way:
        print(f"{file} is not as Nearpair wrote it, so it was kept as {set_aside(file).name}.", file=sys.stderr)
    _write(path, html, texts)
    images.remove_figures(folder / "figures")
    if static_figures and page.figures and (drawn := images.write_figures(page.figures, folder / "figures")):
        _write(path, page.html(list(texts), drawn, origin), texts)  # Only now is it known which it can link to.
    return path


def files_beside(page: Page) -> dict[str, str]:
    """The text of each file that the page links to, but for the figures."""
    results = page.findings.results
    texts = {name: _csv(sheet) for name, sheet in _sheets(page).items()}
    texts["tables.tex"] = latex(page.tables, results.notes)
    return texts | ({"study.yaml": as_yaml(results.record)} if results.record else {})


def report_files(folder: Path) -> list[Path]:
    """The files of the report in a folder, without any that a user has written or edited there."""
    return [*images.figure_files(folder / "figures"), *reversed(own_files(folder / "report.html", FILES))]


def _write(path: Path, html: str, texts: dict[str, str]) -> None:
    with writing_files() as files:
        for name, text in texts.items():
            # Without a byte-order mark, Excel on Windows garbles any text that is not ASCII.
            needs_mark = name.endswith(".csv") and not text.isascii()
            files.write_text(path.with_name(name), f"\ufeff{text}" if needs_mark else text)
        sources = {"trials.csv", "study.yaml"} - texts.keys()  # A report of runs may have been made from them.
        write_page(files, path, html, set(FILES) - sources)


def _sheets(page: Page) -> dict[str, pd.DataFrame]:
    findings = page.findings
    spending = [{**each.keys, "spend": each.spend, **row} for each in page.budgets for row in rows_of(each)]
    found = {
        "trials.csv": findings.results.trials,
        "summary.csv": sheets.summary_sheet(findings),
        "windows.csv": sheets.windows_sheet(findings),
        "budget.csv": pd.DataFrame(spending) if spending else None,
        "changed.csv": sheets.changed_sheet(findings),
        "classes.csv": sheets.classes_sheet(findings),
        "confusions.csv": sheets.confusions_sheet(findings),
    }
    return {name: sheet for name, sheet in found.items() if sheet is not None}


def _csv(sheet: pd.DataFrame) -> str:
    """R takes only upper case for a truth value; pandas and spreadsheets take either."""
    truths = [name for name in sheet if pd.api.types.infer_dtype(sheet[name]) == "boolean"]
    sheet = sheet.assign(**{name: sheet[name].map({True: "TRUE", False: "FALSE"}) for name in truths})
    return spreadsheet_safe(sheet).to_csv(index=False, float_format="%.12g", lineterminator="\n")
