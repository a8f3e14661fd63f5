import io

import pytest

from study import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_bar_inside_another_job_shares_its_display_and_gives_it_back():
    with progress.display() as shown:
        shown.step("Encoding the samples")
        with progress.progress_bar() as advance:
            advance("Encoding texts", 0.25)
            assert shown.status == progress.Status("Encoding texts: 25%", 0.25)
        assert shown.status.text == "Encoding the samples"
    with progress.display() as later:
        assert later is not shown


def test_off_a_terminal_there_is_a_line_every_few_seconds(monkeypatch, capsys):
    now = 0
    monkeypatch.setattr(progress.time, "monotonic", lambda: now)
    with progress.progress_bar() as advance:
        for now in range(1, 13):
            advance("Reading", now / 12)
    assert capsys.readouterr() == ("", "Reading: 50%\nReading: 100%\n")


@pytest.mark.parametrize("share", [None, 0.5])
def test_on_a_terminal_users_text_stays_text(monkeypatch, share):
    options = {"force_terminal": True, "force_interactive": True, "_environ": {"TERM": "xterm"}}
    monkeypatch.setattr(progress, "err", type(progress.err)(file=(terminal := Terminal()), **options))
    with progress.display() as shown:
        shown.status = progress.Status("[bold]rows\x07", share)
    assert shown.is_live and "[bold]rows" in terminal.getvalue() and "\x07" not in terminal.getvalue()
