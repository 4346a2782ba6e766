"""Breaks text into lines where Unicode allows, so that nothing has to shrink to fit."""

import unicodedata
from collections.abc import Callable, Iterator

from lotgen.render.page import Align, Block, Style, Words

# The width of one line of text.
Measure = Callable[[str, Style], float]

LEADING = 1.35
_OPEN_RIGHT_TO_LEFT, _CLOSE = "\u2067", "\u2069"
_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
_MARKS = {False: "\u200e", True: "\u200f"}


def paragraph(
    text: str, style: Style, width: float, measure: Measure, align: Align = "left"
) -> Block:
    x = {"left": 0, "centre": width / 2, "right": width}[align]
    step = style.size * LEADING
    lines = (_balanced if align == "centre" else wrap)(text, style, width, measure)
    marks = (Words(x, style.size + at * step, line, style, align) for at, line in enumerate(lines))
    return Block(tuple(marks), step * len(lines))


def wrap(text: str, style: Style, width: float, measure: Measure) -> list[str]:
    def fits(line: str) -> bool:
        return measure(line.rstrip(" "), style) <= width

    if fits(text):
        return [text] if text else []
    # Imported late, as every command would otherwise wait for its tables.
    from uniseg.linebreak import line_break_units  # type: ignore[import-untyped]

    lines = [""]
    for word in line_break_units(text):
        # A word that is longer than a whole line is cut between its letters.
        for piece in [word] if fits(word) else letters(word):
            if lines[-1] and not fits(lines[-1] + piece):
                lines.append("")
            lines[-1] += piece
    return list(_keeping_direction([line.rstrip(" ") for line in lines], is_right_to_left(text)))


def _balanced(text: str, style: Style, width: float, measure: Measure) -> list[str]:
    """As few lines as `wrap` gives, but about equally long, so that no word is left alone."""
    lines = wrap(text, style, width, measure)
    longest_word = max((measure(word, style) for word in text.split()), default=0)
    # A script without spaces has no words to keep whole.
    least = longest_word if " " in text else width / 2
    while len(lines) > 1 and (width := 0.95 * width) >= least:
        if len(narrower := wrap(text, style, width, measure)) > len(lines):
            break
        lines = narrower
    return lines


def letters(text: str) -> list[str]:
    """Each with its accents."""
    from uniseg.graphemecluster import grapheme_clusters  # type: ignore[import-untyped]

    return list(grapheme_clusters(text))


def is_right_to_left(text: str) -> bool:
    """By its first letter, as Unicode decides it. A name that is set apart does not count."""
    depth = 0
    for kind in map(unicodedata.bidirectional, text):
        depth += (kind in ("LRI", "RLI", "FSI")) - (kind == "PDI" and depth > 0)
        if not depth and kind in ("L", "R", "AL"):
            return kind != "L"
    return False


def set_apart(name: str) -> str:
    """Isolate a user's text, so that its direction cannot reorder the sentence around it.

    Its own overrides and isolates are dropped, as one that is left open or closed too early would
    reach past its end.
    """
    name = name.translate(_CONTROLS)
    if is_right_to_left(name):
        return f"{_OPEN_RIGHT_TO_LEFT}{name}{_CLOSE}"
    return name + _MARKS[False] if any(map(is_right_to_left, name)) else name


def _keeping_direction(lines: list[str], right_to_left: bool) -> Iterator[str]:
    """Each line is drawn alone, so it is told what the lines above would have told it."""
    depth = 0
    for line in lines:
        line = _OPEN_RIGHT_TO_LEFT * depth + line
        depth = max(0, line.count(_OPEN_RIGHT_TO_LEFT) - line.count(_CLOSE))
        yield line if is_right_to_left(line) == right_to_left else _MARKS[right_to_left] + line


def estimate(text: str, style: Style) -> float:
    """A measure for SVG, whose viewer chooses the font. It errs on the wide side."""
    return sum(map(_ems, text)) * style.size * (1.13 if style.bold else 1)


def _ems(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if character in "MWmw@%—…ЖШЩЮжшщюÆŒæœ" or unicodedata.east_asian_width(character) in "WF":
        return 1
    if character in " .,:;!'()-Iijlfrt":
        return 0.38
    return 0.76 if character.isupper() else 0.63
