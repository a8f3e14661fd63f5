"""The names that the manual of each release showed."""

import study

NAMES = """read_table write_table audit compose suspects Nearness near_pairs rates partition confidences relabel Sample
to_table Transformer Maxent train_normaliser Normaliser StudyError InputError UnreachableError TrainingError run dry_run
compare load budget next_runs Result status delete clear_cache doctor clean split draft train predict shares Sklearn
Learner Fitted score Task TaskData Pool"""


def test_each_is_still_exported():
    assert [name for name in NAMES.split() if not callable(getattr(study, name, None))] == []
