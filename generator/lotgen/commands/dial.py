"""The options --size and --level, which stand on top of every day of the profile."""

from collections.abc import Callable
from functools import partial

import click

from lotgen.errors import InputError
from lotgen.profile import values
from lotgen.profile.levels import Keys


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


def keys_of(size: tuple[int, int] | None, level: int | None) -> Keys:
    """Return the profile keys that the options stand for. They ask for a searched board."""
    given = {key: value for key, value in (("level", level), ("size", size)) if value}
    lifted = ["puzzle", "author", "layout"] if size else ["puzzle", "author"]
    return {**dict.fromkeys(lifted), **given} if given else {}
