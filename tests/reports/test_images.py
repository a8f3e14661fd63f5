import shutil
from types import SimpleNamespace

import pytest

from study.reports.render import images

FIGURE = SimpleNamespace(
    plot={"data": [{"y": [1, 2]}], "layout": {"title": {"text": "Mine"}, "width": 300, "height": 200}}
)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_figures_are_drawn_though_the_early_browser_has_tired_of_waiting(tmp_path, monkeypatch, capfd, caplog):
    pytest.importorskip("kaleido")
    monkeypatch.delenv("BROWSER_PATH", raising=False)
    monkeypatch.setattr(images, "_WAITING_SECONDS", 0.01)
    with images.browser_started_early():
        assert isinstance(images._early.get().finished.exception(), TimeoutError)
        assert images.write_figures([FIGURE], tmp_path) == 1
    assert "Mine" in (tmp_path / "report-figure-1.svg").read_text()
    assert (capfd.readouterr().err, caplog.text) == ("", "")
