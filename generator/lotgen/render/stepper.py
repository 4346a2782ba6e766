"""Draws every frame of a solve on one board, for a page to step through."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from lotgen.board.puzzle import Cell, Puzzle, Rect
from lotgen.render import svg
from lotgen.render.frame import Frame, Story


@dataclass(frozen=True)
class Stepper:
    # This SVG has a group for each rectangle and each frame.
    board: str
    frames: Sequence[Frame]
    # The page opens on this frame.
    shown: int


def stepper(puzzle: Puzzle, story: Story, solved: bool = False) -> Stepper:
    """Return a stepper that opens on the bare board or, if `solved`, on the answer."""
    frames = [
        Frame(title="The start", text="Nothing is drawn yet.", drawn=0),
        *story.frames,
        Frame(title="The answer", text="Every cell is covered.", drawn=len(story.rects)),
    ]
    shown = len(frames) - 1 if solved else 0
    lots = (
        _group("lot", [svg.outline(rect)], at >= frames[shown].drawn)
        for at, rect in enumerate(story.rects)
    )
    marks = (_group("frame", _marks(frame), at != shown) for at, frame in enumerate(frames))
    board = svg.draw(puzzle, overlay="".join([_rulers(puzzle), *lots, *marks]))
    return Stepper(board, frames, shown)


def _group(kind: str, shapes: Iterable[str], is_hidden: bool = False) -> str:
    hidden = " hidden" if is_hidden else ""
    return f'<g class="{kind}"{hidden}>{"".join(shapes)}</g>'


def _rulers(puzzle: Puzzle) -> str:
    half = svg.CELL // 2
    cols = (_text(col * svg.CELL + half, -12, col + 1) for col in range(puzzle.width))
    rows = (_text(-12, row * svg.CELL + half, row + 1) for row in range(puzzle.height))
    return _group("rulers", [*cols, *rows])


def _marks(frame: Frame) -> Iterator[str]:
    shapes = {
        "blocker": map(svg.outline, frame.blockers),
        "forced": map(svg.outline, filter(None, [frame.forced])),
        "move": (_move(rect, order) for order, rect in enumerate(frame.moves, 1)),
        "look": (svg.outline(Rect(*cell, 1, 1), 3) for cell in filter(None, [frame.cell])),
        "way": _nested(frame.live, 0),
        "ruled-out": _nested(frame.ruled_out, 1),
        "other": map(_ring, frame.others),
        "subject": map(_ring, filter(None, [frame.number])),
    }
    for kind, each in shapes.items():
        if drawn := "".join(each):
            yield _group(kind, [drawn])


def _nested(rects: tuple[Rect, ...], phase: int) -> Iterator[str]:
    """Draw rectangles that overlap, each set in by a different amount so that all can be seen."""
    return (svg.outline(rect, 4 + 2 * phase + 4 * (at % 3)) for at, rect in enumerate(rects))


def _move(rect: Rect, order: int) -> str:
    return svg.outline(rect, 1) + _text(rect.col * svg.CELL + 7, rect.row * svg.CELL + 8, order)


def _ring(cell: Cell) -> str:
    """Draw a ring that is wide enough to stand clear of a shape's outline."""
    x, y = (each * svg.CELL + svg.CELL // 2 for each in (cell.col, cell.row))
    return f'<circle cx="{x}" cy="{y}" r="19"/>'


def _text(x: int, y: int, number: int) -> str:
    return f'<text x="{x}" y="{y}" dy=".35em">{number}</text>'
