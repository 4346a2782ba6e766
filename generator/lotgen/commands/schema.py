"""`lotgen schema`."""

import json
from functools import partial

import click

from lotgen.archive import document
from lotgen.profile import model

SCHEMAS = {
    "day": partial(document.schema, document.Day),
    "index": partial(document.schema, document.Index),
    "profile": partial(model.schema),
}


@click.command("schema")
@click.argument("kind", type=click.Choice(list(SCHEMAS)))
def command(kind: str) -> None:
    """Print the JSON Schema of a day file, a site's index or a profile."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    click.echo(json.dumps(dialect | SCHEMAS[kind](), indent=2))
