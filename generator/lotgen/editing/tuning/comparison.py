"""Every difference between two profiles that players would meet, and what it does."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from math import sqrt
from typing import NamedTuple

from lotgen.base.dates import WEEKDAYS, weekday_of
from lotgen.board.puzzle import Puzzle
from lotgen.editing.tuning.figures import MEASURES, middle, values
from lotgen.editing.tuning.sampling import DaySamples, Tuning
from lotgen.files.body import puzzle_id
from lotgen.profile.loader import Profile
from lotgen.profile.plan import Plan

# By key: the other profile's value, then ours. None where the key is not set.
Changes = dict[str, list[str | None]]
# Chance moves the ranks this many standard errors one time in a hundred.
SURE = 2.58
# The search's own cost is no concern of players.
_SHOWN = ("chain", "par", "effort", "opening", "coast_percent")
_MOST_DATED = 10
_BESIDE_A_PIN = ("label", "note", "author", "pin")


class DayDifference(NamedTuple):
    limits: Changes
    # What else the plan says: label, note, algorithm, reroll, and which puzzle is pinned.
    settings: Changes
    medians: dict[str, list[float]]
    # Those of the medians whose shift may be chance.
    noise: list[str]


def day_difference(ours: DaySamples, theirs: DaySamples) -> DayDifference:
    medians = {
        measure: [middle(theirs, measure), middle(ours, measure)]
        for measure in MEASURES
        if ours.samples and theirs.samples and middle(theirs, measure) != middle(ours, measure)
    }
    limits = _changes(_limits(theirs.plan), _limits(ours.plan))
    settings = _changes(_settings(theirs.plan), _settings(ours.plan))
    # A pinned puzzle is no sample. The same search under another seed differs by chance alone.
    pinned, same = (
        ours.plan.puzzle or theirs.plan.puzzle,
        not limits and "algorithm" not in settings,
    )
    noise = [
        measure
        for measure in medians
        if not pinned and (same or not _shifted(values(ours, measure), values(theirs, measure)))
    ]
    return DayDifference(limits, settings, medians, noise)


def profile_difference(ours: Profile, theirs: Profile) -> Changes:
    found = _changes(_heading(theirs), _heading(ours))
    if "language" not in found and ours.language.entries != theirs.language.entries:
        found["language"] = [theirs.language.tag, f"{ours.language.tag} in other words"]
    return found


def difference_lines(ours: Tuning, theirs: Tuning) -> list[str]:
    whole = profile_difference(ours.profile, theirs.profile)
    lines = []
    if "series" in whole:
        lines.append(f"{_told({'series': whole.pop('series')})}, so every day has another board")
    if whole:
        lines.append(f"Every day: {_told(whole)}")
    for weekday, day in ours.week.items():
        found = day_difference(day, theirs.week[weekday])
        if found.limits or found.settings:
            lines.append(
                f"{weekday.title()}: {_told(found.limits | found.settings)}{_effect(found)}"
            )
    lines = lines or ["No weekday differs."]
    dated = list(_dated(ours, theirs.profile))
    more = [f"And {len(dated) - _MOST_DATED} more dated changes"] if dated[_MOST_DATED:] else []
    return [*lines, *dated[:_MOST_DATED], *more]


def _effect(found: DayDifference) -> str:
    if (
        not found.limits
        and found.settings.keys() & {"reroll"}
        and "algorithm" not in found.settings
    ):
        return ", so it has other boards within the same limits"
    shifts = [
        f"{measure} {was:g} -> {now:g}" + (" (may be noise)" if measure in found.noise else "")
        for measure, (was, now) in found.medians.items()
        if measure in _SHOWN
    ]
    return f"; median {', '.join(shifts)}" if shifts else ""


def _dated(ours: Tuning, theirs: Profile) -> Iterator[str]:
    """What differs on dates to come, beyond what differs in every week."""
    profile, on = ours.profile, ours.on

    def beyond(own: Plan, other: Plan, usual: Changes) -> Changes:
        changes = _plan_changes(own, other)
        return {key: change for key, change in changes.items() if usual.get(key) != change}

    usual = {
        day: _plan_changes(profile.usual_plan(day, on), theirs.usual_plan(day, on))
        for day in WEEKDAYS
    }
    for start in sorted({*profile.retunings(), *theirs.retunings()}):
        plans = {
            day: (profile.usual_plan(day, start), theirs.usual_plan(day, start))
            for day in ours.week
        }
        days = [day.title() for day, pair in plans.items() if _plan_changes(*pair) != usual[day]]
        if start > on and days:
            yield f"From {start}: {', '.join(days)} changes. To see how, add --date {start}"
    for yearly in sorted({*profile.yearlies(), *theirs.yearlies()}):
        changes: Changes = {}
        for day in ours.week:
            pair = profile.usual_plan(day, on, yearly), theirs.usual_plan(day, on, yearly)
            changes |= beyond(*pair, usual[day])
        if changes:
            yield f"Each {yearly}: {', '.join(changes)}"
    for date in sorted({*profile.one_offs(), *theirs.one_offs()}):
        weekday = weekday_of(date)
        ahead = date > on or (date == on and not ours.chosen)
        changes = beyond(profile.plan(date), theirs.plan(date), usual[weekday])
        if ahead and changes and weekday in ours.week:
            yield f"On {date}: {_told(changes)}"


def _plan_changes(ours: Plan, theirs: Plan) -> Changes:
    return _changes(_limits(theirs) | _settings(theirs), _limits(ours) | _settings(ours))


def _changes(before: Mapping[str, object], after: Mapping[str, object]) -> Changes:
    pairs = {key: [_word(before.get(key)), _word(after.get(key))] for key in {**before, **after}}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def _word(value: object) -> str | None:
    if isinstance(value, tuple):
        return f"[{', '.join(map(str, value))}]"
    return None if value is None else str(value)


def _told(changes: Changes) -> str:
    if "pin" in changes:  # The limits that a pin sets aside would only hide it.
        changes = {key: each for key, each in changes.items() if key in _BESIDE_A_PIN}
    return ", ".join(
        f"{key} {was or 'none'} -> {now or 'none'}" for key, (was, now) in changes.items()
    )


def _limits(plan: Plan) -> dict[str, object]:
    if plan.puzzle or not plan.limits:
        return {"puzzle": "pinned"}
    own = {key: value for key, value in vars(plan.limits).items() if key not in ("width", "height")}
    if layout := plan.limits.layout:
        board = Puzzle.from_grid(layout)
        own["layout"] = f"{len(board.clues)} numbers (id {puzzle_id(board)[:6]})"
    return {"size": f"{plan.limits.width}x{plan.limits.height}", **own}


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


def _shifted(ours: list[float], theirs: list[float]) -> bool:
    """Mann and Whitney's rank test. Ignoring ties in the spread errs towards calling it noise."""
    theirs = sorted(theirs)
    wins = sum(bisect_left(theirs, each) + bisect_right(theirs, each) for each in ours) / 2
    pairs = len(ours) * len(theirs)
    return abs(wins - pairs / 2) > SURE * sqrt(pairs * (len(ours) + len(theirs) + 1) / 12)
