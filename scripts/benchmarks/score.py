"""Scoring real abstracts, beside Trainer.predict of transformers.

Both sides start from tokens and hold the same weights in memory. Trainer at its best is given the abstracts sorted
by length.
"""

import tempfile
from pathlib import Path

import numpy as np
from transformers import AutoModelForSequenceClassification

from benchmarks import encoder, harness
from benchmarks.trainer import by_length, dataset, predict, stock_trainer
from study.learners.transformer import Transformer, pretrained


def main() -> None:
    chosen = encoder.options(__doc__)
    learner = Transformer(model=chosen.model, batch_size=chosen.batch_size, max_epochs=1)
    count = chosen.batch_size * (chosen.batches or (5 if chosen.slow else 64))
    with tempfile.TemporaryDirectory() as scratch:
        encoded = learner.encode(encoder.abstracts(chosen.data, count), Path(scratch))
        fitted = learner.fit(encoded[:2], encoded[:2], objective="f1", seed=0, on_epoch=lambda epoch, score: None)
        fitted.save(Path(scratch, "model"))
        rows = dataset(encoded)
        ordered = by_length(rows)
        trainer = stock_trainer(learner, rows)
        with pretrained.quiet():
            saved = AutoModelForSequenceClassification.from_pretrained(Path(scratch, "model"))
        trainer.model.load_state_dict(saved.state_dict())
        predict(trainer, rows[:2])
        outputs = {}
        contenders = {
            "ours": lambda: outputs.update(ours=fitted.predict(encoded)),
            "baseline": lambda: outputs.update(baseline=predict(trainer, rows)),
            "trainer_best": lambda: predict(trainer, ordered),
        }
        result = encoder.result(chosen, encoded, harness.alternate(contenders, chosen.rounds), passes=1)
    difference = float(np.abs(outputs["ours"] - outputs["baseline"]).max())
    harness.emit({**result, "largest_probability_difference": difference}, chosen.json)


if __name__ == "__main__":
    main()
