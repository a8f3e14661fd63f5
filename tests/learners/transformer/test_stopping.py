import pytest

from study.learners.transformer.stopping import Stopping


@pytest.mark.parametrize(
    ("patience", "epochs", "best", "last"),
    [
        (2, [(0.5, 0.6), (0.7, 0.5), (0.6, 0.4), (0.6, 0.3), (0.9, 0.2)], 2, 4),
        (None, [(0.9, 0.6), (0.7, 0.5), (0.6, 0.4), (0.6, 0.3)], 1, 4),
        (2, [(0, 0.6), (0, 0.5), (0, 0.4), (0, 0.3), (0.8, 0.3)], 5, 5),
        (2, [(0.2, 0.7), (0, 0.5), (0, 0.4), (0, 0.3), (0.8, 0.3)], 5, 5),
        (2, [(0, 0.5), (0, 0.6), (0, 0.5), (0.8, 0.3)], 1, 3),
    ],
    ids=["stops", "no patience", "learning at zero", "a lucky first epoch", "stuck at zero"],
)
def test_best_and_last_epoch(patience, epochs, best, last):
    stopping = Stopping(patience)
    for score, loss in epochs:
        stopping.record(score, loss, collapsed=score == 0)
        if stopping.exhausted:
            break
    assert (stopping.best_epoch, stopping.epochs) == (best, last)
