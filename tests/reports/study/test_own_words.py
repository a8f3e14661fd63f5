"""What users see of a study whose axes are not near pairs."""

import re

import pytest

import study
from study.reports.study.overview import overview
from tests.axes.made_up import space, table


@pytest.fixture(scope="module", autouse=True)
def no_browser():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BROWSER_PATH", "/absent")
        yield


@pytest.fixture(scope="module")
def bad_labels(tmp_path_factory):
    frame = table(real=900)
    frame["cheap"] = frame["cheap"].where(frame.index % 2 == 0, "blue")
    experiments = {
        "labels": {"cheap": [0, 0.5, 1]},
        "growth": {"train_size": [60, 120, 180], "arms": ["random", "cheap", "made", "noise", "balance"]},
    }
    asked = space(frame, experiments=experiments, baseline={"train_size": 60}, seeds=6)
    return study.run(asked, home=tmp_path_factory.mktemp("home"))


def test_no_file_of_the_report_mentions_near_pairs(bad_labels):
    files = [path for path in bad_labels.report.parent.rglob("*") if path.is_file()]
    assert {"report.html", "study.yaml", "trials.csv", "budget.csv", "tables.tex"} <= {path.name for path in files}
    pattern = re.compile("adversarial|affable|near cop|near pair", re.IGNORECASE)
    assert {path.name: found[0] for path in files if (found := pattern.search(path.read_text()))} == {}


def test_the_finding_and_the_page_use_the_words_of_the_axis(bad_labels):
    assert re.match(r"Shares of labels from cheap above 0\.\d+ lower macro-F1", bad_labels.finding)
    assert "with 100% of the labels from cheap" in bad_labels.finding
    assert "Adding rows labelled by cheap is" in bad_labels.report.read_text()
    assert "take their label from the column cheap" in bad_labels.report.read_text()


def test_any_arm_has_a_price(bad_labels):
    table = study.budget(bad_labels, 60, {"CHEAP": 2, "made": 0.5, "noise": 0.75}).set_index("kind")
    rows = {"random": 60, "cheap": 30, "made": 120, "noise": 80, "balance": 60}
    assert table["rows"][table["cost"].notna()].to_dict() == rows
    with pytest.raises(study.InputError, match="costs 1"):
        study.budget(bad_labels, 60, {"random": 2})


def test_a_loss_is_shown_as_it_is_and_its_fall_is_the_gain(tmp_path):
    experiments = {
        "noise": {"noise": [0, 0.3, 0.6]},
        "growth": {"train_size": [40, 120, 200], "arms": ["random", "made"]},
    }
    asked = space(table(), ["noise", "made"], experiments=experiments, baseline={"train_size": 40}, seeds=4)
    found = study.run(asked | {"objective": "log_loss"}, home=tmp_path)
    assert re.search(r"worsen log loss by more than 0\.02, and by \d\.\d{3} at worst", found.finding)
    assert "points" not in found.finding
    assert re.search(r"and \d\.\d{3} to \d\.\d{3} for the change at 0\.6", found.report.read_text())
    assert re.search(r"source is GPT is 0\.\d{3} below adding rows with your own labels", found.finding)
    means = found.summary.query("metric == 'log_loss' and arm == 'random'").set_index("value")["mean"]
    assert study.budget(found, 160, experiment="growth")["gain"][0] == pytest.approx(means[40] - means[200])
    assert 0 < study.budget(found, 160)["gain"][0] < means[40] - means[200]


def test_many_cheap_labels_are_recommended_and_written_in_the_users_column(tmp_path):
    frame = table(real=900, made=0)
    test, frame = table(real=300, made=0, seed=1), frame.assign(label=frame["label"].where(frame.index < 70, ""))
    experiments = {"labels": {"cheap": [0, 1]}, "growth": {"train_size": [30, 45, 700], "arms": ["random", "cheap"]}}
    asked = space(frame, ["cheap"], {"test": test}, experiments=experiments, baseline={"train_size": 30}, seeds=3)
    found = study.run(asked, home=tmp_path)
    means = found.summary.query("metric == 'macro_f1'").set_index(["arm", "value"])["mean"]
    lead = 100 * (means["cheap", 700] - means["random", 45])
    assert f"{lead:.1f} macro-F1 points above" in found.finding and "(your own run out at 45)" in found.finding
    assert found.finding.startswith("Adding rows labelled by cheap")
    composed = study.compose(study=asked, home=tmp_path)
    assert "recommends all your rows, with the rows labelled by cheap added" in composed.why
    rows = composed.frame.merge(frame, on="text", suffixes=("", "_given"))
    assert list(composed.frame) == list(frame) and len(rows) == 900
    assert (rows["label"] == rows["label_given"].where(rows["label_given"] != "", rows["cheap"])).all()
    assert f"{(rows['label'] != rows['label_given']).sum()} of the rows" in composed.notices[0]
    assert study.compose(study=asked, home=tmp_path, size=700).rates == {"cheap": pytest.approx(670 / 700)}


def test_a_gain_on_another_domains_test_rows_is_no_advice(tmp_path):
    def two_domains(seed):
        frame = table(real=300, made=300, weights=(1, 1), seed=seed)
        other = frame["text"].str.replace("red", "hot").str.replace("green", "cold")
        return frame.assign(text=frame["text"].where(frame["source"] == "people", other))

    experiments = {"made": {"made": [0, 0.1, 0.2]}}
    found = study.run(
        space(two_domains(0), ["made"], {"test": two_domains(1)}, experiments=experiments, seeds=3), home=tmp_path
    )
    verdicts = found.windows.query("metric == 'macro_f1'").set_index("test_set")["verdict"]
    assert verdicts["test made"] == "gain" != verdicts["test"]
    assert "raise" not in found.finding and overview(found.findings).advice().use.startswith("Keep your training set")
