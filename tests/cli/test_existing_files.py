# ruff: noqa: F811
"""No command changes an existing file that it was not told to, whatever lies in the folder where it writes."""

import random
import shutil
from contextlib import nullcontext
from pathlib import Path

import pandas as pd
import pytest

import study
from study.cli import COMMANDS
from tests.cli.running import CASES, run  # noqa: F401
from tests.folders import contents, failing_rename
from tests.labelling.chat_server import ROWS, chat_server, edited

GENE_MODEL = Path(__file__).parents[1] / "genes/stored/paper-1.model"
# Each command line, and the files that it is told to replace.
LINES = {
    "audit small.csv --out out": [],
    "audit small.csv --against small.csv --out out": [],
    "relabel small.csv --learner maxent -k 3 --method self-training --out out/a.csv": [],
    "relabel small.csv --learner maxent -k 3 --method self-training --out out/a.xlsx": [],
    "relabel small.csv --learner maxent -k 3 --method self-training --out out/a.csv --force": ["a.csv"],
    "clean small.csv --drop duplicates --out out/a.csv": ["a.csv"],
    "clean small.csv --drop duplicates --out out/a.xlsx": [],
    "split small.csv --out out": [],
    "split small.csv --validation 0.1 --out out": [],
    "split small.csv --out out --force": ["train.csv", "test.csv"],
    "draft rows.csv -n 2 --endpoint URL --model m --out out/a.csv": [],
    "draft rows.csv -n 2 --endpoint URL --model m --out out/a.json --format label-studio": [],
    "init small.csv --out out/a.yaml": [],
    "report runs.csv --axis rate --metric f1 --seed seed --out out": [],
    "pick model new.csv -n 2 --out out/a.csv": [],
    "pick model new.csv -n 2 --out out/a.json --format label-studio": [],
    "compose small.csv --size 10 --out out/a.csv": ["a.csv"],
    "train small.csv --learner maxent --out out": ["nearpair.json", "maxent.npz", "training-rows.npz"],
    "predict model small.csv --out out/a.csv": ["a.csv"],
    "predict model small.csv --out out/a.xlsx": [],
    "genes predict genes.model abstracts --out out/a.csv": ["a.csv"],
}


@pytest.fixture
def inputs(run):
    ROWS.to_csv("rows.csv", index=False)
    ROWS[["text"]].to_csv("new.csv", index=False)
    runs = [(rate, seed, 0.5 + rate / 10 + (seed + rate) % 3 / 100) for rate in range(3) for seed in range(3)]
    pd.DataFrame(runs, columns=["rate", "seed", "f1"]).to_csv("runs.csv", index=False)
    study.train(study.read_table("small.csv"), learner="maxent", out="model")
    shutil.copyfile(GENE_MODEL, "genes.model")
    Path("abstracts").mkdir()
    Path("abstracts/1.txt").write_text("A gene was found.")


def test_every_command_that_has_an_out_is_tried():
    from typer.main import get_command

    from study.cli import build_app

    commands = get_command(build_app()).commands
    with_out = {name for name in COMMANDS if any("--out" in each.opts for each in commands[name].params)}
    assert with_out <= {line.split()[0] for line in LINES}


@pytest.mark.parametrize("line", LINES)
def test_no_command_changes_a_file_that_it_was_not_told_to(run, inputs, line):
    draw, out = random.Random(line), Path("out")
    with chat_server(edited) as (url, _):
        command = line.replace("URL", url)
        first = run(command)
        assert first.code == 0, first.err
        own = contents(out)
        names = sorted({*own, "notes.txt", "validation.csv", "against.csv", "trials.csv", "config.json"})
        for round_ in range(len(names) + 4):
            shutil.rmtree(out)
            out.mkdir()
            # A user's files take each name once, and then several at random. Some lie among an earlier run's files.
            users = names[round_ : round_ + 1] or draw.sample(names, 3)
            earlier = own if draw.random() < 0.5 else {}
            for name, data in (earlier | {name: users_file(name, draw) for name in users}).items():
                (out / name).write_bytes(data)
            before = contents(Path.cwd())
            with failing_rename(out.absolute(), draw.randrange(4)) if draw.random() < 0.3 else nullcontext():
                done = run(command)
            after = contents(Path.cwd())
            assert done.code in (0, 2), done.err
            may_change = {*LINES[line], *(earlier.keys() - users)} if done.code == 0 else set()
            changed = {name for name in before if after.get(name) != before[name]}
            assert changed <= {f"out/{name}" for name in may_change}, (users, done.err)
            assert done.code == 0 or all(name.endswith(".replies") for name in after.keys() - before.keys())


def users_file(name, draw):
    if name.endswith(".xlsx"):
        return (CASES / "two-sheets.xlsx").read_bytes()
    return draw.choice([(CASES / "reviewed-suspects.csv").read_bytes(), b"<p>My notes</p>", draw.randbytes(40)])


def test_a_studys_folders_keep_a_users_files_through_a_report_and_a_delete(run):
    space = {
        "task": {"kind": "table", "train": "small.csv", "positive": "pos"},
        "learner": {"kind": "maxent"},
        "baseline": {"train_size": 20},
        "experiments": {"size": {"train_size": [20, 30]}},
        "seeds": 2,
        "keep_models": True,
    }
    name = study.run(space).name
    report, model = Path("storage/reports", name), next(Path("storage/checkpoints", name).glob("trial-*"))
    users = [report / "notes.txt", report / "figures/mine.svg", model / "notes.txt", report / "summary.csv"]
    for path in users:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    assert "kept as summary-edited-1.csv" in run(f"report {name[:3]}").err
    assert len(pd.read_csv(users.pop()))

    before = contents(Path.cwd())
    assert f"whole name alone: {name}" in run(f"delete {name[:3]} -y").err
    with pytest.raises(study.InputError, match="only the start of a name"):
        study.delete(name[:3])
    assert contents(Path.cwd()).keys() == before.keys() and len(study.status()) == 1

    assert run(f"delete {name} -y").code == 0 and study.status().empty
    left = {path for folder in (report, model.parent) for path in folder.rglob("*") if path.is_file()}
    assert left == {*users, report / "summary-edited-1.csv"}
    assert {path.read_text() for path in left} == {"mine"}
