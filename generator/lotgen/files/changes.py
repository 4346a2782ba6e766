"""How a stored day differs from what its profile says now."""

from lotgen.files.body import label_or_default
from lotgen.files.day import Day, stored_rules
from lotgen.generate.recipe import DayRecipe
from lotgen.language.catalogue import Catalogue
from lotgen.profile.pins import UnreadPin
from lotgen.solve.hints.hint import Hint
from lotgen.solve.hints.wording import Wording


def changes(day: Day, recipe: DayRecipe) -> list[str]:
    """The profile's keys that would now give this day another file."""
    plan, made_with, language = recipe.plan, day.made_with, recipe.language
    pairs: dict[str, tuple[object, object]] = {
        "title": (day.title, recipe.title),
        "timezone": (day.timezone, recipe.timezone),
        "rules": (day.rules, stored_rules(recipe.rules, day.par)),
        "language": ((day.language, day.hints), (language.tag, _reworded(day, language))),
        "label": (day.grade.label, label_or_default(plan.label, day.grade.hardest, language)),
        "author": (day.author, plan.author),
        "note": (day.note, plan.note),
        "puzzle": (day.puzzle() if made_with.pinned else None, plan.puzzle),
    }
    if isinstance(plan.puzzle, UnreadPin) and (made_with.pinned or made_with.has_layout):
        del pairs["puzzle"]  # The day file holds the only copy, so there is nothing to compare.
    if plan.limits and not plan.puzzle and (stored := made_with.limits):
        pairs["reroll"] = made_with.reroll, plan.reroll
        pairs |= {key: (value, getattr(plan.limits, key)) for key, value in vars(stored).items()}
    names = {"width": "size", "height": "size", "allowed": "techniques", "required": "techniques"}
    return list(
        dict.fromkeys(names.get(key, key) for key, (was, now) in pairs.items() if was != now)
    )


def _reworded(day: Day, language: Catalogue) -> tuple[Hint, ...]:
    """Hints of release 1.0 lack the fields to be worded from, and stay as they are."""
    wording = Wording(day.clues, language)
    return tuple(wording.worded(hint) if hint.reason else hint for hint in day.hints)
