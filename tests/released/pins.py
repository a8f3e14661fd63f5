"""What a release computes for the spaces in its folder. With that release importable, this prints its `pins.json`."""

import json
import os
import sys
import tempfile
from pathlib import Path

from study.engine.plans.composing import ComposingPlan
from study.genes.plan import GenesPlan
from study.samples import table_digest, to_table
from study.space.cells import cells_of
from study.space.loading import load_space
from study.tasks.base import Folders

FOLDER = Path(__file__).with_name("eae9944")
OWN_DATA = ("table", "pair-id", "generator", "generated", "bert")
CORPORA = {"kdao": "pubmed", "chemprot": "chemprot", "imdb": "imdb-c"}


def plan_of(profile, home, data=None, overrides=()):
    return ComposingPlan(*load_space(str(FOLDER / "pinned.yaml"), profile, overrides), Folders(home, data))


def sets_of(plan):
    cells = [cell for cell in cells_of(plan.points) if not cell.get("sampling", "").startswith("whole file")]
    return {str(cell): table_digest(to_table(plan.compose(cell).samples))[:12] for cell in cells}


def scores_of(plan):
    """Of the first two cells."""
    cells = cells_of(plan.points)[:2]
    workload = plan.prepare(cells, lambda step: None)
    outcomes = [workload.run(cell, lambda *epoch: None) for cell in cells]
    return [{"validation": o.validation_score, "best_epoch": o.best_epoch, **o.tests["test"]} for o in outcomes]


def genes_name(home, data):
    return GenesPlan(*load_space("genes"), Folders(home, data)).name


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        data = Path(os.environ["STUDY_DATA"])
        plans = {name: plan_of(name, Path(home), data if name in CORPORA else None) for name in (*OWN_DATA, *CORPORA)}
        pins = {name: {"name": plan.name, "sets": sets_of(plan)} for name, plan in plans.items()}
        for name in OWN_DATA:
            pins[name]["scores"] = scores_of(plans[name])
        json.dump(pins | {"genes": {"name": genes_name(Path(home), data)}}, sys.stdout, indent=1)
