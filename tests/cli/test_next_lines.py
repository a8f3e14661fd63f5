# ruff: noqa: F811
"""Each command that the product tells a user to run next is run as it was printed, and so are those that it prints."""

import random
import re
import shlex
from pathlib import Path

import pandas as pd
import pytest

import study
from study.axes.proposal import Proposal
from tests.cli.running import run  # noqa: F401
from tests.labelling.chat_server import chat_server, completion

FILE, HOME = "-my rows' $1 (é).v2.csv", "my home"
GIVEN = f"{shlex.quote(f'./{FILE}')} --text 'The text' --label 'Our class'"
AT_HOME = f"--home {shlex.quote(HOME)}"
CLASSES = ("fruit", "metal", "sport")
PRINTED = re.compile(r"(?:^  |^Next: +|^Then: +|then run: )study (.+)$", re.MULTILINE)
NOISE = 0.02
"""Of accuracy. A model of half of the rows loses over five times as much."""


def table(count, seed):
    """Each class has many words of its own, so that every row teaches something."""
    rng = random.Random(seed)
    labels = [CLASSES[row % 3] for row in range(count)]
    texts = [
        " ".join([*(f"w{rng.randrange(40)}" for _ in range(3)), *(f"{name}{rng.randrange(90)}" for _ in range(2))])
        for name in labels
    ]
    for number, name in enumerate(CLASSES):
        texts = [re.sub(rf"{name}(\d+)", lambda found, at=number: str(3 * int(found[1]) + at), text) for text in texts]
    return pd.DataFrame({"The text": texts, "Our class": labels})


OWN, NEW, TEST = table(150, 0), table(200, 1), table(300, 2)
TRUTH = dict(pd.concat([OWN, NEW]).to_numpy())


class User:
    """Copies each command, names the files that only they can name, and labels what they are asked to."""

    def __init__(self, run):
        self._run, self.commands, self.scores = run, [], []
        NEW[["The text"]].to_csv("new.csv", index=False)
        TEST.to_csv("test.csv", index=False)

    def follow(self, line):
        words = [{"FILE": "new.csv", "UNLABELLED": "new.csv", "TEST": "test.csv"}.get(w, w) for w in shlex.split(line)]
        done = self._run(words)
        assert done.code == 0, (line, done.err)
        self.commands.append(words[0])
        written = words[words.index("--out") + 1] if "--out" in words else ""
        if words[0] == "train":
            self.scores.append(accuracy(written))
        if words[0] in ("pick", "relabel", "draft"):
            self._label(written, "suggested" if words[0] == "relabel" else "label")
        for following in PRINTED.findall(done.out + done.err):
            self.follow(following)

    def _label(self, path, column):
        rows = study.read_table(path)
        texts = rows["text" if "text" in rows else "The text"]
        rows[column] = [TRUTH[text.removesuffix(" too")] for text in texts]
        study.write_table(rows, path)


def accuracy(model):
    return (study.predict(model, TEST, "The text")["predicted"] == TEST["Our class"]).mean()


def as_it_is(rows, learner):
    return accuracy(study.train(rows, "The text", "Our class", out="plain", learner=learner, home=HOME).folder)


@pytest.fixture(autouse=True)
def two_seeds(monkeypatch):
    """The plan that `init` makes has ten, which only take longer."""
    monkeypatch.setattr(Proposal, "seeds", lambda *_: 2)


@pytest.fixture
def user(run):
    OWN.to_csv(FILE, index=False)
    return User(run)


def test_from_advise_to_picked_rows_and_a_better_model(user):
    user.follow(f"advise {GIVEN} --learner maxent --spend 100 {AT_HOME}")
    assert user.commands == ["advise", "train", "predict", "pick", "train", "predict"]
    assert user.scores[0] == as_it_is(OWN, "maxent") and user.scores[1] > user.scores[0] + 0.05
    assert not Path("storage").exists()


def test_from_advise_to_checked_labels(user):
    noisy = OWN.assign(**{"Our class": OWN["Our class"].where(OWN.index % 4 > 0, OWN["Our class"].shift(-1))})
    pd.concat([noisy, NEW]).to_csv(FILE, index=False)
    user.follow(f"advise {GIVEN} --learner maxent --spend 1 --cost relabel=0.01 {AT_HOME}")
    assert user.commands[:4] == ["advise", "relabel", "clean", "compare"] and not Path("storage").exists()
    assert user.scores[0] >= as_it_is(study.read_table(FILE), "maxent") - NOISE


def test_from_a_launch_and_from_compose(user):
    done = user._run(shlex.split(f"init {GIVEN} --out './-my space.yaml'"))
    (launch,) = PRINTED.findall(done.out)
    user.follow(f"{launch} --profile maxent {AT_HOME}")
    assert {"train", "budget"} <= set(user.commands)
    user.follow(f"compose --study {study.status(home=HOME)['study'][0]} --out 'best rows.csv' {AT_HOME}")
    assert user.commands[-3:] == ["compose", "train", "predict"] and not Path("storage").exists()
    assert min(user.scores) >= as_it_is(OWN, "maxent") - NOISE


@pytest.mark.parametrize("start", ["clean --drop duplicates --out 'a b.csv'", "split --test 0.1 --out 'a b'", "draft"])
def test_from_preparing_a_file_to_advice_and_a_model(user, start, monkeypatch, tmp_path_factory):
    monkeypatch.setenv("STUDY_HOME", str(tmp_path_factory.getbasetemp() / "next-lines"))  # Its cache is shared.
    with chat_server(lambda number, text: completion(f"{text} too")) as (url, _):
        options = f" -n 30 --endpoint {url} --model m --kind affable --out 'a b.csv'" if start == "draft" else ""
        user.follow(f"{start}{options} {GIVEN}")
    assert user.commands[1:3] == ["advise", "train"]
    owned = study.read_table("a b/train.csv") if start.startswith("split") else OWN
    assert min(user.scores) >= as_it_is(owned, "embedding") - NOISE
