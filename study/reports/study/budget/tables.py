"""A budget's options as a table, for the page and for a terminal."""

from rich.padding import Padding
from rich.table import Column
from rich.table import Table as Grid

from study.analysis.budget import Budget
from study.analysis.findings import Findings
from study.reports.render.parts import Entry, Table
from study.reports.render.terminal import paragraph
from study.reports.study import words
from study.reports.study.budget.names import break_even, called, interval, parts_of, signed, which
from study.reports.study.tables import NOTHING
from study.reports.study.words import capital, exact, name, points


def for_page(budget: Budget, findings: Findings) -> Table:
    """Make a row for each option, and one for the best split."""
    results, rows = budget.results, []
    mark = "" if budget.owned else "†"
    for option in budget.options:
        even, span = break_even(option) if option.break_even else (NOTHING, NOTHING)
        rows.append(
            [
                Entry(capital(called(option, results))),
                Entry(f"{option.cost:g}"),
                Entry(exact(option.rows)),
                Entry(signed(option.gain.best, results), mark if option.projected else ""),
                Entry(interval(option.gain, results)),
                Entry(even, mark if option.break_even_projected else ""),
                Entry(span),
            ]
        )
    if split := budget.split:
        gain = [signed(split.gain.best, results), interval(split.gain, results)]
        rows.append(list(map(Entry, [parts_of(split, budget), NOTHING, exact(split.rows), *gain, NOTHING, NOTHING])))
    start = f"{'your' if budget.owned else 'a set of'} {exact(budget.rows)} rows"
    covered = "the seeds and the test rows" if budget.with_rows else "the seeds, not the choice of test set"
    note = [
        f"Gains are in {name(results.objective, results)}{words.points_word(results)} over {start}, with a score of "
        f"{points(budget.score, results)}.",
        f"95% intervals cover {'the projection, the luck of the rows bought, ' if budget.owned else ''}{covered}.",
    ]
    if budget.options[1:]:
        ordinary = called(budget.options[0], results)
        note.append(f"Under its break-even cost, a choice gains more than {ordinary} do for this spend.")
    if any(option.break_even is not None and option.break_even.min == 0 for option in budget.options):
        note.append("“Under” or “none” means that no number of such rows within reach gains as much.")
    if any(entry.marks for row in rows for entry in row):
        note.append("† Projected past the largest size tried.")
    header = ["Buy", "Cost", "Rows", "Gain", "95% interval", "Break-even", "Its interval"]
    title = f"What a spend of {exact(budget.spend)} would gain{which(budget, findings)}"
    return Table(title, header, [rows], note=" ".join(note))


def for_terminal(table: Table) -> Padding:
    """Set the short table, with its names wrapped where room is short."""
    first, *numbers = table.header
    columns = Column(first, overflow="fold"), *(Column(title, justify="right", no_wrap=True) for title in numbers)
    grid = Grid(*columns, box=None, header_style="", pad_edge=False, padding=(0, 0, 0, 3))
    for row in table.groups[0]:
        grid.add_row(*(paragraph(entry.text) for entry in row))
    return Padding(grid, (0, 0, 0, 2), expand=False)
