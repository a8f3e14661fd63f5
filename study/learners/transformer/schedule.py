"""What each step of a fine-tune does that depends on how far it has come."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from study.learners.transformer import Transformer


@dataclass(frozen=True)
class Schedule:
    """Steps are counted from 0 over all of `max_epochs`, so a resumed fine-tune needs only its epoch."""

    settings: "Transformer"
    samples: int

    @property
    def steps_an_epoch(self) -> int:
        """The last batch may be short."""
        return math.ceil(self.samples / self.settings.batch_size)

    def learning_rate(self, step: int) -> float:
        """It rises in a line over the warm-up, then stays or falls in a line. No step has a rate of 0."""
        warmup = self._steps(self.settings.warmup_share)
        if step < warmup:
            return self.settings.learning_rate * (step + 1) / warmup
        if self.settings.learning_rate_decay == "linear":
            return self.settings.learning_rate * (self._steps(1) - step) / (self._steps(1) - warmup)
        return self.settings.learning_rate

    def averaged(self, step: int) -> int:
        """How many steps are in the average once this one is made."""
        return max(0, step + 1 - self._steps(1) + self._steps(self.settings.average_share))

    def _steps(self, share: float) -> int:
        """Any share above 0 has a step."""
        return max(share > 0, math.ceil(round(share * self.steps_an_epoch * self.settings.max_epochs, 6)))
