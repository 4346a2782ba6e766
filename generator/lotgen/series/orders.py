"""Says how to make one day, and builds that day in memory."""

from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple, Self

from lotgen.base.dates import weekday_of
from lotgen.base.strict_json import MAX_JSON_MEGABYTES
from lotgen.base.text import MEGABYTE
from lotgen.board.puzzle import Puzzle
from lotgen.board.turns import TURNS, turned
from lotgen.errors import AuditError, DayError
from lotgen.files.body import puzzle_id
from lotgen.files.changes import choice_of
from lotgen.files.day import Day, MadeWith, day_of
from lotgen.files.picks import Choice
from lotgen.generate.pipeline import make
from lotgen.generate.recipe import DayRecipe
from lotgen.generate.search.outcome import Watch, unwatched
from lotgen.generate.search.search import ALGORITHM
from lotgen.series.archive import Release


@dataclass(frozen=True)
class Order:
    """Says how to make one day."""

    recipe: DayRecipe
    # A stored day is made again for these keys of the profile. A missing day has none.
    causes: tuple[str, ...] = ()
    # A board that is kept or picked stands in the recipe as a pin, and has this for its record.
    made_with: MadeWith | None = None
    # A released day whose file is lost may only come back with this board.
    must_be: Release | None = None
    # If the stored file is to be kept in history, it gets this name.
    history: str | None = None
    warning: str | None = None

    @property
    def date(self) -> date:
        return self.recipe.date

    @property
    def name(self) -> str:
        return f"{self.date} ({weekday_of(self.date).title()})"

    @property
    def is_searched(self) -> bool:
        return self.recipe.plan.puzzle is None


def given_order(recipe: DayRecipe, choice: Choice, author: str | None = None) -> Order:
    """Order a day with this board. An author goes only with the puzzle that it stands beside."""
    if recipe.plan.puzzle == choice.puzzle:
        return Order(recipe)
    plan = replace(recipe.plan, puzzle=choice.puzzle, author=author)
    made_with = MadeWith(
        algorithm=ALGORITHM, pinned=True, reroll=choice.reroll or 0, salt=recipe.salt.id
    )
    return Order(replace(recipe, plan=plan), made_with=made_with)


def kept_order(recipe: DayRecipe, stored: Day) -> Order:
    """Order a stored day's board with the recipe's words."""
    author = stored.author if stored.made_with.pinned else None
    return replace(given_order(recipe, choice_of(stored), author), made_with=stored.made_with)


class Built(NamedTuple):
    """Holds what came of an order."""

    order: Order
    # The file's content is empty if the day cannot be made, and the note then says why.
    content: bytes
    note: str | None
    ids: tuple[str, ...] = ()

    def day(self) -> Day:
        return Day.read(self.content)

    def has(self, board: str) -> bool:
        """Tell whether the day was made, and has the board with this id."""
        return self.ids[:1] == (board,)

    def revised(self, revision: int) -> Self:
        day = self.day().model_copy(update={"revision": revision})
        return self._replace(content=day.canonical())

    def failure(self) -> str:
        """Say why the day was not made. The note may end in lines to paste, so it comes last."""
        stays = "keeps its old board, as a new one " if self.order.causes else ""
        return f"{self.order.name} {stays}cannot be made: {self.note}"


def build(order: Order, watch: Watch = unwatched) -> Built:
    """Search, prove and word one day. It may run in a worker, so it stores nothing."""
    recipe = order.recipe
    try:
        made = make(recipe.plan, recipe.seed, watch)
    except DayError as error:
        return Built(order, b"", str(error))
    except AuditError as error:
        raise AuditError(f"{recipe.date}: {error}. The run is stopped") from None
    day, note = day_of(recipe, made), order.warning
    if order.made_with:
        day = day.model_copy(update={"made_with": order.made_with})
    elif made.warning and not note:
        note = f"the pinned puzzle of {order.name} is {made.warning}"
    content = day.canonical()
    if len(content) > (MAX_JSON_MEGABYTES - 1) * MEGABYTE:
        return Built(order, b"", f"its file would come too near {MAX_JSON_MEGABYTES} MB")
    return Built(order, content, note, ids_in_turn(made.puzzle))


def ids_in_turn(puzzle: Puzzle) -> tuple[str, ...]:
    """Return the board's id in each of its turns, beginning with its own."""
    return tuple(puzzle_id(turned(puzzle, turn)) for turn in range(TURNS))
