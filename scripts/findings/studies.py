"""Each study, as the arguments of `study.run`. The numbers of seeds were fixed before any of them was read."""

DEFAULT_LEARNER = {"learner.kind": "embedding", "seeds": 10}

STUDIES: dict[str, dict] = {
    "kdao-quick": {"space": "kdao"},
    "chemprot": {"space": "chemprot", "experiments": ["adversarial", "affable-positive", "affable-negative"]},
    "imdb": {
        "space": "imdb",
        "profile": "frozen",
        "set": {**DEFAULT_LEARNER, "experiments.adversarial.train_size": [500, 1600]},
    },
    "cebab": {"space": "cebab", "set": DEFAULT_LEARNER},
    "snli": {"space": "snli"},
    "genes": {"space": "genes", "set": {"seeds": 5}},
}
FIGURES = ("kdao-quick",)
