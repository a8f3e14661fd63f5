"""Train the extended gene normaliser on human from an empty cache, and time its predictions beside the paper's system.

Ours and the baseline are abstracts a second, once the model is loaded. Each model predicts in a new process of its
own, as under `study genes predict`.
"""

import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks import harness
from study.genes.formats.abstracts import read_abstracts
from study.genes.normaliser import Normaliser, train

ROUNDS, ABSTRACTS = 3, 400
_PREDICTORS: list[Callable[[], object]] = []


def main() -> None:
    options = harness.parser(__doc__).parse_args()
    root, systems, turns = options.data / "genenorm", {}, {}
    lexicons = [root / "lexicons" / name for name in ("entrezGeneLexicon.list.gz", "Homo_sapiens.gene_info.gz")]
    with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
        for name in ("extended", "extended_with_tagger", "paper"):
            start = time.perf_counter()
            trained = train(
                root / "human",
                lexicons[:1] if name == "paper" else lexicons,
                Path(scratch),
                extended=name != "paper",
                tagger_corpora=root / "tagger" if name == "extended_with_tagger" else None,
            )
            trained.normaliser.save(Path(scratch, name))
            scores = {"test_f1": trained.test.f1, "test_f1_interval": trained.test_f1_interval}
            systems[name] = {"train_seconds": time.perf_counter() - start, **scores}
            del trained
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20)
        with ExitStack() as stack:
            for name in systems:
                process = stack.enter_context(ProcessPoolExecutor(1, get_context("spawn")))
                systems[name]["load_seconds"] = process.submit(load, Path(scratch, name), options.data).result()
                turns[name] = lambda process=process: process.submit(predict).result()
            seconds = harness.alternate(turns, ROUNDS)
    for name in systems:
        systems[name]["abstracts_a_second"] = ABSTRACTS / seconds[name]
    ours, baseline = (systems[name]["abstracts_a_second"] for name in ("extended", "paper"))
    summary = {"ratio": ours / baseline, "ours": ours, "baseline": baseline, "unit": "abstracts a second"}
    harness.emit({**summary, "train_peak_gib": peak, **systems}, options.json)


def load(model: Path, data: Path) -> float:
    """Make this process the model's, and give the seconds that loading took."""
    start = time.perf_counter()
    loaded = Normaliser.load(model)
    seconds = time.perf_counter() - start
    _PREDICTORS.append(predictor(loaded, data))
    return seconds


def predict() -> None:
    _PREDICTORS[0]()


def predictor(model: Normaliser, data: Path) -> Callable[[], object]:
    """Each call predicts other abstracts, so that no round lives on the caches of the last. They are dense in genes."""
    parts = ("human/devtest", "human/test", "mouse/noisy_train", "mouse/test")
    abstracts = {name: text for part in parts for name, text in read_abstracts(data / f"genenorm/{part}.pubtator.gz")}
    remaining = iter(sorted(abstracts.items(), key=lambda pair: pair[0][::-1]))
    return lambda: list(model.predict(islice(remaining, ABSTRACTS)))


if __name__ == "__main__":
    main()
