"""A board in box-drawing characters."""

from collections.abc import Collection

from lotgen.board.puzzle import Cell, Puzzle, Rect, Solution

# Indexed by the lines that meet: up 1, down 2, left 4, right 8.
_JOINTS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"


def draw(puzzle: Puzzle, solution: Solution = (), marked: Collection[Cell] = ()) -> str:
    """The bare board, or the board cut into a solution. Marked cells get a star."""
    labels = {clue.cell: clue.text for clue in puzzle.clues}
    inner = max([2, *map(len, labels.values())]) + 1

    def label(row: int, col: int) -> str:
        cell = Cell(row, col)
        return labels.get(cell, "·").rjust(inner - 1) + ("*" if cell in marked else " ")

    if not solution:
        rows = (
            "│" + "".join(label(row, col) for col in range(puzzle.width)) + " │"
            for row in range(puzzle.height)
        )
        rule = "─" * (inner * puzzle.width + 1)
        return "\n".join([f"┌{rule}┐", *rows, f"└{rule}┘"])

    lot: dict[tuple[int, int], Rect] = {cell: rect for rect in solution for cell in rect.cells()}

    def above(row: int, col: int) -> bool:
        return lot.get((row - 1, col)) != lot.get((row, col))

    def before(row: int, col: int) -> bool:
        return lot.get((row, col - 1)) != lot.get((row, col))

    lines = []
    for row in range(puzzle.height + 1):
        rule = cells = ""
        for col in range(puzzle.width + 1):
            up, down = before(row - 1, col), before(row, col)
            left, right = above(row, col - 1), above(row, col)
            rule += _JOINTS[up + 2 * down + 4 * left + 8 * right] + ("─" if right else " ") * inner
            cells += ("│" if down else " ") + (label(row, col) if col < puzzle.width else "")
        lines += [rule.rstrip(), cells]
    return "\n".join(lines[:-1])
