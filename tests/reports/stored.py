"""A made-up study in a real ledger."""

from study.ledger.storage import storage_url
from study.ledger.writer import Writer
from study.space.cells import Cell, Point
from tests.analysis.studies import HUMP, METRICS, RATES, noisy

NAME = "made-up-1a2b"
DESCRIPTION = {
    "record": {"space": {"analysis": {}}, "command": "study launch made-up"},
    "axes": ["train_size", "adversarial_rate"],
    "facts": [],
    "metrics": METRICS,
    "objective": "f1",
    "baseline_arm": "random",
    "test_sets": ["test"],
    "notes": ["The text is <b>generated</b> and costs $1 to $2."],
    "published": [],
}


def cell(rate, seed):
    return Cell(train_size=800, adversarial_rate=float(rate), seed=seed)


def finish(writer, trial, f1):
    for epoch, score in enumerate([0.3, f1 - 0.05, f1]):
        writer.record_epoch(trial, epoch + 1, score)
    scores = dict.fromkeys(METRICS, f1) | {"accuracy": 0.9 + f1 / 20, "collapsed": False}
    writer.complete(trial, f1, {"test": scores}, epochs=3, best_epoch=3, seconds=1.0)


def store(home, storage=None):
    """Four of five seeds are finished. Of the fifth, one trial has failed and one was interrupted."""
    url = storage_url(home, storage)
    with Writer.open(url, NAME) as writer:
        points = [
            Point(Cell(experiment="adversarial"), "adversarial_rate", cell(rate, seed))
            for seed in range(5)
            for rate in RATES
        ]
        writer.extend(points, DESCRIPTION)
        for seed, scores in enumerate(noisy(HUMP, seeds=4).tolist()):
            for rate, f1 in zip(RATES, scores, strict=True):
                finish(writer, writer.start(cell(rate, seed), {}), f1)
        writer.fail(writer.start(cell(0, 4), {}), "the loss is not finite")
        writer.record_epoch(writer.start(cell(0.1, 4), {}), 1, 0.3)
    return url
