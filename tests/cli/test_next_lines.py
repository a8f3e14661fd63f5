# ruff: noqa: F811
"""Each command that the product tells a user to run next is run as it was printed, and so are those that it prints."""

import json
import random
import re
import shlex
from pathlib import Path

import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import study
from study.api.progress import LaunchProgress
from study.axes.proposal import Proposal
from tests.cli.running import run  # noqa: F401
from tests.labelling.chat_server import chat_server, completion, source_and_edit

FILE, HOME = "-my rows' $1 (é).v2.csv", "my home"
GIVEN = f"{shlex.quote(f'./{FILE}')} --text 'The text' --label 'Our class'"
AT_HOME = f"--home {shlex.quote(HOME)}"
CLASSES = ("fruit", "metal", "sport")
PRINTED = re.compile(r"(?:^  |^Next: +|^Then: +|then run: )study (.+)$", re.MULTILINE)
NOISE = 0.02
"""Of accuracy. A model of half of the rows loses over five times as much."""


def table(count, seed, cues=90):
    """Each row has two of its class's own words. With many such words, every row teaches something."""
    rng, rows = random.Random(seed), []
    for row in range(count):
        words = [*(f"w{rng.randrange(40)}" for _ in range(3)), *(str(3 * rng.randrange(cues) + row % 3) for _ in "ab")]
        rows.append((" ".join(words), CLASSES[row % 3]))
    return pd.DataFrame(rows, columns=["The text", "Our class"])


def naive_bayes():
    return make_pipeline(CountVectorizer(), MultinomialNB())


class User:
    """Copies each command, names the files that only they can name, and labels what they are asked to."""

    def __init__(self, run, cues=90):
        self._run, self.commands, self.scores = run, [], []
        self.own, new, self._test = table(150, 0, cues), table(200, 1, cues), table(300, 2, cues)
        self._truth = dict(pd.concat([self.own, new]).to_numpy())
        self.own.to_csv(FILE, index=False)
        new[["The text"]].to_csv("new.csv", index=False)
        self._test.to_csv("test.csv", index=False)

    def follow(self, line, quickly=True):
        """`quickly` has each study train maxent, in place of the default learner."""
        words = [{"FILE": "new.csv", "UNLABELLED": "new.csv", "TEST": "test.csv"}.get(w, w) for w in shlex.split(line)]
        if quickly and words[0] in ("advise", "compare"):
            words += ["--learner", "maxent"]
        if words[0] == "launch" and words[1].endswith(".yaml"):
            words += ["--profile", "maxent"]
        done = self._run(words)
        assert done.code == 0, (line, done.err)
        self.commands.append(words[0])
        written = words[words.index("--out") + 1] if "--out" in words else ""
        if words[0] == "train":
            self.scores.append(self._accuracy(written))
        if words[0] in ("pick", "relabel", "draft"):
            self._label(written, "suggested" if words[0] == "relabel" else "label")
        for following in PRINTED.findall(done.out + done.err):
            self.follow(following)

    def _label(self, path, column):
        rows = study.read_table(path)
        if "source" in rows:
            texts = self.own["The text"][rows["source"].astype(int) - 1]
        else:
            texts = rows["text" if "text" in rows else "The text"]
        rows[column] = [self._truth[text] for text in texts]
        study.write_table(rows, path)

    def _accuracy(self, model):
        return (study.predict(model, self._test, "The text")["predicted"] == self._test["Our class"]).mean()

    def as_it_is(self, path=FILE):
        """Score a model of a file, without any advice."""
        trained = study.train(study.read_table(path), "The text", "Our class", out="plain", learner="maxent")
        return self._accuracy(trained.folder)


@pytest.fixture(autouse=True)
def two_seeds(monkeypatch):
    """The plan that `init` makes has ten, which only take longer."""
    monkeypatch.setattr(Proposal, "seeds", lambda *_: 2)


def test_from_advise_to_picked_rows_and_a_better_model(run):
    (user := User(run)).follow(f"advise {GIVEN} --spend 100 {AT_HOME}")
    assert user.commands == ["advise", "train", "predict", "pick", "train", "predict"] and not Path("storage").exists()
    assert user.scores[0] == user.as_it_is() and user.scores[1] > user.scores[0] + 0.05


def test_from_advise_to_checked_labels(run):
    user, labels = User(run, cues=3), "Our class"
    user.own.assign(**{labels: user.own[labels].mask(user.own.index % 4 == 0, user.own[labels].shift(-1))}).to_csv(
        FILE, index=False
    )
    user.follow(f"advise {GIVEN} --spend 2 --cost relabel=0.05 {AT_HOME}", quickly=False)
    assert user.commands[:4] == ["advise", "relabel", "clean", "compare"]
    assert user.scores[0] >= user.as_it_is() - NOISE


def test_from_a_stopped_launch_and_from_compose(run, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    user = User(run)
    (launch,) = PRINTED.findall(run(shlex.split(f"init {GIVEN} --out './-my space.yaml'")).out)
    with monkeypatch.context() as patch:
        patch.setattr(LaunchProgress, "finished", stop)
        assert run(shlex.split(f"{launch} --profile maxent {AT_HOME}")).code == 130
    user.follow(f"report my-space {AT_HOME}")
    assert user.commands == ["report", "launch", "train", "predict"]
    user.follow(f"compose --study my-space --out 'best rows.csv' {AT_HOME}")
    assert user.commands[-3:] == ["compose", "train", "predict"] and not Path("storage").exists()
    assert min(user.scores) >= user.as_it_is() - NOISE


def test_from_a_study_that_needs_seeds_and_whose_learner_cannot_be_saved(run):
    user, learner = User(run), "{kind: sklearn, estimator: 'tests.cli.test_next_lines:naive_bayes'}"
    Path("mine.yaml").write_text(
        f"task: {{kind: table, train: {json.dumps(FILE)}, test: test.csv, text: The text, label: Our class}}\n"
        f"learner: {learner}\nprofiles: {{maxent: }}\nwhole_file: false\nseeds: 1\naxes: {{noise: {{kind: noise}}}}\n"
        "baseline: {train_size: 120}\nexperiments: {noise: {noise: [0, 0.8]}}"
    )
    user.follow("launch mine.yaml")
    assert user.commands[:2] == ["launch", "launch"] and user.commands[-3:] == ["compose", "train", "predict"]


@pytest.mark.parametrize("start", ["clean --drop duplicates --out 'a b.csv'", "split --test 0.1 --out 'a b'", "draft"])
def test_from_preparing_a_file_to_a_model(run, start):
    user = User(run)
    with chat_server(lambda _, prompt: completion(f"{source_and_edit(prompt)[0]} too")) as (url, _):
        options = f" -n 30 --endpoint {url} --model m --kind affable --out 'a b.csv'" if start == "draft" else ""
        user.follow(f"{start}{options} {GIVEN}")
    assert min(user.scores) >= user.as_it_is("a b/train.csv" if start.startswith("split") else FILE) - NOISE
