"""The agendas that a search space can name."""

from collections.abc import Mapping

from study.engine.agendas.adaptive import Adaptive
from study.engine.agendas.base import Agenda
from study.engine.agendas.grid import Grid
from study.engine.agendas.search import Search

AGENDAS: Mapping[str, type[Agenda]] = {"grid": Grid, "adaptive": Adaptive, "search": Search}
"""By `mode`."""
