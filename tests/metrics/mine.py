"""A user's metrics, and a user's learner that knows only True and False."""

import numpy as np

import study


class ErrorRate(study.Metric):
    """The share of rows that are predicted wrongly."""

    lower_is_better = True

    def score(self, labels, prediction, weights):
        return np.average(prediction.predicted != labels, weights=weights)


class Unweighted(study.Metric):
    def score(self, labels, prediction, weights):
        return np.mean(prediction.predicted == labels)


class Accuracy(ErrorRate):
    pass


class Timid(study.Learner):
    """Ranks the rows by a word, and never reaches a probability of 0.5."""

    folds: bool = False

    def fit(self, train, validation, *, objective, seed, on_epoch, checkpointing=None):
        assert train["label"].to_numpy().dtype == bool

        def predict(rows):
            jitter = np.random.default_rng([seed, len(train)]).normal(0, 20 / len(train) ** 0.5, len(rows))
            signal = np.array(["blue" in text for text in rows["text"].to_pylist()])
            return 0.4 / (1 + np.exp(3 - 3 * signal - jitter))

        score = study.score(validation["label"], predict(validation))[objective]
        return study.Fitted(predict, score, 1, 1, out_of_fold=predict(train) if self.folds else None)
