"""A report's folder."""

from pathlib import Path

import pandas as pd

from study.analysis.findings import Findings
from study.files import replacing
from study.formats.table_writer import spreadsheet_safe
from study.reports.render import images
from study.reports.render.latex import latex
from study.reports.render.stale import remove_if_linked
from study.reports.study import context, sheets
from study.reports.study.classes import class_tables
from study.reports.study.figures import figures
from study.reports.study.overview import overview
from study.reports.study.page import as_yaml, page
from study.reports.study.tables import score_tables


def write_report(findings: Findings, folder: Path, *, static_figures: bool = True) -> Path:
    """Write the report's files, each whole or not at all, and return the page's path.

    `static_figures` adds SVG and PDF figures, which take a browser and some seconds.
    """
    results, drawn = findings.results, figures(findings)
    windows, around = (
        context.window_table(findings),
        [context.published_table(findings), context.dataset_table(results)],
    )
    tables = list(
        filter(None, [windows, *overview(findings).tables(), *score_tables(findings), *class_tables(findings), *around])
    )
    texts = {name: _csv(sheet) for name, sheet in _sheets(findings).items()}
    texts["tables.tex"] = latex(tables, results.notes)
    if results.record:
        texts["study.yaml"] = as_yaml(results.record)
    texts["report.html"] = page(findings, drawn, tables, windows, files=list(texts))
    for name in {"worth.csv", "changed.csv", "classes.csv", "confusions.csv"} - texts.keys():
        remove_if_linked(folder / "report.html", name)
    for name, text in texts.items():
        with replacing(folder / name) as scratch:
            scratch.write_text(text, encoding="utf-8", newline="")
    images.remove_figures(folder / "figures")
    if static_figures and drawn:
        images.write_figures(drawn, folder / "figures")
    return folder / "report.html"


def _sheets(findings: Findings) -> dict[str, pd.DataFrame]:
    found = {
        "trials.csv": findings.results.trials,
        "summary.csv": sheets.summary_sheet(findings),
        "windows.csv": sheets.windows_sheet(findings),
        "worth.csv": sheets.worth_sheet(findings) if findings.results.arm else None,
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
