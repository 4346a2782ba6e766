"""Fills the templates of all of the editor's pages. Whatever is put into one stays text."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from lotgen.render import svg
from lotgen.render.exhibit import stepper_of, stills_of


def filled(template: str, **values: object) -> str:
    return _environment().get_template(template).render(**values)


@cache
def _environment() -> Environment:
    loader = PackageLoader("lotgen.editing")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    environment.globals.update(draw=svg.draw, stepper_of=stepper_of, stills_of=stills_of)
    return environment
