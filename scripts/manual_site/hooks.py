"""Hooks of mkdocs.yml. They let the pages be written for the repository, and check what is built from them."""

import logging
import re
from pathlib import Path
from typing import Any

import lxml.html
from markdown_it import MarkdownIt
from mkdocs.structure.files import File, Files

ROOT = Path(__file__).parents[2]
_BESIDE_DOCS = ("README.md", "CHANGELOG.md", "CONTRIBUTING.md", "CITATION.cff", "LICENSE", "examples/*.*")
_BLOCKS = {"list items": "//li", "nested list items": "//li//li", "table cells": "//td", "code blocks": "//pre"}
_log = logging.getLogger("mkdocs.hooks")


def on_files(files: Files, config: Any) -> Files:
    """Add the files that lie beside docs/ in the repository. The README becomes the first page."""
    for pattern in _BESIDE_DOCS:
        for path in sorted(ROOT.glob(pattern)):
            files.append(File.generated(config, path.relative_to(ROOT).as_posix(), abs_src_path=str(path)))
    # GitHub lists a folder's files by itself.
    listing = "".join(f"- [{path.name}]({path.name})\n" for path in sorted(ROOT.glob("docs/results/*")))
    files.append(File.generated(config, "results/index.md", content=f"# Files of the results\n\n{listing}"))
    return files


def on_page_markdown(markdown: str, page: Any, **_: Any) -> str:
    """Mend the links into and out of docs/, since the manual has both in one folder."""
    if page.file.src_uri in _BESIDE_DOCS:
        return markdown.replace("](docs/", "](")
    markdown = markdown.replace("](results/)", "](results/index.md)")
    depth = page.file.src_uri.count("/")
    return markdown.replace("](" + "../" * (depth + 1), "](" + "../" * depth)


def on_page_content(html: str, page: Any, **_: Any) -> None:
    """Warn where MkDocs reads a page's lists, tables or code differently from GitHub."""
    on_github = MarkdownIt("commonmark").enable("table").render(page.markdown)
    built, meant = (lxml.html.document_fromstring(text) for text in (html, on_github))
    for name, path in _BLOCKS.items():
        if (found := len(built.xpath(path))) != (wanted := len(meant.xpath(path))):
            _log.warning(
                f"{page.file.src_uri} has {found} {name} here and {wanted} on GitHub. Leave an empty line before a "
                "list or a table, and indent what is inside a list by four spaces."
            )


def on_post_page(output: str, page: Any, **_: Any) -> None:
    """Warn of anything that a reader's browser would fetch from another site."""
    for address in lxml.html.document_fromstring(output).xpath("//@src | //link/@href"):
        if re.match(r"(https?:)?//", address):
            _log.warning(f"{page.file.src_uri} loads {address}. Put the file in docs/ instead.")
