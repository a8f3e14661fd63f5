"""SVG and PDF figures, drawn by kaleido in a Chrome that can reach no host."""

import asyncio
import re
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from study.files import replacing
from study.reports.render.parts import Figure

# With the older spelling, ~NOTFOUND, Chromium still probes a public address to see whether it has IPv6.
_OFFLINE_FLAGS = ("--disable-background-networking", "--host-resolver-rules=MAP * ^NOTFOUND", "--no-proxy-server")
_FORMATS = ("svg", "pdf")
_MOST_FIGURES = 40
_WAITING_SECONDS = 120
"""How long a browser that was started early waits for figures before it closes."""


def figure_files(folder: Path) -> list[Path]:
    """List a report's figures, without a user's own files."""
    return [path for path in folder.glob("report-figure-*") if re.fullmatch(r"report-figure-\d+\.(svg|pdf)", path.name)]


def remove_figures(folder: Path) -> None:
    """Remove those of an earlier report, which would contradict the new page."""
    for path in figure_files(folder):
        path.unlink(missing_ok=True)


def write_figures(figures: Sequence[Figure], folder: Path) -> int:
    """Write the figures and count them. Without kaleido or a Chrome, say so and go on: the page has the same ones."""
    drawn, early = figures[:_MOST_FIGURES], _early.get()
    try:
        if not (early and early.draw(drawn, folder)):
            with _browser_thread() as browser:
                browser.draw(drawn, folder)
                browser.finished.result()
    except ModuleNotFoundError:
        _notice("No SVG or PDF figures: they need kaleido. Run: pip install 'kaleido>=1.5,<2'")
    except Exception as error:  # A browser fails in many ways, and none of them should cost a study its report.
        cause = (str(error).split(". ")[0] or type(error).__name__).splitlines()[0]
        _notice(f"No SVG or PDF figures: {cause}. Install Chrome or Chromium, or set BROWSER_PATH to one that starts.")
    else:
        if len(figures) > _MOST_FIGURES:
            _notice(f"figures/ has the first {_MOST_FIGURES} of {len(figures)}; the page can save any other as SVG.")
        return len(drawn)
    return 0


@contextmanager
def browser_started_early() -> Iterator[None]:
    """Start the browser now, on another core, for a `write_figures` later in the block. Its start takes seconds."""
    with _browser_thread(_WAITING_SECONDS) as browser:
        token = _early.set(browser)
        try:
            yield
        finally:
            _early.reset(token)


class _Browser:
    """Draws one batch of figures. It has a thread of its own, since a notebook's is running an event loop already."""

    def __init__(self, thread: ThreadPoolExecutor, waiting_seconds: float | None) -> None:
        self.batch: Future[tuple[Sequence[Figure], Path] | None] = Future()
        self.finished = thread.submit(lambda: asyncio.run(self._serve(waiting_seconds)))

    def draw(self, figures: Sequence[Figure], folder: Path) -> bool:
        """Write the figures. Gives False if the browser has failed, or has closed already."""
        if self.batch.done():
            return False
        self.batch.set_result((figures, folder))
        return self.finished.exception() is None

    async def _serve(self, waiting_seconds: float | None) -> None:
        async with _offline_kaleido() as kaleido:
            if not self.batch.done():  # The first figure takes far longer than the next.
                await kaleido.calc_fig({"data": [{"y": [0]}], "layout": {}}, opts={"format": _FORMATS[0]})
            if batch := await asyncio.wait_for(asyncio.shield(asyncio.wrap_future(self.batch)), waiting_seconds):
                await _draw(kaleido, *batch)


_early: ContextVar[_Browser | None] = ContextVar("early", default=None)


@contextmanager
def _browser_thread(waiting_seconds: float | None = None) -> Iterator[_Browser]:
    with ThreadPoolExecutor(1) as thread:
        browser = _Browser(thread, waiting_seconds)
        try:
            yield browser
        finally:
            if not browser.batch.done():
                browser.batch.set_result(None)


def _offline_kaleido() -> Any:
    import kaleido
    from choreographer.browsers import Chromium

    class OfflineChromium(Chromium):
        def get_cli(self) -> Sequence[str]:
            return [*super().get_cli(), *_OFFLINE_FLAGS]

    return kaleido.Kaleido(mathjax=False, browser_cls=OfflineChromium)


async def _draw(kaleido: Any, figures: Sequence[Figure], folder: Path) -> None:
    for number, figure in enumerate(figures, 1):
        size = {side: figure.plot["layout"][side] for side in ("width", "height")}
        for kind in _FORMATS:
            image = await kaleido.calc_fig(figure.plot, opts={"format": kind, **size})
            with replacing(folder / f"report-figure-{number}.{kind}") as scratch:
                scratch.write_bytes(image)


def _notice(text: str) -> None:
    print(text, file=sys.stderr)
