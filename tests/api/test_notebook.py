"""The example notebook in a real kernel, which then goes on as its user might."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

EXAMPLE = Path(__file__).parents[2] / "examples/study.ipynb"
OWN_CLASS = """
space = {"task": task, "baseline": baseline, "experiments": experiments, "seeds": 1}

def broken(texts):
    return texts[len(texts)]

from sklearn.preprocessing import FunctionTransformer
learner = {"estimator": make_pipeline(FunctionTransformer(broken), LogisticRegression())}
for executor in ("process", "ray"):
    try:
        study.run(space | {"learner": learner, "executor": executor})
    except study.TrainingError as error:
        print(error)
"""
INTERRUPTED = """
import os, signal, time, psutil, threading

class Waits(study.Learner):
    def fit(self, train, validation, **options):
        open("waiting", "w").close()
        time.sleep(600)

def interrupt():
    while not os.path.exists("waiting"):
        time.sleep(0.2)
    os.killpg(0, signal.SIGINT)  # As Jupyter's stop button does.

threading.Thread(target=interrupt, daemon=True).start()
try:
    study.run(space | {"learner": {"kind": Waits}, "executor": "ray"})
except KeyboardInterrupt:
    def alive():
        return [p for p in psutil.process_iter() if p.pid != os.getpid() and ours(p) and p.status() != "zombie"]

    def ours(process):
        try:
            return process.environ().get("TEST_SITE") == os.environ["TEST_SITE"]
        except psutil.Error:
            return False

    print([p.cmdline() for p in psutil.wait_procs(alive(), timeout=20)[1]])
"""


@pytest.fixture(scope="module")
def outputs(tmp_path_factory, launch_env):
    folder, notebook = tmp_path_factory.mktemp("notebook"), nbformat.read(EXAMPLE, as_version=4)
    notebook.cells += map(nbformat.v4.new_code_cell, [OWN_CLASS, INTERRUPTED])
    client = NotebookClient(notebook, timeout=400, resources={"metadata": {"path": folder}})
    with_browser = {name: value for name, value in launch_env.items() if name != "BROWSER_PATH"}
    client.execute(env=with_browser | {"TEST_SITE": str(folder)})
    return [cell.outputs for cell in notebook.cells if cell.cell_type == "code"][1:]


def printed(cell):
    return "".join(output.text for output in cell if output.get("name") == "stdout")


def test_it_shows_a_finding_a_figure_and_predictions(outputs):
    (shown,) = (output.data for output in outputs[0] if output.output_type != "stream")
    assert not any("\r" in output.get("text", "") for output in outputs[0])
    assert "raise F1 by up to" in shown["text/plain"] and "raise F1 by up to" in shown["text/html"]
    assert ("data:image/svg+xml" if shutil.which("chromium") else "Plotly.newPlot") in shown["text/html"]
    assert "probability" in outputs[1][-1].data["text/plain"]


def test_an_error_in_a_cells_function_shows_its_line(outputs):
    in_process, under_ray = printed(outputs[2]).splitlines()
    for line in (in_process, under_ray):
        assert "IndexError: list index out of range (at " in line and line.endswith(": return texts[len(texts)])")


def test_an_interrupt_leaves_nothing_running(outputs):
    assert printed(outputs[3]) == "[]\n"
