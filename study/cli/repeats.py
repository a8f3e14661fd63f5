"""An option that is given twice is an error, unless it is meant to repeat."""

from collections import Counter
from typing import Any

from typer.core import TyperCommand

from study.errors import InputError


class EachOptionOnce(TyperCommand):
    """A command that refuses what would otherwise silently keep the last value."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        values, _, given = self.make_parser(ctx).parse_args(args=list(args))
        for option, times in Counter(given).items():
            flag = max(option.opts, key=len)
            if times > 1 and not option.multiple:
                raise InputError(_refusal(" or ".join([flag, *option.secondary_opts]), times))
            if flag == "--cost":
                names = Counter(value.partition("=")[0].strip() for value in values[option.name or ""])
                for name, repeats in names.most_common(1):
                    if repeats > 1:
                        raise InputError(f"{flag} gives {name!r} {repeats} prices. Keep one of them.")
        return super().parse_args(ctx, args)


def _refusal(flag: str, times: int) -> str:
    return f"{flag} is given {'twice' if times == 2 else f'{times} times'}. Give it once."
