"""The notebook for hosted machines, in a real kernel, with a stand-in for Colab's upload."""

import random
from pathlib import Path

import nbformat
from nbclient import NotebookClient

EXAMPLE = Path(__file__).parents[2] / "examples/advise.ipynb"
FILLED_IN = """
import sys, types

PACKAGE, OPTIONS = "nearpair", {"learner": "maxent"}
upload = types.SimpleNamespace(upload=lambda: {"reviews.csv": b""})
sys.modules["google.colab"] = types.SimpleNamespace(files=upload)
"""


def test_it_installs_and_answers_on_an_uploaded_file(tmp_path, clean_env):
    draw = random.Random(0)
    rows = [
        f"w{row} w{draw.randrange(999)} {label}{draw.randrange(60)},{label}" for row, label in enumerate("ab" * 100)
    ]
    (tmp_path / "reviews.csv").write_text("\n".join(["text,label", *rows]))
    notebook = nbformat.read(EXAMPLE, as_version=4)
    notebook.cells.insert(2, nbformat.v4.new_code_cell(FILLED_IN))
    client = NotebookClient(notebook, timeout=1200, resources={"metadata": {"path": tmp_path}})
    client.execute(
        env=clean_env | {"PIP_NO_INDEX": "1", "PIP_NO_DEPS": "1"}
    )  # It is installed, so pip changes nothing.
    *_, installing, _, advising = (cell.outputs for cell in notebook.cells if cell.cell_type == "code")
    assert "ERROR" not in "".join(output.text for output in installing)
    assert "Label more rows." in "".join(output.text for output in advising if output.get("name") == "stdout")
    assert "gain" in advising[-1].data["text/plain"]
