"""Runs commands in this process, which is much quicker than starting Python for each."""

import gc
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from study.cli import main

CASES = Path(__file__).parents[1] / "cases"


@dataclass
class Done:
    code: int
    out: str
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Gives a function that runs a command line in a folder that holds `small.csv`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BROWSER_PATH", "/absent")
    for name in ("STUDY_HOME", "STUDY_STORAGE"):
        monkeypatch.delenv(name, raising=False)
    shutil.copyfile(CASES / "small.csv", "small.csv")
    thresholds = gc.get_threshold()

    def run(line):
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main(line.split() if isinstance(line, str) else line)
        gc.unfreeze()
        gc.set_threshold(*thresholds)
        return Done(ended.value.code, *capsys.readouterr())

    return run
