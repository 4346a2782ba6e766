"""Searches again for a stored day, to see that nobody chose its board."""

from lotgen.errors import DayError, InvalidFileError
from lotgen.files.day import Day
from lotgen.generate.pipeline import choose
from lotgen.generate.recipe import day_seed
from lotgen.generate.salt import NO_SALT, VARIABLE, Salt
from lotgen.generate.search.search import ALGORITHM
from lotgen.profile.contradictions import contradiction
from lotgen.profile.plan import Plan


def rebuild(day: Day, salt: Salt) -> None:
    """Search again from `made_with`, and compare. A pinned puzzle has no search to repeat."""
    made_with, limits = day.made_with, day.made_with.limits
    if made_with.pinned:
        return
    if limits is None or made_with.algorithm is None or contradiction(limits):
        raise InvalidFileError("it cannot be rebuilt: its made_with does not say how it was made")
    if made_with.algorithm != ALGORITHM:
        raise InvalidFileError(f"rebuilding needs algorithm {made_with.algorithm}: upgrade lotgen")
    if made_with.salt not in (None, salt.id):
        have = "is another one" if salt.id else "is not set"
        raise InvalidFileError(
            f"it cannot be rebuilt: it was made with a salt, and {VARIABLE} {have}"
        )
    plan, used = Plan(limits, reroll=made_with.reroll), salt if made_with.salt else NO_SALT
    try:
        found = choose(plan, day_seed(day.series, day.date, plan, used, made_with.passed_over or 0))
    except DayError as error:
        raise InvalidFileError(f"it cannot be rebuilt: {error}") from None
    if found.puzzle != day.puzzle():
        raise InvalidFileError("rebuilding it from its made_with gives another puzzle")
