"""The files of an audit: its tables as CSV, and one page that needs no network."""

from collections.abc import Sequence
from pathlib import Path

from study.curation.audit import Audit
from study.formats.destinations import writing_files
from study.formats.table_writer import add_table
from study.pairs.survey import OnProgress, silent
from study.reports.audit.chart import chart
from study.reports.audit.pair_lists import leak_list, near_list
from study.reports.audit.terminal import headline, highest, overlap_sentences, per_row_sentence, shares_sentence
from study.reports.render.folder import refuse_to_replace, users_files, write_page
from study.reports.render.templates import render
from study.reports.render.text import short

FILES = ("audit.html", "pairs.csv", "conflicts.csv", "clusters.csv", "epsilon.csv", "against.csv")
_RATES = 100
_ROWS = 5
"""How many row numbers the page gives for a cluster or a conflict."""


def write_audit(
    audit: Audit, advice: Sequence[str], names: tuple[str, str], folder: Path, progress: OnProgress = silent
) -> Path:
    """Write the tables and the page, and give the page's path. `names` are those of the file and of any test file."""
    name, test_name = names
    figures = audit.to_dict()
    groups = [*figures["conflicts"]["largest"], *figures["clusters"]["largest"]]
    curves = audit.by_epsilon(progress)
    tables = [audit.pairs, audit.conflicts, audit.clusters, curves, *([audit.against.pairs] if audit.against else [])]
    page = render(
        "audit.html",
        name=name,
        test_name=test_name,
        audit=audit,
        figures=figures,
        shown_rows=_ROWS,
        headline=headline(audit),
        shares=shares_sentence(audit),
        overlap=overlap_sentences(audit, test_name),
        per_row=audit.label_counts and per_row_sentence(audit.label_counts),
        advice=advice,
        rates=[highest(audit.adversarial, _RATES), highest(audit.affable, _RATES)],
        chart=chart(curves, audit.nearness.epsilon),
        near=near_list(audit, [row for group in groups for row in group["rows"][:_ROWS]]),
        leaks=leak_list(audit),
        files=FILES[1 : len(tables) + 1],
        short=short,
    )
    with writing_files() as files:
        for done, (file, table) in enumerate(zip(FILES[1:], tables, strict=False)):
            progress("Writing", done / len(FILES))
            add_table(files, [table], folder / file, for_review=True)
        check_audit_folder(folder, audit.against is not None)
        write_page(files, folder / FILES[0], page, FILES[1:])
    return folder / FILES[0]


def check_audit_folder(folder: Path, has_test_set: bool) -> None:
    """An audit replaces the files of an earlier one, as long as nobody has edited them."""
    refuse_to_replace(users_files(folder / FILES[0], FILES[1:] if has_test_set else FILES[1:-1], FILES[1:]))
