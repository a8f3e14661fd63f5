"""Whose code a file is."""

import site
import sysconfig
from functools import cache
from pathlib import Path

_LIBRARIES = [
    Path(folder).resolve()
    for folder in (*map(sysconfig.get_path, ("stdlib", "purelib", "platlib")), site.getusersitepackages())
]
_OURS = Path(__file__).resolve().parents[1]


@cache
def is_users(file: str) -> bool:
    """Say whether a file is the user's own code or notebook, and not Nearpair, Python or an installed package."""
    if file.startswith("<"):
        return file.startswith(("<stdin", "<ipython", "<python-input"))
    path = Path(file).resolve()
    installed = {"site-packages", "dist-packages"} & set(path.parts)
    return path.suffix == ".py" and not installed and not any(map(path.is_relative_to, [_OURS, *_LIBRARIES]))
