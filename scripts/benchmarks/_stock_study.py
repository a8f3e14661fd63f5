"""The baseline of the `study` benchmark: a study written from the manuals of Ray Tune and transformers."""

import copy
import os
import sys
import tempfile
from pathlib import Path

import pandas as pd
import pyarrow as pa

from study.engine.plans.composing import ComposingPlan
from study.engine.runtime.cluster import LOOPBACK, confine_to_loopback
from study.learners.transformer import Transformer
from study.metrics import scoring
from study.samples import to_table
from study.space.cells import cells_of
from study.space.loading import load_space
from study.tasks.base import Folders


def fine_tune(
    config: dict, learner: Transformer, training: dict, validation: pa.Table, test: pa.Table, at_best: bool
) -> None:
    from ray import tune
    from transformers import TrainerCallback

    from benchmarks.trainer import by_length, dataset, predict, stock_trainer

    tables = training[config["rate"], config["seed"]], validation, test
    with tempfile.TemporaryDirectory() as cache:
        encoded = tables if at_best else (learner.encode(table, Path(cache)) for table in tables)
        train_rows, validation_rows, test_rows = map(dataset, encoded)
    if at_best:
        validation_rows, test_rows = by_length(validation_rows), by_length(test_rows)
    best = {"score": -1.0}

    class KeepBest(TrainerCallback):
        def on_evaluate(self, *_: object, metrics: dict, model: object, **__: object) -> None:
            if metrics["eval_f1"] > best["score"]:
                best.update(score=metrics["eval_f1"], weights=copy.deepcopy(model.state_dict()))
            tune.report({"validation": best["score"]})

    trainer = stock_trainer(learner, train_rows, seed=config["seed"], at_best=at_best)
    trainer.args.eval_strategy, trainer.eval_dataset = "epoch", validation_rows
    trainer.compute_metrics = lambda found: scoring.score(found.label_ids, found.predictions.argmax(-1))
    trainer.add_callback(KeepBest())
    trainer.train()
    trainer.model.load_state_dict(best["weights"])
    trainer.args.train_sampling_strategy = "random"  # Or it would shuffle the test rows too.
    labels = [row["label"] for row in test_rows]
    tune.report({"validation": best["score"], **scoring.score(labels, predict(trainer, test_rows))})


def main() -> None:
    home = Path(os.environ["STUDY_HOME"])
    at_best = sys.argv[1] == "best"
    name, space = load_space("kdao", None, sys.argv[2:])
    plan = ComposingPlan(name, space, Folders(home, Path(os.environ["STUDY_DATA"])), ["adversarial"])
    training = {
        (cell["adversarial_rate"], cell["seed"]): to_table(plan.compose(cell).samples) for cell in cells_of(plan.points)
    }

    confine_to_loopback()
    import ray
    from ray import tune
    from ray.tune.search.optuna import OptunaSearch

    ray.init(address="local", include_dashboard=False, _node_ip_address=LOOPBACK)
    cells = [{"rate": rate, "seed": seed} for rate, seed in training]
    data = {"validation": plan.data.validation, "test": plan.data.tests["test"]}
    if at_best:
        training, data = (
            {key: space.learner.encode(table, home) for key, table in sets.items()} for sets in (training, data)
        )
    trainable = tune.with_parameters(fine_tune, learner=space.learner, training=training, at_best=at_best, **data)
    results = tune.Tuner(
        tune.with_resources(trainable, {"cpu": 1, "gpu": space.resources.gpus}),
        param_space={axis: tune.choice(sorted({cell[axis] for cell in cells})) for axis in ("rate", "seed")},
        tune_config=tune.TuneConfig(
            "max", "validation", OptunaSearch(points_to_evaluate=cells), num_samples=len(cells), reuse_actors=at_best
        ),
        run_config=tune.RunConfig(storage_path=str(home)),
    ).fit()
    pd.DataFrame({"f1": [result.metrics.get("f1") for result in results]}).to_csv(home / "trials.csv")


if __name__ == "__main__":
    main()
