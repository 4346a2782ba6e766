"""Reads a pinned puzzle or a layout from a link, an ID, a grid, or a file beside the profile."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from lotgen.board.puzzle import MAX_DAY_SIDE, Puzzle
from lotgen.errors import InputError
from lotgen.formats.reader import read_puzzle, read_text
from lotgen.profile.limits import Layout
from lotgen.profile.nodes import Mark


@dataclass(frozen=True)
class UnreadPin:
    """Holds a puzzle's or layout's place, so that its day fails instead of getting another."""

    cause: str
    what: str = "pinned puzzle"


def read_pin(source: str, folder: Path, mark: Mark) -> Puzzle | UnreadPin:
    try:
        return _read(source, folder)
    except InputError as error:
        return UnreadPin(str(mark.error(error)))


def read_layout(source: str, folder: Path, mark: Mark) -> Layout | UnreadPin:
    board = read_pin(source, folder, mark)
    if isinstance(board, UnreadPin):
        return UnreadPin(board.cause, "layout")
    if not board.clues:
        return UnreadPin(str(mark.error("it has no numbers: mark each place with ?")), "layout")
    if board.has_shapes:
        return UnreadPin(str(mark.error("it holds a shape: use `shapes_percent`")), "layout")
    return tuple(map(tuple, board.grid()))


def _read(source: str, folder: Path) -> Puzzle:
    path = folder / source.strip()
    if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a long link
        try:
            puzzle = read_puzzle(read_text(path))
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
    elif re.fullmatch(r"[^\n:?]+\.[A-Za-z]\w{1,5}", source) and "kaku/" not in source:
        raise InputError(f"there is no file {path}")
    else:
        puzzle = read_puzzle(source)
    if max(puzzle.width, puzzle.height) > MAX_DAY_SIDE:
        raise InputError(
            f"the board is {puzzle.size}; a day's limit is {MAX_DAY_SIDE}x{MAX_DAY_SIDE}"
        )
    return puzzle
