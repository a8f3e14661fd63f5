"""A user's function that makes near variants, named as `module:function`."""

import inspect
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from study import user_code
from study.errors import InputError
from study.samples import Label, Sample


@dataclass(frozen=True)
class Generator:
    """Calls `function(text, source_label, variant_label, rng)` again for each variant that is needed."""

    name: str
    function: Callable[..., Any]
    digest: str
    """A hash of the function's file: an edited generator makes another study."""

    @classmethod
    def load(cls, name: str, folder: Path) -> "Generator":
        """Import the function from beside the search space, or else from the installed packages."""
        try:
            function, file = user_code.load(name, folder)
            inspect.signature(function).bind("text", True, False, random.Random(0))
        except (InputError, TypeError) as error:
            raise InputError(
                f"task.generator {name!r} cannot be used: {error}. Name a function as module:function, beside the "
                "search space or installed, that takes (text, positive, to_positive, rng)."
            ) from error
        return cls(name, function, file or user_code.fingerprint(function))

    def __call__(self, source: Sample, label: Label, rng: random.Random) -> Iterator[Sample]:
        while True:
            try:
                made = self.function(source.texts if len(source.texts) > 1 else source.text, source.label, label, rng)
            except Exception as error:
                cause = user_code.described(error, user_code.users_line(error))
                raise InputError(f"{self.name} raised {cause}, on {source.text[:80]!r}.") from error
            if made is None:
                return
            texts = tuple(made) if isinstance(made, tuple | list) else (made,)
            if len(texts) != len(source.texts) or not all(isinstance(text, str) for text in texts):
                wanted = "a text" if len(source.texts) == 1 else "a pair of texts"
                raise InputError(f"{self.name} returned {made!r:.80}. It should return {wanted}, or None.")
            yield Sample(texts, label)
