"""The README and the manual, against the product."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from typer.main import get_command

import study
from study.cli import build_app
from study.space.loading import load_space
from tests.cli.test_tutorial import reviews

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("docs/guides/*.md"))]
PYTHON = (ROOT / "docs/python.md").read_text()


def commands():
    for page in PAGES:
        blocks = "".join(re.findall(r"^```\w*\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL))
        yield from re.findall(r"(?:^|&& )study ([^&\n]+)", blocks.replace("\\\n", " "), re.MULTILINE)


@pytest.mark.parametrize("line", sorted(set(commands())))
def test_each_command_has_its_options_and_each_shipped_space_its_settings(line):
    command, words = get_command(build_app()), shlex.split(line, comments=True)
    while hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    given = command.make_context("study", words).params
    if "space" in given and not given["space"].startswith("reviews") and not given["space"].endswith(".yaml"):
        space = load_space(given["space"], given["profile"], given["set_"] or ()).space
        assert set(given["experiment"] or ()) <= space.experiments.keys()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", path.read_text(), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}


def test_the_page_on_python_has_each_name_and_no_other():
    assert re.findall(r"^\| `(\w+)", PYTHON, re.MULTILINE) == study.__all__
    assert all(callable(getattr(study, name)) for name in study.__all__)


def test_its_examples_run(tmp_path, clean_env):
    pd.DataFrame(reviews(150), columns=["Sentiment", "Text"]).to_csv(tmp_path / "reviews.tsv", sep="\t", index=False)
    code = "".join(re.findall(r"^```python\n(.*?)^```", PYTHON, re.MULTILINE | re.DOTALL))
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=clean_env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert len(pd.read_parquet(tmp_path / "train.parquet")) == 200
    assert (tmp_path / "model/config.json").exists()
