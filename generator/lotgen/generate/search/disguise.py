"""Gives some of a sketch's clues a shape, and hides the numbers of some."""

from lotgen.board.masks import Cells
from lotgen.generate.search.sketch import Sketch, Workshop
from lotgen.generate.search.stream import Stream
from lotgen.profile.limits import Limits, Span
from lotgen.solve.table import members

# This share of the moves changes a disguise. The inner workshop makes the others.
DISGUISE_PERCENT = 70


class Disguise:
    """Wraps another workshop.

    The disguises belong to cells, not to clues. So the inner workshop may move numbers without
    knowing of them, and a number takes on the disguise of the cell that it lands on.
    """

    def __init__(self, inner: Workshop, limits: Limits, stream: Stream) -> None:
        self._inner, self._limits, self._stream = inner, limits, stream
        marks = [mark for row in limits.layout or () for mark in row]
        # A number that a layout gives stands as written.
        self._given = sum([1 << spot for spot, mark in enumerate(marks) if mark > 0])

    def fresh(self) -> Sketch | None:
        sketch = self._inner.fresh()
        if sketch is None:
            return None
        shaped, hidden = map(
            self._cells, (self._limits.shapes_percent, self._limits.hidden_percent)
        )
        return sketch._replace(shaped=shaped, hidden=hidden & ~self._given)

    def move(self, sketch: Sketch, focus: Cells) -> Sketch:
        stream, limits = self._stream, self._limits
        if stream.below(100) >= DISGUISE_PERCENT:
            moved = self._inner.move(sketch, focus)
            return sketch if moved is sketch else Sketch(*moved[:2], sketch.shaped, sketch.hidden)
        # Two clues change at once half of the time, so that a narrow share can be kept.
        flips = stream.pick([rect for rect in sketch.rects if rect & focus]) & sketch.numbers
        if stream.below(2):
            flips |= stream.pick(sketch.rects) & sketch.numbers
        if limits.shapes_percent and (not limits.hidden_percent or stream.below(2)):
            return sketch._replace(shaped=sketch.shaped ^ flips)
        return sketch._replace(hidden=(sketch.hidden ^ flips) & ~self._given)

    def _cells(self, percents: Span | None) -> Cells:
        """Draw the share of all cells that is the middle of this range."""
        board, middle = (1 << self._limits.cells) - 1, sum(percents or ()) // 2
        return sum([1 << spot for spot in members(board) if self._stream.below(100) < middle])
