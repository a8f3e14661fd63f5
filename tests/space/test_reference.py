import re
from pathlib import Path

import pytest

from study.genes.space import GenesExperiment, GenesTask
from study.learners.kinds import LEARNERS
from study.pairs.nearness import Nearness
from study.space.common import Analysis, Resources
from study.space.schema import Baseline, Experiment, Published, Space
from study.space.search import Search
from study.tasks.kinds import TASKS

DOCS = Path(__file__).parents[2] / "docs"
BLOCKS = {
    "Top level": Space,
    "`baseline`": Baseline,
    "`experiments`": Experiment,
    "`search`": Search,
    "`near`": Nearness,
    "`analysis`": Analysis,
    "`resources`": Resources,
    "`published`": Published,
    **{f"Task `{kind}`": task for kind, task in TASKS.items()},
    "Task `genes`": GenesTask,
    "`experiments` of a gene study": GenesExperiment,
}


def documented(page, heading):
    section = (DOCS / page).read_text().split(f"\n## {heading}\n")[1].split("\n#")[0]
    return set(re.findall(r"^\| `(\w+)` \|", section, flags=re.MULTILINE))


@pytest.mark.parametrize("heading", BLOCKS)
def test_the_reference_lists_each_setting_and_no_other(heading):
    assert documented("search-spaces.md", heading) == set(BLOCKS[heading].model_fields) - {"kind"}


@pytest.mark.parametrize(("kind", "learner"), LEARNERS.items(), ids=LEARNERS)
def test_so_does_the_page_on_learners(kind, learner):
    assert documented("learners.md", f"`{kind}`") == set(learner.model_fields) - {"kind"}
