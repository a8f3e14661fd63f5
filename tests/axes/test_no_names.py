"""The layers between the axes and the reader know no axis by name."""

import ast
import re
from pathlib import Path

import pytest

import study
from study.axes.kinds import AXES, BUILT_IN

LAYERS = ("space", "engine", "ledger", "analysis", "reports/study")
NAMES = re.compile("|".join([*BUILT_IN, "adversarial", "affable"]), re.IGNORECASE)
MODULES = {kind.__module__ for kind in [*AXES.values(), *map(type, BUILT_IN.values())]}
# A stored study describes each of its sets, the test sets too, by this key. It is no axis there.
OF_A_DATASET = {"engine/plans/learning.py", "analysis/purchases.py", "analysis/results.py", "reports/study/context.py"}


def named_in(source):
    imported = {node.module for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)}
    modules = {name for name in imported if name in MODULES or str(name).startswith("study.axes.near_pairs")}
    return set(NAMES.findall(source)) | modules


def test_the_check_finds_a_name_and_an_import():
    source = 'from study.axes.noise import Noise\nsize = cell["train_size"]'
    assert named_in(source) == {"study.axes.noise", "train_size"}


@pytest.mark.parametrize("layer", LAYERS)
def test_no_axis_is_named(layer):
    root = Path(study.__file__).parent
    found = {str(path.relative_to(root)): named_in(path.read_text()) for path in (root / layer).rglob("*.py")}
    found = {path: names - {"positive_share"} if path in OF_A_DATASET else names for path, names in found.items()}
    assert len(found) > 5 and {path: names for path, names in found.items() if names} == {}
