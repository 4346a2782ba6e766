"""Tells how two sampled profiles differ, and what that does to their boards."""

from collections.abc import Iterator
from typing import NamedTuple

from lotgen.base.dates import month_day, weekday_of
from lotgen.editing import stats
from lotgen.editing.tuning import differences
from lotgen.editing.tuning.differences import Changes, Dated
from lotgen.editing.tuning.figures import MEASURES, middle, values
from lotgen.editing.tuning.sampling import DaySamples, Tuning

# A shift is taken for real if chance gives one as large less often than this.
SURE = 0.01
_SHOWN = ("level", "work", "chain", "par")


class DayDifference(NamedTuple):
    limits: Changes
    settings: Changes
    medians: dict[str, list[float]]
    # These are the measures whose shift may be chance.
    noise: list[str]


def day_difference(ours: DaySamples, theirs: DaySamples) -> DayDifference:
    medians = {
        measure: [middle(theirs, measure), middle(ours, measure)]
        for measure in MEASURES
        if ours.samples and theirs.samples and middle(theirs, measure) != middle(ours, measure)
    }
    limits = differences.limit_changes(ours.plan, theirs.plan)
    # A pin's figures are exact. Samples with the same limits can differ only by chance.
    noise = [
        measure
        for measure in medians
        if not (ours.plan.puzzle or theirs.plan.puzzle)
        and not (limits and _shifted(values(ours, measure), values(theirs, measure)))
    ]
    settings = differences.setting_changes(ours.plan, theirs.plan)
    return DayDifference(limits, settings, medians, noise)


def dated_differences(ours: Tuning, theirs: Tuning) -> list[Dated]:
    """Return the differences on dates to come.

    If the chosen date has an entry of its own, its weekday's samples do not show the other weeks.
    Their difference is then listed here, so that the entry cannot hide it.
    """
    profiles, weekday = (ours.profile, theirs.profile), weekday_of(ours.on)
    found = differences.dated_changes(*profiles, list(ours.week), ours.on)
    if not ours.chosen or weekday not in ours.week:
        return found
    found = [each for each in found if (each.kind, each.date) != ("date", ours.on)]
    usual = differences.usual_changes(*profiles, weekday, ours.on)
    shown = differences.plan_changes(ours.week[weekday].plan, theirs.week[weekday].plan)
    return [Dated("from", ours.on, weekday, usual), *found] if usual and usual != shown else found


def difference_lines(ours: Tuning, theirs: Tuning) -> Iterator[str]:
    whole = differences.profile_changes(ours.profile, theirs.profile)
    if "series" in whole:
        yield f"{_told({'series': whole.pop('series')})}, so every day has another board"
    if whole:
        yield f"Every day: {_told(whole)}"
    weekly = []
    for weekday, samples in ours.week.items():
        changes = differences.plan_changes(samples.plan, theirs.week[weekday].plan)
        if changes:
            effect = _effect(day_difference(samples, theirs.week[weekday]))
            weekly.append(f"{weekday.title()}: {_told(changes)}{effect}")
    dated = dated_differences(ours, theirs)
    if not weekly and not any((each.kind, each.date) == ("from", ours.on) for each in dated):
        yield f"No weekday differs on {ours.on}."
    yield from weekly
    for kind, day, weekday, changes in dated:
        when = {
            "from": f"From {day}, {weekday.title()}s",
            "yearly": f"Each {month_day(day)}, as on {day}",
            "date": f"On {day}",
        }
        yield f"{when[kind]}: {_told(changes) or 'the same again'}"


def _effect(found: DayDifference) -> str:
    if not found.limits and "reroll" in found.settings:
        return ", so it has other boards within the same limits"
    shifts = [
        f"{measure} {was} -> {now}" + (" (may be noise)" if measure in found.noise else "")
        for measure, (was, now) in found.medians.items()
        if measure in _SHOWN and found.limits.get(measure) != [str(was), str(now)]
    ]
    return f"; median {', '.join(shifts)}" if shifts else ""


def _told(changes: Changes) -> str:
    return ", ".join(
        f"{key} {was or 'none'} -> {now or 'none'}" for key, (was, now) in changes.items()
    )


def _shifted(ours: list[float], theirs: list[float]) -> bool:
    return stats.chance_of_shift(ours, theirs) < SURE
