"""How `launch`, `compare` and `report` print a study's answer."""

import json
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from study.cli.outputs import stored_at
from study.console import err, notice, out

if TYPE_CHECKING:
    from study.api.result import Result

Tables = Annotated[bool, typer.Option("--tables", help="Print every curve's table and findings before the answer.")]
_MOST_LINES = 25


def print_answer(found: "Result", home: Path, storage: str | None, tables: bool = False, as_json: bool = False) -> None:
    """Print the action, the evidence, the report's path and the next command."""
    from study.reports.study import terminal
    from study.reports.study.overview import overview

    findings, first = found.findings, overview(found.findings)
    advice = first.advice() if findings.sets else None
    step = advice.step if advice else first.next_step()
    command = " ".join(filter(None, [step.command, shlex.join(stored_at(home, storage))])) if step.command else ""
    for note in found.notes:
        notice(note)
    if as_json:
        answer = {name: getattr(advice, name, "") for name in ("use", "score", "sure", "cautions")}
        about = {"study": found.name, "finding": found.finding, **answer, "notes": found.notes, "failed": found.failed}
        windows = json.loads(found.windows.to_json(orient="records"))
        print(json.dumps({**about, "report": str(found.report), "next": command, "windows": windows}))
        return
    if tables:
        out.print(terminal.tables(findings), soft_wrap=False)
    last = [*found.advice, f"Report: {found.report}"]
    following = [f"Next: {step.purpose}", *([f"  {command}"] if command else [])]
    room = _MOST_LINES - sum(terminal.lines_of(line, out.width) for line in (*last, *following))
    out.print(terminal.answer(findings, advice, out.width, room), soft_wrap=False)
    for line in last:
        out.print(line)
    for line in following:
        err.print(line)
