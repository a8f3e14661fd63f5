"""The commands in a page of the manual, and the output that is shown under them.

Output stands in a `text` block after the comment `<!--output-->`, and is that of the last command above it.
`<!--output 4-->` keeps its first four lines.
"""

import re
import shlex
from collections.abc import Callable

_BLOCK = re.compile(r"^```(?:sh|bash)\n(.*?)^```\n", re.MULTILINE | re.DOTALL)
_OUTPUT = re.compile(r"^(<!--output ?(\d*)-->\n\n```text\n).*?^```\n", re.MULTILINE | re.DOTALL)


def commands(markdown: str) -> list[list[str]]:
    """Give the arguments of each `study` command, in order."""
    script = "".join(_BLOCK.findall(markdown)).replace("\\\n", " ")
    return [shlex.split(line, comments=True) for line in re.findall(r"(?:^|&& )study ([^&\n]+)", script, re.MULTILINE)]


def with_output(markdown: str, run: Callable[[list[str]], str]) -> str:
    """Run a page's commands as far as its last output, and give the page with what they printed."""
    parts, start = [], 0
    for shown in _OUTPUT.finditer(markdown):
        before = markdown[start : shown.start()]
        lines = [run(each) for each in commands(before)][-1].splitlines()
        if shown[2]:
            lines = [*lines[: int(shown[2])], "…"]
        parts += [before, shown[1], *(f"{line.rstrip()}\n" for line in lines), "```\n"]
        start = shown.end()
    return "".join(parts) + markdown[start:]
