"""Each study, as the arguments of `study.run`. The numbers of seeds were fixed before any of them was read."""

FROZEN = {"profile": "frozen", "set": {"seeds": 5}}
GROWING = {"train_size": [350, 700, 1400], "arms": ["random", "adversarial-only", "affable"]}
BERT = {"model": "google-bert/bert-base-uncased", "frozen_layers": 9, "learning_rate": 2e-4, "precision": "bf16"}

STUDIES: dict[str, dict] = {
    "kdao-quick": {"space": "kdao"},
    "kdao": {"space": "kdao", "profile": "frozen", "set": {"seeds": 5, "experiments.size": GROWING}},
    "chemprot": {"space": "chemprot", "profile": "frozen"},
    "chemprot-bert": {
        "space": "chemprot",
        "profile": "frozen",
        "experiments": "adversarial",
        "set": {"seeds": 3, "experiments.adversarial.adversarial_rate": [0, 0.3], "learner": BERT},
    },
    "imdb": {"space": "imdb", **FROZEN},
    "cebab": {"space": "cebab"},
    "snli": {"space": "snli"},
    "genes": {"space": "genes", "set": {"seeds": 5}},
}
FIRST = {
    "imdb": {
        "space": "imdb",
        "profile": "frozen",
        "experiments": "adversarial",
        "set": {"experiments.adversarial.train_size": [1600]},
    }
}
"""Launches that add to a study the cells with fewer seeds."""
FIGURES = ("kdao-quick",)
