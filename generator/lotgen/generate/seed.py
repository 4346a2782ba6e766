"""The seed, which together with the day's limits is all that decides a puzzle."""

from datetime import date

from lotgen.generate.salt import NO_SALT, Salt
from lotgen.profile.plan import Plan


def day_seed(
    series: str, day: date, plan: Plan, salt: Salt = NO_SALT, passed_over: int = 0
) -> bytes:
    """Return the seed of a date, after `passed_over` boards that the series already had."""
    choice = f"{plan.reroll}.{passed_over}" if passed_over else plan.reroll
    # The salt comes last, as it is the only part that may hold a slash.
    return f"lotgen/day/{series}/{day}/{choice}/".encode() + salt.secret
