import shutil

import pytest

from study.engine.plans.composing import ComposingPlan
from study.errors import UnreachableError
from study.space.cells import cells_of
from study.space.loading import load_space
from study.tasks.base import Folders

SMALL = ["learner.kind=maxent", "task.pool_size=400", "task.test_size=200", "baseline.train_size=100", "seeds=1"]


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    return lambda *overrides, experiments=(): ComposingPlan(
        *load_space("kdao", None, [*SMALL, *overrides]), Folders(home), experiments
    )


def test_rates_seeds_and_ways_of_running_extend_a_study(plan):
    more = [
        "seeds=4",
        "experiments.adversarial.adversarial_rate=[0, 0.5]",
        "resources.cpus=2",
        "analysis.peak_share=0.5",
    ]
    assert plan().name == plan(*more).name == plan(experiments=["size"]).name == plan("learner.ngrams=2").name
    assert plan().name.startswith("kdao-quick-generated-")


def test_any_other_change_makes_another_study(plan):
    changes = [
        "learner.ngrams=1",
        "near.epsilon=0.3",
        "baseline.positive_share=0.3",
        "objective=recall",
        "task.test_size=300",
    ]
    assert len({plan().name, *(plan(change).name for change in changes)}) == 6


def test_data_count_by_content_not_by_place(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a/t.csv").write_text("text,label\n" + "".join(f"text{n},{n % 2}\n" for n in range(100)))
    (tmp_path / "a/s.yaml").write_text(
        "task: {kind: table, train: t.csv, positive: 1}\nlearner: {kind: maxent}\n"
        "baseline: {train_size: 20}\nexperiments: {a: {}}"
    )
    shutil.copytree(tmp_path / "a", tmp_path / "b")

    def name(folder):
        return ComposingPlan(*load_space(str(tmp_path / folder / "s.yaml")), Folders(tmp_path)).name

    assert name("a") == name("b")
    (tmp_path / "b/t.csv").write_text((tmp_path / "a/t.csv").read_text().replace("text7,", "text777,"))
    assert name("a") != name("b")


def test_a_cell_trains_on_its_own_set_whatever_it_is_prepared_with(plan):
    planned = plan(experiments=["adversarial"])
    cells = cells_of(planned.points)
    together, alone = (planned.prepare(some, lambda step: None) for some in (cells, cells[-1:]))
    assert together.training_set(cells[-1]).equals(alone.training_set(cells[-1]))
    assert together.run(cells[-1], lambda *epoch: None) == alone.run(cells[-1], lambda *epoch: None)
    assert [planned.facts(cell)["measured_adversarial_rate"] for cell in cells] == [0, 0.12, 0.32, 0.6, 0.92]


def test_an_unreachable_target_is_refused_with_its_range(plan):
    planned = plan("experiments.affable-positive.affable_positive_rate=[0, 1]", experiments=["affable-positive"])
    with pytest.raises(UnreachableError, match=r"affable_positive_rate 1 .* can give 0 to 0\.96"):
        planned.prepare(cells_of(planned.points), lambda step: None)


def test_a_refusal_names_the_arm(plan):
    planned = plan("experiments.size.train_size=[100, 600]", experiments=["size"])
    with pytest.raises(UnreachableError, match=r"\(experiment size, arm random, seed 0\)"):
        planned.prepare(cells_of(planned.points), lambda step: None)


def test_published_values_say_how_they_differ(plan):
    value = plan().description.published[0]
    assert (value["where"]["experiment"], value["value"], value["mean"]) == ("adversarial", 0, 0.476)
    assert all(part in value["differs"] for part in ("biobert", "2,000 samples", "generated sentences"))
