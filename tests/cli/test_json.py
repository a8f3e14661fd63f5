# ruff: noqa: F811
"""What all commands have in common: `--json`, and one meaning for an option's name."""

import json
from collections import defaultdict

import pandas as pd
from typer.main import get_command

from study.cli import build_app
from tests.cli.running import run  # noqa: F401
from tests.cli.test_tutorial import reviews


def commands():
    for name, command in get_command(build_app()).commands.items():
        if hasattr(command, "commands"):
            yield from ((f"{name} {inner}", each) for inner, each in command.commands.items())
        else:
            yield name, command


def test_only_the_dashboard_has_no_json():
    lacking = [name for name, command in commands() if not any("--json" in each.opts for each in command.params)]
    assert lacking == ["dashboard"]


def test_an_option_takes_the_same_kind_of_value_in_every_command():
    own = {("split", "--test"), ("split", "--validation"), ("report", "--seed"), ("train", "--set")}
    kinds = defaultdict(set)
    for name, command in commands():
        for each in command.params:
            if each.opts[0].startswith("-") and each.opts[0] != "--out" and (name, each.opts[0]) not in own:
                kinds[each.opts[0]].add(each.metavar)
    assert {option: found for option, found in kinds.items() if len(found) > 1} == {}


def test_the_json_of_each_command_describes_what_it_wrote(run):
    def printed(line):
        done = run(f"{line} --json")
        assert done.code == 0, done.err
        return json.loads(done.out)

    rows = pd.DataFrame(reviews(70), columns=["label", "text"])
    pd.concat([rows, rows[:3]]).to_csv("raw.csv", index=False)
    cleaned = printed("clean raw.csv --drop duplicates --out clean.csv")
    assert (cleaned["rows_read"], cleaned["changes"]) == (143, {"duplicate": 3})
    parts = printed("split clean.csv --out parts")
    assert parts["test"]["classes"] == pd.read_csv("parts/test.csv")["label"].value_counts().to_dict()
    printed("train parts/train.csv --learner maxent --out model")
    rows[["text"]].to_csv("new.csv", index=False)
    for written in (
        cleaned,
        *parts.values(),
        printed("relabel clean.csv -k 4 --learner maxent --method self-training --folds 2 --out suspects.csv"),
        printed("compose clean.csv --size 20 --adversarial-share 0.1 --out composed.csv"),
        printed("predict model new.csv --out predicted.csv"),
        printed("pick model new.csv -n 5 --out picked.csv"),
    ):
        assert written["rows"] == len(pd.read_csv(written["out"])) > 0
    assert printed("init clean.csv") == {"out": "clean.yaml", "next": "study launch clean.yaml"}
    assert printed("delete --cache --yes")["cache"] is True
