# ruff: noqa: F811
"""Each page's commands are run in order, on small made-up files and with maxent in place of the default learner."""

import random
import shlex
from pathlib import Path

import pandas as pd
import pytest
from manual_site.blocks import commands, with_output

import study
from study.axes.proposal import Proposal
from tests.cli.running import run  # noqa: F401
from tests.cli.test_docs import PAGES, ROOT

WITH_OWN_TEST = ("tutorial.md", "extending.md")
ONLY_PARSED = (
    "fetch",  # These need the network,
    "train train.csv --set encoder=",
    "draft",  # a language model,
    "launch kdao",  # minutes of fine-tuning,
    "report kdao",
    "genes",  # or the gene corpora.
    "dashboard",  # It serves until it is stopped.
)
TOGETHER = [ROOT / "docs" / name for name in ("guides/model-labels.md", "budgets.md", "advise.md")]
"""These share one study of reviews.csv, which also stands in for the shipped study `phrasebank`."""
OTHER = {"good": "bad", "bad": "good"}


def runnable(page):
    return [words for words in commands(page.read_text()) if not shlex.join(words).startswith(ONLY_PARSED)]


def table(count, seed):
    """Each text starts with its label, and a number that makes that word rare."""
    rng, labels = random.Random(seed), ["good", "bad"] * (count // 2)
    texts = [f"{label}{rng.randrange(15)} " + " ".join(f"w{rng.randrange(60)}" for _ in range(8)) for label in labels]
    return pd.DataFrame({"text": texts, "label": labels})


def write_files():
    own, generated = table(110, 0), table(60, 1)
    labelled_twice = own.assign(llm_label=own["label"].mask(own.index % 9 == 0, own["label"].map(OTHER)))
    mixed = pd.concat([own.assign(source="people"), generated.assign(source="gpt-4")])
    edits = own.assign(source=own.index + 1)[["source", "text", "label"]]
    flipped = edits["label"].map(OTHER)
    runs = [(rate, seed, 0.5 + rate / 4 + seed / 100) for rate in (0, 0.5, 1) for seed in range(3)]
    files = dict.fromkeys(("news.csv", "topics.csv", "intents.csv"), own) | {
        "reviews.csv": labelled_twice.assign(source=["people"] * 80 + ["gpt-4"] * 30),
        "train.csv": labelled_twice,
        "social.csv": mixed,
        "new.csv": generated.assign(origin="generated"),
        "test.csv": table(60, 2),
        "unlabelled.csv": table(40, 3)[["text"]],
        "drafts.xlsx": edits.assign(label=flipped, text=flipped + edits["text"].str.lstrip("abdgo")),
        "paraphrases.xlsx": edits.assign(text=edits["text"] + " too"),
        "runs.csv": pd.DataFrame(runs, columns=["rate", "seed", "f1"]),
    }
    for name, rows in files.items():
        study.write_table(rows, name)


def with_maxent(words):
    words = ["reviews" if word == "phrasebank" else word for word in words]
    if words[0] in ("advise", "compare", "relabel", "train") and "--study" not in words:
        return [*words, "--learner", "maxent"]
    return [*words, "--profile", "maxent"] if words[0] == "launch" else words


@pytest.mark.parametrize(
    "pages",
    [
        TOGETHER,
        *([page] for page in PAGES if page.name not in WITH_OWN_TEST and page not in TOGETHER and runnable(page)),
    ],
    ids=lambda pages: pages[0].name,
)
def test_the_commands_of_a_page_run(run, pages, monkeypatch):
    monkeypatch.setattr(Proposal, "seeds", lambda *_: 2)
    write_files()
    for words in (words for page in pages for words in runnable(page)):
        done = run(with_maxent(words))
        assert done.code == 0 and done.out, (words, done.err)
        if "--out" in words:
            assert Path(words[words.index("--out") + 1]).exists()
        if words[0] == "pick":
            picked = study.read_table("picked.xlsx")
            study.write_table(picked.assign(label=picked["text"].str.extract("(good|bad)")[0]), "picked.xlsx")


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/guides/*.md")), ids=lambda page: page.name)
def test_a_guide_shows_only_generated_output(page):
    text = page.read_text()
    assert "```text\n```" not in text
    assert with_output(text, lambda _: "printed").count("```text\nprinted\n") == text.count("```text") > 0
