"""All that `tune --results` says: as a report for people, and as plain data for `--json`."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import exp
from statistics import median
from typing import Any

from lotgen.base.text import counted
from lotgen.editing.report import Report, ReportTable, sections
from lotgen.editing.results import times
from lotgen.editing.results.games import Games
from lotgen.editing.results.times import DayTimes, Fit, Match, Outlier
from lotgen.series.store import Archive

# Offered when no time is asked for, as far as the days played span them.
ROUND_TIMES = (30, 60, 120, 180, 300, 480, 600, 900, 1200, 1800)
_MOST_OUTLIERS = 10


@dataclass(frozen=True)
class Results:
    name: str
    days: Sequence[DayTimes]
    outliers: Sequence[Outlier]
    fit: Fit | None
    matches: Sequence[Match]
    notes: Sequence[str]


def results_of(name: str, games: Games, archive: Archive, wanted: Sequence[float]) -> Results:
    days, notes = times.joined(games, archive)
    fit, matches = times.fitted(days), []
    if fit and fit.predicts:
        matches = [fit.match(seconds) for seconds in wanted or ROUND_TIMES]
        matches = [each for each in matches if wanted or each.seen]
        matches = matches or [fit.match(max(round(median(day.median for day in days)), 1))]
    return Results(name, days, times.outliers(days), fit, matches, [*games.notes, *notes])


def json_of(results: Results) -> dict[str, Any]:
    fit = results.fit
    return {
        "games": _games(results.days),
        "weekdays": _weekdays(results.days),
        "out_of_line": [
            {
                "date": day.date.isoformat(),
                "games": len(day.seconds),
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
        "matches": [each._asdict() for each in results.matches],
        "notes": list(results.notes),
    }


def report_of(results: Results) -> Report:
    weekdays, days = _weekdays(results.days), results.days
    rows = [
        [
            weekday.title(),
            f"{each['games']:,}",
            f"{each['days']:,}",
            f"{each['effort']:g}",
            clock(each["median_seconds"])
            + " (too few games)" * (each["games"] < times.LEAST_GAMES),
        ]
        for weekday, each in weekdays.items()
    ]
    return Report(
        f"{results.name}: {counted(_games(days), 'solved game')} on {counted(len(days), 'day')}",
        [ReportTable("Each weekday's times", [["day", "games", "days", "effort", "time"], *rows])],
        "Effort and time are medians. Times are minutes and seconds.",
        sections(
            ("The week", _falls(weekdays)),
            ("Out of line", _out_of_line(results)),
            ("Effort and time", _prediction(results)),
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
        f"{day.date:%A} {day.date} took {clock(day.median)}, where other {day.date:%A}s take "
        f"{clock(usual)} (effort {day.effort}, {counted(len(day.seconds), 'game')})."
        for day, usual in results.outliers[:_MOST_OUTLIERS]
    ]
    if more := len(results.outliers[_MOST_OUTLIERS:]):
        lines.append(f"And {more:,} more, which --json lists.")
    return lines or (["No day stands out from its weekday."] if results.fit else [])


def _prediction(results: Results) -> list[str]:
    if not (fit := results.fit):
        enough = len(times.counting(results.days))
        return [
            f"There are too few games to say: it takes {times.LEAST_DAYS} days of different effort "
            f"with {times.LEAST_GAMES} games each, and there are {enough}."
        ]
    share = f"{100 * fit.explained:.0f}% of the differences between {fit.days:,} days' times"
    if not fit.predicts:
        return [f"Effort does not predict time here, so no band is offered. It explains {share}."]
    return [
        f"Effort explains {share}. Twice the effort takes {2**fit.slope:.2f} times as long, and a "
        f"typical day is {100 * (exp(fit.scatter) - 1):.0f}% off that line.",
        "Harder days are larger too, so keep a weekday's size when you move its band.",
    ]


def _match(match: Match) -> str:
    return (
        f"{clock(match.seconds)} goes with effort {match.effort} (95% sure: {match.between[0]} to "
        f"{match.between[1]}). Use `effort: [{match.band[0]}, {match.band[1]}]`."
        + ("" if match.seen else " No such day was played, so this is a guess.")
    )
