"""SVG and PDF figures, drawn by kaleido in a Chrome that can reach no host."""

import asyncio
import re
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from study.files import replacing
from study.reports.render.parts import Figure

# With the older spelling, ~NOTFOUND, Chromium still probes a public address to see whether it has IPv6.
_OFFLINE_FLAGS = ("--disable-background-networking", "--host-resolver-rules=MAP * ^NOTFOUND", "--no-proxy-server")
_FORMATS = ("svg", "pdf")
_MOST_FIGURES = 40


def figure_files(folder: Path) -> list[Path]:
    """A report's figures, without a user's own files."""
    return [path for path in folder.glob("report-figure-*") if re.fullmatch(r"report-figure-\d+\.(svg|pdf)", path.name)]


def remove_figures(folder: Path) -> None:
    """Remove those of an earlier report, which would contradict the new page."""
    for path in figure_files(folder):
        path.unlink(missing_ok=True)


def write_figures(figures: Sequence[Figure], folder: Path) -> int:
    """Gives how many were written. Without kaleido or a Chrome, say so and go on: the page has the same figures."""
    try:
        with ThreadPoolExecutor(1) as thread:  # A notebook's own thread has an event loop running already.
            thread.submit(lambda: asyncio.run(_draw(figures[:_MOST_FIGURES], folder))).result()
    except ModuleNotFoundError:
        _notice("No SVG or PDF figures: they need kaleido. Run: pip install 'kaleido>=1.5,<2'")
    except Exception as error:  # A browser fails in many ways, and none of them should cost a study its report.
        cause = (str(error).split(". ")[0] or type(error).__name__).splitlines()[0]
        _notice(f"No SVG or PDF figures: {cause}. Install Chrome or Chromium, or set BROWSER_PATH to one that starts.")
    else:
        if len(figures) > _MOST_FIGURES:
            _notice(f"figures/ has the first {_MOST_FIGURES} of {len(figures)}; the page can save any other as SVG.")
        return min(len(figures), _MOST_FIGURES)
    return 0


async def _draw(figures: Sequence[Figure], folder: Path) -> None:
    import kaleido
    from choreographer.browsers import Chromium

    class OfflineChromium(Chromium):
        def get_cli(self) -> Sequence[str]:
            return [*super().get_cli(), *_OFFLINE_FLAGS]

    async with kaleido.Kaleido(mathjax=False, browser_cls=OfflineChromium) as browser:
        for number, figure in enumerate(figures, 1):
            size = {side: figure.plot["layout"][side] for side in ("width", "height")}
            for kind in _FORMATS:
                image = await browser.calc_fig(figure.plot, opts={"format": kind, **size})
                with replacing(folder / f"report-figure-{number}.{kind}") as scratch:
                    scratch.write_bytes(image)


def _notice(text: str) -> None:
    print(text, file=sys.stderr)
