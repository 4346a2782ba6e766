"""Recognises a form by its content, and gives the text to that form's decoder."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote

from lotgen.base.text import MEGABYTE, decode, plain, quoted, read_limited
from lotgen.board.puzzle import Puzzle
from lotgen.errors import InputError
from lotgen.formats import grid, json_forms, markup, puzzlink, pzprv3, tatham
from lotgen.formats.bounds import MAX_PACK_MEGABYTES, MAX_PUZZLE_MEGABYTES, starts_as_pack
from lotgen.formats.table import Line

_INLINE = re.compile(
    r"[\r\n?]|://|^\s*[\[{<]|\], ?\[|\da?[:#]|/\d+/\d+(/[^.]*$|$)|kaku/\d|pzprv3/|^\w{30,}$"
)
# A spreadsheet's #REF! is a spoilt cell, not a comment.
_COMMENT = re.compile(r"\s*(#(?!n/a|[a-z/0]+[!?][,;\t])|//|%|(```|~~~)\s*[a-z]*\s*$)")
_SIZELESS_ID = re.compile(r"(?=.*\d)[a-z\d_]{12,}")
# This is far more than a 100x100 board needs in any one-line form.
_LONGEST_LINE = 200_000
MAX_LINES = 200_000
# These forms take up a whole file. Each pattern matches the line at which its decoder starts.
_FILE_FORMS: dict[re.Pattern[str], Callable[[Sequence[str]], Puzzle]] = {
    re.compile(r"<(\?xml|!doctype|puzzle|svg|html)"): markup.read,
    re.compile("savefile:"): tatham.read_save,
    re.compile(r"pzprv3(\.\d)?$"): pzprv3.read,
}


@dataclass(frozen=True)
class Entry:
    """Holds a puzzle, or why the text at this line is not one."""

    line: int
    puzzle: Puzzle | None
    error: str | None = None
    # This is its place, from 1, in a pack or another JSON list.
    number: int | None = None

    def required(self) -> Puzzle:
        """Return the puzzle, or raise InputError with the reason that there is none."""
        if self.puzzle is None:
            raise InputError(self.error)
        return self.puzzle


def read_text(source: Path | BinaryIO) -> str:
    """Read a puzzle file's text. Only a pack may be larger than the limit for puzzles."""
    return decode(read_limited(source, _megabytes))


def is_inline(argument: str) -> bool:
    """Tell whether this was meant as a puzzle itself, and not as the name of a file."""
    text = unquote(plain(argument)).lower()
    return bool(_INLINE.search(text) or _is_sizeless_id(text))


def read_entries(text: str) -> Iterator[Entry]:
    """Yield every puzzle in the text. There is at least one entry, and a bad one stops no other."""
    if len(text) > _megabytes(text) * MEGABYTE:
        yield Entry(1, None, f"is over the limit of {_megabytes(text)} MB")
        return
    if text.count("\n") > MAX_LINES and not starts_as_pack(text):
        yield Entry(1, None, f"is over the limit of {MAX_LINES:,} lines")
        return
    try:
        document = json_forms.parse(text)
        members = json_forms.members(document)
    except InputError as error:
        yield Entry(1, None, str(error))
        return
    if document is None:
        yield from _text_entries(plain(text))
    elif not members:
        yield _entry(1, partial(json_forms.read, document, _read_string))
    for number, member in enumerate(members, 1):
        yield replace(_entry(1, partial(json_forms.read, member, _read_string)), number=number)


def _megabytes(text: str | bytes) -> int:
    return MAX_PACK_MEGABYTES if starts_as_pack(text) else MAX_PUZZLE_MEGABYTES


def _read_string(text: str) -> Puzzle:
    """Read a link, an ID or a grid that stands in JSON as a string."""
    return _only(_text_entries(plain(text)))


def _text_entries(text: str) -> Iterator[Entry]:
    """Read text that is not JSON: as a whole file, as a puzzle on each line, or else as a grid."""
    numbered = enumerate(re.split(r"\r\n?|\n", text.lower()), 1)
    lines = [(at, line) for at, line in numbered if not _COMMENT.match(line)]
    filled = [(at, line.strip()) for at, line in lines if line.strip()]
    if not filled:
        yield Entry(1, None, "holds no puzzle")
    elif read_whole := _whole_file_form(filled):
        yield _entry(filled[0][0], read_whole)
    elif any(grid.JANKO_PROBLEM.fullmatch(line) for _, line in filled):
        yield _entry(filled[0][0], partial(grid.read_janko, lines))
    elif all("://" in line for _, line in filled) or any(
        _has_one_line_form(line) for _, line in filled
    ):
        for at, line in filled:
            if line != "---":  # This begins a YAML document.
                yield _entry(at, partial(_read_line, line))
    else:
        yield _entry(filled[0][0], partial(grid.read, lines))


def read_puzzle(text: str) -> Puzzle:
    """Return the text's one puzzle, or raise InputError."""
    return _only(read_entries(text))


def _only(entries: Iterator[Entry]) -> Puzzle:
    puzzle = next(entries).required()
    if second := next(entries, None):
        cause = second.error or "there is a second puzzle, where one was expected"
        raise InputError(f"line {second.line}: {cause}")
    return puzzle


def _entry(line: int, read: Callable[[], Puzzle]) -> Entry:
    try:
        return Entry(line, read())
    except InputError as error:
        return Entry(line, None, str(error))


def _whole_file_form(filled: Sequence[Line]) -> Callable[[], Puzzle] | None:
    texts = [line for _, line in filled]
    for index, line in enumerate(texts):
        for start, read in _FILE_FORMS.items():
            if start.match(line):
                return partial(read, texts[index:])
    return None


def _find(line: str) -> Puzzle | None:
    """Return the puzzle of a link or a game ID in this line, if it has one."""
    if len(line) > _LONGEST_LINE:
        raise InputError(f"the line is over the limit of {_LONGEST_LINE:,} characters")
    # A + is not turned into a space, as it begins a number in a link.
    line = unquote(html.unescape(line) if "&amp;" in line else line).lower()
    if _is_sizeless_id(line):
        raise InputError("there is no board size: put it in front, as in 7x5:c3c2…")
    return (puzzlink.find(line) if "/" in line else None) or tatham.find(line)


def _is_sizeless_id(line: str) -> bool:
    return bool(_SIZELESS_ID.fullmatch(line) and re.search(r"\d[a-w_]++\d++[a-w_]++\d", line))


def _has_one_line_form(line: str) -> bool:
    try:
        return _find(line) is not None
    except InputError:
        return True


def _read_line(line: str) -> Puzzle:
    if puzzle := _find(line):
        return puzzle
    if "penpa" in line:
        raise InputError(
            "this is a Penpa link, which holds a drawing and is not read: type the numbers as a "
            "grid, or use the puzzle's puzz.link link"
        )
    raise InputError(f"{quoted(line)} is not a puzzle link or game ID")
