"""One epoch of fine-tuning on real abstracts, beside the Trainer of transformers.

Both sides start from tokens, and load the model inside the timed work. Ours also validates on two abstracts and
keeps its best weights.
"""

import tempfile
from functools import partial
from pathlib import Path

import pyarrow as pa

from benchmarks import encoder, harness
from benchmarks.trainer import dataset, stock_trainer
from study.learners.transformer import Transformer


def contenders(learner: Transformer, encoded: pa.Table) -> dict:
    rows = dataset(encoded)
    return {
        "ours": partial(learner.fit, encoded, encoded[:2], objective="f1", seed=0, on_epoch=lambda epoch, score: None),
        "baseline": lambda: stock_trainer(learner, rows).train(),
        "trainer_best": lambda: stock_trainer(learner, rows, at_best=True).train(),
    }


def main() -> None:
    chosen = encoder.options(__doc__)
    learner = Transformer(model=chosen.model, batch_size=chosen.batch_size, max_epochs=1)
    count = chosen.batch_size * (chosen.batches or (200 if chosen.device == "cuda" else 2 if chosen.slow else 16))
    with tempfile.TemporaryDirectory() as cache:
        encoded = learner.encode(encoder.abstracts(chosen.data, count), Path(cache))
        for warm_up in contenders(learner.model_copy(update={"batch_size": 1}), encoded[:1]).values():
            warm_up()
        seconds = harness.alternate(contenders(learner, encoded), chosen.rounds)
        harness.emit(encoder.result(chosen, encoded, seconds, passes=3), chosen.json)


if __name__ == "__main__":
    main()
