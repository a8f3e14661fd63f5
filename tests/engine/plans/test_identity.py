"""One mean never holds unlike trials: each setting makes another study, another curve, or no other result."""

import shutil
from collections import defaultdict

import pytest

from study.analysis.curves import split
from study.axes.near_pairs.recipe import SHARES
from study.engine.plans.composing import ComposingPlan
from study.engine.plans.search import SearchPlan
from study.genes.plan import GenesPlan
from study.genes.space import GenesExperiment, GenesSpace, GenesTask
from study.learners.maxent import Maxent
from study.learners.transformer import Transformer
from study.ledger.ledger import Ledger
from study.ledger.storage import storage_url
from study.ledger.tables import results
from study.ledger.writer import Writer
from study.pairs.nearness import Nearness
from study.space.cells import Cell, cells_of
from study.space.common import BaseSpace
from study.space.loading import load_space
from study.space.schema import Baseline, Experiment, Space
from study.space.search import Search
from study.space.whole_file import on_curves
from study.tasks.base import Folders
from study.tasks.kinds import TASKS
from tests.released.pins import FOLDER

# The settings of `BaseSpace` say how a cell is run or read, and not what it is.
NO_RESULT = {*BaseSpace.model_fields, "published", "max_trials", "edge_width", "whole_file"}
EXPERIMENT = {
    "adversarial_rate": ("{adversarial_rate: [0.1], affable_positive_rate: [0, 0.1]}", "[0.2]"),
    "affable_positive_rate": ("{adversarial_rate: [0, 0.1]}", "[0.2]"),
    "affable_negative_rate": ("{train_size: [40, 60]}", "[0.2]"),
    "train_size": ("{adversarial_rate: [0, 0.1]}", "[60]"),
    "model": ("{adversarial_rate: [0, 0.1]}", "[other]"),
    "positive_share": ("{adversarial_rate: [0, 0.1]}", "[0.4]"),
    "relabelled": ("{adversarial_rate: [0, 0.1]}", "[5]"),
    "arms": ("{train_size: [40, 60]}", "[random, affable]"),
    "arm_rate": ("{arms: [random, adversarial], arm_rate: 0.02}", "0.15"),
}
GENES = {"organism": "human", "k": "[0, 7]", "method": "bagging", "tagger": "true", "schedule": "batch", "step": "9"}
SEARCH = {
    **dict.fromkeys(("adversarial_rate", "affable_positive_rate", "affable_negative_rate"), "[0, 0.3]"),
    **{"positive_share": "[0.3, 0.5]", "relabelled": "[0, 5]"},
    **{"train_size": "[20, 40]", "learner": "{prior_variance: [1, 2]}", "grace_epochs": 5, "reduction_factor": 4},
}


def plan_of(home, *overrides, kind=ComposingPlan):
    return kind(*load_space(str(FOLDER / "pinned.yaml"), "table", overrides), Folders(home))


def assert_one_recipe_a_mean(home, plans):
    """Launch each in turn, with a made-up score, and look at what the analysis would average."""
    url = storage_url(home)
    for plan in plans:
        with Writer.open(url, plan.name) as writer:
            writer.extend(plan.points, plan.description.stored(BaseSpace(), ""))
            for cell in set(cells_of(plan.points)) - writer.ledger.outcomes().keys():
                writer.complete(writer.start(cell, {}), 0.5, {})
    shown = set()
    for ledger in Ledger.all(url):
        found, cells = results(ledger), {trial.number: cell for cell, trial in ledger.trials()}
        means = defaultdict(set)
        for row in found.runs.astype(object).fillna("").to_dict("records"):
            means[*(row[key] for key in (*found.keys, "axis", "value"))].add(Cell(cells[row["trial"]], seed=0))
            shown.add(cells[row["trial"]])
        assert {len(recipes) for recipes in means.values()} == {1}
        assert len({mean[:-1] for mean in means}) == len(split(found))
    assert shown == {point.cell for plan in plans for point in on_curves(plan.points)}, (
        "no launch displaces another's runs"
    )


def test_every_setting_is_accounted_for():
    assert {*EXPERIMENT, *SHARES} == Experiment.model_fields.keys()
    assert GENES.keys() == GenesExperiment.model_fields.keys()
    assert {*SEARCH, *SHARES, "trials"} == Search.model_fields.keys()
    whole = {"task", "axes", "learner", "near", "baseline", "models", "objective", "mode", "experiments", "search"}
    assert Space.model_fields.keys() - NO_RESULT == {*whole, "metrics", "keep_near_pairs"}
    assert GenesSpace.model_fields.keys() - NO_RESULT == {"task", "experiments"}


