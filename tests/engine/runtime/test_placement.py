import pytest

from study.engine.runtime.placement import ResourceRequest
from study.errors import InputError
from study.space.common import Resources

CORES, FOUR_GPUS = {"CPU": 8}, {"CPU": 32, "GPU": 4}


@pytest.mark.parametrize(
    ("resources", "share", "nodes", "slots"),
    [
        ({}, 1, [CORES], 8),
        ({"cpus": 3}, 1, [CORES, CORES], 4),
        ({}, 1, [CORES, FOUR_GPUS], 4),
        ({}, 0.25, [FOUR_GPUS], 16),
        ({}, 0, [FOUR_GPUS], 32),
        ({"gpus": 0}, 1, [FOUR_GPUS], 32),
        ({"gpus": 0.4}, 1, [FOUR_GPUS], 8),
        ({"ranks": 3}, 0.25, [FOUR_GPUS, FOUR_GPUS], 2),
        ({"ranks": 8}, 1, [FOUR_GPUS, FOUR_GPUS], 0),
        ({"gpus": 1}, 1, [CORES], 0),
    ],
)
def test_how_many_trials_fit(resources, share, nodes, slots):
    assert ResourceRequest.of(Resources(**resources), share, nodes).slots(nodes) == slots


def test_ranks_cannot_share_a_gpu():
    with pytest.raises(InputError, match="two ranks on one GPU"):
        Resources(ranks=2, gpus=0.5)


def test_gpus_are_hidden_only_from_a_learner_that_was_denied_them():
    """One that declares no need may use a GPU on its own account."""
    cases = ({"gpus": 0}, 0, [FOUR_GPUS]), ({}, 1, [CORES]), ({}, 0, [FOUR_GPUS]), ({}, 1, [FOUR_GPUS])
    hidden = [ResourceRequest.of(Resources(**given), share, nodes).hides_gpus for given, share, nodes in cases]
    assert hidden == [True, True, False, False]
