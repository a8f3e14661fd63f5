"""Options as a user would type them."""

from collections.abc import Iterable


def flags(**options: object) -> list[str]:
    """The words for those that are not at their defaults. A list is a repeated option."""
    words: list[str] = []
    for name, given in options.items():
        if given is None or given is False or (name, given) == ("words", "tokens"):
            continue
        flag = f"--{name.replace('_', '-')}"
        for value in given if isinstance(given, list | tuple) else [given]:
            words += [flag] if value is True else [flag, str(value)]
    return words


def file_argument(path: object) -> str:
    """A file as a command's argument. A name that starts with a dash must not be taken for an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)


def without_secrets(overrides: Iterable[str]) -> list[str]:
    """Make overrides fit to be recorded. `storage_path` may hold a secret, and changes no result."""
    return [each for each in overrides if not each.strip().startswith("storage_path")]
