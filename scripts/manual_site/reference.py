"""Writes docs/reference as plain Markdown, so that it reads the same in the repository and in the built manual."""

import argparse
import sys
from pathlib import Path

from manual_site import commands, python_names

FOLDER = Path(__file__).parents[2] / "docs/reference"
_NOTICE = "<!-- Written by scripts/manual from the code. Change the help text or the docstring, and run it again. -->"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="Write nothing, and fail if a page is out of date.")
    check = parser.parse_args().check
    for name, blocks in {"commands.md": commands.page(), "python.md": python_names.page()}.items():
        path, text = FOLDER / name, "\n\n".join([*blocks, _NOTICE]) + "\n"
        if not check:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"docs/reference/{name} no longer agrees with the code. Run scripts/manual, and commit the page.")


if __name__ == "__main__":
    main()
