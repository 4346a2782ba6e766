"""`lotgen catalogue` prints a shipped language's texts."""

import click

from lotgen.language.reader import LANGUAGES, SHIPPED


@click.command("catalogue")
@click.argument("language", type=click.Choice(LANGUAGES), default="en")
def command(language: str) -> None:
    """Print all that players read, as a gettext .po file to reword or translate."""
    click.echo((SHIPPED / f"{language}.po").read_bytes(), nl=False)
