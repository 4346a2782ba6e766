"""Gathers all that goes into one day's file, so that a worker process needs nothing else."""

from dataclasses import dataclass, replace
from datetime import date

from lotgen.generate.salt import NO_SALT, Salt
from lotgen.language.catalogue import ENGLISH, Catalogue
from lotgen.profile.loader import Profile
from lotgen.profile.plan import Plan, PlayRules


@dataclass(frozen=True)
class DayRecipe:
    series: str
    date: date
    plan: Plan
    salt: Salt
    title: str
    timezone: str
    rules: PlayRules
    revision: int = 1
    language: Catalogue = ENGLISH
    # This many boards were passed over, because the series already had them.
    passed_over: int = 0

    @property
    def seed(self) -> bytes:
        return day_seed(self.series, self.date, self.plan, self.salt, self.passed_over)

    def with_reroll(self, reroll: int) -> "DayRecipe":
        return replace(self, plan=replace(self.plan, reroll=reroll))


def day_seed(
    series: str, day: date, plan: Plan, salt: Salt = NO_SALT, passed_over: int = 0
) -> bytes:
    """Return the seed of a date, after `passed_over` boards that the series already had."""
    board = f"{plan.reroll}.{passed_over}" if passed_over else plan.reroll
    # The salt comes last, as it is the only part that may hold a slash.
    return f"lotgen/day/{series}/{day}/{board}/".encode() + salt.secret


def recipe_of(profile: Profile, day: date, salt: Salt, revision: int = 1) -> DayRecipe:
    return DayRecipe(
        series=profile.series,
        date=day,
        plan=profile.plan(day),
        salt=salt,
        title=profile.title,
        timezone=profile.timezone,
        rules=profile.rules,
        revision=revision,
        language=profile.language,
    )
