"""`study.run` in a script with no `__main__` guard that has imported Ray and torch, and what it stores."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import study
from tests.conftest import ONE_CORE
from tests.engine.conftest import STRACE
from tests.engine.launches import rows
from tests.engine.test_launch import on_loopback

OWN = """
task: {kind: "mine:Colours"}
learner: {kind: "mine:Bayes", sharpness: 2}
baseline: {train_size: 20}
seeds: 2
experiments: {edits: {adversarial_rate: [0, 0.8]}}
search: {trials: 2, adversarial_rate: [0, 0.8]}
"""
SCRIPT = """
import json, os, signal
import pandas as pd
import ray, torch
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import SGDClassifier
from sklearn.pipeline import make_pipeline
import study

def words(text):
    return text.split()

frame = pd.read_csv("rows.csv")
frame = frame.assign(label=(frame.label == "yes").astype(int)).set_axis(frame.index[::-1])
space = {
    "task": {"kind": "table", "train": frame, "positive": 1},
    "learner": {"kind": "sklearn", "estimator": make_pipeline(CountVectorizer(analyzer=words), SGDClassifier())},
    "baseline": {"train_size": 40, "positive_share": 0.5},
    "experiments": {"edits": {"adversarial_rate": [0, 0.5, 0.8]}},
}
state = lambda: [signal.getsignal(signal.SIGTERM), ray._private.node.Node.start_api_server, os.getenv("TMPDIR"),
                 [name for name in os.environ if name.startswith(("RAY_", "TUNE_", "GLOO_"))]]
before = state()
first, second = study.run(space, set={"seeds": 2, "executor": "ray"}), study.run(space, set={"seeds": 3})
own = study.run("far/own.yaml", set={"mode": "search", "executor": "ray"})
print(json.dumps({
    "names": [first.name, second.name, own.name], "trials": [len(first.trials), len(second.trials)],
    "failed": [first.failed, second.failed, own.failed], "finding": second.finding, "report": str(second.report),
    "as found": state() == before and not ray.is_initialized(),
}))
"""


@pytest.fixture(scope="module")
def ran(tmp_path_factory, launch_env):
    """The folder, and what the script printed. No worker can import `far/mine.py`."""
    folder = tmp_path_factory.mktemp("script")
    (folder / "far").mkdir()
    shutil.copy(Path(__file__).with_name("mine.py"), folder / "far")
    for name, text in {"far/own.yaml": OWN, "script.py": SCRIPT, "rows.csv": "\n".join(rows())}.items():
        (folder / name).write_text(text)
    traceable = shutil.which("strace") and not subprocess.run([*STRACE, "true"], capture_output=True).returncode
    command = [*((*STRACE, "-o", "trace") if traceable else ()), sys.executable, "script.py"]
    env = {name: value for name, value in launch_env.items() if name != "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"} | ONE_CORE
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    return folder, json.loads(done.stdout)


def test_it_runs_again_and_leaves_the_process_as_it_was(ran):
    said = ran[1]
    assert said["names"][0] == said["names"][1] and said["names"][0].startswith("table-")
    assert (said["trials"], said["failed"], said["as found"]) == ([8, 12], [0, 0, 0], True)


def test_it_stays_on_loopback_though_ray_was_imported_first(ran):
    if not (trace := ran[0] / "trace").exists():
        pytest.skip("needs strace, and the right to use it")
    calls = [line for line in trace.read_text().splitlines() if "sa_family=AF_INET" in line]
    assert calls and [call for call in calls if not on_loopback(call) or "htons(53)" in call] == []


def test_a_loaded_study_has_the_tables_of_its_report(ran):
    found = study.load("table", ran[0] / "storage")
    assert (found.name, found.finding, found.failed) == (ran[1]["names"][0], ran[1]["finding"], 0)
    for name in ("trials", "summary", "windows", "changed"):
        written = pd.read_csv(ran[0] / Path(ran[1]["report"]).with_name(f"{name}.csv"))
        assert getattr(found, name).shape == written.shape and list(getattr(found, name)) == list(written)
    assert list(found.summary["mean"]) == pytest.approx(
        list(pd.read_csv(found.report.with_name("summary.csv"))["mean"])
    )
    assert found.figure.layout.xaxis.title.text == "h-adversarial rate"
    assert "Plotly.newPlot" in study.load("table", ran[0] / "storage")._repr_html_()


def test_its_predictions_give_its_scores(ran):
    found = study.load("table", ran[0] / "storage")
    predictions = found.predictions()
    assert list(predictions) == ["trial", "test_set", "row", "label", "predicted", "probability", "tuned"]
    right = (predictions.label == predictions.predicted).groupby(predictions.trial).mean()
    assert list(right) == pytest.approx(list(found.trials.accuracy))
    given = pd.read_csv(ran[0] / "rows.csv").set_index("text")["label"]
    shown = found.predictions(texts=True)
    assert list(given[shown.text] == "yes") == list(shown.label)


def test_a_task_and_a_learner_from_outside_reach_the_workers(ran):
    trials = study.load("own", ran[0] / "storage").trials
    assert list(trials.state) == ["COMPLETE"] * 6 and set(trials.model) == {"Bayes"} and trials.f1.min() > 0.6


def test_a_ray_that_the_caller_has_started_is_used_and_left_running(site):
    code = (
        "from study.engine.runtime.cluster import confine_to_loopback; confine_to_loopback()\n"
        "import ray, study\n"
        "ray.init(address='local', include_dashboard=False, _node_ip_address='127.0.0.1')\n"
        "print(len(study.run('tiny.yaml', set={'seeds': 1}).trials), ray.get(ray.put('still here')))"
    )
    env = site.env | ONE_CORE
    done = subprocess.run([sys.executable, "-c", code], cwd=site.folder, env=env, capture_output=True, text=True)
    assert done.stdout.endswith("3 still here\n") and "Starting Ray" in done.stderr, done.stderr
