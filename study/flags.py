"""Options as a user would type them."""


def flags(**options: object) -> list[str]:
    """The words for those that are not at their defaults. A list is a repeated option."""
    words: list[str] = []
    for name, given in options.items():
        default = given is None or given is False or (name, given) == ("words", "tokens")
        for value in given if isinstance(given, list | tuple) else [given] * (not default):
            words += [f"--{name.replace('_', '-')}", *[str(value)] * (value is not True)]
    return words
