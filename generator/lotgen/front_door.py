"""The functions of the front door that no module below has in that shape."""

import json
import os
from datetime import date
from pathlib import Path
from typing import Any

from lotgen.archive import checks
from lotgen.archive.audit import own_keys
from lotgen.archive.compose import compose, edition_of
from lotgen.archive.folder import read_file
from lotgen.archive.keyfile import read_trusted
from lotgen.board.puzzle import Puzzle
from lotgen.errors import InvalidFileError
from lotgen.grading.ladder import Grade, solve
from lotgen.pipeline import make
from lotgen.profile.loader import Profile
from lotgen.salt import Salt


def grade(puzzle: Puzzle) -> Grade | None:
    """None unless the ladder finishes the puzzle, which also means that it has one solution."""
    solved = solve(puzzle)
    return solved.grade if solved else None


def make_day(profile: Profile, day: date, salt: str = "") -> dict[str, Any]:
    """The `signed` part of that date's file. It writes nothing and ignores LOTGEN_SALT."""
    # A datetime is a date too, but its text would give another seed.
    edition = edition_of(profile, date(day.year, day.month, day.day), Salt.typed(salt))
    content: dict[str, Any] = json.loads(compose(edition, make(edition.order)))
    return content


def verify_file(
    path: str | os.PathLike[str], keys: str | os.PathLike[str] | None = None
) -> dict[str, Any]:
    """The `signed` part of a day file that passes every check. Raises InvalidFileError.

    `keys` is the JWK Set to trust; without it, the keys.json beside the file is trusted.
    """
    file = Path(path)
    trusted = read_trusted(own_keys(file.parent) if keys is None else Path(keys))
    try:
        data = read_file(file)
        checks.verify_day(data, file.name, trusted)
    except InvalidFileError as error:
        raise InvalidFileError(f"{file}: {error}") from None
    content: dict[str, Any] = json.loads(data)["signed"]
    return content
