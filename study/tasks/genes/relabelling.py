"""What the engine needs of this package to run a re-labelling study."""

from study.tasks.genes._corpus import doubts
from study.tasks.genes._tagger import tagger_fingerprint, trained_tagger
from study.tasks.genes._trial import OBJECTIVE, Organism, Sources

__all__ = ["OBJECTIVE", "Organism", "Sources", "doubts", "tagger_fingerprint", "trained_tagger"]
