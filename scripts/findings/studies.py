"""Each study, as the arguments of `study.run`. The numbers of seeds were fixed before any of them was read."""

STUDIES: dict[str, dict] = {
    "kdao-quick": {"space": "kdao"},
    "chemprot": {
        "space": "chemprot",
        "experiments": ["adversarial", "affable-positive", "affable-negative"],
        "set": {
            "experiments.adversarial.adversarial_rate": [0, 0.3],
            "experiments.affable-positive.affable_positive_rate": [0, 0.8],
            "experiments.affable-negative.affable_negative_rate": [0, 0.8],
        },
    },
    "imdb": {
        "space": "imdb",
        "profile": "frozen",
        "set": {"learner.kind": "maxent", "seeds": 5, "experiments.adversarial.train_size": [500, 1600]},
    },
    "cebab": {"space": "cebab", "set": {"learner.kind": "embedding", "seeds": 10, "whole_file": False}},
    "snli": {"space": "snli", "set": {"whole_file": False}},
    "genes": {"space": "genes", "set": {"seeds": 5}},
}
FIGURES = ("kdao-quick",)
