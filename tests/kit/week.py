"""What players are promised, and what limits mean, in code that the search does not share."""

from collections import Counter

from lotgen import feel
from lotgen.board.symmetry import has_symmetry
from lotgen.solve.ladder import solve

EASY = {"one_fit", "only_cover"}
# For each weekday: label, level, side, max_area, allowed, required, and trial depths.
WEEK = [
    ("Easy", 2, 6, 6, EASY, "only_cover", [None]),
    ("Easy", 3, 6, 8, EASY, "only_cover", [None]),
    ("Medium", 4, 7, 9, EASY, "only_cover", [None]),
    ("Medium", 5, 7, 10, {*EASY, "shared_cells"}, "shared_cells", [None]),
    ("Hard", 6, 8, 12, None, "trial", [0]),
    ("Hard", 7, 8, 12, None, "trial", [1]),
    ("Expert", 8, 9, 14, None, "trial", [1, 2]),
]


def keeps_the_promises(weekday, made):
    label, level, side, max_area, allowed, required, depths = WEEK[weekday]
    areas, grade = Counter(made.puzzle.areas), made.solve.grade
    assert (made.label, made.level, made.puzzle.size) == (label, level, f"{side}x{side}")
    assert max(areas) <= max_area
    assert areas[1] <= (weekday == 0)
    assert 4 * areas[2] <= areas.total() >= 2 * max(areas.values())
    assert required in grade.waves
    assert allowed is None or allowed >= set(grade.waves)
    assert grade.trial_depth in depths
    assert made.feel.opening >= 1
    assert made.feel.coast_percent <= 50
    assert made.feel.hint_steps <= 5


def meets(limits, puzzle):
    """Assert that the puzzle is inside each of the limits."""
    solved, felt, par = solve(puzzle), feel(puzzle), len(puzzle.clues)
    areas, grade = Counter(rect.area for rect in solved.solution), solved.grade
    assert (puzzle.width, puzzle.height) == (limits.width, limits.height)
    assert limits.min_area <= min(areas) <= max(areas) <= limits.max_area
    assert set(limits.include or ()) <= set(areas) <= set(limits.numbers or areas)
    assert set(limits.required) <= set(grade.waves) <= set(limits.allowed)
    cells = [clue.cell for clue in puzzle.clues]
    assert any(has_symmetry(cells, each, puzzle.width, puzzle.height) for each in limits.symmetries)
    for low, value, high in [
        (limits.largest_at_least, max(areas), None),
        (None, areas[1], limits.max_ones),
        (None, 100 * areas[2] / par, limits.max_twos_percent),
        (None, 100 * max(areas.values()) / par, limits.max_same_percent),
        (None, 100 * sum(areas[each] for each in (2, 3, 4, 6)) / par, limits.max_common_percent),
        (limits.opening_at_least, felt.opening, None),
        (None, 100 * felt.opening // par, limits.max_opening_percent),
        (None, felt.coast_percent, limits.max_coast_percent),
        (None, felt.hint_steps, limits.max_hint_steps),
    ]:
        assert (low or 0) <= value <= (value if high is None else high)
    shaped = sum(clue.shape is not None for clue in puzzle.clues)
    for span, value in [
        (limits.trial_depth, grade.trial_depth or 0),
        (limits.chain, grade.chain),
        (limits.effort, felt.effort),
        (limits.work, felt.work),
        (limits.shapes_percent or (0, 0), 100 * shaped / par),
        (limits.hidden_percent or (0, 0), 100 * (par - len(puzzle.areas)) / par),
    ]:
        assert span is None or span[0] <= value <= span[1]
    if limits.layout:
        marks = [mark for row in limits.layout for mark in row]
        assert [row * puzzle.width + col for row, col in cells] == [
            spot for spot, mark in enumerate(marks) if mark
        ]
