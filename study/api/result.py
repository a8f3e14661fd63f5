"""A study as Python sees it."""

import base64
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from plotly.graph_objects import Figure

from study.analysis.findings import Findings
from study.errors import InputError
from study.formats.destinations import check_file
from study.reports.render.templates import render
from study.reports.study import sheets
from study.reports.study.figures import figures
from study.reports.study.finding import leading
from study.reports.study.overview import headline
from study.reports.study.page import FileOrigin
from study.reports.study.write import FILES, FILES_OF_A_STUDY, write_report


class Result:
    """What `run`, `compare`, `load` and `report` give. A notebook shows its finding and its figure.

    Attributes:
        name: The study's name, which ends in its fingerprint.
        finding: The answer, on one line.
        notes: What a reader must know before trusting the numbers.
        failed: How many cells are failed.
        advice: For a search that has just run, how to compose its best recipe.

    Example:
        >>> found = study.load("kdao")
        >>> found.summary.query("metric == 'f1'")
    """

    def __init__(
        self,
        findings: Findings,
        folder: Path,
        *,
        written: bool = False,
        failed: int | None = None,
        advice: Sequence[str] = (),
        origin: FileOrigin | None = None,
    ) -> None:
        self.findings, self._folder, self._written, self._origin = findings, folder, written, origin
        results = findings.results
        self.name, self.finding, self.notes = results.name, headline(findings), list(results.notes)
        self.failed = results.runs.query("state == 'FAIL'")["trial"].nunique() if failed is None else failed
        self.advice = list(advice)

    @property
    def report(self) -> Path:
        """The path of `report.html`. For a loaded study, the report is written when this is first read."""
        if not self._written:
            write_report(self.findings, self._folder, origin=self._origin)
            self._written = True
        return self._folder / "report.html"

    def write(self, out: Path | str, keeping: Sequence[Path] = ()) -> Path:
        """Write the report into a folder of your choice, and give the page's path.

        Args:
            out: The folder. A file in it that is not from an earlier report is never replaced.
            keeping: Files that must not be replaced in any case, such as the one that the runs came from.
        """
        folder, is_stored = Path(out), bool(self.findings.results.record)
        if folder.is_file():
            raise InputError(f"{folder} is a file. --out names a folder.")
        for name in ("report.html", *(name for name in FILES if is_stored or name not in FILES_OF_A_STUDY)):
            check_file(folder / name, keeping)
        page = write_report(self.findings, folder, origin=self._origin, strict=True)
        self._folder, self._written = folder, True
        return page

    @cached_property
    def trials(self) -> pd.DataFrame:
        """`trials.csv`: a row for each attempt and test set."""
        return pd.DataFrame(self.findings.results.trials, copy=True)

    @cached_property
    def summary(self) -> pd.DataFrame:
        """`summary.csv`: a row for each curve, metric and value."""
        return sheets.summary_sheet(self.findings)

    @cached_property
    def windows(self) -> pd.DataFrame:
        """`windows.csv`: a row for each curve and metric."""
        return sheets.windows_sheet(self.findings)

    @cached_property
    def changed(self) -> pd.DataFrame | None:
        """`changed.csv`: the test rows most often put right and broken. None for a study without predictions."""
        return sheets.changed_sheet(self.findings)

    @cached_property
    def classes(self) -> pd.DataFrame | None:
        """`classes.csv`: each class's F1 at each value. None unless the study is of all classes."""
        return sheets.classes_sheet(self.findings)

    @cached_property
    def confusions(self) -> pd.DataFrame | None:
        """`confusions.csv`: how often each class is taken for another. None unless the study is of all classes."""
        return sheets.confusions_sheet(self.findings)

    @cached_property
    def figure(self) -> Figure | None:
        """The figure of the curve that the finding leads with. None while there is no curve."""
        if not self.findings.sets:
            return None
        return Figure(figures(self.findings)[leading(self.findings)].plot).update_layout(template="none")

    def predictions(self, *, texts: bool = False) -> pd.DataFrame:
        """What each complete trial on a curve predicted for each test row.

        Args:
            texts: Whether to add the rows' `text`, and `text_pair` if they have one.

        Returns:
            The columns `trial`, `test_set`, `row` (the place in the test set, from 1), `label` and `predicted` (true
            for the positive class), and `probability` (of that class, to within 0.0002). In a study of all classes
            the labels are names, and the probability is that of the predicted class. `tuned` is as `predicted`, under
            the tuned decision rule. Several labels a row are tuples of names, with the likeliest one's probability.

        Raises:
            InputError: The study has no stored predictions.
        """
        parts = []
        for name, stored in self.findings.results.predictions.items():
            labels = stored.labels
            named = labels.names if labels.positive is None else np.array([False, True]).take
            rows = pd.DataFrame({"test_set": name, "row": np.arange(len(labels.numbers)) + 1})
            rows, shown = rows.assign(label=named(labels.numbers)), stored.texts(rows.index) if texts else {}
            for trial, given in stored.trials.items():
                tuned = {} if given.tuned is None else {"tuned": named(given.given(tuned=True))}
                own = rows.assign(predicted=named(given.given()), probability=given.probability, **tuned, **shown)
                own.insert(0, "trial", trial)
                parts.append(own)
        if not parts:
            raise InputError(
                f"The study {self.name} has no stored predictions. Its trials gave none or ran under an earlier "
                "release, or its folder `artifacts` is not beside the database (for PostgreSQL, in the home)."
            )
        return pd.concat(parts).sort_values("trial", kind="stable", ignore_index=True)

    def __repr__(self) -> str:
        return f"{self.name}: {self.finding}"

    def _repr_html_(self) -> str:
        """Show the finding in a notebook. The report's SVG is preferred, since a live plot adds 5 MB of script."""
        image = self._folder / f"figures/report-figure-{leading(self.findings) + 1}.svg"
        svg = base64.b64encode(image.read_bytes()).decode() if self._written and image.exists() else ""
        plot = self.figure.to_html(full_html=False) if self.figure and not svg else ""
        return render("notebook.html", result=self, svg=svg, plot=plot)
