"""`lotgen schema` prints the JSON Schema of one kind of file."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from lotgen.files import content
from lotgen.files.day import Day
from lotgen.files.index import Index
from lotgen.files.pack import Pack
from lotgen.profile import model

SCHEMAS: dict[str, Callable[[], dict[str, Any]]] = {
    "day": partial(content.schema, Day),
    "index": partial(content.schema, Index),
    "pack": partial(content.schema, Pack),
    "profile": model.schema,
}


@click.command("schema")
@click.argument("kind", type=click.Choice(list(SCHEMAS)))
def command(kind: str) -> None:
    """Print the JSON Schema of a day file, a site's index, a pack or a profile."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    click.echo(json.dumps(dialect | SCHEMAS[kind](), indent=2))
