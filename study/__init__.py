"""Nearpair: studies that vary the training data instead of the model.

The names here are the Python API; docs/python.md describes them. Each is imported on first use, so that the command
line starts quickly.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from study.analysis.next_runs import next_runs
    from study.api.advising import advise
    from study.api.budgets import budget
    from study.api.comparing import compare
    from study.api.composing import compose
    from study.api.diagnosis import doctor
    from study.api.fetching import fetch
    from study.api.housekeeping import clear_cache, delete, status
    from study.api.models import train
    from study.api.reporting import report
    from study.api.result import Result
    from study.api.starter import init
    from study.api.studies import dry_run, load, run
    from study.axes.base import Axis
    from study.axes.words import ArmWords, AxisWords
    from study.curation.audit import audit
    from study.curation.clean import clean
    from study.curation.pool import Pool
    from study.curation.split import split
    from study.errors import InputError, StudyError, TrainingError, UnreachableError
    from study.formats.table import read_table
    from study.formats.table_writer import write_table
    from study.genes.normaliser import Normaliser
    from study.genes.normaliser import train as train_normaliser
    from study.labelling.drafts import draft
    from study.labelling.picking import pick
    from study.labelling.predicting import predict
    from study.labelling.relabel import confidences, partition, relabel
    from study.labelling.suspects import suspects
    from study.learners.base import Fitted, Learner
    from study.learners.embedding import Embedding
    from study.learners.maxent import Maxent
    from study.learners.scikit_learn import Sklearn
    from study.learners.transformer import Transformer
    from study.metrics.base import Metric
    from study.metrics.scoring import score
    from study.pairs.join import near_pairs
    from study.pairs.nearness import Nearness
    from study.pairs.rates import rates
    from study.pairs.shares import shares
    from study.samples import Sample, to_table
    from study.tasks.base import Task, TaskData

_API = {
    "advise": "api.advising:advise",
    "fetch": "api.fetching:fetch",
    "init": "api.starter:init",
    "run": "api.studies:run",
    "dry_run": "api.studies:dry_run",
    "compare": "api.comparing:compare",
    "load": "api.studies:load",
    "budget": "api.budgets:budget",
    "report": "api.reporting:report",
    "next_runs": "analysis.next_runs:next_runs",
    "Result": "api.result:Result",
    "status": "api.housekeeping:status",
    "delete": "api.housekeeping:delete",
    "clear_cache": "api.housekeeping:clear_cache",
    "doctor": "api.diagnosis:doctor",
    "read_table": "formats.table:read_table",
    "write_table": "formats.table_writer:write_table",
    "audit": "curation.audit:audit",
    "compose": "api.composing:compose",
    "suspects": "labelling.suspects:suspects",
    "clean": "curation.clean:clean",
    "split": "curation.split:split",
    "draft": "labelling.drafts:draft",
    "pick": "labelling.picking:pick",
    "train": "api.models:train",
    "predict": "labelling.predicting:predict",
    "Nearness": "pairs.nearness:Nearness",
    "near_pairs": "pairs.join:near_pairs",
    "rates": "pairs.rates:rates",
    "shares": "pairs.shares:shares",
    "partition": "labelling.relabel:partition",
    "confidences": "labelling.relabel:confidences",
    "relabel": "labelling.relabel:relabel",
    "Sample": "samples:Sample",
    "to_table": "samples:to_table",
    "Embedding": "learners.embedding:Embedding",
    "Transformer": "learners.transformer:Transformer",
    "Maxent": "learners.maxent:Maxent",
    "Sklearn": "learners.scikit_learn:Sklearn",
    "Learner": "learners.base:Learner",
    "Fitted": "learners.base:Fitted",
    "score": "metrics.scoring:score",
    "Axis": "axes.base:Axis",
    "AxisWords": "axes.words:AxisWords",
    "ArmWords": "axes.words:ArmWords",
    "Metric": "metrics.base:Metric",
    "Task": "tasks.base:Task",
    "TaskData": "tasks.base:TaskData",
    "Pool": "curation.pool:Pool",
    "train_normaliser": "genes.normaliser:train",
    "Normaliser": "genes.normaliser:Normaliser",
    "StudyError": "errors:StudyError",
    "InputError": "errors:InputError",
    "UnreachableError": "errors:UnreachableError",
    "TrainingError": "errors:TrainingError",
}
__all__ = list(_API)


def __dir__() -> list[str]:
    return sorted({*globals(), *_API})


if not TYPE_CHECKING:  # A type checker should know a misspelt name for one.

    def __getattr__(name: str) -> object:
        if name not in _API:
            raise AttributeError(f"module 'study' has no attribute {name!r}")
        return resolve_name(f"study.{_API[name]}")
