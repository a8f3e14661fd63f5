"""The default learner beside scikit-learn and sentence-transformers: its scores, its speed and its memory.

scores    Macro-F1 on each corpus's test rows. The lead is over the better of TF-IDF and MiniLM.
encoding  Texts a second, tokenising included, beside sentence-transformers at its best batch size. Also the macro-F1 in
          fp32, to show what the faster precision costs.
study     60 trials on 2,000 rows with the embeddings cached, from start to exit, beside scikit-learn under Optuna.
scale     `study train` on 25,000 and 100,000 short rows in 20 classes, with an empty cache.
setfit    SetFit on ten rows a class.
several   `study train` on GoEmotions, with several labels a row and an empty cache, scored on the whole test set.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
import warnings
import zlib
from contextlib import redirect_stdout
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import optuna
import pandas as pd
import yaml
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

import study
from benchmarks import _corpora, _model_scores, _several_labels, harness

PARTS = ("scores", "setfit", "encoding", "study", "scale", "several")
SHARES, SEEDS, ROWS = [0, 0.2, 0.4, 0.6, 0.8, 1], 10, 2000
TIMED_TRIALS = 6


def scores(chosen: Any, home: Path) -> dict[str, Any]:
    static, which = _model_scores.static_encoder()
    found = {name: _model_scores.compare(name, chosen.data, home, static) for name in chosen.corpora}
    leads = [case["lead"] for cases in found.values() for case in cases.values()]
    return {"mean_lead": round(float(np.mean(leads)), 1), "least_lead": min(leads), "model2vec": which, **found}


def setfit(chosen: Any, home: Path) -> dict[str, Any] | str:
    return _model_scores.setfit(chosen.data, home)


def encoding(chosen: Any, home: Path) -> dict[str, Any]:
    from study.learners.embedding import encoder, pooling

    name, stock = _model_scores.ENCODER, _model_scores.sentence_transformer()
    ours, found = encoder.load(name, pooling.usage_of(name), False, ""), dict[str, Any]()
    on_gpu = ours.device.type == "cuda"
    stock = stock.half() if on_gpu else stock
    for corpus, count in (("phrasebank", 800), ("amazon-domains", 200)):
        texts = _corpora.corpus(corpus, chosen.data)[0]["text"].tolist()[: None if on_gpu else count]
        sizes = (128, 512) if on_gpu else (8, 16, 32)
        contenders = {f"batch {size}": partial(stock.encode, texts, batch_size=size) for size in sizes}
        seconds = harness.alternate({"ours": partial(ours, texts), **contenders}, chosen.rounds)
        own, best = seconds.pop("ours"), min(seconds.values())
        found[corpus] = {
            "ours": round(len(texts) / own),
            "stock": round(len(texts) / best),
            "ratio": round(best / own, 2),
        }
    cost = {}
    for corpus in ("phrasebank", "snli"):
        train, test = _corpora.corpus(corpus, chosen.data)
        for precision in ("auto", "fp32"):
            with tempfile.TemporaryDirectory() as out:
                options = {"out": out, "test": test, "home": home, "set": {"precision": precision}}
                score = study.train(train, list(train.filter(_corpora.TEXTS)), **options).scores["score"][0]
            cost[f"{corpus} {precision}"] = round(100 * float(score), 1)
    return {"device": ours.device.type, "precision": ours.precision, **found, "macro_f1": cost}


def whole_study(chosen: Any, home: Path) -> dict[str, Any]:
    """The baselines are timed on a few trials, two at a time, and scaled. They write no report."""
    rows = study.read_table(chosen.data / "noisy-ag-news/train.csv")[:3500]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        rows.to_csv(folder / "rows.csv", index=False)
        (home / "cache").mkdir(parents=True, exist_ok=True)
        (folder / "cache").symlink_to((home / "cache").resolve())
        study.Embedding().encode(study.to_table([study.Sample(text, True) for text in rows["text"]]), folder / "cache")
        space = {
            "task": {"kind": "table", "train": "rows.csv"},
            "whole_file": False,
            "learner": {"kind": "embedding"},
            "objective": "tuned_macro_f1",
            "axes": {"crowd_label": {"kind": "labels", "column": "crowd_label"}},
            "baseline": {"train_size": ROWS},
            "experiments": {"labels": {"crowd_label": SHARES}},
            "seeds": SEEDS,
        }
        (folder / "space.yaml").write_text(yaml.safe_dump(space))
        ours = _command("launch", folder / "space.yaml", "--home", folder)["seconds"]
        if (finished := pd.read_csv(next(folder.rglob("trials.csv")))["macro_f1"].count()) != len(SHARES) * SEEDS:
            sys.exit(f"The study finished {finished} trials.")
        vectors = _model_scores.stock_embeddings(rows["text"].tolist(), home)
        models = {"choosing_c": _model_scores.cross_validated, "fixed_c": partial(LogisticRegression, C=20)}
        stock = {name: _stock_study(rows, vectors, model, folder / f"{name}.db") for name, model in models.items()}
    return {"ours": ours, **stock, "ratio": round(stock["choosing_c"] / ours, 1), "unit": "seconds"}


def _stock_study(rows: pd.DataFrame, vectors: np.ndarray, model: Any, storage: Path) -> float:
    from threadpoolctl import threadpool_limits

    features = sparse.hstack([vectors, _model_scores.tf_idf(len(rows)).fit_transform(rows["text"])], "csr")
    held_out = len(rows) * 3 // 10

    def trial(asked: optuna.Trial) -> float:
        cheap = int(ROWS * asked.suggest_categorical("share", SHARES))
        drawn = held_out + np.random.default_rng(asked.number).permutation(len(rows) - held_out)[:ROWS]
        labels = np.append(rows["crowd_label"].to_numpy()[drawn[:cheap]], rows["label"].to_numpy()[drawn[cheap:]])
        predicted = model().fit(features[drawn], labels).predict(features[:held_out])
        return f1_score(rows["label"][:held_out], predicted, average="macro")

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    stored = optuna.create_study(storage=f"sqlite:///{storage}", sampler=optuna.samplers.GridSampler({"share": SHARES}))
    start = time.perf_counter()
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        stored.optimize(trial, TIMED_TRIALS, n_jobs=2)
    return round((time.perf_counter() - start) * len(SHARES) * SEEDS / len(stored.trials), 1)


def scale(chosen: Any, home: Path) -> dict[str, Any]:
    """The rows are the first eight words of PubMed sentences. A row's class follows from its longest word."""
    with gzip.open(next((chosen.data / "pubmed").glob("*-00.jsonl.gz")), "rt", encoding="utf-8") as lines:
        sentences = (each.split()[:8] for line in lines for each in json.loads(line)["abstract"].split(". "))
        starts = list(islice((words for words in sentences if len(words) == 8), 100_000))
    labels = [f"class {zlib.crc32(max(words, key=len).encode()) % 20}" for words in starts]
    rows, found = pd.DataFrame({"text": list(map(" ".join, starts)), "label": labels}), {}
    for count in (len(rows) // 4, len(rows)):
        with tempfile.TemporaryDirectory() as scratch:
            rows[:count].to_csv(file := Path(scratch, "rows.csv"), index=False)
            found[f"{count} rows"] = _command("train", file, "--out", Path(scratch, "model"), "--home", scratch)
    return found


def several(chosen: Any, home: Path) -> dict[str, Any]:
    """Published scores are on every test row, so these are too. Only --home gives it a cache to start from."""
    train, test = (chosen.data / f"goemotions/{name}.jsonl.gz" for name in ("train", "test"))
    with tempfile.TemporaryDirectory() as scratch:
        home, model = chosen.home or Path(scratch), Path(scratch, "model")
        cost = _command("train", train, "--out", model, "--home", home)
        scores = _several_labels.compare(train, test, model, home)
        return {"training": cost, **scores, "rules": _several_labels.rules(train, home)}


def _command(*arguments: object) -> dict[str, float]:
    """Run `study` in a new process, and give its time and its peak memory."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "study", *map(str, arguments)], stdout=sys.stderr)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"study {arguments[0]} failed.")
    return {
        "seconds": round(time.perf_counter() - start, 1),
        "cpu_seconds": round(usage.ru_utime + usage.ru_stime, 1),
        "peak_gb": round(usage.ru_maxrss * 1024 / 1e9, 2),
    }


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--corpora", nargs="+", choices=_corpora.NAMES, default=_corpora.NAMES)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--home", type=Path, help="keeps both sides' embeddings for a later run")
    chosen = parser.parse_args()
    parts = dict(zip(PARTS, (scores, setfit, encoding, whole_study, scale, several), strict=True))
    with tempfile.TemporaryDirectory() as scratch, redirect_stdout(sys.stderr):
        found = {name: parts[name](chosen, chosen.home or Path(scratch)) for name in chosen.parts}
    harness.emit(found, chosen.json)


if __name__ == "__main__":
    main()
