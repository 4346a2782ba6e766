"""Gathers all that `tune` says, as a report for people and as plain data for `--json`."""

from collections.abc import Sequence
from typing import Any

from lotgen.base.dates import WEEKDAYS, month_day, weekday_of
from lotgen.editing.report import Item, Report, ReportSection, ReportTable, sections
from lotgen.editing.tuning import figures
from lotgen.editing.tuning.advice import Advice, advise
from lotgen.editing.tuning.comparison import dated_differences, day_difference, difference_lines
from lotgen.editing.tuning.differences import limit_changes, profile_changes
from lotgen.editing.tuning.sampling import DaySamples, Tuning
from lotgen.editing.tuning.weeks import bands, weeks_of


def report_of(tunings: Sequence[Tuning]) -> Report:
    """Report on the first tuning, and on how it differs from the second, if there is one."""
    ours, *others = tunings
    urgent = "unreachable", "near_budget"
    advice = [Item(each.text, each.kind in urgent) for each in _advice(tunings)]
    compared = [
        (f"From {each.name} to {ours.name}", list(difference_lines(ours, each))) for each in others
    ]
    weeks = [line for each in tunings for line in _rising(each)]
    return Report(
        f"{' against '.join(each.name for each in tunings)}, with the limits in force on {ours.on}"
        + "".join(f" and --{key}" for key in ("size", "level") if key in ours.profile.options),
        _tables(tunings),
        f"{figures.LEGEND} No harder: how often the day is no more work than the one before.",
        [
            *([ReportSection("Advice", advice)] if advice else []),
            *sections(*compared, ("Weeks", weeks), ("Notes", _notes(ours))),
            *_bands(ours),
        ],
    )


def day_line(weekday: str, day: DaySamples) -> str:
    """Sum up a weekday while the others are still being sampled."""
    if not day.samples:
        return f"{weekday.title()}: no board"
    level, work = figures.spread(day, "level"), figures.spread(day, "work")
    return f"{weekday.title()}: {day.samples[0].found.puzzle.size}, level {level}, work {work}"


def json_of(tunings: Sequence[Tuning]) -> dict[str, Any]:
    ours, *others = tunings
    found = {
        "profile": ours.name,
        "date": ours.on.isoformat(),
        "days": {weekday: figures.figures(day) for weekday, day in ours.week.items()},
        "weeks": weeks_of(ours.week)._asdict(),
        "work_bands": bands(ours),
        "advice": [each._asdict() for each in _advice(tunings)],
    }
    for other in others:
        found["against"] = json_of([other])
        found["profile_differences"] = profile_changes(ours.profile, other.profile)
        found["dated_differences"] = [
            each._asdict() | {"date": each.date.isoformat()}
            for each in dated_differences(ours, other)
        ]
        found["differences"] = {
            weekday: day_difference(day, other.week[weekday])._asdict()
            for weekday, day in ours.week.items()
        }
    return found


def _advice(tunings: Sequence[Tuning]) -> list[Advice]:
    ours, *others = tunings
    edited = [
        weekday
        for other in others
        for weekday, day in ours.week.items()
        if limit_changes(day.plan, other.week[weekday].plan)
    ]
    return advise(ours, edited)


def _tables(tunings: Sequence[Tuning]) -> list[ReportTable]:
    """Give each weekday a row in both tables, with a row for the other profile under it."""
    boards = [["day", *figures.COLUMNS]]
    feels = [["day", *figures.FEEL_COLUMNS.values(), "no harder"]]
    for weekday in tunings[0].week:
        for tuning in tunings:
            name = weekday.title() if tuning is tunings[0] else f"  {_short(tuning.name)}"
            day, share = tuning.week[weekday], weeks_of(tuning.week).not_harder_percent.get(weekday)
            spreads = [figures.spread(day, measure) for measure in figures.FEEL_COLUMNS]
            boards.append([name, *figures.board_cells(day)])
            feels.append([name, *spreads, "-" if share is None else _percent(share)])
    return [ReportTable("Each weekday's boards", boards), ReportTable("How they feel", feels)]


def _short(name: str) -> str:
    return name if len(name) <= 12 else f"…{name[-11:]}"


def _percent(share: float) -> str:
    """Round a percentage, but never to 0% or 100%."""
    return f"{share:g}%" if share < 1 or share > 99 else f"{share:.0f}%"


def _rising(tuning: Tuning) -> list[str]:
    share = weeks_of(tuning.week).rising_percent
    if share is None:
        return []
    return [f"In {tuning.name}, work rises day by day in {_percent(share)} of weeks."]


def _notes(tuning: Tuning) -> list[str]:
    profile, on = tuning.profile, tuning.on
    notes = []
    start = next((each for each in profile.retunings() if each > on), None)
    if start:
        notes.append(f"The profile changes on {start}. To see that, add --date {start}.")
    if tuning.chosen and weekday_of(on) in tuning.week:
        if on in profile.one_offs():
            notes.append(f"{weekday_of(on).title()} includes the one-off change of {on}.")
        if month_day(on) in profile.yearlies():
            notes.append(f"{weekday_of(on).title()} includes the yearly change of {month_day(on)}.")
    if pinned := [name.title() for name, day in tuning.week.items() if day.plan.puzzle]:
        days = "Every day" if len(pinned) == len(WEEKDAYS) else ", ".join(pinned)
        notes.append(f"{days}: one fixed, pinned puzzle, which no limit changes.")
    return notes


def _bands(tuning: Tuning) -> list[ReportSection]:
    found = bands(tuning)
    if not found:
        return []
    lines = ["from:", f"  {tuning.on}:"]
    for weekday, (low, high) in found.items():
        day = tuning.week[weekday]
        beyond = "  # above every sample" if low > max(figures.values(day, "work")) else ""
        lines.append(f"    {weekday}: {{work: [{low}, {high}]}}{beyond}")
    text = (
        "These days have no level, and a level is the simplest way to steady a day. To keep their "
        "own limits instead, paste these bands into your profile, with the first date that should "
        "have them, and run tune with that --date."
    )
    return [ReportSection("Bands of work", [Item(text)], "\n".join(lines))]
