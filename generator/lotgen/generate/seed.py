"""The seed: with the day's limits, it is all that decides a puzzle."""

from datetime import date

from lotgen.generate.salt import NO_SALT, Salt
from lotgen.profile.plan import Plan


def day_seed(series: str, day: date, plan: Plan, salt: Salt = NO_SALT) -> bytes:
    # The salt comes last, as it is the only part that may hold a slash.
    return f"lotgen/2/{series}/{day}/{plan.reroll}/".encode() + salt.secret
