import pandas as pd
import pytest
import yaml

from study.errors import InputError, UnreachableError
from study.genes.plan import GenesPlan
from study.space.cells import Cell, cells_of
from study.space.loading import load_space
from study.tasks.base import Folders


@pytest.fixture
def space(world):
    task = {"kind": "genes", "organisms": {"newt": {"folder": "newt", "lexicon": "lexicon.tsv"}}, "tagger": "tagger"}
    experiment = {"organism": "newt", "k": [40, 150], "method": ["self-training", "co-training"]}
    (world / "space.yaml").write_text(yaml.safe_dump({"task": task, "seeds": 2, "experiments": {"all": experiment}}))
    return world / "space.yaml"


def plan(space, *overrides):
    return GenesPlan(*load_space(str(space), None, overrides), Folders(space.parent / "home", space.parent))


def training_set(space, *overrides, seed=0):
    return (
        plan(space, *overrides)
        .prepare([Cell(organism="newt", k=0, seed=seed)], print)
        .organisms["newt"]
        .training_set(seed)
    )


@pytest.mark.parametrize("profile", ["quick", "paper"])
def test_the_shipped_space_has_the_six_configurations_for_both_organisms(profile):
    cells = [cell for cell in cells_of(load_space("genes", profile).space.points()) if cell["seed"] == 0]
    assert len({(cell["organism"], cell["method"], cell["tagger"]) for cell in cells if cell["k"]}) == 12
    assert sum(cell["k"] == 0 for cell in cells) == 4  # Every curve of an organism shares its baseline.


def test_the_gate_keeps_ordinary_words_from_being_relabelled(space):
    train, cache = training_set(space), space.parent / "rankings"
    tagged = train.instances["tagged"].to_numpy()
    k = int((tagged & (train.match_based == 0)).sum())
    for method in ("self-training", "bagging", "co-training"):
        changed = train.relabelled(method, True, k, None, cache) != train.match_based
        assert changed.sum() == k > 50
        assert {"cat", "map"}.isdisjoint(train.instances["phrase"].filter(changed).to_pylist())


def test_batch_ranks_once_for_every_k_and_both_gates(space):
    train, cache = training_set(space), space.parent / "rankings"
    small, large, _ = (train.relabelled("bagging", gate, k, None, cache) for gate, k in [(0, 9), (0, 50), (1, 20)])
    assert (small <= large).all() and len(list(cache.glob("*.npy"))) == 1
    train.relabelled("bagging", False, 30, 10, cache)
    assert len(list(cache.glob("*.npy"))) == 3


def test_the_seed_draws_the_abstracts(space):
    drawn = [set(training_set(space, "task.train_size=30", seed=s).instances["document"].to_pylist()) for s in (0, 1)]
    assert drawn[0] != drawn[1] and list(map(len, drawn)) == [30, 30]


def test_data_and_settings_make_another_study_but_cells_do_not(space):
    name = plan(space).name
    assert plan(space, "seeds=4", "experiments.all.k=[7]").name == name != plan(space, "task.system=extended").name
    with (space.parent / "newt/devtest.gene_list").open("a") as file:
        file.write("2000\t999\tY\tY\n")
    assert plan(space).name != name


def test_mistakes_are_refused_before_any_trial(space):
    with pytest.raises(InputError, match="Did you mean 'newt'"):
        plan(space, "experiments.all.organism=neut")
    greedy = plan(space, "experiments.all.k=[100000]")
    with pytest.raises(UnreachableError, match="negative instances"):
        greedy.prepare(cells_of(greedy.points), print)


def test_a_launch_reports_the_papers_tables_from_its_trials(space, study, tmp_path):
    done = study("launch", space, "--data", space.parent, "--tables")
    assert done.returncode == 0, done.stderr
    (report,) = (tmp_path / "storage/reports").iterdir()
    trials = pd.read_csv(report / "trials.csv")
    assert len(trials) == 2 * (2 + 8) and (trials["validation_score"] == trials["devtest_balanced_f"]).all()
    means = trials.query("method == 'co-training' and tagger == False").groupby("k")["devtest_balanced_f"].mean()
    for text in (done.stdout, (report / "report.html").read_text(), (report / "tables.tex").read_text()):
        assert "Labels as given against match-based" in text
        assert f"{100 * means.max():.1f} ({means.idxmax()})" in text
