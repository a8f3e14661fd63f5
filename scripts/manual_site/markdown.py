"""Pieces of Markdown that GitHub and MkDocs show alike."""

import re
from collections.abc import Iterable, Sequence


def prose(text: str) -> str:
    """Put a paragraph on one line. Code in backticks stays code, options become code, and the rest stays text."""
    parts = re.split(r"(`[^`]+`|(?<![\w-])--[a-z][\w-]*)", " ".join(text.split()))
    parts[::2] = [re.sub(r"([\\*]|\](?=\())", r"\\\1", part).replace("<", "&lt;") for part in parts[::2]]
    parts[1::2] = [f"`{part.strip('`')}`" for part in parts[1::2]]
    return "".join(parts)


def code(text: str, language: str) -> str:
    """Set text as a block of code."""
    return f"```{language}\n{text.strip()}\n```"


def definitions(entries: Iterable[tuple[Sequence[str], str]]) -> str:
    """List names with what they mean. Several names may share a meaning, which is already Markdown."""
    lines = []
    for names, meaning in entries:
        named = ", ".join(f"`{name}`" for name in names)
        lines.append(f"- {named}: {meaning}" if meaning else f"- {named}")
    return "\n".join(lines)
