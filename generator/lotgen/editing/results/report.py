"""Gathers all that `tune --results` says, as a report for people and as plain data for `--json`."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import exp
from statistics import median, median_low
from typing import Any, NamedTuple

from lotgen.base.text import counted
from lotgen.editing.report import Report, ReportTable, sections
from lotgen.editing.results import times
from lotgen.editing.results.games import Games
from lotgen.editing.results.times import DayTimes, Fit, Match, Outlier
from lotgen.series.store import Archive

# These are offered when no time is asked for, as far as the days played span them.
ROUND_TIMES = (30, 60, 120, 180, 300, 480, 600, 900, 1200, 1800)
_MOST_OUTLIERS = 10
_COLUMNS = ("day", "games", "days", "level", "work", "time")


class Wanted(NamedTuple):
    """Holds the level, size and work that go with a wanted time."""

    seconds: float
    level: int
    size: tuple[int, int]
    work: Match


@dataclass(frozen=True)
class Results:
    name: str
    days: Sequence[DayTimes]
    outliers: Sequence[Outlier]
    fit: Fit | None
    matches: Sequence[Wanted]
    notes: Sequence[str]


def results_of(name: str, games: Games, archive: Archive, wanted: Sequence[float]) -> Results:
    days, notes = times.joined(games, archive)
    fit, matches = times.fitted(days, lambda day: day.work), []
    if fit and fit.predicts:
        spanned = [seconds for seconds in ROUND_TIMES if fit.match(seconds).seen]
        for seconds in wanted or spanned or [max(round(median(day.median for day in days)), 1)]:
            work = fit.match(seconds)
            matches.append(Wanted(seconds, *times.dial_for(work.amount, days), work))
    return Results(name, days, times.outliers(days), fit, matches, [*games.notes, *notes])


def json_of(results: Results) -> dict[str, Any]:
    fit, by_effort = results.fit, times.fitted(results.days, lambda day: day.effort)
    return {
        "games": _games(results.days),
        "weekdays": _weekdays(results.days),
        "out_of_line": [
            {
                "date": day.date.isoformat(),
                "games": len(day.seconds),
                "level": day.level,
                "work": day.work,
                "effort": day.effort,
                "median_seconds": day.median,
                "usual_seconds": usual,
            }
            for day, usual in results.outliers
        ],
        "fit": fit
        and {
            "days": fit.days,
            "predicts": fit.predicts,
            "explained_percent": round(100 * fit.explained),
            "exponent": round(fit.slope, 3),
        },
        "matches": [_match_json(each, by_effort) for each in results.matches],
        "notes": list(results.notes),
    }


def _match_json(wanted: Wanted, by_effort: Fit | None) -> dict[str, Any]:
    effort = by_effort.match(wanted.seconds) if by_effort and by_effort.predicts else None
    return {
        "seconds": wanted.seconds,
        "level": wanted.level,
        "size": "{}x{}".format(*wanted.size),
        "work": wanted.work.amount,
        "work_between": wanted.work.between,
        "work_band": wanted.work.band,
        "seen": wanted.work.seen,
        "effort": effort and effort.amount,
        "between": effort and effort.between,
        "band": effort and effort.band,
    }


def report_of(results: Results) -> Report:
    weekdays, days = _weekdays(results.days), results.days
    rows = [
        [
            weekday.title(),
            f"{each['games']:,}",
            f"{each['days']:,}",
            f"{each['level']}",
            f"{each['work']:.0f}",
            clock(each["median_seconds"])
            + (" (too few games)" if each["games"] < times.LEAST_GAMES else ""),
        ]
        for weekday, each in weekdays.items()
    ]
    return Report(
        f"{results.name}: {counted(_games(days), 'solved game')} on {counted(len(days), 'day')}",
        [ReportTable("Each weekday's times", [_COLUMNS, *rows])],
        "Level, work and time are medians. Times are minutes and seconds.",
        sections(
            ("The week", _falls(weekdays)),
            ("Out of line", _out_of_line(results)),
            ("Work and time", _prediction(results)),
            ("For a wanted time", list(map(_match, results.matches))),
            ("Notes", results.notes),
        ),
    )


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def _games(days: Sequence[DayTimes]) -> int:
    return sum(len(day.seconds) for day in days)


def _weekdays(days: Sequence[DayTimes]) -> dict[str, dict[str, Any]]:
    return {
        weekday: {
            "games": _games(alike),
            "days": len(alike),
            "level": median_low(day.level for day in alike),
            "work": median(day.work for day in alike),
            "effort": median(day.effort for day in alike),
            "median_seconds": median(each for day in alike for each in day.seconds),
        }
        for weekday, alike in times.by_weekday(days).items()
    }


def _falls(weekdays: dict[str, dict[str, Any]]) -> list[str]:
    medians = [
        (weekday.title(), each["median_seconds"])
        for weekday, each in weekdays.items()
        if each["games"] >= times.LEAST_GAMES
    ]
    return [
        f"{day} takes no longer than {earlier}: {clock(now)} against {clock(was)}."
        for (earlier, was), (day, now) in pairwise(medians)
        if now <= was
    ]


def _out_of_line(results: Results) -> list[str]:
    lines = [
        f"{day.date:%A} {day.date} took {clock(day.median)}, where {day.date:%A}s usually take "
        f"{clock(usual)} (level {day.level}, work {day.work}, {counted(len(day.seconds), 'game')})."
        for day, usual in results.outliers[:_MOST_OUTLIERS]
    ]
    if more := len(results.outliers[_MOST_OUTLIERS:]):
        lines.append(f"And {more:,} more, which --json lists.")
    return lines or (["No day stands out from its weekday."] if results.fit else [])


def _prediction(results: Results) -> list[str]:
    if not (fit := results.fit):
        enough = len(times.well_played(results.days))
        return [
            f"There are too few games to say: it takes {times.LEAST_DAYS} days of different work "
            f"with {times.LEAST_GAMES} games each, and there are {enough}."
        ]
    share = f"{100 * fit.explained:.0f}% of the differences between {fit.days:,} days' times"
    if not fit.predicts:
        return [f"Work does not predict time here, so no level is offered. It explains {share}."]
    return [
        f"Work explains {share}. Twice the work takes {2**fit.slope:.2f} times as long, and a "
        f"typical day is {100 * (exp(fit.scatter) - 1):.0f}% off that line.",
    ]


def _match(wanted: Wanted) -> str:
    (width, height), work = wanted.size, wanted.work
    return (
        f"For {clock(wanted.seconds)}, use `{{level: {wanted.level}, size: {width}x{height}}}`. "
        f"That time goes with work {work.amount} (95% sure: {work.between[0]} to "
        f"{work.between[1]}); to come closer, add `work: [{work.band[0]}, {work.band[1]}]`."
        + ("" if work.seen else " No such day was played, so this is a guess.")
    )
