"""Draws a board in box-drawing characters, for the terminal."""

from collections.abc import Collection, Iterable, Mapping

from lotgen.board.puzzle import Cell, Puzzle, Rect, Shape, Solution

# A joint's index adds up the lines that meet there: up 1, down 2, left 4 and right 8.
_JOINTS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
_SIGNS: dict[Shape | None, str] = {"square": "□", "tall": "↕", "wide": "↔", None: " "}
_SHAPES_KEY = "□ square  ↕ tall  ↔ wide"


def draw(puzzle: Puzzle, solution: Solution = (), marked: Collection[Cell] = ()) -> str:
    """Draw the bare board, or the board cut into a solution. Marked cells get a star."""
    labels = _labels(puzzle, dict.fromkeys(marked, "*"))
    rows, cols = range(puzzle.height), range(puzzle.width)
    key = [_SHAPES_KEY] if puzzle.has_shapes else []
    if solution:
        return "\n".join([*_walls(labels, solution, rows, cols), *key])
    lines = ["│" + "".join(labels[Cell(row, col)] for col in cols) + " │" for row in rows]
    rule = "─" * (len(lines[0]) - 2)
    return "\n".join([f"┌{rule}┐", *lines, f"└{rule}┘", *key])


def walled(
    puzzle: Puzzle, lots: Iterable[Rect], marks: Mapping[Cell, str], rows: range, cols: range
) -> list[str]:
    """Draw part of a board, with its rows and columns numbered from 1."""
    labels = _labels(puzzle, marks)
    pitch = len(labels[Cell(0, 0)]) + 1
    after = 2 if puzzle.has_shapes else 1  # This many characters follow a number in its cell.
    ruler = "".join(f"{col + 1}".rjust(pitch - after).ljust(pitch) for col in cols)
    lines = _walls(labels, lots, rows, cols)
    names = (rows[at // 2] + 1 if at % 2 else "" for at in range(len(lines)))
    return [f"    {ruler}", *(f"{name:>3} {line}" for name, line in zip(names, lines, strict=True))]


def _labels(puzzle: Puzzle, marks: Mapping[Cell, str]) -> dict[Cell, str]:
    """Return what stands in each cell: the number, the sign of its shape, and a mark."""
    width = max([2, *(len(clue.text) for clue in puzzle.clues)])
    labels = dict.fromkeys(Rect(0, 0, puzzle.height, puzzle.width).cells(), "·".rjust(width))
    labels |= {clue.cell: clue.text.rjust(width) for clue in puzzle.clues}
    if puzzle.has_shapes:
        shapes = {clue.cell: clue.shape for clue in puzzle.clues}
        labels = {cell: label + _SIGNS[shapes.get(cell)] for cell, label in labels.items()}
    return {cell: label + marks.get(cell, " ") for cell, label in labels.items()}


def _walls(labels: Mapping[Cell, str], lots: Iterable[Rect], rows: range, cols: range) -> list[str]:
    # Uncovered cells make one lot, which the board's edge walls in like any other.
    lot: dict[tuple[int, int], Rect | str] = dict.fromkeys(labels, "uncovered")
    lot |= {cell: rect for rect in lots for cell in rect.cells()}
    inner = len(labels[Cell(0, 0)])

    def above(row: int, col: int) -> bool:
        return lot.get((row - 1, col)) != lot.get((row, col))

    def before(row: int, col: int) -> bool:
        return lot.get((row, col - 1)) != lot.get((row, col))

    lines = []
    for row in range(rows.start, rows.stop + 1):
        rule = cells = ""
        for col in range(cols.start, cols.stop + 1):
            up, down = before(row - 1, col), before(row, col)
            left, right = above(row, col - 1), above(row, col)
            rule += _JOINTS[up + 2 * down + 4 * left + 8 * right]
            cells += "│" if down else " "
            if col in cols:
                rule += ("─" if right else " ") * inner
                cells += labels.get(Cell(row, col), "")
        lines += [rule.rstrip(), cells]
    return lines[:-1]
