"""Results go to standard output, progress and notices to standard error. Users' text is only ever text."""

from collections.abc import Iterable
from typing import Any

from rich.console import Console
from rich.segment import Segment
from rich.text import Text

from study.errors import printable


class _Console(Console):
    def render(self, *arguments: Any, **options: Any) -> Iterable[Segment]:
        for part in super().render(*arguments, **options):
            yield part if part.control else Segment(printable(part.text), part.style)


out = _Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = _Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True, force_jupyter=False)

_said: set[str] = set()


def notice(text: str, again: bool = False) -> None:
    """Print a notice, unless this process has printed it before and is not asked to do so `again`."""
    if again or text not in _said:
        _said.add(text)
        err.print(Text(text, "yellow"))
