"""Self-contained HTML pages: one file, with no script and nothing to fetch. All values are escaped."""

from functools import cache
from typing import Any

import jinja2

from ttrai.pages import charts


@cache
def _environment(package: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(package), jinja2.PackageLoader(__name__)]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["charts"] = charts
    environment.filters["percent"] = lambda share, places=1: f"{share:.{places}%}"
    environment.filters["thousands"] = lambda count: f"{count:,}"
    return environment


def render(package: str, template: str, /, **values: Any) -> str:
    """Fill in a template from the package's `templates` folder. It may extend `page.html`."""
    return _environment(package).get_template(template).render(values)
