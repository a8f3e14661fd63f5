"""The names that the release eae9944 exported, and the modules that its manual named."""

import os
import subprocess
import sys

NAMES = """read_table write_table audit compose suspects Nearness near_pairs rates partition confidences relabel Sample
to_table Transformer Maxent train_normaliser Normaliser StudyError InputError UnreachableError TrainingError"""
PATHS = """space.loading:load_space space.cells:Cell space.schema:LEARNERS space.genes:GenesSpace tasks.base:Task
tasks.base:TaskData tasks.kinds:TASKS learners.base:Learner engine.plan:Plan engine.launch:Launch
engine.composed:ComposedPlan engine.genes:GenesPlan engine.draws:Draws engine.workloads:GridWorkload
engine.cluster:connected engine.tuning:Runner engine.trial:run_trial engine.recorder:Recorder ledger.writer:Writer
ledger.tables:results analysis.findings:analyse reports.write:write_report"""


def test_each_still_imports():
    lines = [f"from study import {name}" for name in NAMES.split()]
    lines += ["from study.{} import {}".format(*path.split(":")) for path in PATHS.split()]
    lines += ["from study.engine import composed, plans", "assert composed is plans.near_pairs"]
    env = os.environ | {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
    done = subprocess.run([sys.executable, "-c", "\n".join(lines)], capture_output=True, text=True, env=env)
    assert done.returncode == 0, done.stderr
