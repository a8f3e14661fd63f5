"""A user's own text, and sizes, within our sentences."""


def short(text: str, most: int = 30) -> str:
    """A user's text on one line, with nothing that a terminal would act on."""
    line = "".join(letter if letter.isprintable() else "\ufffd" for letter in " ".join(text[: 10 * most].split()))
    return line if len(line) <= most else f"{line[: most - 1]}…"


def megabytes(size: int) -> str:
    """Write a size in bytes as megabytes."""
    return f"{size / 1e6:,.1f} MB"
