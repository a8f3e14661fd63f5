"""The learners that a search space can name."""

from collections.abc import Mapping

from study.learners.base import Learner
from study.learners.embedding import Embedding
from study.learners.maxent import Maxent
from study.learners.scikit_learn import Sklearn
from study.learners.transformer import Transformer

LEARNERS: Mapping[str, type[Learner]] = {
    "embedding": Embedding,
    "transformer": Transformer,
    "maxent": Maxent,
    "sklearn": Sklearn,
}
