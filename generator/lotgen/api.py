"""Gives the library those of its public functions that join the work of several packages."""

import json
import os
from datetime import date
from pathlib import Path
from typing import Any

from lotgen.board.puzzle import Puzzle
from lotgen.errors import InvalidFileError
from lotgen.files import checks, pack
from lotgen.files.audit import keys_beside
from lotgen.files.day import day_of
from lotgen.files.folder import read_file
from lotgen.files.keyfile import read_trusted
from lotgen.formats.bounds import MAX_PACK_MEGABYTES
from lotgen.generate.pipeline import make
from lotgen.generate.recipe import recipe_of
from lotgen.generate.salt import Salt, check_salt_rule
from lotgen.profile.loader import Profile
from lotgen.solve.feel import Feel
from lotgen.solve.hints.sequence import measured_feel
from lotgen.solve.ladder import Grade, solve


def grade(puzzle: Puzzle) -> Grade | None:
    """Grade a puzzle, or return None if the ladder cannot finish it without guessing."""
    solved = solve(puzzle)
    return solved.grade if solved else None


def feel(puzzle: Puzzle) -> Feel | None:
    """Measure how a puzzle feels to solve, or return None where `grade` does."""
    solved = solve(puzzle)
    return measured_feel(puzzle, solved) if solved else None


def make_day(profile: Profile, day: date, salt: str = "") -> dict[str, Any]:
    """Make a date's puzzle, and return the `signed` part of its file.

    This writes nothing, and takes no salt but the one given. It knows no other day of the series,
    so unlike the command it does not pass over a repeat.
    """
    secret = Salt.typed(salt)
    check_salt_rule(profile, secret, "the argument `salt`")
    # A datetime is a date too, but its text would give another seed.
    recipe = recipe_of(profile, date(day.year, day.month, day.day), secret)
    return day_of(recipe, make(recipe.plan, recipe.seed)).written()


def verify_file(
    path: str | os.PathLike[str], keys: str | os.PathLike[str] | None = None
) -> dict[str, Any]:
    """Check a day or a pack, and return its `signed` part or raise InvalidFileError.

    `keys` is the JWK Set to trust; without it, the keys.json beside the file is trusted.
    """
    file = Path(path)
    trusted = read_trusted(keys_beside(file.parent) if keys is None else Path(keys))
    try:
        if pack.is_pack_file(file):
            data = read_file(file, MAX_PACK_MEGABYTES)
            pack.verify_pack(data, trusted)
        else:
            data = read_file(file)
            checks.verify_day(data, file.name, trusted)
    except InvalidFileError as error:
        raise InvalidFileError(f"{file}: {error}") from None
    content: dict[str, Any] = json.loads(data)["signed"]
    return content
