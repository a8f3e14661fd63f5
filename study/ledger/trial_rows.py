"""Writing a trial's rows straight into Optuna's tables.

Optuna's own methods run several queries for each attribute, which costs more than a quick trial does. A test holds
these rows to the ones that it would write.
"""

import json
from collections.abc import Mapping
from typing import Any

from optuna.distributions import distribution_to_json
from optuna.trial import FrozenTrial
from sqlalchemy import Connection, DateTime, bindparam, text

_COUNT = text("SELECT count(*) FROM trials WHERE study_id = :study")
_ID = text("SELECT trial_id FROM trials WHERE study_id = :study AND number = :number")
_ADD_TRIAL = text(
    "INSERT INTO trials (number, study_id, state, datetime_start) VALUES (:number, :study, 'RUNNING', :start)"
).bindparams(bindparam("start", type_=DateTime))
_ADD_PARAMETER = text(
    "INSERT INTO trial_params (trial_id, param_name, param_value, distribution_json) "
    "VALUES (:trial, :name, :value, :range)"
)
_SET_ATTRIBUTE = text(
    "INSERT INTO trial_user_attributes (trial_id, key, value_json) "
    "SELECT trial_id, :key, :value FROM trials WHERE trial_id = :trial AND state = 'RUNNING' "
    "ON CONFLICT (trial_id, key) DO UPDATE SET value_json = excluded.value_json"
)


def add_running(connection: Connection, study: int, template: FrozenTrial) -> int:
    """Add a running trial with the template's parameters and attributes, and give its number.

    Only a study's sole driver may call it, since the number is a count of the trials before it.
    """
    place = {"study": study, "number": connection.execute(_COUNT, {"study": study}).scalar_one()}
    connection.execute(_ADD_TRIAL, place | {"start": template.datetime_start})
    trial = connection.execute(_ID, place).scalar_one()
    for name, values in template.distributions.items():
        value = values.to_internal_repr(template.params[name])
        row = {"trial": trial, "name": name, "value": value, "range": distribution_to_json(values)}
        connection.execute(_ADD_PARAMETER, row)
    set_attributes(connection, trial, template.user_attrs)
    return place["number"]


def set_attributes(connection: Connection, trial: int, attributes: Mapping[str, Any]) -> None:
    """Set user attributes of the trial with this id. A finished trial is left as it is."""
    if rows := [{"trial": trial, "key": name, "value": json.dumps(value)} for name, value in attributes.items()]:
        connection.execute(_SET_ATTRIBUTE, rows)
