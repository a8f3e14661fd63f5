"""Rows that are trained on and never held out, since a score on them would mislead."""

import numpy as np
import pandas as pd

from study.formats.drafts import is_generated
from study.formats.picked import is_picked


def only_trains(frame: pd.DataFrame) -> np.ndarray:
    """Tell for each row whether `pick` chose it or `draft` generated it. Neither kind is a fair sample of real rows."""
    return is_picked(frame) | is_generated(frame)
