"""Using an encoder without training it: a saved model's predictions, and a pretrained one's embeddings."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import torch
from scipy.special import softmax

from study.learners.transformer import pretrained, runtime
from study.learners.transformer.batches import Batch, micro_batches
from study.learners.transformer.classifier import Classifier
from study.learners.transformer.stock import Stock

if TYPE_CHECKING:
    from study.learners.transformer import Transformer


def predictor(learner: "Transformer", folder: Path, classes: Sequence[str]) -> Callable[[pa.Table], np.ndarray]:
    """Gives each sample's probability of each class, on this machine's device."""
    settings = learner.model_copy(update={"model": str(folder.resolve()), "frozen_layers": None, "precision": "auto"})
    loaded: list[Classifier] = []

    def predict(samples: pa.Table) -> np.ndarray:
        with TemporaryDirectory() as scratch:
            encoded = settings.encode(samples, Path(scratch))
            if not loaded:  # On a GPU it checks its tuned pass on the first samples.
                loaded.append(Classifier(settings, Batch.from_table(encoded.slice(0, 4)), 0, classes, trained=True))
            return softmax(loaded[0].margins(encoded), axis=1)

    return predict


@torch.no_grad()
def embeddings(learner: "Transformer", samples: pa.Table, on_share: Callable[[float], None]) -> np.ndarray:
    """For each sample, the mean over its tokens of the last layer's output."""
    accelerator = runtime.fresh_accelerator(learner.precision)
    model = pretrained.load_model(learner.model).to(accelerator.device).eval()
    stock = Stock(model, pretrained.load_tokenizer(learner.model))
    with TemporaryDirectory() as scratch:
        batch = Batch.from_table(learner.encode(samples, Path(scratch)))
    found, done = np.empty((len(batch), model.config.hidden_size), np.float32), 0
    for rows in micro_batches(batch.lengths, len(batch), runtime.tokens_a_pass(accelerator.device)):
        inputs = stock.inputs(part := batch.take(rows))
        with accelerator.autocast():
            hidden, mask = model.base_model(**inputs)[0].float(), inputs["attention_mask"][..., None]
        found[rows] = ((hidden * mask).sum(1) / mask.sum(1)).cpu().numpy()
        on_share((done := done + len(part.ids)) / len(batch.ids))
    return found
