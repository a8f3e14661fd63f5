"""A headless Chromium that can reach loopback only, and that records what a page does."""

import shutil
from contextlib import contextmanager

import pypdfium2
import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
FLAGS = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ^NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]
needs_chromium = pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium or Chrome on PATH")


@contextmanager
def watched_page():
    """Yields the page, its errors and the addresses that it asked for."""
    errors, requests = [], []
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS) as browser:
        page = browser.new_page(viewport={"width": 1400, "height": 1000})
        page.set_default_timeout(120_000)
        page.on("console", lambda message: errors.append(message.text) if message.type == "error" else None)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("request", lambda request: requests.append(request.url))
        yield page, errors, requests


def printed(page, paper="A4"):
    """Prints the page with a browser's usual margins, and gives the text of each sheet."""
    margin = dict.fromkeys(["top", "right", "bottom", "left"], "0.4in")
    sheets = pypdfium2.PdfDocument(page.pdf(format=paper, margin=margin))
    return [" ".join(sheet.get_textpage().get_text_bounded().split()) for sheet in sheets]
