"""Declares the options --size and --level, which override every day of the profile."""

from collections.abc import Callable
from functools import partial

import click

from lotgen.errors import InputError
from lotgen.profile import values


def parsed(
    read: Callable[[str], object],
    _context: click.Context,
    _option: click.Parameter,
    text: str | None,
) -> object:
    """Read an option as the same key is read in a profile."""
    try:
        return None if text is None else read(text)
    except InputError as error:
        raise click.BadParameter(str(error)) from None


size = click.option(
    "--size", metavar="WxH", callback=partial(parsed, values.size), help="Such as 12 or 12x8."
)
level = click.option("--level", type=click.IntRange(1, 9), metavar="1-9", help="The difficulty.")
