"""Fifteen cells of IMDB-C's `frozen` profile, beside Trainer at its best with the same layers frozen.

Ours is a new process with an empty home, timed from start to exit, so the cache's making and the report are in it.
Trainer is timed on every core at once, each with one thread and a cell of its own, from tokens in memory. It trains
and validates for one epoch and scores the test set; that is scaled to all epochs and cells, with no cost for starting.
"""

import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import pyarrow as pa

from benchmarks import harness
from study.engine.plans.composing import ComposingPlan
from study.errors import StudyError
from study.learners.transformer import Transformer
from study.space.cells import cells_of
from study.space.loading import load_space
from study.tasks.base import Folders

OVERRIDES = ["task.test_sets=[contrast]", "resources.gpus=0"]


def cell_seconds(learner: Transformer, validation: pa.Table, test: pa.Table, train: pa.Table) -> float:
    import torch

    from benchmarks.trainer import by_length, dataset, predict, stock_trainer

    torch.set_num_threads(1)
    trainer = stock_trainer(learner, dataset(train), at_best=True, num_train_epochs=1)
    validation_rows, test_rows = by_length(dataset(validation)), by_length(dataset(test))
    start = time.perf_counter()
    trainer.train()
    predict(trainer, validation_rows)
    epoch = time.perf_counter() - start
    predict(trainer, test_rows)
    return time.perf_counter() - start + epoch * (learner.max_epochs - 1)


def main() -> None:
    parser = harness.parser(__doc__)
    chosen, cores = parser.parse_args(), len(os.sched_getaffinity(0))
    os.environ["CUDA_VISIBLE_DEVICES"] = ""
    with tempfile.TemporaryDirectory() as home, ProcessPoolExecutor(cores, get_context("spawn")) as workers:
        try:
            plan = ComposingPlan(*load_space("imdb", "frozen", OVERRIDES), Folders(Path(home), chosen.data))
        except StudyError as error:
            parser.error(str(error))
        cells = cells_of(plan.points)
        workload = plan.prepare(timed := cells[:cores], lambda step: None)
        (sets,) = workload.models.values()
        work = partial(cell_seconds, sets.learner, sets.validation, sets.tests["contrast"])
        a_cell = sum(workers.map(work, map(workload.training_set, timed))) / len(timed)
    baseline, start = a_cell * len(cells) / len(timed), time.perf_counter()
    launch = ["study.launch", "imdb", "--profile=frozen", *(f"--set={override}" for override in OVERRIDES)]
    trials = harness.study_in_a_new_home(launch, chosen.data, len(cells))
    ours = time.perf_counter() - start
    figures = {"ratio": baseline / ours, "ours": ours, "baseline": baseline, "trainer_cell": a_cell}
    figures["median_trial"] = trials["seconds"].median()
    method = {"unit": "seconds", "cells": len(cells), "cores": cores, "model": sets.learner.model}
    harness.emit({name: round(value, 1) for name, value in figures.items()} | method, chosen.json)


if __name__ == "__main__":
    main()
