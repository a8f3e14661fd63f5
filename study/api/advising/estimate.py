"""How long a study will take, said before its texts are encoded."""

import random
import time
from collections.abc import Sequence

from study.api.advising.first_look import FirstLook
from study.axes.proposal import fit_seconds
from study.axes.words import SIZE
from study.engine.launch import Launch
from study.engine.plans.learning import LearningPlan
from study.learners.embedding import Embedding
from study.progress import duration
from study.samples import Sample, to_table
from study.space.cells import Cell
from study.space.whole_file import change_of

_TIMED_TEXTS, _TIMINGS = 48, 3
_SECONDS_TO_REPORT = 5


def time_estimate(launch: Launch, cells: Sequence[Cell], look: FirstLook) -> str:
    """Say how long these cells should take on this machine."""
    plan = launch.plan
    if isinstance(plan, LearningPlan) and isinstance(learner := plan.space.learner, Embedding):
        work = _encoding_seconds(learner, launch, plan, look) + _fitting_seconds(plan, cells, look)
        seconds: Sequence[float] = [work]
    else:
        seconds = launch.forecast().seconds or [0]
    times = " to ".join(dict.fromkeys(duration(_rounded(each + _SECONDS_TO_REPORT)) for each in seconds))
    return f"Estimated time: {times}. If you stop it, the same command goes on from there."


def _encoding_seconds(learner: Embedding, launch: Launch, plan: LearningPlan, look: FirstLook) -> float:
    """Time a few texts, which are then cached. The quickest round is one that did not load the encoder."""
    texts, rng, timings = look.table.texts, random.Random(), []
    for _ in range(_TIMINGS):
        table = to_table([Sample(own, False) for own in rng.choices(texts, k=_TIMED_TEXTS)])
        start = time.perf_counter()
        learner.encode(table, launch.folders.cache)
        timings.append(time.perf_counter() - start)
    tested = 0 if plan.description.folds else sum(map(len, plan.data.tests.values()))
    return min(timings) / _TIMED_TEXTS * (len(texts) + tested)


def _fitting_seconds(plan: LearningPlan, cells: Sequence[Cell], look: FirstLook) -> float:
    """The whole file is fitted once for all seeds."""
    drawn = [cell[SIZE] for cell in cells if change_of(cell) is None]
    whole = [look.rows] * len({change_of(cell) for cell in cells} - {None})
    each_fold = sum(fit_seconds(rows, look.classes, len(look.table.text_columns)) for rows in [*drawn, *whole])
    return len(plan.data.each_fold()) * each_fold


def _rounded(seconds: float) -> float:
    return 10 * max(1, round(seconds / 10))
