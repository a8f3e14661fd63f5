"""The pages in `dashboards/`."""

import re
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape
from plotly.offline import get_plotlyjs

from study.files import shipped


def render(template: str, **values: object) -> str:
    """A page with every value escaped, and plotly.js at hand as `plotly()`."""
    return _environment().get_template(template).render(plotly=get_plotlyjs, **values)


@cache
def _environment() -> Environment:
    loader = FileSystemLoader(shipped("dashboards"))
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters["commands"] = _commands
    return environment


def _commands(sentence: str) -> Markup:
    """Escaped, with the commands that a terminal shows in backticks set as code."""
    return Markup(re.sub(r"`(study [^`]+)`", r"<code>\1</code>", str(escape(sentence))))
