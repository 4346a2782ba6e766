"""Finds the boards of a profile's dates that a pack might repeat by chance.

A pack's seeds are never a date's, but other seeds give other boards only while the boards are many.
So the dates with small boards are searched too, in order, and their boards are kept out. That stops
after a few seconds' steps, unless two dates turn out alike: that shows that the boards are few, and
the search goes on for much longer. The clock plays no part, so that a pack can be rebuilt.
"""

from collections.abc import Iterable
from contextlib import closing
from datetime import date, timedelta

from lotgen.base.reporter import Reporter
from lotgen.base.workers import in_order
from lotgen.board.turns import likeness
from lotgen.errors import DayError
from lotgen.generate.pipeline import budget_of, choose
from lotgen.generate.recipe import DayRecipe, recipe_of
from lotgen.generate.salt import Salt
from lotgen.profile.limits import Limits
from lotgen.profile.loader import Profile

# Boards of up to the first count of cells can be few. Up to the second, they can be if the places
# or the values of their numbers are bound.
_SCARCE_CELLS, _SCARCE_CELLS_IF_BOUND = 36, 49
FIRST_DATE, MOST_DAYS = date(2027, 1, 1), 3_653
STEPS, STEPS_IF_FEW = 60_000, 400_000


def boards_of_dates(
    profile: Profile, salt: Salt, wanted: Iterable[Limits], jobs: int, reporter: Reporter
) -> set[str]:
    """Return the likenesses of the dates' boards that a search under these limits could meet."""
    sizes = {_sides(limits) for limits in wanted if _is_scarce(limits)}
    recipes = [
        recipe
        for recipe in (recipe_of(profile, day, salt) for day in (_dates(profile) if sizes else ()))
        if recipe.plan.limits and not recipe.plan.puzzle and _sides(recipe.plan.limits) in sizes
    ]
    boards: set[str] = set()
    spent, budget = 0, STEPS
    with closing(in_order(_searched, recipes, jobs)) as results:
        for recipe, (board, steps) in zip(recipes, results, strict=True):
            if board in boards:
                budget = STEPS_IF_FEW
            if board:
                boards.add(board)
            spent += steps
            if spent > budget:
                if budget == STEPS_IF_FEW:
                    reporter.warn(
                        "Warning: there are so few boards of this size that dates repeat them. "
                        f"The dates after {recipe.date} may share boards with this pack."
                    )
                break
    return boards


def _searched(recipe: DayRecipe) -> tuple[str | None, int]:
    """Return the likeness of a date's board, if it can be made, and the steps that this took."""
    try:
        found = choose(recipe.plan, recipe.seed)
    except DayError:
        return None, budget_of(recipe.plan) or 0
    return likeness(found.puzzle), found.steps


def _sides(limits: Limits) -> frozenset[int]:
    return frozenset((limits.width, limits.height))


def _is_scarce(limits: Limits) -> bool:
    is_crafted = limits.style == "crafted" or "style" in (limits.aims or ())
    bound = limits.symmetries != ("none",) or is_crafted or limits.numbers
    most = _SCARCE_CELLS_IF_BOUND if bound else _SCARCE_CELLS
    return limits.layout is not None or limits.cells <= most


def _dates(profile: Profile) -> list[date]:
    """Return the dates that have an entry of their own, and then ten years of the others."""
    first = max(profile.start or FIRST_DATE, FIRST_DATE)
    span = (first + timedelta(at) for at in range(min(MOST_DAYS, (date.max - first).days)))
    return list(dict.fromkeys([*profile.one_offs(), *span]))
