"""Writes the stored studies and models in the folder `8469f9a`. Run it only with that release importable."""

import json
import shutil
import sqlite3
import tempfile
from contextlib import chdir, closing
from pathlib import Path

import study
from tests.classes import families
from tests.genes.conftest import GENES, write_part

FOLDER = Path(__file__).resolve().with_name("8469f9a")
STUDIES = {"two-classes": 2, "many-classes": 4}
TABLES = ("trials", "summary", "windows", "changed", "classes", "confusions")
BUDGET = {"spend": 40, "cost": {"adversarial": 0.5}}
ABSTRACTS = [("a", "Loss of KIN-3 expression was lethal. The cat slept."), ("b", "The CAT protein binds a map.")]


def store_study(name, classes, home):
    rows = families(160, classes, seed=classes)
    rows.loc[rows.index[::9], "label"] = "cold"
    rows.to_csv(f"{name}.csv", index=False)
    found = study.run(f"{name}.yaml", home=home)
    shutil.copytree(home / "artifacts", f"{name}/artifacts")
    with closing(sqlite3.connect(home / "studies.db")) as database:
        dump = "\n".join(database.iterdump()) + "\n"
    # The tests then open it as on another machine, where its folders are gone.
    Path(name, "study.sql").write_text(dump.replace(str(FOLDER), "/elsewhere").replace(str(home), "/elsewhere/storage"))
    tables = {table: getattr(found, table) for table in TABLES} | {"predictions": found.predictions()}
    if classes > 2:
        tables["budget"] = study.budget(found, **BUDGET)
    for table, frame in tables.items():
        if frame is not None:
            frame.to_parquet(f"{name}/{table}.parquet", compression="zstd")
    return found.name


def store_model(name):
    rows = study.read_table(f"{name}.csv")
    study.train(rows[20:], out=f"{name}/model", learner="maxent")
    study.predict(f"{name}/model", rows[:20][["text"]]).to_csv(f"{name}/predicted.csv", index=False)


def store_gene_model(scratch):
    write_part(scratch, "noisy_train", 1000, 120, missing=0.25)
    write_part(scratch, "devtest", 2000, 20)
    write_part(scratch, "test", 3000, 20)
    (scratch / "lexicon.tsv").write_text("".join("\t".join([gene, *names]) + "\n" for gene, names in GENES.items()))
    normaliser = study.train_normaliser(scratch, scratch / "lexicon.tsv", scratch / "cache").normaliser
    normaliser.save(Path("genes.model"))
    return genes_found(normaliser)


def genes_found(normaliser):
    return {f"{one.document} {one.gene} {one.phrase}": one.probability for one in normaliser.predict(ABSTRACTS, 0)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chdir(FOLDER):
        names = {name: store_study(name, classes, Path(scratch, name)) for name, classes in STUDIES.items()}
        for name in STUDIES:
            store_model(name)
        pins = {"names": names, "genes": store_gene_model(Path(scratch))}
        Path("pins.json").write_text(json.dumps(pins, indent=1) + "\n")
