"""A made-up study in a real ledger."""

from study.ledger.ledger import Ledger
from study.ledger.storage import storage_url
from study.space.cells import Cell, Point
from tests.analysis.studies import HUMP, METRICS, RATES, noisy

NAME = "made-up-1a2b"
DESCRIPTION = {
    "record": {"space": {"objective": "f1", "analysis": {}}, "command": "study launch made-up"},
    "test_sets": ["test"],
    "notes": ["The text is <b>generated</b> and costs $1 to $2."],
    "published": [],
}


def cell(rate, seed):
    return Cell("small", 800, adversarial_rate=rate, seed=seed)


def finish(ledger, trial, f1):
    for epoch, score in enumerate([0.3, f1 - 0.05, f1]):
        ledger.record_epoch(trial, epoch + 1, score)
    scores = dict.fromkeys(METRICS, f1) | {"accuracy": 0.9 + f1 / 20, "collapsed": False}
    ledger.complete(trial, f1, {"test": scores}, epochs=3, best_epoch=3, seconds=1.0)


def store(home):
    """Four of five seeds are finished. Of the fifth, one trial has failed and one was interrupted."""
    url = storage_url(home, None)
    with Ledger.driving(url, NAME) as ledger:
        points = [Point("adversarial", "", "adversarial_rate", cell(rate, seed)) for seed in range(5) for rate in RATES]
        ledger.extend(points, DESCRIPTION)
        for seed, scores in enumerate(noisy(HUMP, seeds=4).tolist()):
            for rate, f1 in zip(RATES, scores, strict=True):
                finish(ledger, ledger.start(cell(rate, seed), {"adversarial_rate": rate}), f1)
        ledger.fail(ledger.start(cell(0, 4), {}), "the loss is not finite")
        ledger.record_epoch(ledger.start(cell(0.1, 4), {}), 1, 0.3)
    return url
