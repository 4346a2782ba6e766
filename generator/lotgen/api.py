"""The library's functions that no module below has in that shape."""

import json
import os
from datetime import date
from pathlib import Path
from typing import Any

from lotgen.board.puzzle import Puzzle
from lotgen.errors import InvalidFileError
from lotgen.files import checks, pack
from lotgen.files.day import day_of
from lotgen.files.keyfile import read_trusted
from lotgen.formats.bounds import MAX_PACK_MEGABYTES
from lotgen.generate.pipeline import make
from lotgen.generate.recipe import recipe_of
from lotgen.generate.salt import Salt, check_salt_rule
from lotgen.profile.loader import Profile
from lotgen.series.audit import keys_beside
from lotgen.series.folder import read_file
from lotgen.solve.feel import Feel
from lotgen.solve.hints.sequence import measured_feel
from lotgen.solve.ladder import Grade, solve


def grade(puzzle: Puzzle) -> Grade | None:
    """None unless the ladder finishes the puzzle, which also means that it has one solution."""
    solved = solve(puzzle)
    return solved.grade if solved else None


def feel(puzzle: Puzzle) -> Feel | None:
    """None where `grade` gives None."""
    solved = solve(puzzle)
    return measured_feel(puzzle, solved) if solved else None


def make_day(profile: Profile, day: date, salt: str = "") -> dict[str, Any]:
    """The `signed` part of that date's file. It writes nothing and ignores LOTGEN_SALT."""
    secret = Salt.typed(salt)
    check_salt_rule(profile, secret, "the argument `salt`")
    # A datetime is a date too, but its text would give another seed.
    recipe = recipe_of(profile, date(day.year, day.month, day.day), secret)
    return day_of(recipe, make(recipe.plan, recipe.seed)).written()


def verify_file(
    path: str | os.PathLike[str], keys: str | os.PathLike[str] | None = None
) -> dict[str, Any]:
    """The `signed` part of a day or a pack that passes every check. Raises InvalidFileError.

    `keys` is the JWK Set to trust; without it, the keys.json beside the file is trusted.
    """
    file = Path(path)
    trusted = read_trusted(keys_beside(file.parent) if keys is None else Path(keys))
    try:
        if pack.is_pack_file(file):
            pack.verify_pack(data := read_file(file, MAX_PACK_MEGABYTES), trusted)
        else:
            checks.verify_day(data := read_file(file), file.name, trusted)
    except InvalidFileError as error:
        raise InvalidFileError(f"{file}: {error}") from None
    content: dict[str, Any] = json.loads(data)["signed"]
    return content
