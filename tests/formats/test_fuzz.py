"""Any bytes give a table, a space or an `InputError`. They are sound files with random damage, or noise."""

import gzip
import random
from contextlib import suppress
from pathlib import Path

import pytest

import study
from study.files import shipped
from study.formats.labelled import labelled
from study.space.loading import load_space
from tests.formats.test_as_brought import CASES

PIECES = [bytes([byte]) for byte in b"\"',;\t\n\r[]{}:&*!-?|%\\\0\xff"]
PIECES += [
    b"null",
    b"[]",
    b"{}",
    b"1e999",
    b"\\ud800",
    b"\\U99999999",
    b"__label__",
    b"<<",
    b"!!binary ",
    b"*a",
    b"&a ",
]
TABLES = sorted(path.name for path in CASES.iterdir() if path.suffix != ".yaml" and not path.name.startswith("runs"))


def damaged(content, rng):
    content = bytearray(content if rng.random() < 0.95 else rng.randbytes(200))
    for _ in range(rng.choice([1, 1, 2, 8])):
        start, other = rng.randrange(len(content) + 1), rng.randrange(len(content) + 1)
        new = rng.choice([b"", rng.choice(PIECES), rng.choice(PIECES), rng.randbytes(1), content[other : other + 30]])
        content[start : start + rng.choice([0, 1, 1, 6, 40, 10**6])] = new
    return gzip.compress(content, mtime=0)[: rng.choice([None, -9])] if rng.random() < 0.05 else bytes(content)


@pytest.mark.parametrize("name", [*TABLES, "made.xlsx"])
def test_tables(name, tmp_path):
    path, rng = tmp_path / name, random.Random(name)
    study.write_table(study.read_table(CASES / "hindi.csv"), tmp_path / "made.xlsx")
    sound, outcomes = (path if path.exists() else CASES / name).read_bytes(), set()
    for _ in range(200):
        path.write_bytes(damaged(sound, rng))
        try:
            frame = study.read_table(path, typed=rng.random() < 0.5, header=rng.random() < 0.9)
            outcomes.add(bool(labelled(frame).rows))
        except study.InputError:
            outcomes.add(False)
    assert False in outcomes


@pytest.mark.parametrize("source", [shipped("search_spaces") / "kdao.yaml", shipped("search_spaces") / "genes.yaml"])
def test_spaces(source, tmp_path):
    rng, loaded = random.Random(0), 0
    for _ in range(250):
        (tmp_path / "a.yaml").write_bytes(damaged(Path(source).read_bytes(), rng))
        with suppress(study.InputError):
            loaded += bool(load_space(tmp_path / "a.yaml"))
    assert 0 < loaded < 250


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ((CASES / "alias-in-key.yaml").read_text(), "6:3: a setting's name should be plain text"),
        ("a: " + "[" * 600 + "]" * 600, "too deeply nested"),
        (f"seeds: {list(range(5000))}", "1000 seeds at most"),
    ],
    ids=["aliases", "depth", "seeds"],
)
def test_a_space_that_would_run_away_is_refused(tmp_path, text, message):
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(study.InputError, match=message):
        load_space(tmp_path / "a.yaml")
