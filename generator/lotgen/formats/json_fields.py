"""Recognises the names that other programs give to the fields of a puzzle in JSON.

Names are compared in lower case, without spaces, dashes or underscores.
"""

import re
from typing import Any

from lotgen.base.text import plain, quoted
from lotgen.board.puzzle import Shape
from lotgen.errors import InputError

Fields = dict[str, Any]


def _by_name(**meanings: str) -> dict[str, str]:
    return {name: meaning for meaning, names in meanings.items() for name in names.split()}


# These fields stand around a board. Any other is ignored, unless it holds rows or clues.
BOARD_FIELDS = _by_name(
    width="width w cols columns numcols ncols gridwidth",
    height="height h rows numrows nrows gridheight",
    size="size gridsize boardsize dimensions",
)
# A field with one of these in its name may hold the board as text or as a flat list.
BOARD_WORDS = re.compile("grid|board|puzzle|problem|clues|cells|numbers|matrix|^rows$")
# A field with one of these in its name holds the answer, unless it lists the only clues there are.
ANSWER_WORDS = re.compile("solution|solved|answer|rect|region|room")
# These are the fields of a clue. Any other is refused, as it may change the puzzle.
CLUE_FIELDS = _by_name(
    row="row r y",
    col="col column c x",
    place="position pos cell",
    area="area value number num val clue n v size",
    shape="shape type kind orientation",
    decoration="id uid uuid key index idx name label color colour colorindex colorid fill "
    "background style class classname comment note notes remarks description",
)
SHAPE_WORDS: dict[str, Shape | None] = {
    **dict.fromkeys(["square"], "square"),
    **dict.fromkeys(["tall", "tallrect", "vertical", "verticalrect", "vrect"], "tall"),
    **dict.fromkeys(["wide", "widerect", "horizontal", "horizontalrect", "hrect"], "wide"),
    **dict.fromkeys(["", "any", "free", "none", "rect", "rectangle", "number", "clue", "empty"]),
}


def name_of(key: str) -> str:
    return re.sub("[-_ ]", "", plain(key).lower())


def size_fields(record: Fields) -> Fields:
    """Return the width, height and size that a record gives, where it gives them."""
    found = {}
    for key, value in record.items():
        meaning = BOARD_FIELDS.get(name_of(key))
        # A list under a name such as `rows` is the board, and not its height.
        if meaning == "size" or (meaning and not isinstance(value, list)):
            found[meaning] = value
    return found


def _flattened(clue: Fields) -> list[tuple[str | None, str, Any]]:
    """List the meaning, key and value of each field, with those of a nested place."""
    found = [(CLUE_FIELDS.get(name_of(key)), key, value) for key, value in clue.items()]
    places = [value for meaning, _, value in found if meaning == "place" and type(value) is dict]
    return found + [field for place in places for field in _flattened(place)]


def is_clue(value: Any) -> bool:
    meanings = {meaning for meaning, _, _ in _flattened(value)} if isinstance(value, dict) else ()
    return "row" in meanings and "col" in meanings and ("area" in meanings or "shape" in meanings)


def clue_fields(clue: Fields) -> Fields:
    """Return a clue's fields by their meaning, and refuse any that would otherwise be dropped."""
    fields: Fields = {}
    for meaning, key, value in _flattened(clue):
        if meaning is None and value is not None and value is not False:
            raise InputError(
                f"a clue has the unknown field {quoted(key)}, which may change the puzzle: delete "
                "it if it does not. A clue has row, col, area and shape"
            )
        if (
            meaning in ("row", "col", "area", "shape")
            and fields.setdefault(meaning, value) != value
        ):
            raise InputError(f"a clue gives its {meaning} twice, the second time as {quoted(key)}")
    return fields


def shape_named(value: Any) -> Shape | None:
    word = "" if value is None else name_of(str(value))
    if word not in SHAPE_WORDS:
        raise InputError(f"{quoted(str(value))} is not a shape: use square, tall or wide")
    return SHAPE_WORDS[word]
