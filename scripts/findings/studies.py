"""Each study, as the arguments of `study.run`. The numbers of seeds were fixed before any of them was read."""

GROWING = {"train_size": [350, 700, 1400], "arms": ["random", "adversarial-only", "affable"]}
DEFAULT_LEARNER = {"learner.kind": "embedding", "seeds": 10}

STUDIES: dict[str, dict] = {
    "kdao-quick": {"space": "kdao"},
    "kdao": {"space": "kdao", "profile": "frozen", "set": {"seeds": 5, "experiments.size": GROWING}},
    "chemprot": {"space": "chemprot", "profile": "frozen"},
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
