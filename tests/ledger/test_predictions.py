import numpy as np
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from optuna.artifacts import FileSystemArtifactStore, download_artifact, get_all_artifact_meta
from scipy.special import expit

from study.ledger.predictions import Artifacts
from study.ledger.storage import storage_url
from study.ledger.tables import stored_results
from study.ledger.writer import Writer
from study.metrics.scoring import evidence_of
from study.metrics.stored import StoredPrediction
from study.samples import Sample, to_table
from study.space.cells import Cell, Point
from tests.reports.stored import DESCRIPTION, cell

TESTS = {
    "test": to_table([Sample((f"text {row}", "=pair"), row % 3 == 0) for row in range(20_000)]),
    "other": to_table([Sample(("é", str(row)), row == 0) for row in range(5)]),
}


def log_odds(seed):
    return {
        name: np.random.default_rng(seed).normal(0, 3, len(rows)).astype(np.float16) for name, rows in TESTS.items()
    }


def predictions(seed):
    return {
        name: StoredPrediction(own, (own > 0).astype(np.int16), (own > -1).astype(np.int16))
        for name, own in log_odds(seed).items()
    }


@pytest.fixture
def launch(tmp_path):
    """Completes these seeds, and gives the results."""
    url = storage_url(tmp_path)

    def run(*seeds):
        with Writer.open(url, "s", Artifacts(url, tmp_path / "elsewhere")) as writer:
            writer.keep_test_rows(TESTS)
            points = [Point(Cell(experiment="a"), "adversarial_rate", cell(0, seed)) for seed in seeds]
            writer.extend(points, DESCRIPTION | {"test_sets": list(TESTS)})
            for seed in seeds:
                writer.complete(writer.start(cell(0, seed), {}), 0.5, {}, predictions(seed))
        return stored_results(url, "s", writer.artifacts), writer

    return run


def test_rows_are_stored_once_and_predictions_in_two_bytes_and_a_bit_a_row(launch, tmp_path):
    launch(0)
    results, writer = launch(1)
    for name, found in results.predictions.items():
        assert found.labels.numbers.tolist() == TESTS[name]["label"].to_pylist()
        for trial in (0, 1):
            np.testing.assert_equal(vars(found.trials[trial]), vars(predictions(trial)[name]))
    assert results.predictions["test"].texts([19_999, 3, 3])["text"].to_dict() == {3: "text 3", 19_999: "text 19999"}
    assert results.predictions["other"].texts([4]).to_dict("records") == [{"text": "é", "text_pair": "4"}]
    assert len(list((tmp_path / "artifacts").iterdir())) == 3

    (meta,) = get_all_artifact_meta(writer.ledger.trials()[1][1], storage=writer._storage)
    store, path = FileSystemArtifactStore(tmp_path / "artifacts"), tmp_path / meta.filename
    download_artifact(artifact_store=store, artifact_id=meta.artifact_id, file_path=str(path))
    assert len(pq.read_table(path)) == 20_005 and path.stat().st_size < (2.05 + 1 / 8) * 20_005


@pytest.mark.parametrize("write", ["set_study_system_attr", "set_trial_system_attr", "set_trial_state_values"])
def test_a_stop_between_two_writes_loses_and_doubles_nothing(launch, tmp_path, monkeypatch, write):
    def stop(*_):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(f"optuna.storages.RDBStorage.{write}", stop)
    with pytest.raises(KeyboardInterrupt):
        launch(0)
    results, _ = launch(0)
    assert [own.log_odds.tolist() for own in results.predictions["test"].trials.values()] == [
        log_odds(0)["test"].tolist()
    ]
    assert len(list((tmp_path / "artifacts").iterdir())) == 2


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize("spoil", [flip_a_byte, lambda path: path.write_bytes(b""), lambda path: path.unlink()])
def test_predictions_that_are_lost_or_damaged_are_told_of_and_not_used(launch, tmp_path, spoil):
    launch(0)
    spoil(next(path for path in (tmp_path / "artifacts").iterdir() if "log_odds" in pq.read_schema(path).names))
    results, _ = launch(1)
    assert list(results.predictions["test"].trials) == [1]
    assert "Of 2 trials, 1 have predictions that are missing" in results.notes[-1]


@given(st.lists(st.floats(0, 1) | st.sampled_from([0.5, np.nextafter(0.5, 1), np.nextafter(0.5, 0)]), min_size=1))
def test_two_bytes_keep_every_decision_and_three_digits(probabilities):
    stored = StoredPrediction.of(evidence_of([True] * len(probabilities), probabilities)).log_odds
    assert list(stored > 0) == [probability > 0.5 for probability in probabilities]
    np.testing.assert_allclose(expit(stored.astype(float)), probabilities, atol=2e-4)
