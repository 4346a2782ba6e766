"""Defines a frame, which is one picture of a solve: the marks on the board, and their words."""

from dataclasses import dataclass

from lotgen.board.puzzle import Cell, Rect


@dataclass(frozen=True, kw_only=True)
class Frame:
    title: str
    text: str
    # This many of the solve's rectangles are on the board already.
    drawn: int
    # These are the cell to look at, the number that it is about, and the other numbers involved.
    cell: Cell | None = None
    number: Cell | None = None
    others: tuple[Cell, ...] = ()
    # These drawn rectangles are in the way.
    blockers: tuple[Rect, ...] = ()
    # These candidates are still possible, and the frame shows the others to be wrong.
    live: tuple[Rect, ...] = ()
    ruled_out: tuple[Rect, ...] = ()
    # These are a trial's rectangles so far: the one tried, then those that it forces.
    moves: tuple[Rect, ...] = ()
    # This rectangle is now certain.
    forced: Rect | None = None


@dataclass(frozen=True)
class Story:
    """A story is a solve's rectangles in the order of drawing, and the frames that lead to them."""

    rects: tuple[Rect, ...]
    frames: tuple[Frame, ...]
