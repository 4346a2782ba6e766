"""The boards that a date's rerolls give."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from lotgen.base.reporter import Reporter
from lotgen.base.workers import watched
from lotgen.editing.solving import Finding
from lotgen.errors import DayError
from lotgen.generate.pipeline import make
from lotgen.generate.recipe import DayRecipe
from lotgen.generate.search.outcome import Watch, unwatched
from lotgen.solve.count import Count


class Reroll(NamedTuple):
    number: int
    finding: Finding


def rerolled(recipe: DayRecipe, reroll: int) -> DayRecipe:
    return replace(recipe, plan=replace(recipe.plan, reroll=reroll))


def rerolls(recipe: DayRecipe, count: int, jobs: int, reporter: Reporter) -> Iterator[Reroll]:
    recipes = [rerolled(recipe, reroll) for reroll in range(count)]
    return map(Reroll, range(count), watched(_finding, recipes, jobs, reporter))


def _finding(recipe: DayRecipe, watch: Watch = unwatched) -> Finding:
    source = recipe.date.isoformat()
    try:
        made = make(recipe.plan, recipe.seed, watch)
    except DayError as error:
        return Finding(source, None, error=str(error))
    proof = Count("unique", (made.solve.solution,))
    return Finding(source, None, made.puzzle, proof, made.solve, made.feel)
