"""Lists what two profiles say differently, both in every week and on dates to come."""

from calendar import isleap
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import pairwise
from typing import Literal, NamedTuple

from lotgen.base.dates import weekday_of
from lotgen.board.puzzle import Puzzle
from lotgen.files.body import puzzle_id
from lotgen.profile.limits import profile_key
from lotgen.profile.loader import Profile
from lotgen.profile.plan import Plan

# Each key has the other profile's value and then ours. A value is None where the key is not set.
Changes = dict[str, list[str | None]]
# Within this many years, any day of the year falls on every weekday.
_CYCLE = 28


class Dated(NamedTuple):
    """Holds a difference that starts on a date, comes back every year, or is for one date."""

    kind: Literal["from", "yearly", "date"]
    # For a yearly one, this is the next date on which it has an effect.
    date: date
    weekday: str
    changes: Changes


def profile_changes(ours: Profile, theirs: Profile) -> Changes:
    found = _changes(_heading(theirs), _heading(ours))
    if "language" not in found and ours.language.entries != theirs.language.entries:
        found["language"] = [theirs.language.tag, f"{ours.language.tag} in other words"]
    return found


def limit_changes(ours: Plan, theirs: Plan) -> Changes:
    """Return the limits that differ, but not those that merely follow from a level or a size."""
    found = _changes(_limits(theirs), _limits(ours))
    if not any(plan.limits and plan.limits.level for plan in (ours, theirs)):
        return found
    return {
        key: change
        for key, change in found.items()
        if key in ("puzzle", "size", "level")
        or _written(ours, key) != _written(theirs, key)
        # Writing the same level again also drops the limits that the day would inherit.
        or ("level" not in found and ours.writes(key) != theirs.writes(key))
    }


def setting_changes(ours: Plan, theirs: Plan) -> Changes:
    """Return what differs beside the limits: the label, note, author, reroll or pin."""
    return _changes(_settings(theirs), _settings(ours))


def plan_changes(ours: Plan, theirs: Plan) -> Changes:
    """Return all that differs. The limits that a pin sets aside would only hide it."""
    settings = setting_changes(ours, theirs)
    return settings if "pin" in settings else limit_changes(ours, theirs) | settings


def usual_changes(ours: Profile, theirs: Profile, weekday: str, on: date) -> Changes:
    return plan_changes(ours.usual_plan(weekday, on), theirs.usual_plan(weekday, on))


def dated_changes(ours: Profile, theirs: Profile, weekdays: Sequence[str], on: date) -> list[Dated]:
    """Return what differs from this date on, beyond what differs every week, soonest first."""
    found = list(_retunings(ours, theirs, weekdays, on))
    for yearly in sorted({*ours.yearlies(), *theirs.yearlies()}):
        for day in _returns(yearly, on):
            weekday = weekday_of(day)
            own, other = (each.usual_plan(weekday, day, yearly) for each in (ours, theirs))
            changes = _beyond(plan_changes(own, other), usual_changes(ours, theirs, weekday, day))
            if changes and weekday in weekdays:
                found.append(Dated("yearly", day, weekday, changes))
                break
    for day in sorted({*ours.one_offs(), *theirs.one_offs()}):
        weekday = weekday_of(day)
        if day >= on and weekday in weekdays:
            changes = plan_changes(ours.plan(day), theirs.plan(day))
            if changes := _beyond(changes, usual_changes(ours, theirs, weekday, day)):
                found.append(Dated("date", day, weekday, changes))
    return sorted(found, key=lambda each: each.date)


def _beyond(changes: Changes, usual: Changes) -> Changes:
    """Leave out the changes that the weekday has anyway."""
    return {key: change for key, change in changes.items() if usual.get(key) != change}


def _retunings(
    ours: Profile, theirs: Profile, weekdays: Sequence[str], on: date
) -> Iterator[Dated]:
    starts = sorted(start for start in {*ours.retunings(), *theirs.retunings()} if start > on)
    for weekday in weekdays:
        for last, start in pairwise([on, *starts]):
            before, after = (usual_changes(ours, theirs, weekday, day) for day in (last, start))
            if before != after:
                yield Dated("from", start, weekday, after)


def _returns(yearly: str, on: date) -> Iterator[date]:
    """Yield the coming dates of a day of the year."""
    for year in range(on.year, min(on.year + _CYCLE, date.max.year) + 1):
        if yearly != "02-29" or isleap(year):
            day = date.fromisoformat(f"{year}-{yearly}")
            if day >= on:
                yield day


def _changes(before: Mapping[str, object], after: Mapping[str, object]) -> Changes:
    pairs = {key: [_word(before.get(key)), _word(after.get(key))] for key in {**before, **after}}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def _word(value: object) -> str | None:
    if isinstance(value, tuple):
        return f"[{', '.join(map(str, value))}]"
    return None if value is None else str(value)


def _written(plan: Plan, name: str) -> list[object]:
    """Return a limit as the profile writes it. The list is empty if it is not written."""
    level = plan.settings.get("level")
    setting = {**(level.replaced if level else {}), **plan.settings}.get(profile_key(name))
    return [setting.value] if setting else []


def _limits(plan: Plan) -> dict[str, object]:
    limits = plan.limits
    if plan.puzzle or not limits:
        return {"puzzle": "pinned"}
    own = {key: value for key, value in vars(limits).items() if key not in ("width", "height")}
    if limits.layout:
        board = Puzzle.from_grid(limits.layout)
        own["layout"] = f"{len(board.clues)} numbers (id {puzzle_id(board)[:6]})"
    return {"level": limits.level, "size": f"{limits.width}x{limits.height}", **own}


def _settings(plan: Plan) -> dict[str, object]:
    shown: dict[str, object] = {"label": plan.label, "note": plan.note, "author": plan.author}
    if isinstance(plan.puzzle, Puzzle):
        return shown | {"pin": f"{plan.puzzle.size} (id {puzzle_id(plan.puzzle)[:6]})"}
    return shown | {"reroll": plan.reroll or None}


def _heading(profile: Profile) -> dict[str, object]:
    rules = profile.rules
    return {
        **{key: getattr(profile, key) for key in ("series", "title", "timezone", "start")},
        "language": profile.language.tag,
        **{f"rules.{key}": getattr(rules, key) for key in ("id", "input", "hints")},
        **{
            f"rules.{medal}.{key}": value
            for medal in ("gold", "silver")
            for key, value in vars(getattr(rules, medal)).items()
        },
    }