@pytest.mark.parametrize("setting", EXPERIMENT)
def test_a_setting_of_an_experiment(setting, tmp_path):
    first, changed = EXPERIMENT[setting]
    common = [f"experiments.own={first}", "experiments.size=null", "experiments.adversarial=null"]
    plans = plan_of(tmp_path, *common), plan_of(tmp_path, *common, f"experiments.own.{setting}={changed}", "seeds=2")
    assert_one_recipe_a_mean(tmp_path, plans)


@pytest.mark.parametrize("setting", GENES)
def test_a_setting_of_a_gene_experiment(setting, tmp_path, corpus):
    first = "experiments.own={organism: mouse, k: [0, 5], method: co-training, tagger: false, schedule: incremental}"
    common = [first, *(f"experiments.{name}=null" for name in ("human", "mouse", "incremental"))]
    spaces = [
        load_space("genes", None, [*common, *more])
        for more in ([], [f"experiments.own.{setting}={GENES[setting]}", "seeds=2"])
    ]
    plan = GenesPlan(*spaces[0], Folders(tmp_path, corpus("genenorm").parent))
    other = GenesPlan.__new__(GenesPlan)
    vars(other).update(vars(plan), points=spaces[1].space.points())
    assert_one_recipe_a_mean(tmp_path, [plan, other])


@pytest.mark.parametrize("block", [*TASKS.values(), GenesTask, Transformer, Maxent, Nearness, Baseline])
@pytest.mark.filterwarnings("ignore:Pydantic serializer")
def test_each_setting_of_these_blocks_is_in_its_identity(block):
    by_content = {"train", "validation", "test", "encoding", "corpus", "variants"} if block is TASKS["table"] else set()
    by_content |= {"no_group"}  # It only confirms how a table is read.
    changed = block.model_construct(**dict.fromkeys(block.model_fields, "changed"))
    assert changed.identity().keys() == block.model_fields.keys() - by_content


def test_and_each_identity_and_file_in_the_name(tmp_path):
    other = shutil.copy(FOLDER / "rows.csv", tmp_path)
    with (tmp_path / "rows.csv").open("a") as file:
        file.write("one more row,no,\n")
    changes = ["task.test_share=0.3", "learner.ngrams=1", "near.keep_case=true", "baseline.adversarial_rate=0.1"]
    header = (FOLDER / "rows.csv").read_text().partition("\n")[0]
    (unrelated := tmp_path / "unrelated.csv").write_text(f"{header}\nsomething new,yes,\nquite another thing,no,\n")
    changes += ["objective=recall", f"task.train={other}", f"task.validation={unrelated}", f"task.test={unrelated}"]
    assert len({plan_of(tmp_path).name, *(plan_of(tmp_path, change).name for change in changes)}) == len(changes) + 1
    own = f"models={{{Transformer().model}: {{max_epochs: 2}}}}"
    assert plan_of(tmp_path, "learner.kind=transformer", own).name != plan_of(tmp_path, "learner.kind=transformer").name


def test_a_setting_of_a_search_makes_another_study(tmp_path):
    common = ["mode=search", "search={adversarial_rate: [0, 0.5]}"]
    changes = [[], *([f"search.{name}={value}"] for name, value in SEARCH.items()), ["seeds=[1]"]]
    names = {plan_of(tmp_path, *common, *change, kind=SearchPlan).name for change in changes}
    assert len({*names, plan_of(tmp_path).name}) == len(changes) + 1


@pytest.mark.parametrize(("swept", "held"), [SHARES, SHARES[::-1]])
def test_a_share_that_is_held_tells_curves_apart(tmp_path, swept, held):
    common = (
        "task.positive=null",
        "baseline={positive_share: null}",
        "objective=accuracy",
        "experiments=null",
        "search=null",
    )
    plans = [plan_of(tmp_path, *common, f"experiments={{a: {{{swept}: [0, 0.1], {held}: {at}}}}}") for at in (0, 0.2)]
    assert_one_recipe_a_mean(tmp_path, plans)


def test_keeping_near_pairs_makes_another_study(tmp_path):
    sizes = ["experiments=null", "experiments={size: {train_size: [20, 40]}}"]
    assert plan_of(tmp_path, *sizes).name != plan_of(tmp_path, *sizes, "keep_near_pairs=true").name
