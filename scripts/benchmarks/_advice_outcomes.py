"""What a purchase really gives: buy it from the hidden rows, train, and score on the test rows."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

import study
from benchmarks._advice_corpora import TRUTH, Corpus
from benchmarks._corpora import TEXTS
from study.files import CACHE, digest
from study.labelling.predicting import Predictor
from study.labelling.training import Trained

RELABEL = "relabel"


class Market:
    """One user's file, and the rows that they can buy. Each model's score is kept in `folder`."""

    def __init__(self, corpus: Corpus, size: int, home: Path, folder: Path) -> None:
        self.corpus, self._home, self._folder = corpus, home, folder
        self.file, self.on_sale = corpus.divided(size)
        self.positive = corpus.options.get("positive")
        self.text = list(self.file.filter(TEXTS))
        self._models = TemporaryDirectory()
        self.kinds = [*self.on_sale, RELABEL]
        folder.mkdir(parents=True, exist_ok=True)

    def score(self, purchase: Mapping[str, int]) -> float:
        """Train on the file with so many rows of each kind bought or checked, and score the test rows."""
        return self._kept("score", self._with(purchase), self._scored)

    def clearly_loses(self, purchase: Mapping[str, int]) -> bool:
        """Tell whether the 95% interval of a purchase's gain, over resampled test rows, lies below zero."""
        if self.score(purchase) >= self.score({}):
            return False
        labels = self.corpus.test["label"].to_numpy()
        classes = np.array([self.positive] if self.positive else sorted(set(labels)))
        weights = np.random.default_rng(0).poisson(size=(1000, len(labels))).astype(float)

        def f1(rows: pd.DataFrame) -> np.ndarray:
            given, true = (
                np.array(self._kept("labels", rows, self._predicted))[:, None] == classes,
                labels[:, None] == classes,
            )
            return (2 * (weights @ (given & true)) / np.maximum(weights @ given + weights @ true, 1)).mean(axis=1)

        return bool(np.quantile(f1(self._with(purchase)) - f1(self.file), 0.975) < 0)

    def lead_of_weakest_classes(self, count: int) -> float | None:
        """Compare rows of the weakest third of the classes with as many random ones. None with two classes."""
        if self.positive:
            return None
        weakest = self._kept("classes", self.file, self._weakest_first)
        on_sale = self.on_sale["random"]
        chosen = on_sale[on_sale["label"].isin(weakest[: len(weakest) // 3])][:count]
        rows = pd.concat([self.file, chosen, on_sale.drop(chosen.index)[: count - len(chosen)]], ignore_index=True)
        return self._kept("score", rows, self._scored) - self.score({"random": count})

    def _with(self, purchase: Mapping[str, int]) -> pd.DataFrame:
        rows = self.file.copy()
        if (checked := purchase.get(RELABEL)) and TRUTH in rows:
            suspects = self._kept("suspects", rows, self._suspects)[:checked]
            rows.loc[suspects, "label"] = rows.loc[suspects, TRUTH]
        bought = {kind: count for kind, count in sorted(purchase.items()) if kind != RELABEL}
        if short := [kind for kind, count in bought.items() if count > len(self.on_sale.get(kind, ()))]:
            raise LookupError(f"The corpus has too few rows of {short[0]} for {purchase}.")
        return pd.concat([rows, *(self.on_sale[kind][:count] for kind, count in bought.items())], ignore_index=True)

    def _weakest_first(self, rows: pd.DataFrame) -> list[str]:
        return self._trained(rows).by_class["class"].tolist()

    def _trained(self, rows: pd.DataFrame, test: pd.DataFrame | None = None) -> Trained:
        options = {"positive": self.positive, "test": test, "no_group": True, "home": self._home}
        return study.train(rows, self.text, "label", out=Path(self._models.name) / "model", **options)

    def _predicted(self, rows: pd.DataFrame) -> list[str]:
        predictor = Predictor(self._trained(rows).folder, self._home / CACHE)
        return predictor(self.corpus.test[self.text])["predicted"].tolist()

    def _suspects(self, rows: pd.DataFrame) -> list[int]:
        return study.suspects(rows, len(rows), text=self.text, label="label", home=self._home)["index"].tolist()

    def _scored(self, rows: pd.DataFrame) -> float:
        scores = self._trained(rows, self.corpus.test).scores
        return float(scores.set_index("metric")["score"]["f1" if self.positive else "macro_f1"])

    def _kept(self, name: str, rows: pd.DataFrame, work: Callable[[pd.DataFrame], Any]) -> Any:
        rows = rows[[*self.text, "label"]]
        path = self._folder / f"{name}-{digest(rows.values.tolist(), self.corpus.test.values.tolist())[:20]}.json"
        if not path.exists():
            path.write_text(json.dumps(work(rows)))
        return json.loads(path.read_text())
