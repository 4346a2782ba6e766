"""Shows a solve in pictures, as a piece of HTML that steps through its frames."""

from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files

from lotgen.board.puzzle import Cell, Puzzle, Rect
from lotgen.render import svg
from lotgen.render.frame import Frame, Story

_KEY = {
    "forced": "forced",
    "look": "cell to look at",
    "subject": "its number",
    "other": "other numbers involved",
    "blocker": "in the way",
    "way": "still possible",
    "ruled-out": "ruled out",
    "move": "supposed, in order",
}


def stepper_head() -> str:
    """Return the style and script that a page needs once, however many steppers it holds."""
    style, script = (
        files(__package__).joinpath(f"stepper.{kind}").read_text("utf-8") for kind in ("css", "js")
    )
    return f"<style>\n{style}</style>\n<script>\n{script}</script>"


def stepper(puzzle: Puzzle, story: Story, solved: bool = False) -> str:
    """Return a stepper that opens on the bare board or, if `solved`, on the answer."""
    frames = [
        Frame(title="The start", text="Nothing is drawn yet.", drawn=0),
        *story.frames,
        Frame(title="The answer", text="Every cell is covered.", drawn=len(story.rects)),
    ]
    last = len(frames) - 1
    shown = last if solved else 0
    lots = (
        _group("lot", [svg.outline(rect)], at >= frames[shown].drawn)
        for at, rect in enumerate(story.rects)
    )
    marks = (_group("frame", _marks(frame), at != shown) for at, frame in enumerate(frames))
    captions = "".join(
        f'<p data-drawn="{frame.drawn}"{_hidden(at != shown)}>'
        f"<b>{escape(frame.title)}.</b> {escape(frame.text)}</p>"
        for at, frame in enumerate(frames)
    )
    key = "".join(f'<li><i class="{kind}"></i>{name}</li>' for kind, name in _KEY.items())
    return f"""<div class="stepper">
{svg.draw(puzzle, overlay="".join([_rulers(puzzle), *lots, *marks]))}
<div class="controls">
<button type="button" data-by="-1">Back</button>
<input type="range" max="{last}" value="{shown}" aria-label="Step of the solve" autocomplete="off">
<button type="button" data-by="1">Next</button>
</div>
<div class="captions" aria-live="polite">{captions}</div>
<ul class="key">{key}</ul>
</div>"""


def _hidden(is_hidden: bool) -> str:
    return " hidden" if is_hidden else ""


def _group(kind: str, shapes: Iterable[str], hidden: bool = False) -> str:
    return f'<g class="{kind}"{_hidden(hidden)}>{"".join(shapes)}</g>'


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
