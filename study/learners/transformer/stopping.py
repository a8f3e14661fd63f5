"""Which epoch is the best, and when to stop looking for a better one."""

import math
from dataclasses import dataclass


@dataclass
class Stopping:
    """Follows the validation set from epoch to epoch."""

    patience: int | None
    epochs: int = 0
    best_epoch: int = 0
    best_score: float = -math.inf
    _loss_at_best: float = math.inf
    _lowest_loss: float = math.inf
    _last_progress: int = 0

    def record(self, score: float, loss: float, collapsed: bool) -> bool:
        """Note an epoch, and say whether it is the best so far. More is better, and the lower loss breaks a tie."""
        self.epochs += 1
        best = (score, -loss) > (self.best_score, -self._loss_at_best)
        if best:
            self.best_epoch, self.best_score, self._loss_at_best = self.epochs, score, loss
        # While a model gives every sample one label its score cannot move, and only the loss shows that it learns.
        if best or (collapsed and loss < self._lowest_loss):
            self._last_progress = self.epochs
        self._lowest_loss = min(loss, self._lowest_loss)
        return best

    def pass_over(self) -> None:
        """Note an epoch that cannot be the last, as those before averaging begins."""
        self.epochs += 1
        self._last_progress = self.epochs

    @property
    def exhausted(self) -> bool:
        """Whether patience has run out."""
        return self.patience is not None and self.epochs - self._last_progress >= self.patience
