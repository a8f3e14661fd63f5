import pickle

import pytest
from pydantic import ValidationError

from study import InputError, Nearness


@pytest.mark.parametrize(
    ("arguments", "values", "told"),
    [((1,), {}, "takes its settings by name"), ((), {"colour": 1}, "colour: there is no such setting")],
)
def test_a_bad_setting_is_our_error_and_pydantics(arguments, values, told):
    with pytest.raises(ValidationError, match=told) as caught:
        Nearness(*arguments, **values)
    assert isinstance(caught.value, InputError)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
