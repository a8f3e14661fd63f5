"""The `--device` option."""

from typing import Annotated

import typer

from study.learners.devices import DeviceName
from study.learners.devices import using as using

Device = Annotated[
    DeviceName,
    typer.Option(envvar="STUDY_DEVICE", help="Where a pretrained model runs. auto takes a GPU if torch can use one."),
]
