"""The gene normaliser as a library: `train` one, or `Normaliser.load` one, and `predict`."""

from study.tasks.genes._corpus import part_files
from study.tasks.genes._normaliser import Normaliser
from study.tasks.genes._scores import Prediction, Score
from study.tasks.genes._training import Trained, train

__all__ = ["Normaliser", "Prediction", "Score", "Trained", "part_files", "train"]
