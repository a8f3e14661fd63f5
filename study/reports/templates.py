"""The pages in `dashboards/`."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from plotly.offline import get_plotlyjs

from study.files import shipped


def render(template: str, **values: object) -> str:
    """A page with every value escaped, and plotly.js at hand as `plotly`."""
    return _environment().get_template(template).render(plotly=get_plotlyjs(), **values)


@cache
def _environment() -> Environment:
    loader = FileSystemLoader(shipped("dashboards"))
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
