from study.api import progress
from study.progress import Display
from study.space.cells import Cell


def test_the_time_left_ignores_the_trials_that_started_the_workers(monkeypatch, capsys):
    display = progress.LaunchProgress(Display())
    display.begin(0, 10, slots=2)
    for seed, now in enumerate([100, 100, 110, 110]):
        monkeypatch.setattr(progress.time, "monotonic", lambda now=now: now)
        display.finished(Cell(seed=seed), "COMPLETE", "")
    *early, last = capsys.readouterr().err.splitlines()
    assert not any("left" in line for line in early)
    assert "about 30 s left" in last
