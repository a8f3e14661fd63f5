"""A user's function that makes near variants, named as `module:function`."""

import importlib.util
import inspect
import random
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from study.errors import InputError
from study.files import file_digest
from study.samples import Sample


@dataclass(frozen=True)
class Generator:
    """Calls `function(text, source_is_positive, variant_is_positive, rng)` again for each variant that is needed."""

    name: str
    function: Callable[..., Any]
    digest: str
    """A hash of the function's file: an edited generator makes another study."""

    @classmethod
    def load(cls, name: str, folder: Path) -> "Generator":
        """Import the function from beside the search space, or else from the installed packages."""
        module_name, _, attribute = name.partition(":")
        sys.path.insert(0, str(folder))
        try:
            importlib.invalidate_caches()
            module = importlib.import_module(module_name)
            function = getattr(module, attribute)
            inspect.signature(function).bind("text", True, False, random.Random(0))
            return cls(name, function, file_digest(Path(inspect.getfile(module))))
        except Exception as error:  # The user's module can raise anything.
            raise InputError(
                f"task.generator {name!r} cannot be used: {type(error).__name__}: {error}. Name a function as "
                "module:function, beside the search space or installed, that takes (text, positive, to_positive, rng)."
            ) from error
        finally:
            sys.path.remove(str(folder))

    def __call__(self, source: Sample, label: bool, rng: random.Random) -> Iterator[Sample]:
        while True:
            try:
                made = self.function(source.texts if len(source.texts) > 1 else source.text, source.label, label, rng)
            except Exception as error:
                raise InputError(
                    f"{self.name} raised {type(error).__name__}: {error}, on {source.text[:80]!r}."
                ) from error
            if made is None:
                return
            texts = tuple(made) if isinstance(made, tuple | list) else (made,)
            if len(texts) != len(source.texts) or not all(isinstance(text, str) for text in texts):
                wanted = "a text" if len(source.texts) == 1 else "a pair of texts"
                raise InputError(f"{self.name} returned {made!r:.80}. It should return {wanted}, or None.")
            yield Sample(texts, label)
