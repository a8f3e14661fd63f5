"""From an abstract and a lexicon to the ids of the genes that it names: `train` or `Normaliser.load`, and `predict`."""

from study.genes.normaliser.corpus import part_files
from study.genes.normaliser.model import Normaliser
from study.genes.normaliser.scores import Prediction, Score
from study.genes.normaliser.training import Trained, train

__all__ = ["Normaliser", "Prediction", "Score", "Trained", "part_files", "train"]
