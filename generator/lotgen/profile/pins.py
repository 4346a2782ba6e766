"""A pinned puzzle: a link, an ID, an inline grid, or a file beside the profile."""

import os
import re
from pathlib import Path

from lotgen.board.puzzle import Puzzle
from lotgen.errors import InputError
from lotgen.formats.bounds import MAX_MEGABYTES
from lotgen.formats.reader import read_puzzle
from lotgen.search.limits import MAX_SIDE
from lotgen.text import decode, read_limited


def read_pin(source: str, folder: Path) -> Puzzle:
    path = folder / source.strip()
    if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a long link
        try:
            puzzle = read_puzzle(decode(read_limited(path, MAX_MEGABYTES)))
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
    elif re.fullmatch(r"[^\n:?]+\.[A-Za-z]\w{1,5}", source) and "kaku/" not in source:
        raise InputError(f"there is no file {path}")
    else:
        puzzle = read_puzzle(source)
    if max(puzzle.width, puzzle.height) > MAX_SIDE:
        raise InputError(f"the board is {puzzle.size}; a day's limit is {MAX_SIDE}x{MAX_SIDE}")
    return puzzle
