"""The files of an audit: its tables as CSV, and one page that needs no network."""

from collections.abc import Sequence
from pathlib import Path

from study.curation.audit import Audit
from study.files import replacing
from study.formats.table_writer import spreadsheet_safe, write_table
from study.pairs.survey import OnProgress, silent
from study.reports.audit.chart import chart
from study.reports.audit.pair_lists import leak_list, near_list
from study.reports.audit.terminal import headline, highest, overlap_sentences, shares_sentence
from study.reports.render.stale import remove_if_linked
from study.reports.render.templates import render
from study.reports.render.text import short

FILES = ("audit.html", "pairs.csv", "conflicts.csv", "clusters.csv", "epsilon.csv", "against.csv")
_RATES = 100


def write_audit(audit: Audit, advice: Sequence[str], name: str, folder: Path, progress: OnProgress = silent) -> Path:
    """Write the tables and the page about the file called `name`, and give the page's path."""
    curves = audit.by_epsilon(progress)
    tables = [audit.pairs, audit.conflicts, audit.clusters, curves, *([audit.against.pairs] if audit.against else [])]
    for done, (file, table) in enumerate(zip(FILES[1:], tables, strict=False)):
        progress("Writing", done / len(FILES))
        write_table(spreadsheet_safe(table), folder / file)
    page = render(
        "audit.html",
        name=name,
        audit=audit,
        figures=audit.to_dict(),
        headline=headline(audit),
        shares=shares_sentence(audit),
        overlap=overlap_sentences(audit),
        advice=advice,
        rates=[highest(audit.adversarial, _RATES), highest(audit.affable, _RATES)],
        chart=chart(curves, audit.nearness.epsilon),
        near=near_list(audit),
        leaks=leak_list(audit),
        files=FILES[1 : len(tables) + 1],
        short=short,
    )
    if not audit.against:
        remove_if_linked(folder / FILES[0], FILES[-1])
    with replacing(folder / FILES[0]) as scratch:
        scratch.write_text(page, encoding="utf-8")
    return folder / FILES[0]
