"""A user's module: a task, a learner and an estimator from outside the package."""

import random
from collections import Counter

import numpy as np

import study

SMOOTHING = 1


def words(text):
    return text.split()


class Colours(study.Task):
    """Positives hold `red`."""

    rows: int = 300

    def load(self, folders, nearness):
        rng = random.Random(1 / self.rows)
        texts = [" ".join(f"w{rng.randrange(60)}" for _ in range(9)) for _ in range(self.rows)]
        samples = [study.Sample(f"{text} {'red' if n % 2 else 'blue'}", n % 2) for n, text in enumerate(texts)]
        pool = study.Pool(samples[200:], nearness, recoloured)
        return study.TaskData(pool, study.to_table(samples[:40]), {"test": study.to_table(samples[40:200])})


def recoloured(source, label, rng):
    if label != source.label:
        yield study.Sample(source.text.replace("red", "blue"), label)


class Bayes(study.Learner):
    sharpness: float = 1.0

    def fit(self, train, validation, *, objective, seed, on_epoch, checkpointing=None):
        rows = list(zip(train["text"].to_pylist(), train["label"].to_pylist(), strict=True))
        counts = Counter((word, label) for text, label in rows for word in words(text))

        def predict(table):
            odds = [
                np.prod([(counts[word, True] + SMOOTHING) / (counts[word, False] + SMOOTHING) for word in words(text)])
                for text in table["text"].to_pylist()
            ]
            return 1 - 1 / (1 + np.array(odds) ** self.sharpness)

        score = study.score(validation["label"], predict(validation))[objective]
        on_epoch(1, score)
        return study.Fitted(predict, score, best_epoch=1, epochs=1)


def pipeline():
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import SGDClassifier
    from sklearn.pipeline import make_pipeline

    return make_pipeline(CountVectorizer(analyzer=words), SGDClassifier())
