"""Finds how a day differs from what its profile says: in its words, its limits or its own entry."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import get_args

from lotgen.board.puzzle import Puzzle
from lotgen.board.symmetry import Symmetry, fits, has_symmetry
from lotgen.files.body import puzzle_id
from lotgen.files.day import Day, stored_rules
from lotgen.files.envelope import digest
from lotgen.files.picks import Choice
from lotgen.generate.recipe import DayRecipe
from lotgen.language.labels import translated_label
from lotgen.profile.layers import is_shipped
from lotgen.profile.limits import Limits
from lotgen.profile.loader import Profile
from lotgen.profile.misses import misses
from lotgen.profile.pins import UnreadPin
from lotgen.profile.plan import Plan
from lotgen.solve.hints.sequence import measured_feel
from lotgen.solve.hints.wording import Wording
from lotgen.solve.ladder import solve
from lotgen.solve.level import level_of

# These keys of an entry say nothing of its board.
WORDS = frozenset({"label", "author", "note", "algorithm"})
_PROFILE_KEYS = {
    "width": "size",
    "height": "size",
    "allowed": "techniques",
    "required": "techniques",
}
_UNREAD = "unread"


def choice_of(day: Day) -> Choice:
    made_with = day.made_with
    is_pin = made_with.pinned and not made_with.reroll
    return Choice(day.puzzle(), None if is_pin else made_with.reroll)


def word_changes(day: Day, recipe: DayRecipe) -> list[str]:
    """Name the keys that would give this day's board other words.

    An upgrade alone is no change, so an earlier release's day keeps its hints and default label.
    """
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


def limit_changes(day: Day, plan: Plan) -> list[str]:
    """Name the keys that ask a draft for another board."""
    made_with = day.made_with
    if isinstance(plan.puzzle, UnreadPin) and (made_with.pinned or made_with.has_layout):
        return []  # The day's file holds the only copy, so there is nothing to compare it with.
    if plan.puzzle or made_with.pinned:
        return [] if day.puzzle() == plan.puzzle else ["puzzle"]
    if plan.limits is None or made_with.limits is None:
        return []
    if made_with.is_earlier:
        keys = _beyond_an_upgrade(plan, made_with.limits)
        return _unmet(keys, choice_of(day), plan, made_with.limits)
    wanted = vars(plan.limits)
    changed = [key for key, value in vars(made_with.limits).items() if value != wanted[key]]
    if "aims" in changed:
        # Aims follow from other keys. Only `style: scattered` changes them and nothing else.
        changed = [key for key in changed if key != "aims"] or ["style"]
    named = list(dict.fromkeys(_PROFILE_KEYS.get(key, key) for key in changed))
    return named if made_with.reroll == plan.reroll else ["reroll", *named]


def _beyond_an_upgrade(plan: Plan, made_under: Limits) -> list[str]:
    """Return the keys that only an editor changes. A release may retune all the others."""
    written = [key for key, each in plan.settings.items() if not is_shipped(each.mark.file)]
    unwritten = [key for key in ("shapes_percent", "hidden_percent") if key not in plan.settings]
    level = ["level"] if made_under.level else []
    return list(dict.fromkeys(["reroll", "size", *level, *written, *unwritten]))


def own_entry(profile: Profile, day: date) -> dict[str, str]:
    """Return what `yearly` and `dates` say of a date's board, with each value as short text."""
    entry = {}
    for key, setting in profile.own_entry(day).items():
        if key not in WORDS and setting.value is not None:
            entry[key] = _text(key, setting.value)
    return entry


def _text(key: str, value: object) -> str:
    if isinstance(value, UnreadPin):
        return _UNREAD
    if isinstance(value, Puzzle):
        return puzzle_id(value)
    if key == "layout":
        return digest(str(value).encode())[:16]
    if isinstance(value, tuple):
        return ("x" if key == "size" else " ").join(map(str, value))
    return str(value)


def entry_changes(
    profile: Profile,
    day: date,
    choice: Choice,
    since: Mapping[str, str],
    made_under: Limits | None = None,
) -> list[str]:
    """Name the keys of a date's own entry that are not as in `since`, and that a board fails."""
    entry = own_entry(profile, day)
    keys = [key for key, text in entry.items() if since.get(key) != text]
    if not keys:
        return []
    plan = profile.plan(day)
    if isinstance(plan.puzzle, UnreadPin):
        # A file that has gone missing is no change, but a new one may ask for anything.
        return [key for key in keys if entry[key] == _UNREAD and key not in since]
    if "like" in keys:
        keys = list(plan.settings)
    return _unmet(keys, choice, plan, made_under)


def _unmet(keys: Iterable[str], choice: Choice, plan: Plan, made_under: Limits | None) -> list[str]:
    """Return those of the keys that a board fails. One that it was made under is always met."""
    limits = plan.limits
    if plan.puzzle or limits is None:
        return [key for key in keys if key == "puzzle" and plan.puzzle != choice.puzzle]
    asked = [key for key in keys if _limit(made_under, key) != _limit(limits, key)]
    missed = _missed(choice.puzzle, limits) if asked else set()
    rerolled = ["reroll"] if "reroll" in keys and choice.reroll != plan.reroll else []
    return rerolled + [key for key in asked if key in missed]


def _limit(limits: Limits | None, key: str) -> object:
    if limits and key == "size":
        return limits.width, limits.height
    return getattr(limits, key.removeprefix("techniques."), None)


def _missed(puzzle: Puzzle, limits: Limits) -> set[str]:
    solved = solve(puzzle)
    assert solved, "a day's board needs no guessing"
    feel, size = measured_feel(puzzle, solved), (puzzle.width, puzzle.height)
    missed = {each.limit for each in misses(limits, puzzle, solved.grade, feel)}
    if limits.level not in (None, level_of(solved.grade, feel.effort, size[0] * size[1])):
        missed.add("level")
    # A board does not say how it was laid out, so one with no symmetry is taken for scattered.
    cells = [clue.cell for clue in puzzle.clues]
    kinds = [kind for kind in get_args(Symmetry) if kind != "none" and fits(kind, *size)]
    if limits.style == "crafted" and not any(has_symmetry(cells, kind, *size) for kind in kinds):
        missed.add("style")
    return missed
