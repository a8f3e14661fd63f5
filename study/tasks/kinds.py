"""The tasks that a search space can name."""

from collections.abc import Mapping

from study.tasks.base import Task
from study.tasks.chemprot import Chemprot
from study.tasks.imdb import Imdb
from study.tasks.kdao.task import Kdao
from study.tasks.table import Table

TASKS: Mapping[str, type[Task]] = {"kdao": Kdao, "chemprot": Chemprot, "imdb": Imdb, "table": Table}
