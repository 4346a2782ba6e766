"""Declares a day, which is a puzzle's body with its date, its rules and how it was made."""

import datetime
from typing import Annotated, Literal

from lotgen.base.records import Field, Omissible, Positive, Record, Whole
from lotgen.board.candidates import candidates
from lotgen.board.stored import StoredRect
from lotgen.files.body import Body, body_of
from lotgen.files.content import Content, Format, Id, Language, Series, format_for
from lotgen.generate.pipeline import Made
from lotgen.generate.recipe import DayRecipe
from lotgen.generate.search.search import ALGORITHM
from lotgen.profile.limits import Limits
from lotgen.profile.plan import PlayRules
from lotgen.profile.values import Input


class StoredMedal(Record):
    """The most hints and placements that still earn it."""

    hints: Whole
    placements: Whole


class StoredRules(Record):
    id: str
    input: Input
    hints: Whole
    gold: StoredMedal
    silver: StoredMedal


class MadeWith(Record):
    """What `verify --rebuild` needs. Front ends have no use for it."""

    algorithm: Positive | None = None
    reroll: Whole = 0
    passed_over: Annotated[
        Omissible[Positive],
        Field(description="How many boards were passed over, as the series already had them."),
    ] = None
    limits: Limits | None = None
    pinned: bool = False
    salt: Annotated[Id | None, Field(description="Tells salts apart; never the salt.")] = None

    @property
    def is_earlier(self) -> bool:
        """Tell whether an earlier release made the day. Those gave a pinned day no stamp."""
        return (self.algorithm or 0) < ALGORITHM

    @property
    def has_layout(self) -> bool:
        return self.limits is not None and self.limits.layout is not None


class Day(Content, Body):
    type: Literal["lotgen/day"]
    format: Format
    series: Series
    title: str
    date: datetime.date
    timezone: str
    language: Language = "en"
    revision: Positive
    rules: StoredRules
    author: Omissible[str] = None
    note: Annotated[Omissible[str], Field(description="A line for players.")] = None
    candidates: Annotated[
        Omissible[tuple[tuple[StoredRect, ...], ...]],
        Field(description="With input choose: the rectangles to offer for each clue."),
    ] = None
    made_with: MadeWith

    @property
    def is_of_earlier_search(self) -> bool:
        """Tell whether the board came from a search that this release no longer has."""
        made_with = self.made_with
        return made_with.is_earlier and made_with.algorithm is not None and not made_with.pinned


def day_of(recipe: DayRecipe, made: Made) -> Day:
    body = body_of(made, recipe.language)
    return Day(
        type="lotgen/day",
        format=format_for([made.puzzle]),
        series=recipe.series,
        title=recipe.title,
        date=recipe.date,
        timezone=recipe.timezone,
        language=recipe.language.tag,
        revision=recipe.revision,
        rules=stored_rules(recipe.rules, body.par),
        author=recipe.plan.author,
        note=recipe.plan.note,
        candidates=candidates(made.puzzle) if recipe.rules.input == "choose" else None,
        made_with=_made_with(recipe),
        **vars(body),
    )


def stored_rules(rules: PlayRules, par: int) -> StoredRules:
    gold, silver = (
        StoredMedal(hints=terms.hints, placements=par + terms.over_par)
        for terms in (rules.gold, rules.silver)
    )
    return StoredRules(id=rules.id, input=rules.input, hints=rules.hints, gold=gold, silver=silver)


def _made_with(recipe: DayRecipe) -> MadeWith:
    plan, salt = recipe.plan, recipe.salt.id
    # The salt is noted on a pinned day too, so that the newest day always tells which is in use.
    if plan.puzzle or not plan.limits:
        return MadeWith(algorithm=ALGORITHM, pinned=True, salt=salt)
    return MadeWith(
        algorithm=ALGORITHM,
        reroll=plan.reroll,
        passed_over=recipe.passed_over or None,
        limits=plan.limits,
        salt=salt,
    )
