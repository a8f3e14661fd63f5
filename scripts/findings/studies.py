"""Each study, as the arguments of `study.run`. The numbers of seeds were fixed before any of them was read."""

STUDIES: dict[str, dict] = {
    "kdao-quick": {"space": "kdao"},
    "chemprot": {"space": "chemprot", "experiments": ["adversarial", "affable-positive", "affable-negative"]},
    "imdb": {
        "space": "imdb",
        "profile": "frozen",
        "set": {"learner.kind": "maxent", "seeds": 5, "experiments.adversarial.train_size": [500, 1600]},
    },
    "cebab": {"space": "cebab", "set": {"learner.kind": "embedding", "seeds": 10}},
    "snli": {"space": "snli"},
    "genes": {"space": "genes", "set": {"seeds": 5}},
}
FIGURES = ("kdao-quick",)
