import subprocess
import sys
from importlib.metadata import version

import pytest

from study.cli import COMMANDS

MAXENT = ["--set", "learner.kind=maxent", "--set", "task.pool_size=400", "--set", "baseline.train_size=100"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--data", "."], "There are no PubMed files in pubmed."),
        (["--profile", "paper"], "study fetch pubmed"),
        (["--set", "seed=3"], "Did you mean 'seeds'?"),
        (["--set", "learner.model=./absent"], "Cannot load the model './absent'"),
        ([*MAXENT, "--experiment", "size", "--set", "experiments.size.train_size=9000"], "sizes up to"),
    ],
)
def test_a_mistake_gets_one_message_before_ray_or_the_ledger(study, tmp_path, arguments, message):
    done = study("launch", "kdao", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert "Starting Ray" not in done.stderr
    assert not (tmp_path / "storage/studies.db").exists()


def test_a_dry_run_lists_the_cells_and_stores_nothing(study, tmp_path):
    done = study("launch", "kdao", *MAXENT, "--experiment", "adversarial", "--dry-run")
    assert "adversarial_rate 0.3: seeds 0, 1, 2" in done.stdout
    assert "15 cells to run, 0 already complete. All are feasible.\nEstimated time" in done.stdout
    assert "text of this study is generated" in done.stderr
    assert "no studies" in study("status").stdout
    assert not (tmp_path / "storage/studies.db").exists()


@pytest.mark.parametrize("command", [*COMMANDS, "genes train", "genes predict"])
def test_help_has_an_example_and_imports_nothing_heavy(command):
    arguments = [sys.executable, "-X", "importtime", "-m", "study", *command.split(), "--help"]
    done = subprocess.run(arguments, capture_output=True, text=True)
    assert "Example" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"torch", "pandas", "ray", "optuna"}


def test_the_version(study):
    assert study("--version").stdout == f"Nearpair {version('nearpair')}\n"


def test_learners_import_neither_ray_nor_optuna():
    imports = "import sys, study.learners.transformer.training, study.learners.maxent"
    code = imports + "; print({'ray', 'optuna'} & {*sys.modules})"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
