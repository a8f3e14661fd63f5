"""Files of an earlier page in the same folder, which would pass for results of the new one."""

from pathlib import Path


def remove_if_linked(page: Path, name: str) -> None:
    """Call before the page is replaced. A file of that name which it does not link to is the user's, and stays."""
    if page.is_file() and f'<a href="{name}">'.encode() in page.read_bytes():
        page.with_name(name).unlink(missing_ok=True)
