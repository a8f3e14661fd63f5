from study.learners.presets import preset
from study.learners.transformer import Transformer


def test_a_small_set_gets_more_epochs_and_a_large_one_a_lower_rate(tiny):
    small, middle, large = (Transformer(**preset(tiny(), rows=rows)) for rows in (30, 800, 100_000))
    assert small.max_epochs > middle.max_epochs > large.max_epochs
    assert middle.max_epochs * 800 / middle.batch_size == 500
    assert small.learning_rate == middle.learning_rate > large.learning_rate
