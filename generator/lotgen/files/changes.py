"""Finds how a stored day differs from what its profile says now."""

from collections.abc import Iterable

from lotgen.files.day import Day, stored_rules
from lotgen.generate.recipe import DayRecipe
from lotgen.language.labels import translated_label
from lotgen.profile.limits import Limits
from lotgen.profile.loader import SHIPPED
from lotgen.profile.misses import misses
from lotgen.profile.pins import UnreadPin
from lotgen.profile.plan import Plan
from lotgen.solve.hints.sequence import measured_feel
from lotgen.solve.hints.wording import Wording
from lotgen.solve.ladder import solve

# These keys of a profile change a day's file, but leave its board alone.
DRESSING = frozenset({"title", "timezone", "rules", "language", "label", "author", "note"})
_PROFILE_KEYS = {
    "width": "size",
    "height": "size",
    "allowed": "techniques",
    "required": "techniques",
}


def changes(day: Day, recipe: DayRecipe) -> list[str]:
    """Return the profile's keys that would now give this day another file.

    An upgrade alone is no change. So a day of an earlier release is not held to today's wording,
    default labels or recorded limits: its board only has to meet its entry.
    """
    return [*dressing_changes(day, recipe), *board_changes(day, recipe.plan)]


def dressing_changes(day: Day, recipe: DayRecipe) -> list[str]:
    plan, language = recipe.plan, recipe.language
    pairs: dict[str, tuple[object, object]] = {
        "title": (day.title, recipe.title),
        "timezone": (day.timezone, recipe.timezone),
        "rules": (day.rules, stored_rules(recipe.rules, day.par)),
        "language": (day.language, language.tag),
        "author": (day.author, plan.author),
        "note": (day.note, plan.note),
    }
    if not day.made_with.is_earlier:
        reworded = tuple(map(Wording(day.clues, language).worded, day.hints))
        pairs["language"] = (day.language, day.hints), (language.tag, reworded)
    if plan.label or not day.made_with.is_earlier:
        label = plan.label_for(day.level) if day.level else plan.label
        pairs["label"] = day.grade.label, label and translated_label(label, language)
    return [key for key, (was, now) in pairs.items() if was != now]


def board_changes(day: Day, plan: Plan) -> list[str]:
    made_with = day.made_with
    if isinstance(plan.puzzle, UnreadPin) and (made_with.pinned or made_with.has_layout):
        return []  # The day's file holds the only copy, so there is nothing to compare it with.
    if plan.puzzle or made_with.pinned:
        return [] if made_with.pinned and day.puzzle() == plan.puzzle else ["puzzle"]
    if plan.limits is None or made_with.limits is None:
        return []
    keys: Iterable[str]
    if made_with.is_earlier:
        keys = _missed(day, _as_the_editor_wrote(plan) or plan.limits)
    else:
        wanted = vars(plan.limits)
        keys = (key for key, value in vars(made_with.limits).items() if value != wanted[key])
    named = list(dict.fromkeys(_PROFILE_KEYS.get(key, key) for key in keys))
    return named if made_with.reroll == plan.reroll else ["reroll", *named]


def _as_the_editor_wrote(plan: Plan) -> Limits | None:
    """Return the limits without the levels of `daily`, which came with an upgrade, not an edit."""
    level = plan.settings.get("level")
    if level and level.mark.file == str(SHIPPED / "daily.yaml"):
        return plan.with_keys({"level": None}).limits
    return plan.limits


def _missed(day: Day, limits: Limits) -> list[str]:
    puzzle = day.puzzle()
    if (solved := solve(puzzle)) is None:
        return ["puzzle"]
    missed = misses(limits, puzzle, solved.grade, measured_feel(puzzle, solved))
    return [each.limit.partition(".")[0] for each in missed]
