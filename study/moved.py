"""Modules that the manual of an earlier release named still import by those names."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "study.engine.cluster": "study.engine.runtime.cluster",
    "study.engine.composed": "study.engine.plans.near_pairs",
    "study.engine.draws": "study.engine.agendas.draws",
    "study.engine.genes": "study.genes.plan",
    "study.engine.recorder": "study.engine.runtime.recorder",
    "study.engine.trial": "study.engine.runtime.trial",
    "study.engine.tuning": "study.engine.runtime.tuning",
    "study.engine.workloads": "study.engine.plans.workloads",
    "study.reports.write": "study.reports.study.write",
    "study.space.genes": "study.genes.space",
}


class MovedModules:
    """For `sys.meta_path`. An old name gives the very module that the new one does."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's own empty one, which `exec_module` replaces."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])
