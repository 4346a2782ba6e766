"""Reads PencilBox's XML."""

from collections.abc import Sequence
from xml.etree import ElementTree

from lotgen.board.puzzle import Puzzle
from lotgen.errors import InputError
from lotgen.formats.bounds import from_clues, number
from lotgen.formats.pzprv3 import check_genre


def read(lines: Sequence[str]) -> Puzzle:
    text = "\n".join(lines)
    if "<!doctype" in text:
        raise InputError("is a page or XML with a DOCTYPE, not a PencilBox puzzle")
    try:
        root = ElementTree.fromstring(text.encode(errors="replace"))
        size = next(root.iter("size")).attrib
        check_genre(root.attrib["type"])
        numbers = [[int(each.attrib[name]) for name in "rcn"] for each in root.iter("number")]
        clues = [(row - 1, col - 1, number(str(area))) for row, col, area in numbers if area]
        return from_clues(int(size["col"]), int(size["row"]), clues)
    except (ElementTree.ParseError, LookupError, StopIteration, ValueError):
        raise InputError("is markup, but not a whole PencilBox puzzle") from None
